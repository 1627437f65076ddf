// Carries numbered edits to Python, in order, and repeats each until it is acknowledged.
/** @import { Edit, Frame, Head, Part, View } from "./types.js" */
import { Points } from "./points.js";

const RESEND_MS = 3000;
// During a drag, the side figures are asked for this often.
const SIDES_MS = 150;
const QUICK_SECONDS = 0.015;

/** @param {Edit | undefined} last @param {Edit} next */
const continues = (last, next) =>
  last?.op === next.op && next.gesture !== undefined && last.gesture === next.gesture &&
  ["move", "set", "handle", "tune"].includes(next.op);

export class Channel {
  /** @type {Head | null} */ head = null;
  /** @type {Record<string, Part>} */ parts = {};
  /** @type {Edit[]} */ pending = [];
  /** As Python last had them. */
  confirmed = new Points();
  /** With the pending edits. */
  points = new Points();
  live = false;
  /** The point that is being dragged, or -1. */
  moving = -1;
  /** @type {(message: object) => void} */ post = () => {};

  #epoch = "";
  #lastId = 0;
  #lastSentId = 0;
  #request = 0;
  #answered = 0;
  #stale = false;
  #sidesAskedAt = 0;
  #askedAt = 0;
  #sidesBehind = false;
  #postedLive = false;
  #timer = 0;

  /** @param {() => { width: number, height: number, address: string }} surroundings */
  constructor(surroundings) {
    this.surroundings = surroundings;
  }

  get isIdle() {
    return !this.#inFlight && !this.pending.length;
  }

  /** How many milliseconds Python has been working on the message in flight. */
  get silence() {
    return this.#inFlight && this.#askedAt ? performance.now() - this.#askedAt : 0;
  }

  get isRestoring() {
    return this.pending[0]?.op === "restore";
  }

  /** @returns {View} */
  get view() {
    const moved = this.pending.findLast((edit) => edit.name === "view");
    return moved ? moved.value.split(",").map(Number) : this.head?.view ?? [0, 1, 0, 1, 1];
  }

  /** @param {string} name */
  part(name) {
    return this.parts[name]?.value;
  }

  /** @param {Head} head */
  knows(head) {
    return head.epoch === this.#epoch;
  }

  /** @param {Edit} edit @returns {number} the edit's number */
  send(edit) {
    const last = this.pending.at(-1);
    this.points = this.points.after(edit);
    if (edit.op === "move" && this.live) this.moving = edit.index;
    if (last && (last.id ?? 0) > this.#lastSentId && continues(last, edit)) {
      Object.assign(last, edit, { at: last.at });
    } else this.pending.push({ ...edit, id: ++this.#lastId });
    this.#flush();
    return this.#lastId;
  }

  /** @param {boolean} live */
  setLive(live) {
    if (live && !this.live) this.#sidesAskedAt = performance.now();
    this.live = live;
    if (!live) this.moving = -1;
    this.#flush();
  }

  /** Ask for a new frame without changing anything. */
  refresh() {
    this.#stale = true;
    this.#flush();
  }

  forgetSlots() {
    for (const name of Object.keys(this.parts)) if (name.startsWith("slot:")) delete this.parts[name];
  }

  /** Forget the message in flight: the page or the connection that carried it is gone. */
  reconnect() {
    this.#answered = this.#request;
    this.#flush();
  }

  /** Start over with a server session that has not heard from this page. @param {Head} head @param {Edit[]} first */
  join(head, first) {
    this.#epoch = head.epoch;
    this.#answered = this.#request;
    this.#lastId = Math.max(this.#lastId, head.acknowledged);
    const edits = [...first, ...this.pending.filter((edit) => edit.op !== "restore")];
    this.pending = edits.map((edit) => ({ ...edit, id: ++this.#lastId }));
    this.#flush();
  }

  /** @param {Frame} frame @returns {boolean} whether there is something new to show */
  accept({ head, parts }) {
    if (this.isRestoring && head.acknowledged < (this.pending[0].id ?? 0)) return false;
    const done = this.pending.filter((edit) => (edit.id ?? 0) <= head.acknowledged);
    this.pending = this.pending.slice(done.length);
    const replay = (/** @type {Points} */ points, /** @type {Edit} */ edit) => points.after(edit);
    const before = this.confirmed;
    this.confirmed = parts.points ? Points.from(parts.points.value) : done.reduce(replay, before);
    if (parts.points || !this.pending.length) this.points = this.pending.reduce(replay, this.confirmed);
    // Python left the points out, so the version held no longer names them.
    if (!parts.points && this.confirmed !== before) this.parts.points = { version: "", value: null };
    Object.assign(this.parts, parts);
    this.head = head;

    this.#answered = Math.max(this.#answered, head.request);
    this.#askedAt = this.#inFlight ? performance.now() : 0;
    // A frame that nobody asked for may have replaced parts that the awaited one leaves out.
    if (!head.request && this.#inFlight) this.#stale = true;
    this.#flush();
    return true;
  }

  get #inFlight() {
    return this.#request - this.#answered;
  }

  /** One message is in flight at a time, except in a drag, whose edits can overtake nothing. */
  get #mayPost() {
    if (!this.#inFlight) return true;
    if (!this.#postedLive || !this.pending.every((edit) => edit.gesture)) return false;
    // The release goes at once. Before it, a quick server gets a second move, to have an answer for every frame.
    const isQuick = this.head?.live && this.head.seconds < QUICK_SECONDS;
    return !this.live || Boolean(isQuick && this.#inFlight < 2 && this.#lastId > this.#lastSentId);
  }

  /** The versions of the parts held, less those that an answer still on its way may replace. */
  get #have() {
    const isSafe = (/** @type {string} */ name) => this.live || !this.#inFlight || !name.includes(":");
    const held = Object.entries(this.parts).filter(([name]) => isSafe(name));
    return Object.fromEntries(held.map(([name, part]) => [name, part.version]));
  }

  #flush() {
    if (!this.#mayPost) return;
    clearTimeout(this.#timer);
    const unsettled = !this.live && (this.#postedLive || this.head?.live || this.head?.working);
    if (!this.pending.length && !this.#stale && !unsettled) {
      // The hand has paused: let the side figures catch up.
      if (this.#sidesBehind) this.#timer = setTimeout(() => this.refresh(), SIDES_MS);
      return;
    }
    const sides = !this.live || performance.now() - this.#sidesAskedAt >= SIDES_MS;
    if (sides) this.#sidesAskedAt = performance.now();
    this.#sidesBehind = !sides;
    this.#postedLive = this.live;
    this.#askedAt ||= performance.now();
    this.#stale = false;
    this.#lastSentId = this.#lastId;
    this.#timer = setTimeout(() => (this.#stale = true, this.reconnect()), RESEND_MS);
    this.post({
      have: this.#have,
      request: ++this.#request,
      epoch: this.#epoch,
      edits: this.pending,
      live: this.live,
      sides,
      ...this.surroundings(),
    });
  }
}
