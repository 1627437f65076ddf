// Carries one workspace's numbered edits to Python, in order, and holds what comes back.
/** @import { Edit, Frame, Head, Part, Saved, View } from "../types.js" */
import { Pacing } from "./pacing.js";
import { Points } from "./points.js";

/** A file goes in pieces of this many base64 characters, and a message takes no more than one full piece. */
export const PIECE_LENGTH = 2 ** 19;

/** @param {Edit | undefined} last @param {Edit} next */
const continues = (last, next) =>
  last?.op === next.op && next.gesture !== undefined && last.gesture === next.gesture &&
  ["move", "set", "handle", "tune"].includes(next.op);

export class Channel {
  /** @type {Head | null} */ head = null;
  /** @type {Record<string, Part>} */ parts = {};
  /** Messages repeat these, until Python acknowledges them. @type {Edit[]} */ pending = [];
  /** As Python last had them. */
  confirmed = new Points();
  /** With the pending edits. */
  points = new Points();
  /** The point that is being dragged, or -1. */
  moving = -1;

  #workspaceId = "";
  /** The pieces that Python has of an unfinished file. A new session needs them again. @type {Edit[]} */
  #pieces = [];
  #lastId = 0;
  #lastSentId = 0;

  /** @param {(message: { request: number, overdue: boolean }) => void} deliver */
  constructor(deliver) {
    /** @type {Pacing} */
    this.pacing = new Pacing(this);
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

  /** The scene as Python last had it, once it is at rest and worth keeping. @returns {Saved | null} */
  get saved() {
    const { head, confirmed, parts: { settings, points, link, kept, progress, draft } } = this;
    if (!head || head.live || head.keep_address || !link || this.pending.some(({ op }) => op === "open")) {
      return null;
    }
    const { workspace, page, origin, step } = head, { x, y, label } = points.value ?? {};
    const encoded = () => x ? { x: x.bdata, y: y.bdata, label: label.bdata } : confirmed.encoded();
    return {
      workspace,
      page,
      origin,
      step,
      progress: progress?.value,
      draft: draft?.value,
      link: link.value,
      kept: kept?.value,
      settings: settings.value,
      points: confirmed,
      encoded,
    };
  }

  /** @param {string} name */
  part(name) {
    return this.parts[name]?.value;
  }

  /** @param {Head} head */
  knows(head) {
    return head.workspace_id === this.#workspaceId;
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

  /** Drops the rest of the file that is on its way, so that the edits behind it can go. */
  cancelFile() {
    const last = this.pending.findIndex((edit) => edit.op === "file" && !edit.more);
    if (last < 0) return;
    this.pending = this.pending.filter((edit, at) => edit.op !== "file" || at > last);
    this.#pieces = [];
    this.send({ op: "cancel_file" });
  }

  /** @param {boolean} live */
  setLive(live) {
    if (!live) this.moving = -1;
    this.pacing.setLive(live);
  }

  forgetSlots() {
    for (const name of Object.keys(this.parts)) if (name.startsWith("slot:")) delete this.parts[name];
  }

  /** Start over with a session that has not heard from this page. @param {Head} head @param {Edit[]} recalled what to open first */
  join(head, recalled) {
    this.#workspaceId = head.workspace_id;
    this.#lastId = Math.max(this.#lastId, head.acknowledged);
    const restore = this.head
      ? [{ op: "restore", snapshot: { ...this.part("settings"), ...this.confirmed.encoded() } }]
      : [];
    const edits = [
      ...restore,
      ...recalled,
      ...this.#pieces.splice(0),
      ...this.pending.filter((edit) => edit.op !== "restore"),
    ];
    this.pending = edits.map((edit) => ({ ...edit, id: ++this.#lastId }));
    this.pacing.restart();
  }

  /** @param {Frame} frame @returns {boolean} whether there is something new to show */
  accept(frame) {
    const { head } = frame;
    if (this.isRestoring && head.acknowledged < (this.pending[0].id ?? 0)) return false;
    // Frames come by two ways, so one can overtake another.
    const overtaken = head.workspace_id === this.head?.workspace_id && head.serial < this.head.serial;
    if (!overtaken) this.#hold(frame);
    this.pacing.answered(head, overtaken);
    return !overtaken;
  }

  /** @param {{ request: number, live: boolean, sides: boolean, overdue: boolean }} pace @returns {number} how much of a file went */
  post(pace) {
    const edits = [];
    let length = 0;
    for (const edit of this.pending) {
      if (length + (edit.data?.length ?? 0) > PIECE_LENGTH) break;
      length += edit.data?.length ?? 0;
      edits.push(edit);
    }
    this.#lastSentId = Math.max(this.#lastSentId, edits.at(-1)?.id ?? this.#lastId);
    const message = { ...pace, workspace_id: this.#workspaceId, edits, have: this.#have };
    this.deliver(message);
    return length;
  }

  /** @param {Frame} frame */
  #hold({ head, parts }) {
    const done = this.pending.filter((edit) => (edit.id ?? 0) <= head.acknowledged);
    this.pending = this.pending.slice(done.length);
    for (const edit of done) if (edit.op === "file") this.#pieces = edit.more ? [...this.#pieces, edit] : [];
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
