// Joins the parts together: edits go to the host, and its frames are drawn.
/** @import { Edit, Frame, Head, Host } from "./types.js" */
import { Canvas } from "./draw/canvas.js";
import { Figures } from "./draw/figures.js";
import { Hover } from "./draw/hover.js";
import { Palette } from "./draw/palette.js";
import { Charts } from "./input/charts.js";
import { Controls } from "./input/controls.js";
import { Files } from "./input/files.js";
import { Keyboard } from "./input/keyboard.js";
import { Menus } from "./input/menus.js";
import { Nudge } from "./input/nudge.js";
import { Pointer } from "./input/pointer.js";
import { Tools } from "./input/tools.js";
import { download } from "./page/downloads.js";
import { keepFocus } from "./page/focus.js";
import { KeptList } from "./page/kept.js";
import { Presenter } from "./page/presenter.js";
import { Slots } from "./page/slots.js";
import { Status } from "./page/status.js";
import { explainTerms } from "./page/terms.js";
import { Channel } from "./sync/channel.js";

export class Workbench {
  tools = new Tools();
  palette = new Palette();
  #life = new AbortController();
  /** Aborts when the workbench is destroyed. Whatever reaches outside `element` must end with it. */
  signal = this.#life.signal;
  #host;
  /** One for each workspace. @type {Record<string, Channel>} */ #channels = {};
  #gestures = 0;
  #drawRequested = false;
  #sidesPutOff = false;
  #isNewPage = true;
  #step = "";
  /** The host's news is taken in turn, though a frame may have to wait for storage. */
  #queue = Promise.resolve();

  /** @param {HTMLElement} element @param {any} Plotly @param {Host} host */
  constructor(element, Plotly, host) {
    this.element = element;
    this.Plotly = Plotly;
    this.#host = host;
    this.box = host.box;
    this.channel = this.#newChannel();
    this.status = new Status(this, host.silence);
    this.slots = new Slots(element);
    /** @type {Canvas} */
    this.canvas = new Canvas(this.find(".canvas"), Plotly, this.palette, () => this.channel);
    this.figures = new Figures(element, Plotly, this.palette, () => this.redraw());
    this.hover = new Hover(this);
    this.presenter = new Presenter(this);
    this.controls = new Controls(this);
    this.files = new Files(this);
    this.keptList = new KeptList(this, host.persist.shelf);
    this.menus = new Menus(this);
    this.nudge = new Nudge(this);
    new Charts(this);
    explainTerms(this);
    new Pointer(this);
    new Keyboard(this);
    this.resizes = new ResizeObserver(
      () => (this.canvas.measure(), this.presenter.shrinkToFit(), this.redraw()),
    );
    this.resizes.observe(this.canvas.element);
    host.listen({
      frame: (frame, capacity) => this.#inTurn(() => this.#take(frame, capacity)),
      connection: (state) => this.#inTurn(() => this.#follow(state)),
    });
  }

  /** @returns {Edit[]} those that Python has not answered, for a workbench that takes over to `resume` */
  destroy() {
    this.#life.abort();
    this.controls.stopPlaying();
    for (const channel of Object.values(this.#channels)) channel.pacing.stop();
    this.resizes.disconnect();
    this.figures.destroy();
    this.canvas.plot.destroy();
    this.element.remove();
    return this.channel.pending;
  }

  /** @param {Edit[]} edits */
  resume(edits) {
    this.#inTurn(() => edits.forEach((edit) => this.send(edit)));
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  get showsEveryEdit() {
    return !this.channel.pending.length && !this.#drawRequested;
  }

  newGesture() {
    return String(++this.#gestures);
  }

  /** A few edits concern only the browser. The rest go to Python. @param {Edit | null} edit @returns {number} */
  send(edit) {
    this.redraw();
    if (edit?.op === "zoom") edit = this.canvas.moveView(this.canvas.middle, this.canvas.middle, edit.value);
    else if (edit?.op === "present") edit = this.presenter.toggle();
    return edit && !this.signal.aborted && !this.tools.take(edit) ? this.channel.send(edit) : 0;
  }

  endDrag() {
    this.channel.setLive(false);
    this.redraw();
  }

  /** A host calls this when the page's colours have changed. */
  redraw() {
    if (this.#drawRequested) return;
    this.#drawRequested = true;
    this.status.setBusy(true);
    requestAnimationFrame(() => {
      this.#drawRequested = false;
      const { head } = this.channel;
      if (head && this.element.isConnected) this.#draw(head);
      this.status.setBusy(this.#drawRequested || !this.channel.isIdle || !head || this.files.isLoading);
    });
  }

  /** @param {() => void | Promise<void>} step */
  #inTurn(step) {
    this.#queue = this.#queue.then(() => this.signal.aborted ? undefined : step()).catch(reportError);
  }

  /** @param {"lost" | "offline" | "online"} state */
  #follow(state) {
    if (state === "lost") this.channel.pacing.restart();
    else this.status.setOffline(state === "offline");
  }

  /** @param {Frame} frame @param {number} [capacity] */
  async #take(frame, capacity) {
    const { head } = frame, { persist } = this.#host;
    const channel = this.#channels[head.workspace] ??= this.#newChannel();
    const isNewPage = this.element.dataset.page !== head.page;
    if (isNewPage) this.#enter(head, channel);
    if (capacity) channel.pacing.capacity = capacity;
    const recalled = await persist.load(head, !channel.head);
    if (!channel.knows(head)) channel.join(head, recalled);
    else {
      if (isNewPage) channel.pacing.restart();
      for (const edit of recalled) if (edit.op === "open") channel.send(edit);
    }

    if (channel.accept(frame)) this.redraw();
    if (channel.isRestoring) return;
    if (head.download) download(head.download, this);
    if (head.go) this.#host.navigate(head.go);
    else this.save();
  }

  async save() {
    const { saved } = this.channel;
    if (saved) {
      this.status.setSaved(
        saved.workspace,
        await this.#host.persist.save(saved).then(() => true, () => false),
      );
    }
    if (this.channel.live) return;
    this.#pointLinks();
    this.keptList.draw();
  }

  /** A page's link that is opened in a new tab must bring the scene along. */
  #pointLinks() {
    for (const link of this.element.querySelectorAll("a")) {
      const { workspace } = link.dataset;
      if (workspace) link.search = this.#host.persist.queryOf?.(workspace) ?? "";
    }
  }

  /** @param {Head} head @param {Channel} channel */
  #enter({ page, layout }, channel) {
    this.controls.stopPlaying();
    this.nudge.offer(-1);
    channel.forgetSlots();
    Object.assign(this.hover, { hovered: -1, selected: -1 });
    [this.channel, this.#isNewPage] = [channel, true];
    this.status.setBusy(true);
    Object.assign(this.element.dataset, { page, layout });
    this.canvas.measure();
  }

  /** @param {Head} head */
  #draw(head) {
    const { channel, element } = this;
    // Reading the page's colours forces a layout, which a drag cannot spare.
    if (!head.live) this.palette.follow(element, channel.part("palettes"));
    this.presenter.draw();
    // Outside a drag a new fit gets its frame to itself. The rest never waits twice, or on a new page.
    const mayWait = !this.#sidesPutOff && !channel.live && !this.#isNewPage;
    this.#sidesPutOff = this.canvas.draw() && mayWait;
    this.#isNewPage = false;
    if (this.#sidesPutOff) this.redraw();
    else this.#drawSides(head);
    this.hover.draw();
    this.nudge.draw();
    this.status.draw();
  }

  /** @param {Head} head */
  #drawSides(head) {
    const { channel, element } = this;
    const focused = element.querySelector(":focus"), changed = this.slots.draw(channel);
    keepFocus(element, focused);
    if (head.step !== this.#step) [this.#step, this.find(".side").scrollTop] = [head.step, 0];
    if (changed.length && !head.live) this.presenter.shrinkToFit();
    if (changed.length) this.menus.draw();
    this.tools.follow(head);
    this.tools.draw(element, changed.includes("toolbar") || changed.includes("panel"));
    if (changed.includes("navigation")) this.#pointLinks();
    if (changed.includes("caption")) this.canvas.describeBy(this.find(".caption [data-testid=sentence]"));
    this.figures.draw(channel);
    if (channel.isIdle && !this.canvas.fits(head.shape)) channel.pacing.refresh();
  }

  /** @returns {Channel} */
  #newChannel() {
    const channel = new Channel((message) => {
      if (channel !== this.channel || this.status.isOffline || this.signal.aborted) return;
      const [width, height] = this.canvas.shape, whole = { ...message, width, height };
      this.#host.post({ ...whole, page: this.element.dataset.page ?? "" });
    });
    return channel;
  }
}
