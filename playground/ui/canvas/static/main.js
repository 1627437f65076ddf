// Joins the parts together. One workbench lives as long as the tab, and moves from page to page.
/** @import { Edit, Frame, Head } from "./types.js" */
import { Channel } from "./channel.js";
import { Connection, readFrame } from "./connection.js";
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

/** @param {Promise<any>} plotly @param {string} socketUrl */
export async function start(plotly, socketUrl) {
  const html = fetch(beside("workbench.html")).then((reply) => reply.text());
  const [innerHTML, Plotly] = await Promise.all([html, plotly, ...STYLES.map(addStyle)]);
  const root = Object.assign(document.createElement("div"), { className: "svm", innerHTML });
  return new Workbench(root, Plotly, socketUrl);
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
  /** Names the last frame that Streamlit brought. */
  #mounted = "";

  /** @param {HTMLElement} root @param {any} Plotly @param {string} socketUrl */
  constructor(root, Plotly, socketUrl) {
    this.root = root;
    this.Plotly = Plotly;
    /** @type {Connection} */
    this.connection = new Connection(
      socketUrl,
      (frame) => this.#inTurn(() => this.#takeDirect(frame)),
      () => this.channel.pacing.restart(),
    );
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

  /** Streamlit calls this with each frame that it carries, and again when the theme changes. @param {any} component */
  mount(component) {
    this.#inTurn(() => this.#takeMounted(component));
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

  /** @param {() => void | Promise<void>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(step).catch(reportError);
  }

  /** Only Streamlit's frames can bring a new page, or a new server session. @param {any} component */
  async #takeMounted({ data, parentElement, setStateValue }) {
    const frame = readFrame(data), { head } = frame;
    const channel = this.#channels[head.desk] ??= this.#newChannel();
    this.connection.follow(head.epoch, setStateValue);
    const arrived = this.root.parentElement !== parentElement || this.root.dataset.page !== head.page;
    if (arrived) this.#enter(parentElement, head.page, channel);
    if (!channel.knows(head)) {
      const ownCopy = channel.head && [{ op: "restore", snapshot: snapshot(channel) }];
      channel.join(head, ownCopy ?? await this.keeper.wanted(head));
    } else if (arrived) channel.pacing.restart();

    const name = `${head.epoch} ${head.serial}`;
    name === this.#mounted ? this.redraw() : this.#take(frame);
    this.#mounted = name;
  }

  /** @param {Frame} frame */
  #takeDirect(frame) {
    if (this.channel.knows(frame.head) && frame.head.page === this.root.dataset.page) this.#take(frame);
  }

  /** @param {Frame} frame */
  #take(frame) {
    const { channel } = this, { head } = frame;
    if (channel.accept(frame)) this.redraw();
    if (channel.isRestoring) return;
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
    if (channel.isIdle && !this.stage.fits(head.shape)) channel.pacing.refresh();
  }

  /** @returns {Channel} */
  #newChannel() {
    const channel = new Channel(this.connection, (message) => {
      if (channel !== this.channel || this.status.isOffline) return;
      const [width, height] = this.stage.shape, page = this.root.dataset.page ?? "";
      this.connection.post({ ...message, page, width, height, address: appAddress(page) });
    });
    return channel;
  }
}
