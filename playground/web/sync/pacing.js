// Decides when a channel's next message goes, and whether it asks for the side panels too.
/** @import { Head } from "../types.js" */
/** @import { Channel } from "./channel.js" */

const RESEND_MS = 3000;
// A piece of a file is given the time that it takes on a poor mobile network.
const CHARACTERS_PER_MS = 20;
// During a drag, the side figures are asked for this often, or in most frames if that is cheap.
const SIDES_MS = 150, QUICK_SIDES_MS = 30;
const QUICK_SECONDS = 0.025;

export class Pacing {
  /** A drag is under way. */
  live = false;
  /** How many messages of a drag may be on their way at once. The host says. */
  capacity = 1;
  #request = 0;
  #answered = 0;
  #stale = false;
  #overdue = false;
  #stopped = false;
  #askedAt = 0;
  #sidesAskedAt = 0;
  #sidesBehind = false;
  #postedLive = false;
  #timer = 0;

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  get inFlight() {
    return this.#request - this.#answered;
  }

  /** How many milliseconds Python has been working on the message in flight. */
  get silence() {
    return this.inFlight && this.#askedAt ? performance.now() - this.#askedAt : 0;
  }

  /** @param {boolean} live */
  setLive(live) {
    if (live && !this.live) this.#sidesAskedAt = performance.now();
    this.live = live;
    this.flush();
  }

  /** Ask for a new frame without changing anything. */
  refresh() {
    this.#stale = true;
    this.flush();
  }

  /** Forget the messages in flight, and ask again: the page or the connection that carried them is gone. */
  restart() {
    this.#stale ||= this.inFlight > 0;
    this.#answered = this.#request;
    this.flush();
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  /** @param {Head} head @param {boolean} overtaken a later frame came first, so this one was not used */
  answered(head, overtaken) {
    this.#answered = Math.max(this.#answered, head.request);
    this.#askedAt = this.inFlight ? performance.now() : 0;
    // A frame that nobody asked for may have replaced parts that the awaited one leaves out.
    if (overtaken || (!head.request && this.inFlight)) this.#stale = true;
    this.flush();
  }

  flush() {
    if (this.#stopped || !this.#mayPost) return;
    clearTimeout(this.#timer);
    const { head, pending } = this.channel;
    const unsettled = this.live
      ? head?.progress?.fit !== undefined
      : this.#postedLive || head?.live || head?.working;
    if (!pending.length && !this.#stale && !unsettled) {
      // The hand has paused: let the side figures catch up.
      if (this.#sidesBehind) this.#timer = setTimeout(() => this.refresh(), SIDES_MS);
      return;
    }
    const sides = !this.live || this.#areSidesDue();
    this.#sidesBehind = !sides;
    this.#postedLive = this.live;
    this.#askedAt ||= performance.now();
    this.#stale = false;
    // Counted afterwards, as the channel looks at what was in flight before this message.
    const length = this.channel.post({
      request: this.#request + 1,
      live: this.live,
      sides,
      overdue: this.#overdue,
    });
    this.#request++;
    this.#overdue = false;
    this.#timer = setTimeout(
      () => (this.#overdue = true, this.restart()),
      RESEND_MS + length / CHARACTERS_PER_MS,
    );
  }

  /** One message is in flight at a time, except in a drag, whose edits can overtake nothing. */
  get #mayPost() {
    const { pending, hasUnsent } = this.channel;
    if (!this.inFlight) return true;
    if (!this.#postedLive || !pending.every((edit) => edit.gesture)) return false;
    if (!this.live) return true;
    // A quick server gets each move as it comes, so that a slow network delays the fits but does not thin them.
    return this.#isQuick && this.inFlight < this.capacity && hasUnsent;
  }

  get #isQuick() {
    const { head } = this.channel;
    return Boolean(head?.live && head.seconds < QUICK_SECONDS);
  }

  /** Time that is left over counts towards the next, or the pace would drop to a whole number of frames. */
  #areSidesDue() {
    const isCheap = this.#isQuick && this.channel.head?.has_light_sides;
    const pause = isCheap ? QUICK_SIDES_MS : SIDES_MS, late = performance.now() - this.#sidesAskedAt - pause;
    if (late >= 0) this.#sidesAskedAt = performance.now() - late % pause;
    return late >= 0;
  }
}
