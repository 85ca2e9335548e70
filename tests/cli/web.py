"""A real HTTP server on loopback, which misbehaves on request."""
import collections.abc
import dataclasses
import http.server
import itertools
import os
import ssl
import threading
import time
import urllib.parse
import zlib

from packing import as_bytes

# Connections are limited by host, so each server has an address of its own.
ADDRESSES = (f"127.{1 + os.getpid() % 250}.{number // 250}.{1 + number % 250}" for number in itertools.count())


@dataclasses.dataclass
class Reply:
    """How to answer one request."""

    body: bytes = b""
    status: int = 200
    headers: dict = dataclasses.field(default_factory=dict)
    validator: str = "ETag"  # or Last-Modified, or none
    ranges: str = "honoured"  # or ignored, or unconditional
    drop_after: int | None = None  # bytes
    stall_after: int | None = None
    delay: float = 0
    waits_for: collections.abc.Callable[[], bool] = lambda: True
    endless: bool = False  # the body comes again and again


@dataclasses.dataclass
class Request:
    target: str
    headers: dict
    time: float


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        web = self.server.web
        with web.lock:
            web.requests.append(Request(self.path, dict(self.headers), time.monotonic()))
            replies = web.replies.get(urllib.parse.unquote(urllib.parse.urlsplit(self.path).path), [Reply(b"Not found", 404)])
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
            web.waiting += 1
            web.most_at_once = max(web.most_at_once, web.waiting)
        time.sleep(reply.delay)
        wait_until(reply.waits_for)
        with web.lock:
            web.waiting -= 1
        try:
            self.answer(reply, as_bytes(reply.body))
        except OSError:
            pass  # the client has gone

    def answer(self, reply, body):
        status, headers = reply.status, {"Content-Type": "text/html"} | reply.headers
        version = {"ETag": f'"{zlib.crc32(body)}"', "Last-Modified": self.date_time_string(zlib.crc32(body) // 4)}.get(reply.validator)
        if status == 200 and version:
            headers[reply.validator] = version
            if version in (self.headers["If-None-Match"], self.headers["If-Modified-Since"]):
                status, body = 304, b""
        is_current = reply.ranges == "honoured" and self.headers["If-Range"] in (None, version)
        if status == 200 and self.headers["Range"] and (is_current or reply.ranges == "unconditional"):
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = (206, body[start:]) if start < len(body) else (416, b"")
        self.send_response(status)
        for name, value in ({"Content-Length": None if reply.endless else len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:reply.drop_after if reply.stall_after is None else reply.stall_after])
        while reply.endless:
            self.wfile.write(body)
        if reply.stall_after is not None:
            self.server.web.closing.wait(120)


class Web:
    def __init__(self, test, certificate=None, address=None):
        self.replies, self.requests = {}, []
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.waiting = self.most_at_once = 0
        self.server = http.server.ThreadingHTTPServer((address or next(ADDRESSES), 0), Handler)
        self.server.web = self
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.root = "{}://{}:{}".format("https" if certificate else "http", *self.server.server_address)
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()
        test.addCleanup(lambda: (self.closing.set(), self.server.shutdown(), self.server.server_close()))

    def serve(self, path, *replies):
        """Gives the replies in turn, and the last for ever. Returns the URL."""
        self.replies[path] = [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]
        return self.root + path

    def paths(self):
        """Of the requests since the last call."""
        with self.lock:
            requests, self.requests = self.requests, []
        return [request.target for request in requests]


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("what was waited for never happened")
