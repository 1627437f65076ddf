"""An address that named some points opens those points, always."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, App
from tests.browser.test_in_and_out import many_rows, upload

A, B = b"a,b,class\n0,0,no\n1,0,no\n3,3,yes", b"c,d,class\n5,5,no\n6,5,no\n9,9,yes\n8,9,yes"
PUT = """records => new Promise(oncomplete => {
  const opening = indexedDB.open("svm-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("scenes");
  opening.onsuccess = () => {
    const writing = Object.assign(opening.result.transaction("scenes", "readwrite"), { oncomplete });
    for (const [name, record] of Object.entries(records)) writing.objectStore("scenes").put(record, name);
  };
}).then(() => 0)"""


def keep(app, data, name="a.csv"):
    """Uploads, and gives the address."""
    expect(upload(app, data, name)).to_contain_text("points read")
    return app.address.removeprefix(app.url)


def beside(app):
    return App(app.page.context.new_page(), app.url)


def entries(app):
    return app.page.get_by_test_id("kept").get_by_role("listitem")


def test_every_address_keeps_its_own_points_and_settings(app):
    first = keep(app.open("/data"), A)
    edited = app.click(2, 0).type("C", "5").address.removeprefix(app.url)
    second = keep(app, B)
    fits = [app.open(address).fit for address in (first, edited, second)]
    assert [(fit["n"], fit["C"]) for fit in fits] == [(3, 1), (4, 5), (4, 1)]
    assert (app.points[0], app.address.removeprefix(app.url)) == ((5, 5, -1), second)


def test_other_tabs_never_push_a_scene_out(app):
    address, other = keep(app.open("/data"), A), beside(app).open("/data")
    for number in range(35):
        expect(upload(other, b"%d,1,u\n%d,2,v" % (number, number + 50))).to_contain_text("2 points read")
        expect(entries(other)).to_have_count(number + 2)
    other.page.reload()
    assert other.ready().open(address).fit["n"] == 3


def test_edits_to_a_large_scene_cost_little_storage(app):
    keep(app.open("/data"), many_rows(20_000))
    used = "navigator.storage.estimate().then(({ usage }) => usage)"
    before = app.page.evaluate(used)
    app.page.keyboard.down("Shift")  # adds a point, even on top of another
    for x in range(10):
        app.click(100 * x + 50, 16)
    address = app.address
    assert app.page.evaluate(used) - before < 100_000
    expect(entries(app)).to_have_count(1)
    fit = app.fit
    assert (app.open(address.removeprefix(app.url)).fit, fit["n"]) == (fit, 20_010)


def test_full_storage_is_announced_and_names_no_copy(app):
    debugger = app.page.context.new_cdp_session(app.page)
    debugger.send("Storage.overrideQuotaForOrigin", {"origin": app.url, "quotaSize": 2_000})
    assert "kept=" not in keep(app.open("/data"), many_rows(3_000))
    expect(app.page.get_by_text("a reload would lose these points")).to_be_in_viewport()
    asked = []
    app.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    app.page.keyboard.down("Shift")  # adds a point, even on top of another
    app.click(100, 16).page.keyboard.up("Shift")
    app.go("Lessons", "lessons").page.evaluate("location.reload()")
    assert (app.go("Your data", "data").fit["n"], asked) == (3_001, ["beforeunload"])
    expect(app.press("Undo").press("Undo").page.get_by_text("a reload would lose")).to_be_hidden()


@pytest.mark.parametrize("reload", [True, False])
@pytest.mark.parametrize("own", ["uploaded", "clicked"])
def test_back_does_not_give_an_address_to_other_points(app, own, reload):
    app.open("/data")
    keep(app, A) if own == "uploaded" else app.click(3, 0)
    address, points = app.address, app.points
    app.go("Lessons", "lessons").page.get_by_role("button", name="Explore").click()
    app.page.wait_for_selector(".svm[data-page=play]")
    explored = app.address
    if reload:
        app.page.reload()
        app.ready()
    for page in ("lessons", "data"):
        app.page.go_back()
        app.page.wait_for_selector(f".svm[data-page={page}]")
    assert (app.address, app.points) == (address, points)
    app.page.evaluate("history.go(2)")
    app.page.wait_for_selector(".svm[data-page=play]")
    assert app.address == explored


def test_back_brings_edits_along(app):
    keep(app.open("/data"), A)
    assert "kept=" in app.go("Playground", "play").click(2, 0).type("C", "5").address
    app.page.go_back()
    app.page.wait_for_selector(".svm[data-page=data]")
    assert (app.fit["n"], app.fit["C"]) == (4, 5)


@pytest.mark.parametrize("own", ["uploaded", "clicked"])
def test_a_pages_link_in_a_new_tab_brings_the_scene(app, own):
    app.open("/data")
    keep(app, A) if own == "uploaded" else app.click(3, 0)
    points = app.points
    for _ in ("from the same scene", "from the lessons"):
        with app.page.context.expect_page() as opened:
            app.settle().page.get_by_role("link", name="Kernels").click(modifiers=["ControlOrMeta"])
        assert App(opened.value, app.url).ready().points == points
        app.go("Lessons", "lessons")


def test_the_list_opens_deletes_and_brings_back(app):
    first = keep(app.open("/data"), A)
    app.click(2, 0)
    keep(app, B, "b.csv")
    expect(entries(app)).to_contain_text(["b.csv: c and d4 points, on the canvas", "a.csv: a and b4 points"])
    for name, count in (("Open unedited", 3), ("Undo", 4)):
        app.page.get_by_role("button", name=name).click()
        app.page.wait_for_selector(f"[data-fit*='\"n\":{count},']", state="attached")
    entries(app).get_by_role("button", name="Delete").dblclick()
    expect(entries(app).filter(has_text="a.csv")).to_contain_text("deleted")
    other = beside(app).open(first)
    expect(other.page.get_by_role("alert")).to_contain_text("was deleted")
    app.press("Bring back")
    expect(entries(app).get_by_role("button", name="Delete")).to_be_visible()
    assert other.open(first).fit["n"] == 3


@pytest.mark.parametrize(("version", "third"), [(1, (3.5, 25, 1)), (2, (12, 41, -1))])
def test_copies_of_every_release_open_whole_and_are_listed(app, version, third):
    records = json.loads((ROOT / f"tests/scene/saved/version-{version}-kept.json").read_bytes())
    name = [name for name in records if ":" not in name][-1]
    app.open().page.evaluate(PUT, records)
    for _ in ("as it was left", "after an edit to it"):
        assert app.open(f"/data?kept={name}").points == sorted([(4.5, 24, 1), (30.5, 58, -1), third])
        assert app.fit["C"] == 10
        expect(app.page.locator(".legend")).to_contain_text("cat (+1)")
        assert "kept=" in app.click(20, 20).address
        expect(entries(app)).to_contain_text(["weight and height4 points"])


def test_bringing_back_never_spoils_what_was_kept_meanwhile(app):
    keep(app.open("/data"), A)
    app.click(2, 0)
    keep(app, B, "b.csv")
    app.press("Delete")
    address = app.press("Undo").click(2, 1).address.removeprefix(app.url)
    app.press("Bring back")
    expect(entries(app).filter(has_text="a and b")).to_have_count(2)
    assert beside(app).open(address).fit["n"] == 5
    entries(app).filter(has_text="a.csv: a and b4 points").get_by_role("button", name="Delete").click()
    expect(entries(app).filter(has_text="deleted")).to_have_count(1)
    assert beside(app).open(address).fit["n"] == 5


def test_each_file_is_one_entry_and_an_earlier_version_hides_no_later_one(app):
    keep(app.open("/data"), A, "jan.csv")
    keep(app, A + b"\n4,4,yes", "feb.csv")
    app.click(2, 0).press("Open unedited")
    expect(entries(app)).to_contain_text(["feb.csv: a and b5 points", "jan.csv: a and b3 points"])
    expect(app.page.get_by_role("button", name="Delete")).to_have_count(1)
    app.click(2, 1).click(2, 2)
    expect(entries(app)).to_contain_text(["6 points, on the canvas", "5 points", "3 points"])


def test_a_scene_that_is_open_in_one_tab_survives_its_deletion_in_another(app):
    keep(app.open("/data"), A)
    address = app.click(2, 0).address.removeprefix(app.url)
    other = beside(app).open("/data").press("Delete")
    expect(entries(other).filter(has_text="deleted")).to_have_count(1)
    other.page.wait_for_timeout(300)
    assert app.open(address).fit["n"] == 4


def test_a_version_is_never_told_as_a_difference_from_a_copy_that_did_not_fit(app):
    debugger = app.page.context.new_cdp_session(app.page)
    debugger.send("Storage.overrideQuotaForOrigin", {"origin": app.url, "quotaSize": 200_000})
    script = """async url => {
      const { Shelf } = await import(url), { Points } = await import(url.replace("shelf", "points"));
      const shelf = new Shelf(), noise = n => Array.from({ length: n }, Math.random);
      const put = (name, points) => shelf
        .put({ origin: "o", kept: { name }, settings: {}, points, encoded: () => points.encoded() })
        .then(() => shelf.get(name).then(copy => copy ? "kept" : "lost"), () => "refused");
      const [small, large] = [5, 30000].map(n => new Points(noise(n), noise(n), Array(n).fill(1)));
      const edited = large.after({ op: "add", points: [[2, 2]], label: 1 });
      return [await put("a", small), await put("b", large), await put("c", edited)];
    }"""
    url = next(url for url in app.open().requests if url.endswith("shelf.js"))
    assert app.page.evaluate(script, url) == ["kept", "refused", "refused"]
