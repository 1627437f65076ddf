import { deepStrictEqual as equal } from "node:assert";
import { PIECE_LENGTH } from "../../playground/web/sync/channel.js";
import { add, move, ops, pointsPart, Rig } from "./rig.js";

const piece = (offset, more) => ({ op: "file", offset, more, data: "x".repeat(PIECE_LENGTH) });

Deno.test("an edit shows at once, and is repeated until it is acknowledged", () => {
  const rig = new Rig();
  rig.channel.send(add(1));
  rig.channel.send(add(2));
  equal(rig.xs, [0, 1, 2]);
  rig.wait(3000);
  equal(rig.last.edits.map(({ id }) => id), [1, 2]);
  rig.answer(rig.posted[0]);
  equal([rig.channel.pending.length, [...rig.channel.confirmed.x], rig.xs], [1, [0, 1], [0, 1, 2]]);
  rig.answer();
  equal(rig.channel.isIdle, true);
});

Deno.test("Python's points replace the prediction, with later edits on top", () => {
  const rig = new Rig();
  rig.channel.send({ op: "load" });
  rig.channel.send(add(9));
  rig.answer(rig.posted[0], pointsPart(5, 6));
  equal(rig.xs, [5, 6, 9]);
});

Deno.test("unsent moves of one drag merge, and still name the point as Python knows it", () => {
  const rig = new Rig();
  for (const edit of [move(0, 1), move(1, 2), move(2, 3)]) rig.channel.send(edit);
  equal(rig.channel.pending.map(({ at, to }) => [at[0], to[0]]), [[0, 1], [1, 3]]);
  rig.channel.send({ ...move(3, 4), gesture: "another" });
  equal(rig.channel.pending.length, 3);
});

Deno.test("points that only the browser has changed are not claimed as Python's version", () => {
  const rig = new Rig();
  rig.channel.send(move(0, 1));
  rig.answer();
  rig.channel.pacing.refresh();
  equal([rig.posted[0].have.points, rig.last.have.points], ["0", ""]);
});

Deno.test("a frame that was overtaken changes nothing, and a fresh one is asked for", () => {
  const rig = new Rig();
  rig.channel.send(add(1));
  const late = rig.frame(rig.last, pointsPart(7));
  rig.answer(rig.last, pointsPart(0, 1));
  equal([rig.channel.accept(late), rig.xs, rig.posted.length], [false, [0, 1], 2]);
});

Deno.test("a new session gets the confirmed scene and then the unanswered edits", () => {
  const rig = new Rig();
  rig.channel.send(add(1));
  rig.answer();
  rig.channel.send(add(2));
  equal(rig.meet("second"), false);
  equal([rig.last.workspace_id, ops(rig.last), rig.xs], ["second", ["restore", "add"], [0, 1, 2]]);
  equal(rig.last.edits[0].snapshot.x, pointsPart(0, 1).points.value.x.bdata);
  rig.meet("third");
  equal(ops(rig.last), ["restore", "add"]);
});

Deno.test("a file goes a piece a message, and later edits wait behind it", () => {
  const rig = new Rig();
  for (const edit of [piece(0, true), piece(1, true), piece(2, false), add(1)]) rig.channel.send(edit);
  while (!rig.channel.isIdle) rig.answer();
  equal(rig.posted.map(ops), [["file"], ["file"], ["file", "add"]]);
});

Deno.test("a new session gets an unfinished file from its start, and a finished one not at all", () => {
  const rig = new Rig();
  for (const edit of [piece(0, true), piece(1, false)]) rig.channel.send(edit);
  rig.answer();
  rig.meet("second");
  equal(rig.channel.pending.map(({ offset }) => offset), [undefined, 0, 1]);
  while (!rig.channel.isIdle) rig.answer();
  rig.meet("third");
  equal(ops(rig.last), ["restore"]);
});

Deno.test("a scene is worth keeping only at rest, and not while its link is being mended", () => {
  const rig = new Rig(), link = { link: { version: "1", value: "v=1" } };
  const saved = [{ live: true }, { keep_address: true }, {}].map((head) => {
    rig.channel.send(add(1));
    rig.answer(rig.last, link, head);
    return rig.channel.saved?.link;
  });
  equal(saved, [undefined, undefined, "v=1"]);
});
