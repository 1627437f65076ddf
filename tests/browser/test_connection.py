"""The direct socket, and the way through Streamlit when it is missing or fails."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from playground.hosts.streamlit.socket import PATH


class Wire:
    """Sits in the direct socket. While `held` is a list, Python's frames collect there."""

    def __init__(self, app, pretend=None):
        self.sockets, self.held, self.cut, self.pretend = [], None, False, pretend or {}
        self.sent = self.passed = 0
        app.page.route_web_socket(f"**/{PATH}", self._join)

    def _join(self, socket):
        server = socket.connect_to_server()
        self.sockets.append(socket)
        socket.on_message(lambda message: self._send(server, message))
        server.on_message(lambda frame: self._pass(socket, frame))

    def _send(self, server, message):
        self.sent += 1
        if not self.cut:
            server.send(message)

    def _pass(self, socket, data):
        whole = json.loads(data)
        frame = json.dumps(whole | {"head": whole["head"] | self.pretend}).encode()
        if self.held is None:
            self.passed += 1
            socket.send(frame)
        else:
            self.held.append(frame)

    def release(self):
        held, self.held = self.held, None
        for frame in held:
            self.sockets[-1].send(frame)


def test_gestures_cause_no_streamlit_run(app):
    app.open().click(3, 0)
    runs = (
        "WebSocket.prototype.send = (send => function (data) { sent.add(this.url); send.call(this, data); })"
    )
    app.page.evaluate(f"globalThis.sent = new Set(); {runs}(WebSocket.prototype.send); 0")
    app.press("Soft").drag((3, 0), (0.5, 0.5))
    assert (0.5, 0.5, 1) in app.points
    assert app.page.evaluate("[...sent]") == [f"{app.url.replace('http', 'ws')}/{PATH}"]


def test_a_host_that_refuses_the_socket(app, tab):
    asked = app.refuse_the_direct_socket()
    app.open("/?margin=soft").click(3, 0).drag((3, 0), (0.5, 0.5), steps=20)
    assert (0.5, 0.5, 1) in app.points
    assert app.go("Choose C", "choose_c").fit == tab().open(app.address.removeprefix(app.url)).fit
    assert 1 <= len(asked) <= 5


@pytest.mark.parametrize("failure", ["closes", "goes silent"])
def test_a_socket_that_fails_in_a_drag_loses_nothing_and_comes_back(app, failure):
    wire = Wire(app)
    app.open("/?margin=soft").click(3, 0).drag((3, 0), (3, 0.5), release=False)
    wire.cut = True
    app.page.mouse.move(*app.pixel(0.5, 0.5), steps=4)
    app.page.mouse.up()
    if failure == "closes":
        wire.sockets[0].close()
    wire.cut = False
    assert app.click(-0.5, 3).fit["n"] == 10
    assert {(0.5, 0.5, 1), (-0.5, 3, 1)} <= set(app.points)
    # The socket is tried again at the first frame after a pause.
    app.page.wait_for_timeout(300)
    app.press("Undo").press("Redo").page.wait_for_timeout(300)
    before = wire.passed
    assert app.press("Undo").fit["n"] == 9
    assert (len(wire.sockets), wire.passed > before) == (2, True)


def test_a_socket_that_closes_before_its_first_answer_is_opened_again(app):
    wire = Wire(app)
    wire.cut = True
    app.open().page.wait_for_timeout(300)
    assert wire.passed == 0
    wire.sockets[0].close()
    wire.cut = False
    app.page.wait_for_timeout(400)
    app.click(3, 0).page.wait_for_timeout(300)
    before = wire.passed
    assert app.click(3, 1).fit["n"] == 10
    assert (len(wire.sockets), wire.passed > before) == (2, True)


def test_a_late_frame_does_not_bring_back_the_last_page(app):
    wire = Wire(app)
    app.open("/?margin=soft").go("Kernels", "kernels")
    wire.held = []
    app.click(3, 0, settle=False).page.go_back()
    app.page.wait_for_selector(".svm[data-page=play]")
    wire.release()
    assert app.fit["n"] == 9
    assert app.fit["w"] is not None
    expect(app.page.get_by_role("button", name="Tune C and γ")).to_have_count(0)


@pytest.mark.parametrize(("seconds", "messages"), [(0.001, 10), (1, 1)])
def test_a_quick_server_gets_moves_without_waiting_for_its_answers(app, seconds, messages):
    wire = Wire(app, pretend={"seconds": seconds})
    app.open("/?dataset=outlier&snap=off").type("C", "2")
    app.drag((2.5, 2.5), (2.4, 2.4), steps=1, release=False)
    app.page.wait_for_timeout(500)
    wire.held, wire.sent = [], 0
    app.settle().page.mouse.move(*app.pixel(1, 2.3), steps=14)
    app.page.wait_for_timeout(100)
    assert wire.sent == messages
    wire.release()
    app.page.mouse.up()
    assert any(point == pytest.approx((1, 2.3, -1), abs=0.02) for point in app.settle().points)


@pytest.mark.parametrize("message", ["{", b"{}", "[]", '{"workspace_id": "a guess", "page": "play"}'])
def test_a_stranger_on_the_socket_gets_nothing(server, message):
    with connect(f"ws://127.0.0.1:{server.port}/{PATH}", proxy=None) as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
    assert closed.value.rcvd.code == 1000
