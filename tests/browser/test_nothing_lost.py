from playwright.sync_api import expect


def test_the_address_holds_the_scene_without_flooding_back(app):
    length = app.open().page.evaluate("history.length")
    app.click(3, 0).type("C", "3").press("Zoom out").drag((3, 0), (2.5, 0.5))
    picture = app.points, app.fit, app.ranges
    assert "C=3" in app.address
    assert app.page.evaluate("history.length") == length
    app.page.reload()
    assert (app.ready().points, app.fit, app.ranges) == picture
    for title, page in (("Choose C", "choose_c"), ("Your data", "data"), ("Playground", "play")):
        assert app.go(title, page).points == picture[0]
        assert "points=" in app.address
    assert app.page.evaluate("history.length") == length + 3
    app.page.go_back()
    app.page.wait_for_selector(".svm[data-page=data]")
    assert app.settle().click(0, 3).fit["n"] == 10


def test_a_scene_too_large_for_a_link_is_kept_in_the_browser(app, tab):
    fit = app.open("/?dataset=overlap&n=3000").click(-4, 3.5).fit
    address = app.address
    assert "?kept=" in address
    app.page.reload()
    assert app.ready().fit == fit
    expect(app.press("Share").page.get_by_role("dialog")).to_contain_text("too large for a link")
    stranger = tab().open(address.removeprefix(app.url))
    expect(stranger.page.get_by_role("alert")).to_contain_text("it is not in this one")


def test_a_restart_in_the_middle_of_a_drag(tab, own_server):
    server = own_server()
    app = tab(server.url).open("/?margin=soft").click(3, 0)
    app.drag((3, 0), (3, 0.5), release=False)
    server.stop()
    expect(app.page.get_by_role("alert")).to_contain_text("Disconnected")
    app.page.mouse.move(*app.pixel(0.5, 0.5), steps=4)
    app.page.mouse.up()
    app.click(-0.5, 3, settle=False)
    points = app.points
    server.start()
    expect(app.page.get_by_text("Disconnected from")).to_be_hidden(timeout=70_000)
    assert app.fit["n"] == 10
    assert {(0.5, 0.5, 1), (-0.5, 3, 1)} <= set(points)
    assert app.points == points
    app.page.wait_for_timeout(500)
    assert tab(server.url).open(app.address.removeprefix(server.url)).fit == app.fit


def test_a_session_that_the_server_has_dropped_comes_back(tab, own_server):
    """As after a laptop's sleep: the tab does nothing until the server has forgotten it."""
    server = own_server()
    app = tab(server.url).open("/?dataset=overlap&n=3000").click(-4, 3.5).type("C", "7")
    picture = app.fit, app.ranges
    server.stop()
    expect(app.page.get_by_role("alert")).to_contain_text("Disconnected")
    server.start()
    expect(app.page.get_by_text("Disconnected from")).to_be_hidden(timeout=70_000)
    app.page.wait_for_timeout(1500)
    assert (app.fit, app.ranges) == picture
    assert app.click(4, -3.5).fit["n"] == 3002


def test_a_broken_link_can_be_mended(app):
    expect(app.open("/?dataset=overlapp&n=30").page.get_by_role("alert")).to_contain_text(
        "“overlapp” is not one of"
    )
    assert app.address.endswith("overlapp&n=30")
    assert app.click(3, 0).fit["n"] == 9


def test_visitors_do_not_share_points(tab):
    first, second = tab().open(), tab().open()
    assert (first.click(3, 0).fit["n"], second.press("Soft").fit["n"]) == (9, 8)


def test_a_restart_after_a_change_of_page(tab, own_server):
    server = own_server()
    app = tab(server.url).open("/data").go("Playground", "play").click(3, 0)
    server.stop()
    expect(app.page.get_by_text("Disconnected from")).to_be_visible()
    app.click(-0.5, 3, settle=False)
    server.start()
    expect(app.page.get_by_text("Disconnected from")).to_be_hidden(timeout=70_000)
    assert app.fit["n"] == 10
