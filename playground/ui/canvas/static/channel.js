// Carries one desk's numbered edits to Python, in order, and holds what comes back.
/** @import { Edit, Frame, Head, Part, View } from "./types.js" */
/** @import { Connection } from "./connection.js" */
import { Pacing } from "./pacing.js";
import { Points } from "./points.js";

/** @param {Edit | undefined} last @param {Edit} next */
const continues = (last, next) =>
  last?.op === next.op && next.gesture !== undefined && last.gesture === next.gesture &&
  ["move", "set", "handle", "tune"].includes(next.op);

export class Channel {
  /** @type {Head | null} */ head = null;
  /** @type {Record<string, Part>} */ parts = {};
  /** Every message repeats these, until Python acknowledges them. @type {Edit[]} */ pending = [];
  /** As Python last had them. */
  confirmed = new Points();
  /** With the pending edits. */
  points = new Points();
  /** The point that is being dragged, or -1. */
  moving = -1;

  #epoch = "";
  #lastId = 0;
  #lastSentId = 0;

  /** @param {Connection} connection @param {(message: object) => void} deliver */
  constructor(connection, deliver) {
    /** @type {Pacing} */
    this.pacing = new Pacing(this, connection);
    this.deliver = deliver;
  }

  get live() {
    return this.pacing.live;
  }

  get isIdle() {
    return !this.pacing.inFlight && !this.pending.length;
  }

  get hasUnsent() {
    return this.#lastId > this.#lastSentId;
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
    if (last && this.hasUnsent && continues(last, edit)) Object.assign(last, edit, { at: last.at });
    else this.pending.push({ ...edit, id: ++this.#lastId });
    this.pacing.flush();
    return this.#lastId;
  }

  /** @param {boolean} live */
  setLive(live) {
    if (!live) this.moving = -1;
    this.pacing.setLive(live);
  }

  forgetSlots() {
    for (const name of Object.keys(this.parts)) if (name.startsWith("slot:")) delete this.parts[name];
  }

  /** Start over with a server session that has not heard from this page. @param {Head} head @param {Edit[]} first */
  join(head, first) {
    this.#epoch = head.epoch;
    this.#lastId = Math.max(this.#lastId, head.acknowledged);
    const edits = [...first, ...this.pending.filter((edit) => edit.op !== "restore")];
    this.pending = edits.map((edit) => ({ ...edit, id: ++this.#lastId }));
    this.pacing.restart();
  }

  /** @param {Frame} frame @returns {boolean} whether there is something new to show */
  accept(frame) {
    const { head } = frame;
    if (this.isRestoring && head.acknowledged < (this.pending[0].id ?? 0)) return false;
    // Frames come by two ways, so one can overtake another.
    const overtaken = head.epoch === this.head?.epoch && head.serial < this.head.serial;
    if (!overtaken) this.#hold(frame);
    this.pacing.answered(head, overtaken);
    return !overtaken;
  }

  /** @param {{ request: number, live: boolean, sides: boolean }} pace */
  post(pace) {
    this.#lastSentId = this.#lastId;
    this.deliver({ ...pace, epoch: this.#epoch, edits: this.pending, have: this.#have });
  }

  /** @param {Frame} frame */
  #hold({ head, parts }) {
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
  }

  /** The versions of the parts held, less those that an answer still on its way may replace. */
  get #have() {
    const isSafe = (/** @type {string} */ name) => this.live || !this.pacing.inFlight || !name.includes(":");
    const held = Object.entries(this.parts).filter(([name]) => isSafe(name));
    return Object.fromEntries(held.map(([name, part]) => [name, part.version]));
  }
}
