// The large files, which come compressed. They go into the cache that offline.js completes.

export class Downloads {
  /** @param {Record<string, { path: string, size: number }>} files @param {string} root */
  constructor(files, root) {
    this.files = files;
    this.root = root;
    // There is none over plain http, or where storage is refused.
    this.cache = Promise.resolve().then(() => caches.open(`svm-playground ${root}`)).catch(() => null);
  }

  /** Each fails with a TypeError. @param {string[]} names @param {(done: number, total: number) => void} [progress] */
  all(names, progress) {
    const total = names.reduce((sum, name) => sum + this.files[name].size, 0);
    let done = 0;
    const all = names.map((name) =>
      this.#one(this.root + this.files[name].path, (bytes) => progress?.(done += bytes, total))
    );
    Promise.allSettled(all); // the caller takes them in turn, and stops at the first that fails
    return all;
  }

  /** @param {string} url @param {(bytes: number) => void} arrived */
  async #one(url, arrived) {
    const cache = await this.cache, kept = await cache?.match(url), reply = kept ?? await fetch(url);
    if (!reply.ok || !reply.body) throw new TypeError(`${url} did not load`);
    /** @type {BlobPart[]} */
    const pieces = [];
    const counted = new TransformStream({
      transform(piece, next) {
        pieces.push(piece);
        arrived(piece.length);
        next.enqueue(piece);
      },
    });
    const unpacked = reply.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
    const content = await new Response(unpacked).arrayBuffer();
    // Only now that gzip's checksum has passed.
    if (!kept) await cache?.put(url, new Response(new Blob(pieces))).catch(() => {});
    return content;
  }
}
