"""Test points, weights, feature maps and pins, by hand."""

import numpy as np
from playwright.sync_api import expect

PAINTED = "cloud => cloud.getContext('2d').getImageData(0, 0, cloud.width, cloud.height).data.some(Boolean)"


def test_test_points_are_clicked_in_follow_a_drag_and_last_through_a_reload(app):
    before = app.open("/?dataset=worked-example&panel=test").fit
    app.press("Click them in").click(0.5, 3.2).press("Class −1").click(0.5, 3).click(3, 0.5).click(3, 0.5)
    assert (app.fit, app.text("errors")) == (before, "training error 0%, test error 50%")
    assert app.page.locator(".cloud").evaluate(PAINTED)
    app.press("Click them in").drag((2, 2), (3, 2.5), release=False)
    app.page.mouse.up()
    app.drag((2, 3), (3, 3.5), release=False)
    expect(app.page.get_by_test_id("rates")).to_contain_text("test250%0%—")
    app.page.mouse.up()
    errors = app.address and app.text("rates")
    app.page.reload()
    assert app.ready().text("rates") == errors
    app.press("Remove 2 test points")
    expect(app.page.locator(".cloud")).to_be_hidden()


def test_a_weighed_point_grows_and_its_box_sets_it(app):
    app.open("/?dataset=near-outlier&panel=weights").press("Weigh a point").click(1.8, 1.8)
    *others, heavy = app.trace("class −1")["marker"]["size"]
    assert heavy > 1.3 * max(others)
    assert app.type("Weight of point 9", "0").fit["w"] == [1, 1]
    expect(app.page.locator(".legend")).to_contain_text("Size shows weight")
    app.press("Undo").press("Undo")
    expect(app.page.locator(".legend")).not_to_contain_text("Size shows weight")


def test_a_typed_feature_is_linked_to_the_canvas_and_animated(app):
    app.open("/kernels?dataset=xor&margin=hard&panel=lift").type("Features", "x1x2, x1")
    assert "φ = (x₁x₂, x₁) w = (1, 0) b = 0" in app.text("readouts")
    figure = "[data-figure=lift] > div"
    app.page.wait_for_function(f"document.querySelector('{figure}')?._fullLayout?.xaxis")
    app.page.mouse.move(*app.pixel(1, -1, figure))
    expect(app.page.get_by_test_id("tip")).to_contain_text("(−1, −1), class +1")
    box = app.page.locator("[data-figure=lift] .halo").bounding_box()
    assert np.allclose(
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), app.pixel(1, -1, figure), atol=2
    )
    app.page.get_by_role("button", name="Animate").click()
    app.page.wait_for_function(f"document.querySelector('{figure}').layout.xaxis.showticklabels === false")
    expect(app.page.locator(".svm[data-playing]")).to_have_count(0, timeout=20_000)
    assert app.settle().trace("class +1", figure)["x"] == [1, 1]

    app.press("Usual maps").page.get_by_role("button", name="The degree-2").click()
    app.settle().page.mouse.move(*app.pixel(1, -1))
    app.page.wait_for_function(f"document.querySelector('{figure}')?.data?.at(-1).z?.[0] === 1")


def test_pinned_fits_on_a_phone(phone):
    phone.open("/kernels?dataset=moons&panel=pins").press("Pin these settings").press("Polynomial").press(
        "Pin these settings"
    )
    expect(phone.page.locator(".pins .js-plotly-plot")).to_have_count(2)
    assert b"Polynomial, C = 1" in phone.download("Save as SVG")
    assert "exp" in phone.press("Use RBF, C = 1, γ = 1").text("readouts")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
