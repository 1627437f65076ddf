import { deepStrictEqual as equal } from "node:assert";
import { add, move, Rig } from "./rig.js";

/** A drag whose first move Python has answered in this many seconds. */
function dragging(capacity, seconds = 0.001) {
  const rig = new Rig(capacity);
  rig.channel.setLive(true);
  rig.channel.send(move(0, 1));
  rig.answer(rig.last, {}, { seconds });
  rig.posted = [];
  return rig;
}

Deno.test("at rest, one message is on its way at a time", () => {
  const rig = new Rig(10);
  for (const x of [1, 2, 3]) rig.channel.send(add(x));
  equal(rig.posted.length, 1);
  rig.answer();
  equal([rig.posted.length, rig.last.edits.length], [2, 2]);
  rig.answer();
  rig.wait(10_000);
  equal(rig.posted.length, 2);
});

Deno.test("in a drag, a quick server gets as many moves as the host can carry", () => {
  for (const [capacity, seconds, sent] of [[10, 0.001, 10], [2, 0.001, 2], [10, 1, 1]]) {
    const rig = dragging(capacity, seconds);
    for (let x = 1; x < 20; x++) rig.channel.send(move(x, x + 1));
    equal(rig.posted.length, sent);
  }
});

Deno.test("an edit that is no part of the drag waits its turn", () => {
  const rig = dragging(10);
  rig.channel.send(move(1, 2));
  rig.channel.send({ op: "undo" });
  equal(rig.posted.length, 1);
});

Deno.test("the end of a drag goes at once, and claims no panel that an answer on its way may replace", () => {
  const rig = dragging(1);
  rig.channel.parts["slot:panel"] = { version: "old", value: "" };
  rig.channel.send(move(1, 2));
  rig.channel.setLive(false);
  equal(rig.posted.map(({ live, have }) => [live, "slot:panel" in have]), [[true, true], [false, false]]);
  equal(rig.last.sides, true);
});

Deno.test("with a quick server, the side panels follow a drag in every other frame or more", () => {
  const rig = dragging(1);
  for (let x = 1; x <= 60; x++) {
    rig.wait(1000 / 60);
    rig.channel.send(move(x, x + 1));
    rig.answer();
  }
  equal(rig.posted.filter(({ sides }) => sides).length, 33);
});

Deno.test("a hand that rests in a drag still gets its fit", () => {
  const rig = dragging(1);
  rig.channel.send(move(1, 2));
  rig.answer(rig.last, {}, { progress: { fit: 0.5 } });
  equal(rig.posted.map(({ live, edits }) => [live, edits.length]), [[true, 1], [true, 0]]);
});

Deno.test("with a slow one they trail it, and catch up when the hand pauses", () => {
  const rig = dragging(1, 1);
  for (let x = 1; x <= 4; x++) {
    rig.wait(50);
    rig.channel.send(move(x, x + 1));
    rig.answer(rig.last, {}, { seconds: 1 });
  }
  rig.wait(150);
  equal(rig.posted.map(({ sides }) => sides), [false, false, true, false, true]);
});

Deno.test("a message without an answer is sent again, marked overdue", () => {
  const rig = new Rig();
  rig.channel.send(add(1));
  rig.wait(2999);
  equal([rig.posted.length, rig.channel.pacing.silence], [1, 2999]);
  rig.wait(1);
  rig.answer();
  rig.channel.send(add(2));
  equal(rig.posted.map(({ overdue }) => overdue), [false, true, false]);
});

Deno.test("a large piece of a file is given longer", () => {
  const rig = new Rig();
  rig.channel.send({ op: "file", data: "x".repeat(200_000) });
  rig.wait(12_000);
  equal(rig.posted.length, 1);
  rig.wait(1000);
  equal(rig.posted.length, 2);
});

Deno.test("long work is asked for until it is done", () => {
  const rig = new Rig();
  rig.channel.send(add(1));
  for (const working of [true, true, false]) rig.answer(rig.last, {}, { working });
  equal([rig.posted.length, rig.channel.isIdle], [3, true]);
});

Deno.test("a lost connection asks again, and a stopped channel never does", () => {
  const rig = new Rig();
  rig.channel.pacing.refresh();
  rig.channel.pacing.restart();
  rig.channel.pacing.stop();
  rig.channel.pacing.restart();
  rig.wait(10_000);
  equal(rig.posted.length, 2);
});
