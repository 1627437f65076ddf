from playwright.sync_api import expect


def test_play_pause_step_and_reload(app):
    app.open("/?dataset=overlap").go("Training", "training").press("Step").press("Step").press("Step back")
    assert app.fit["iteration"] == 1
    for key in ("PageDown", "PageDown", "PageUp"):
        app.page.keyboard.press(key)
    assert app.fit["iteration"] == 2
    expect(app.page.locator("[data-figure=box] .js-plotly-plot")).to_be_visible()
    app.press("Subgradient").page.get_by_role("button", name="Play").click()
    app.page.wait_for_function("JSON.parse(document.querySelector('[data-fit]').dataset.fit).iteration > 20")
    paused = app.press("Pause").fit["iteration"]
    assert f"iteration={paused}&" in app.address
    app.page.reload()
    assert app.ready().fit["iteration"] == paused < 1000
    app.page.get_by_label("Step slider").fill("900")
    assert app.fit["iteration"] == 900
    assert app.click(2.8, -2).fit["iteration"] == 0


def test_a_student_steers_smo_on_a_phone(phone):
    phone.open("/training?dataset=worked-example").press("Your α").type("α of x₁", "1/2").type(
        "α of x₈", "1/2"
    )
    assert "dual 0.75" in phone.text("bounds")
    assert "dual 1 " in phone.press("Step on this pair").text("bounds")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert phone.page.get_by_role("navigation").evaluate("nav => nav.scrollWidth <= nav.clientWidth")
