"""Serves a folder to this machine alone, and prints the address."""

import argparse
import contextlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

HOST = "127.0.0.1"
USUAL_PORT = 8642


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        """Requests are not worth a line each."""


def listen(folder: str, port: int | None) -> ThreadingHTTPServer:
    handler = partial(Handler, directory=folder)
    if port is None:
        with contextlib.suppress(OSError):
            return ThreadingHTTPServer((HOST, USUAL_PORT), handler)
    return ThreadingHTTPServer((HOST, port or 0), handler)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--port", type=int)
    arguments = parser.parse_args()
    try:
        server = listen(arguments.folder, arguments.port)
    except OSError as error:
        parser.exit(2, f"error: cannot serve on port {arguments.port}: {error.strerror}\n")
    print(f"The playground is at http://{HOST}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
