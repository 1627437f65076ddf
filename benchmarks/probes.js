// Stopwatches that run inside the page, so that the driver's own delays do not count.

const nextFrame = () => new Promise(requestAnimationFrame);
// A task queued from a frame callback runs once that frame has been laid out and painted.
const painted = () => new Promise((done) => setTimeout(done));
const ours = () => document.querySelector("[data-testid=canvas]");
const stock = () => document.querySelector(".st-key-canvas .js-plotly-plot");

const drawnCount = () => {
  if (ours()?.dataset.fit) return JSON.parse(ours().dataset.fit).n;
  return stock()?.querySelector(".scatterlayer .point") ? stock()._fullLayout.meta : 0;
};

const drawnStep = () => JSON.parse(ours().dataset.fit).iteration;

// Looks at the end of every frame, for both apps alike.
async function frameWhen(holds) {
  do await nextFrame().then(painted); while (!holds());
  return performance.now();
}

globalThis.probes = {
  firstPicture: frameWhen(drawnCount).then(() => Date.now()),

  // As a host might. Playwright's own way to do this would slow down Streamlit's socket too.
  refuseDirectSocket() {
    globalThis.WebSocket = class extends WebSocket {
      constructor(url, protocols) {
        super(url.replace("/svm/socket", "/svm/refused"), protocols);
      }
    };
  },

  armPress() {
    const before = drawnCount();
    this.press = new Promise((done) => {
      const pressed = async (event) => done(await frameWhen(() => drawnCount() > before) - event.timeStamp);
      addEventListener("pointerdown", pressed, { once: true, capture: true });
    });
  },

  async play(seconds) {
    const seen = new Set(), watcher = new MutationObserver(() => seen.add(drawnStep()));
    const press = () => document.querySelector(".transport [data-play]").click();
    watcher.observe(ours(), { attributeFilter: ["data-fit"] });
    press();
    await new Promise((done) => setTimeout(done, seconds * 1000));
    press();
    watcher.disconnect();
    return seen.size / seconds;
  },

  async jump(step) {
    await frameWhen(() => document.querySelector(".svm").ariaBusy === "false");
    const range = document.querySelector("[aria-label='Step slider']"), started = performance.now();
    Object.assign(range, { value: step }).dispatchEvent(new Event("input", { bubbles: true }));
    return (await frameWhen(() => drawnStep() === step) - started) / 1000;
  },

  // Moves once in every frame, as a hand does, and counts what gets drawn.
  async drag({ from, slider, seconds }) {
    const counts = { frames: 0, refits: 0, sides: 0, followed: 0 };
    const range = slider && document.querySelector(`[aria-label="${slider} slider"]`);
    const fire = (type, [clientX, clientY]) =>
      (range || ours()).dispatchEvent(
        new PointerEvent(type, { clientX, clientY, bubbles: true, pointerId: 1, isPrimary: true }),
      );
    const hinge = () => JSON.stringify(document.querySelector("[data-figure=hinge] > div")?.data);
    let [side, at] = [hinge(), from];
    const watcher = new MutationObserver(() => counts.refits++);
    watcher.observe(ours(), { attributeFilter: ["data-fit"] });
    const origin = ours().getBoundingClientRect();
    fire("pointerdown", from);
    const started = performance.now();
    while (performance.now() - started < seconds * 1000) {
      const turn = ++counts.frames / 20;
      if (range) {
        range.value = 6 + Math.abs(counts.frames % 68 - 34);
        range.dispatchEvent(new Event("input", { bubbles: true }));
      } else fire("pointermove", at = [from[0] + 70 * Math.sin(turn), from[1] + 70 * (1 - Math.cos(turn))]);
      await nextFrame();
      const [across, down] = ours().parentElement.querySelector(".halo").style.translate.split(" ").map(
        parseFloat,
      );
      counts.followed += Math.hypot(origin.left + across - at[0], origin.top + down - at[1]) < 2;

      counts.sides += side !== (side = hinge());
    }
    const released = performance.now();
    watcher.disconnect();
    fire("pointerup", at);
    const settled = await frameWhen(() => document.querySelector(".svm").ariaBusy === "false");
    return { ...counts, seconds: (released - started) / 1000, settling: (settled - released) / 1000 };
  },
};
