// Joins the parts together. One workbench lives as long as the tab, and moves from page to page.
/** @import { Edit, Frame, Head } from "./types.js" */
import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { save } from "./downloads.js";
import { Figures } from "./figures.js";
import { appAddress, Keeper, snapshot } from "./keeping.js";
import { Keyboard } from "./keyboard.js";
import { Palette } from "./palette.js";
import { Pointer } from "./pointer.js";
import { Presenter } from "./presenter.js";
import { Slots } from "./slots.js";
import { Spotlight } from "./spotlight.js";
import { Stage } from "./stage.js";
import { Status } from "./status.js";
import { Tools } from "./tools.js";

const STYLES = ["page.css", "layout.css", "controls.css", "panels.css", "stage.css"];

const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;

/** @param {string} name */
function addStyle(name) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside(name) });
  document.head.append(link);
  return new Promise((onload) => Object.assign(link, { onload }));
}

/** @param {Promise<any>} plotly */
export async function start(plotly) {
  const html = fetch(beside("workbench.html")).then((reply) => reply.text());
  const [innerHTML, Plotly] = await Promise.all([html, plotly, ...STYLES.map(addStyle)]);
  return new Workbench(Object.assign(document.createElement("div"), { className: "svm", innerHTML }), Plotly);
}

export class Workbench {
  tools = new Tools();
  palette = new Palette();
  /** One for each desk. @type {Record<string, Channel>} */ #channels = {};
  #gestures = 0;
  #drawRequested = false;
  #sidesPutOff = false;
  /** Frames are taken in turn, though one may have to wait for storage. */
  #queue = Promise.resolve();

  /** @param {HTMLElement} root @param {any} Plotly */
  constructor(root, Plotly) {
    this.root = root;
    this.Plotly = Plotly;
    this.channel = this.#newChannel();
    this.status = new Status(this);
    this.keeper = new Keeper((warning) => this.status.warn(warning));
    this.slots = new Slots(root);
    /** @type {Stage} */
    this.stage = new Stage(this.find(".stage"), Plotly, this.palette, () => this.channel);
    this.figures = new Figures(root, Plotly, this.palette, () => this.redraw());
    this.spotlight = new Spotlight(this);
    this.presenter = new Presenter(this);
    this.controls = new Controls(this);
    new Pointer(this);
    new Keyboard(this);
    new ResizeObserver(() => (this.stage.measure(), this.redraw())).observe(this.stage.element);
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

  /** A few edits concern only the browser. The rest go to Python. @param {Edit | null} edit @returns {number} */
  send(edit) {
    this.redraw();
    if (edit?.op === "zoom") edit = this.stage.moveView(this.stage.middle, this.stage.middle, edit.value);
    else if (edit?.op === "present") edit = this.presenter.toggle();
    return edit && !this.tools.take(edit) ? this.channel.send(edit) : 0;
  }

  endDrag() {
    this.channel.setLive(false);
    this.redraw();
  }

  redraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    this.status.setBusy(true);
    requestAnimationFrame(() => {
      this.#drawRequested = false;
      if (this.channel.head && this.root.isConnected) this.#draw(this.channel.head);
      this.status.setBusy(this.#drawRequested || !this.channel.isIdle || !this.channel.head);
    });
  }

  /** @param {any} component */
  async #take({ data, parentElement, setStateValue }) {
    /** @type {Frame} */
    const frame = JSON.parse(new TextDecoder().decode(data)), { head } = frame;
    const channel = this.#channels[head.desk] ??= this.#newChannel();
    channel.post = (message) =>
      this.channel === channel && !this.status.isOffline && setStateValue("message", message);
    const arrived = this.root.parentElement !== parentElement || this.root.dataset.page !== head.page;
    if (arrived) this.#enter(parentElement, head.page, channel);
    if (!channel.knows(head)) {
      const ownCopy = channel.head && [{ op: "restore", snapshot: snapshot(channel) }];
      channel.join(head, ownCopy ?? await this.keeper.wanted(head));
    } else if (arrived) channel.reconnect();

    const repeated = head.request > 0 && head.request === channel.head?.request;
    if (repeated || channel.accept(frame)) this.redraw();
    if (repeated || channel.isRestoring) return;
    if (head.download) save(head.download, this.Plotly);
    if (head.go) this.keeper.turnTo(head.page, head.go);
    else this.keeper.keep(channel);
  }

  /** @param {HTMLElement} parent @param {string} page @param {Channel} channel */
  #enter(parent, page, channel) {
    this.controls.stopPlaying();
    this.keeper.cancel();
    if (this.root.dataset.page !== page) {
      channel.forgetSlots();
      Object.assign(this.spotlight, { hovered: -1, selected: -1 });
    }
    this.channel = channel;
    this.status.setBusy(true);
    this.root.dataset.page = page;
    parent.append(this.root);
    this.stage.measure();
  }

  /** @param {Head} head */
  #draw(head) {
    const { channel, root } = this;
    // Reading the page's colours forces a layout, which a drag cannot spare.
    if (!head.live) this.palette.follow(root, channel.part("palettes"));
    this.presenter.draw();
    // A new fit gets its frame to itself, but the side figures never wait twice in a row.
    this.#sidesPutOff = this.stage.draw() && !this.#sidesPutOff;
    this.tools.draw(root, this.slots.draw(channel).includes("toolbar"));
    if (this.#sidesPutOff) this.redraw();
    else this.figures.draw(channel);
    this.spotlight.draw();
    this.status.draw();
    if (channel.isIdle && !this.stage.fits(head.shape)) channel.refresh();
  }

  /** @returns {Channel} */
  #newChannel() {
    return new Channel(() => {
      const [width, height] = this.stage.shape;
      return { width, height, address: appAddress(this.root.dataset.page ?? "") };
    });
  }
}
