// A channel with a clock that tests turn by hand, and a stand-in for Python.
import { Channel } from "../../playground/web/sync/channel.js";
import { Points } from "../../playground/web/sync/points.js";

export const add = (x, more) => ({ op: "add", points: [[x, 0]], label: 1, ...more });
export const move = (from, to) => ({ op: "move", index: 0, at: [from, 0], to: [to, 0], gesture: "drag" });
export const ops = (message) => message.edits.map(({ op }) => op);

export function pointsPart(...xs) {
  const { x, y, label } = new Points(xs, xs.map(() => 0), xs.map(() => 1)).encoded();
  const value = {
    x: { dtype: "f8", bdata: x },
    y: { dtype: "f8", bdata: y },
    label: { dtype: "i1", bdata: label },
  };
  return { points: { version: xs.join(), value } };
}

export class Rig {
  posted = [];
  channel = new Channel((message) => this.posted.push(structuredClone(message)));
  #now = 1000;
  #timers = new Map();
  #count = 0;
  #serial = 0;

  /** Starts with one point, at x = 0. */
  constructor(capacity = 1) {
    performance.now = () => this.#now;
    globalThis.setTimeout = (
      run,
      ms,
    ) => (this.#timers.set(++this.#count, [this.#now + ms, run]), this.#count);
    globalThis.clearTimeout = (id) => this.#timers.delete(id);
    this.channel.pacing.capacity = capacity;
    this.meet("first");
  }

  get last() {
    return this.posted.at(-1);
  }

  get xs() {
    return [...this.channel.points.x];
  }

  wait(ms) {
    this.#now += ms;
    for (const [id, [due, run]] of this.#timers) if (due <= this.#now && this.#timers.delete(id)) run();
  }

  /** The first frame of a new session. */
  meet(workspace_id, kept = []) {
    const settings = { version: "1", value: { settings: { C: "1" } } };
    const frame = this.frame({ workspace_id, request: 0, edits: [] }, { ...pointsPart(0), settings });
    this.channel.join(frame.head, kept);
    return this.channel.accept(frame);
  }

  frame({ workspace_id, request, edits, live = false }, parts = {}, more = {}) {
    const acknowledged = edits.at(-1)?.id ?? 0, serial = ++this.#serial;
    return {
      head: {
        workspace_id,
        request,
        acknowledged,
        live,
        serial,
        seconds: 0.001,
        has_light_sides: true,
        ...more,
      },
      parts,
    };
  }

  answer(message = this.last, parts = {}, more = {}) {
    return this.channel.accept(this.frame(message, parts, more));
  }
}
