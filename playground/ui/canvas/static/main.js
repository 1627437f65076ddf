// Joins the parts together. One workbench lives as long as the tab, and moves from page to page.
/** @import { Edit, Frame } from "./types.js" */
import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { save } from "./downloads.js";
import { Figures } from "./figures.js";
import { appAddress, Keeper, snapshot } from "./keeping.js";
import { Keyboard } from "./keyboard.js";
import { Palette } from "./palette.js";
import { Pointer } from "./pointer.js";
import { Slots } from "./slots.js";
import { Spotlight } from "./spotlight.js";
import { Stage } from "./stage.js";

const STYLES = ["page.css", "layout.css", "controls.css", "panels.css", "stage.css"];
const SLOW_MS = 600;
const OFFLINE =
  "Disconnected from the server. Your points are safe here, and the fit returns when it is back.";

/** @param {Promise<any>} plotly */
export async function start(plotly) {
  const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const styled = STYLES.map((name) =>
    new Promise((onload) =>
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside(name), onload }),
      )
    )
  );
  const [html, Plotly] = await Promise.all([
    fetch(beside("workbench.html")).then((reply) => reply.text()),
    plotly,
    ...styled,
  ]);
  return new Workbench(
    Object.assign(document.createElement("div"), { className: "svm", innerHTML: html }),
    Plotly,
  );
}

export class Workbench {
  tool = "add";
  label = 1;
  recheckControls = false;
  /** One for each desk. @type {Record<string, Channel>} */ #channels = {};
  #gestures = 0;
  #drawRequested = false;
  #themeChecked = "";
  #marked = "";
  #sidesPutOff = false;
  /** Frames are taken in turn, though one may have to wait for storage. */
  #queue = Promise.resolve();

  /** @param {HTMLElement} root @param {any} Plotly */
  constructor(root, Plotly) {
    this.root = root;
    this.Plotly = Plotly;
    this.channel = this.#newChannel();
    this.palette = new Palette();
    this.keeper = new Keeper((warning) => this.#warn(warning));
    this.slots = new Slots(root);
    /** @type {Stage} */
    this.stage = new Stage(this.find(".stage"), Plotly, this.palette, () => this.channel);
    this.figures = new Figures(root, Plotly, this.palette, () => this.redraw());
    this.spotlight = new Spotlight(this);
    this.controls = new Controls(this);
    new Pointer(this);
    new Keyboard(this);
    new ResizeObserver(() => (this.stage.measure(), this.redraw())).observe(this.stage.element);
    this.#watchConnection();
    setInterval(() => this.#showWaiting(), SLOW_MS / 2);
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement && this.#isPresenting) this.send({ op: "present" });
    });
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector));
  }

  newGesture() {
    return String(++this.#gestures);
  }

  /** Streamlit calls this with each frame, and when the theme changes. @param {any} component */
  receive(component) {
    this.#queue = this.#queue.then(() => this.#take(component)).catch(reportError);
  }

  /** A few edits concern only the browser. The rest go to Python. @param {Edit | null} edit */
  send(edit) {
    this.redraw();
    if (edit?.op === "zoom") edit = this.stage.moveView(this.stage.middle, this.stage.middle, edit.value);
    else if (edit?.op === "present") edit = this.#togglePresenting();
    if (edit?.op === "tool") this.tool = this.tool === edit.value ? "add" : edit.value;
    else if (edit?.op === "pick") {
      [this.label, this.tool] = [edit.value, this.tool === "brush" ? "brush" : "add"];
    } else if (edit) return this.channel.send(edit);
    return 0;
  }

  endDrag() {
    this.channel.setLive(false);
    this.redraw();
  }

  redraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    this.#setBusy(true);
    requestAnimationFrame(() => {
      this.#drawRequested = false;
      this.#draw();
      this.#setBusy(this.#drawRequested || !this.channel.isIdle || !this.channel.head);
    });
  }

  /** Tells screen readers and scripts that more is to come. @param {boolean} busy */
  #setBusy(busy) {
    if (this.root.ariaBusy !== String(busy)) this.root.ariaBusy = String(busy);
  }

  /** @param {any} component */
  async #take({ data, parentElement, setStateValue }) {
    /** @type {Frame} */
    const frame = JSON.parse(new TextDecoder().decode(data)), { head } = frame;
    const channel = this.#channels[head.desk] ??= this.#newChannel();
    channel.post = (message) => this.channel === channel && setStateValue("message", message);
    const arrived = this.root.parentElement !== parentElement || this.root.dataset.page !== head.page;
    if (arrived) this.#enter(parentElement, head.page, channel);
    if (!channel.knows(head)) {
      const restore = channel.head
        ? [{ op: "restore", snapshot: snapshot(channel) }]
        : head.wants
        ? await this.keeper.wanted(head)
        : [];
      channel.join(head, restore);
    } else if (arrived) channel.reconnect();

    const repeated = head.request > 0 && head.request === channel.head?.request;
    if (repeated || channel.accept(frame)) this.redraw();
    if (repeated || channel.isRestoring) return;
    if (head.download) save(head.download, this.Plotly);
    this.keeper.keep(channel);
  }

  /** @param {HTMLElement} parent @param {string} page @param {Channel} channel */
  #enter(parent, page, channel) {
    this.controls.stopPlaying();
    this.keeper.cancel();
    if (this.root.dataset.page !== page) {
      for (const name of Object.keys(channel.parts)) if (name.startsWith("slot:")) delete channel.parts[name];
      Object.assign(this.spotlight, { hovered: -1, selected: -1 });
    }
    this.channel = channel;
    this.#setBusy(true);
    this.root.dataset.page = page;
    parent.append(this.root);
    this.stage.measure();
  }

  #draw() {
    const { channel, root } = this, { head } = channel;
    if (!head || !root.isConnected) return;
    // Streamlit's class on the parent changes with the theme. Reading the colours every frame would force a layout.
    const theme = `${root.parentElement?.className} ${root.parentElement?.getAttribute("style")}`;
    if (theme !== this.#themeChecked) this.palette.follow(root, channel.part("palettes"));
    this.#themeChecked = theme;
    const presenting = head.present && head.page !== "data";
    if (root.hasAttribute("data-present") !== presenting) {
      root.toggleAttribute("data-present", presenting);
      document.documentElement.classList.toggle("svm-presenting", presenting);
      this.stage.measure();
    }
    if (this.recheckControls && channel.isIdle) [this.recheckControls] = [false, this.slots.forget()];
    // A new fit gets its frame to itself, but the rest never waits twice in a row.
    this.#sidesPutOff = this.stage.draw() && !this.#sidesPutOff;
    const refilled = this.slots.draw(channel);
    if (this.#sidesPutOff) this.redraw();
    else this.figures.draw(channel);
    this.spotlight.draw();
    if (refilled.includes("toolbar") || this.#marked !== this.tool + this.label) this.#markChoices();
    this.#showWaiting();

    const { width, height } = this.stage.area, [builtWidth, builtHeight] = head.shape;
    const reshaped =
      Math.abs(Math.max(width, 100) / builtWidth - 1) + Math.abs(Math.max(height, 100) / builtHeight - 1) >
        0.08;
    if (reshaped && channel.isIdle) channel.refresh();
  }

  /** The class and tool are the browser's own, so Python's toolbar does not say which is chosen. */
  #markChoices() {
    this.#marked = this.tool + this.label;
    this.root.dataset.tool = this.tool;
    for (
      const button of /** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(".toolbar button"))
    ) {
      const { op, value } = JSON.parse(button.dataset.edit ?? "{}");
      const placing = this.tool === "add" || this.tool === "brush";
      const pressed = String(op === "tool" ? value === this.tool : placing && value === this.label);
      if ((op === "tool" || op === "pick") && button.ariaPressed !== pressed) button.ariaPressed = pressed;
    }
  }

  /** The old fit stays on screen during a slow one, and must not pass for the answer. */
  #showWaiting() {
    const chip = this.find(".waiting"),
      quick = this.channel.silence < SLOW_MS || !this.find(".warning").hidden;
    if (chip.hidden !== quick) chip.hidden = quick;
  }

  get #isPresenting() {
    const asked = this.channel.pending.findLast((edit) => edit.name === "present");
    return asked ? asked.value === "on" : this.channel.head?.present;
  }

  #togglePresenting() {
    if (this.channel.head?.page === "data") return null;
    const on = !this.#isPresenting;
    // Full screen is a bonus: a frame may not allow it, and the mode fills the window anyway.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    return { op: "set", name: "present", value: on ? "on" : "off" };
  }

  /** @returns {Channel} */
  #newChannel() {
    return new Channel(() => {
      const { width, height } = this.stage.area;
      return { width, height, address: appAddress(this.root.dataset.page ?? "") };
    });
  }

  #watchConnection() {
    const app = document.querySelector(".stApp"), state = "data-test-connection-state";
    if (!app) return;
    new MutationObserver(() => this.#warn(app.getAttribute(state) === "CONNECTED" ? "" : OFFLINE))
      .observe(app, { attributeFilter: [state] });
  }

  /** @param {string} text */
  #warn(text) {
    Object.assign(this.find(".warning"), { textContent: text, hidden: !text });
  }
}
