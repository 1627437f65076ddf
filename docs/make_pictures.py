"""`make pictures`: records the README's animation of the outlier story from the running app."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driving import App, Server, launch

# Screenshots leave out the mouse pointer.
POINTER = """() => {
  const pointer = Object.assign(document.createElement("div"), { textContent: "➤" });
  pointer.style.cssText = "position:fixed;z-index:9999999;pointer-events:none;font-size:24px;rotate:-125deg";
  document.body.append(pointer);
  pointer.hidden = true;
  addEventListener("pointermove", ({ x, y }) => {
    pointer.hidden = false;
    pointer.style.inset = `${y - 9}px auto auto ${x - 2}px`;
  });
}"""


class Film:
    def __init__(self, app):
        self.app, self.frames, self.durations, self.at = app, [], [], (400, 500)

    def hold(self, milliseconds):
        self.frames.append(Image.open(io.BytesIO(self.app.settle().page.screenshot())).convert("RGB"))
        self.durations.append(milliseconds)

    def glide(self, to, steps=6):
        for step in range(1, steps + 1):
            self.app.page.mouse.move(
                *(start + (end - start) * step / steps for start, end in zip(self.at, to, strict=True))
            )
            self.app.page.wait_for_timeout(200)
            self.hold(70)
        self.at = to

    def click(self, at, then):
        self.glide(at)
        self.app.page.mouse.click(*at)
        self.hold(then)

    def drag(self, *stops):
        self.glide(stops[0])
        self.app.page.mouse.down()
        for stop in stops[1:]:
            self.glide(stop, steps=12)
            self.hold(500)
        self.app.page.mouse.up()

    def save(self, path):
        # One palette for all frames, so that the still parts are stored once.
        sample = Image.new("RGB", (self.frames[0].width, 3 * self.frames[0].height))
        for place, frame in enumerate((self.frames[14], self.frames[21], self.frames[-1])):
            sample.paste(frame, (0, place * frame.height))
        palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def within(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def record(app):
    film, page = Film(app.open()), app.page
    page.evaluate(POINTER)
    page.add_style_tag(content=".tip, .meaning { display: none }")
    film.hold(1800)
    film.click(within(page.get_by_role("button", name="Class −1")), 300)
    film.click(app.pixel(2.5, 2.5), 2600)
    film.click(within(page.get_by_role("button", name="Use a soft margin")), 2400)
    film.drag(app.pixel(2.5, 2.5), app.pixel(1.8, 1.8))
    slider = page.get_by_label("C slider")
    film.drag(within(slider, 0.43), within(slider, 0.68), within(slider, 0.3))
    film.hold(1500)
    return film


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        tab = launch(playwright).new_page(viewport={"width": 1280, "height": 640})
        record(App(tab, server.url)).save(Path(__file__).with_name("outlier.gif"))
