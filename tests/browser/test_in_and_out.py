import io
import os

import openpyxl
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.delay import delayed
from tests.browser.driving import CANVAS

TABLE = """My survey

id;age;salary;bought
1;21,5;20.000,5;no
2;30;25.000,5;No
3;45;NA;yes
4;50;90.000,5;YES
5;41;70.000,5;yes
"""
NAMES = ["![a](http://127.0.0.1:1/x.png) **b**", "<img src=x onerror=alert(1)><b>c</b>"]
CLASSES = ["=SUM(1)", "<a href='x'>$d$</a>"]


def upload(app, data, name="table.dat"):
    app.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )
    return app.page.get_by_test_id("import-report")


def choose(app, box, option):
    app.page.get_by_role("combobox", name=box).select_option(label=option)


def test_an_upload_is_guessed_kept_private_and_can_be_undone(app):
    report = upload(app.open("/data"), TABLE.encode("utf-16"))
    expect(report).to_contain_text("4 points read")
    expect(report).to_contain_text("1 row left out: no value in “salary”")
    expect(report).to_contain_text("Try Standardise")
    expect(app.page.locator(CANVAS)).to_contain_text("salary")
    points = app.points
    assert points[0] == (21.5, 20000.5, -1)
    assert app.address.partition("?")[2].startswith("kept=")
    assert (app.press("Undo").fit["n"], app.press("Redo").fit["n"]) == (8, 4)
    assert "kept=" in app.go("Playground", "play").address
    app.page.reload()
    assert app.ready().points == points


def test_a_bad_file_leaves_the_scene(app):
    expect(upload(app.open("/data"), bytes(range(256)) * 9)).to_contain_text("neither text nor a workbook")
    assert app.fit["n"] == 8


def test_pasted_rows_and_another_choice_of_classes(app):
    app.open("/data").page.get_by_role("tab", name="Paste").click()
    app.page.get_by_role("textbox", name="Rows from").fill(
        "1\t2\tcat\n2\t2.5\tcat\n5\t5\tdog\n6\t7\tdog\n9\t1\towl"
    )
    app.page.get_by_role("button", name="Read").click()
    expect(app.page.get_by_test_id("import-report")).to_contain_text("4 points read")
    choose(app, "Class −1", "All the rest")
    expect(app.page.get_by_test_id("import-report")).to_contain_text("5 points read")


def test_choosing_a_sheet(app):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, 4), (book.create_sheet("More"), 6)):
        for row in [("a", "b", "label"), *((row * 1.5, row**2 / 3, row % 2) for row in range(rows))]:
            sheet.append(row)
    book.save(file)
    report = upload(app.open("/data"), file.getvalue())
    expect(report).to_contain_text("4 points read")
    choose(app, "Sheet", "More")
    expect(report).to_contain_text("6 points read")


def test_typing_exact_coordinates(app):
    app.open("/data").type("Point 1, x₁", "2.125")
    app.page.get_by_label("New point, x₁").fill("0.001")
    app.type("New point, x₂", "7").press("Remove point 2")
    assert {(2.125, 2, 1), (0.001, 7, 1)} <= set(app.points)
    assert (2, 3, 1) not in app.points


def test_names_stay_text(app):
    rows = [f"{x},{x * x},{CLASSES[x > 2]}" for x in (1, 2, 4, 7)]
    report = upload(
        app.open("/data"), "\n".join([",".join([*NAMES, "class"]), *rows]).replace("1,1,", "1.5,1,").encode()
    )
    expect(report).to_contain_text(CLASSES[1])
    for name in NAMES:
        expect(app.page.locator(CANVAS)).to_contain_text(name)
    expect(app.page.locator(".legend")).to_contain_text(CLASSES[1])
    expect(app.page.get_by_role("combobox", name="Across")).to_have_value(NAMES[0])
    expect(app.page.locator("img, [data-testid=stMain] a:not(nav a)")).to_have_count(0)
    svg = app.press("Share").download("Figure as SVG").decode()
    assert "&#60;a href" in svg
    assert "<a " not in svg


def test_share_and_downloads(tab):
    app = (
        tab(permissions=["clipboard-read", "clipboard-write"])
        .open("/?dataset=outlier")
        .click(3, 0)
        .press("Share")
    )
    link, code = app.page.get_by_test_id("link").input_value(), app.page.get_by_test_id("qr")
    assert link == app.address
    assert code.bounding_box()["height"] > 600
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text == link
    app.press("Copy the link")
    expect(app.page.get_by_role("button", name="Copied")).to_be_visible()
    assert app.page.evaluate("navigator.clipboard.readText()") == link
    assert Image.open(io.BytesIO(app.download("Figure as PNG"))).size == (2560, 1440)
    assert b"support vector" in app.download("Figure as SVG")
    assert b"SVC(" in app.download("scikit-learn script")
    for name in ("Scene file", "Points as CSV"):
        other = tab().open("/data")
        upload(other, app.download(name))
        other.page.wait_for_selector("[data-fit*='\"n\":10']", state="attached")
        assert other.fit == app.fit


def test_a_large_upload_never_touches_the_servers_disk(tab, own_server, tmp_path):
    # An audit hook sees every file that the server opens for writing, however briefly.
    log = tmp_path / "written.log"
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, sys\nlog = open({str(log)!r}, 'w', buffering=1)\n"
        "sys.addaudithook(lambda event, args: event == 'open' and args[2] & (os.O_WRONLY | os.O_RDWR)"
        " and print(args[0], file=log))\nopen(os.devnull, 'w').close()"
    )
    server = own_server(env={"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"})
    app = tab(server.url).open("/data")
    expect(upload(app, many_rows(50_000))).to_contain_text("50,000 points read", timeout=30_000)
    assert log.read_text().split() == [os.devnull]


def many_rows(n):
    return "".join(f"{row / 7},{row % 97 / 3},{row % 2}\n" for row in range(n)).encode()


def test_a_file_keeps_its_place_among_the_edits_around_it(tab, server):
    with delayed(server, 0.2) as url:
        app = tab(url).open("/data")
        app.click(3, 0, settle=False)
        upload(app, many_rows(40_000))
        expect(app.page.get_by_text("Sending the file")).to_be_visible()
        app.page.get_by_role("button", name="Hard").click()
        assert (app.fit["n"], app.fit["C"]) == (40_000, None)
        assert app.press("Undo").press("Undo").fit["n"] == 9


def test_a_file_gets_through_streamlits_socket_too(app):
    app.refuse_the_direct_socket()
    expect(upload(app.open("/data"), many_rows(40_000))).to_contain_text("40,000 points read", timeout=30_000)


def test_a_restart_in_the_middle_of_a_file(tab, own_server):
    server = own_server()
    with delayed(server, 0.3) as url:
        app = tab(url).open("/data")
        report = upload(app, many_rows(100_000))
        expect(app.page.get_by_text("Sending the file")).to_be_visible()
        server.stop()
        server.start()
        expect(report).to_contain_text("100,000 points read", timeout=90_000)
        assert app.fit["n"] == 100_000


def test_a_file_past_the_limit_is_refused_without_being_sent(app):
    sent = []
    app.page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(len(data))))
    expect(upload(app.open("/data"), b"1" * 21_000_000)).to_contain_text("larger than the limit of 20 MB")
    assert 0 < sum(sent) < 50_000


def test_a_slow_upload_can_be_cancelled(tab, server):
    with delayed(server, 0.3) as url:
        app = tab(url).open("/data")
        report = upload(app, many_rows(150_000))
        app.click(3, 0, settle=False).press("Cancel")
        assert app.fit["n"] == 9
        expect(report).to_contain_text("Up to 20 MB, 200,000 rows and 1,000 columns")


def test_an_upload_after_a_restart_reaches_the_canvas(tab, own_server):
    server = own_server()
    app = tab(server.url).open("/data").click(3, 0)
    server.stop()
    expect(app.page.get_by_role("alert")).to_contain_text("Disconnected")
    report = upload(app, many_rows(130))
    server.start()
    expect(report).to_contain_text("130 points read", timeout=70_000)
    assert (app.fit["n"], app.press("Undo").fit["n"]) == (130, 9)


def test_the_table_on_a_slow_network(tab, server):
    with delayed(server, 0.15) as url:
        app = tab(url).open("/data")
        app.page.get_by_label("Point 1, x₁").fill("2.25")
        app.page.get_by_title("Change the class of point 1", exact=True).click()
        assert (2.25, 2, -1) in app.settle().points
        app.page.get_by_role("button", name="Remove point 2").dblclick(delay=250)
        assert app.fit["n"] == 7
        app.type("Point 7, x₂", "1,5")
        expect(app.page.get_by_role("alert").filter(has_text="“1,5” is not a number")).to_be_in_viewport()
        expect(app.page.get_by_label("Point 7, x₂")).to_have_value("1,5")
        expect(app.type("C", "abc").page.get_by_text("“abc” is not a number")).to_be_in_viewport()


def test_a_name_like_a_plotly_template_is_drawn(app):
    expect(app.open("/?x=a%25{x}b").page.locator(CANVAS)).to_contain_text("a%{x}b")
