// The app's own websocket. It is quicker than Streamlit's, but a proxy may refuse it.
/** @import { Frame } from "../../../web/types.js" */

// After each failure in a row, the next try waits this many times longer.
const FIRST_PAUSE_MS = 250, BACKOFF = 4;

/** @param {BufferSource} bytes @returns {Frame} */
export const readFrame = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

export class DirectSocket {
  /** @type {WebSocket | null} */ #socket = null;
  #doubted = false;
  #pause = 0;
  #nextTry = 0;

  /** @param {string} url @param {(frame: Frame) => void} take @param {() => void} lost */
  constructor(url, take, lost) {
    this.url = url;
    this.take = take;
    this.lost = lost;
  }

  get isUsable() {
    return this.#socket?.readyState === WebSocket.OPEN && !this.#doubted;
  }

  /** Streamlit has brought a frame, so the server is there: open the socket if it is due. */
  renew() {
    if (this.#doubted) this.close();
    if (this.#socket || performance.now() < this.#nextTry) return;
    this.#socket = Object.assign(new WebSocket(this.url), {
      binaryType: "arraybuffer",
      onmessage: (/** @type {MessageEvent} */ { data }) => {
        [this.#pause, this.#doubted] = [0, false];
        this.take(readFrame(data));
      },
      onclose: () => (this.close(), this.lost()),
    });
    this.#pause = this.#pause * BACKOFF || FIRST_PAUSE_MS;
  }

  /** A socket can die without a word, as when a phone changes network. Streamlit's finds that out itself. */
  doubt() {
    this.#doubted = Boolean(this.#socket);
  }

  /** @param {object} message */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  close() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null }).close();
    [this.#socket, this.#doubted, this.#nextTry] = [null, false, performance.now() + this.#pause];
  }
}
