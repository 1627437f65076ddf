// The two ways to Python: a socket of our own, and Streamlit's, which is slower but which every host passes.
/** @import { Frame } from "./types.js" */

/** @param {BufferSource} bytes @returns {Frame} */
export const readFrame = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

export class Connection {
  /** @type {WebSocket | null} */ #socket = null;
  /** The server sessions in which the socket has never answered. @type {Set<string>} */ #tried = new Set();
  #doubted = false;
  /** @type {(name: string, message: object) => void} */ #setState = () => {};

  /** @param {string} url @param {(frame: Frame) => void} take @param {() => void} lost */
  constructor(url, take, lost) {
    this.url = url;
    this.take = take;
    this.lost = lost;
  }

  get isDirect() {
    return this.#socket?.readyState === WebSocket.OPEN && !this.#doubted;
  }

  /** Streamlit has brought a frame, so the server is there. @param {string} epoch @param {(name: string, message: object) => void} setState */
  follow(epoch, setState) {
    this.#setState = setState;
    if (this.#doubted) this.#drop();
    if (this.#socket || this.#tried.has(epoch)) return;
    this.#tried.add(epoch);
    this.#socket = Object.assign(new WebSocket(this.url), {
      binaryType: "arraybuffer",
      onmessage: (/** @type {MessageEvent} */ { data }) => {
        this.#tried.clear();
        this.#doubted = false;
        this.take(readFrame(data));
      },
      onclose: () => (this.#drop(), this.lost()),
    });
  }

  /** A socket can die without a word, as when a phone changes network. Streamlit's finds that out itself. */
  doubt() {
    this.#doubted = Boolean(this.#socket);
  }

  /** @param {object} message */
  post(message) {
    if (this.isDirect) this.#socket?.send(JSON.stringify(message));
    else this.#setState("message", message);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null }).close();
    [this.#socket, this.#doubted] = [null, false];
  }
}
