"""The site on the plainest of hosts: a sub-folder of Python's own file server. The benchmarks use it too."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.browser.driving import ROOT

SITE = ROOT / "build" / "site"
# Folders that end like the pages are the hardest to tell from them.
PREFIX = "/my%20course/lessons/svm-data"


class StaticHost:
    """`served` lists each file that was sent whole. `before` is called with each path, and may hold it up."""

    def __init__(self, folder=SITE):
        self.folder, self.served, self.before, host = folder, [], lambda path: None, self
        assert (folder / "index.html").exists(), "Run `make site` first."

        class Handler(SimpleHTTPRequestHandler):
            extensions_map = {".wasm": "application/octet-stream", ".mjs": "text/plain"}  # noqa: RUF012

            def do_GET(self):
                if not self.path.startswith(PREFIX) or host.before(self.path) == "refuse":
                    return self.send_error(404)
                return super().do_GET()

            def translate_path(self, path):
                self.directory = str(host.folder)
                return super().translate_path(path.removeprefix(PREFIX))

            def copyfile(self, source, output):
                host.served.append(source.name)
                super().copyfile(source, output)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                pass  # a closed tab cuts its downloads off

        self._server = Server(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PREFIX}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self, *_):
        self._server.shutdown()
        self._server.server_close()

    __exit__ = stop
