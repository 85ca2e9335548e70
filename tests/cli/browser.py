"""Headless Chromium, driven through the DevTools protocol on a pair of pipes."""
import json
import os
import select
import shutil
import subprocess
import tempfile

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--remote-debugging-pipe",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1366,900"]


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = FLAGS + [f"--user-data-dir={self.profile.name}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.events, self.calls, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(domain + ".enable")

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], 300)[0]
            more = self.process.stdout.read(1 << 20) if is_ready else b""
            if not more:
                raise RuntimeError("Chromium does not answer")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        self.process.stdin.write(json.dumps({"id": self.calls, "method": method, "params": params, **self.session}).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, fragment="", scheme="light", media="screen", scripts=True):
        self.call("Emulation.setEmulatedMedia", media=media, features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        # The query makes it a new load, even where only the fragment differs.
        self.call("Page.navigate", url=f"{path.as_uri()}?{self.calls}{fragment}")
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result']}")
        return answer["result"].get("value")

    def each(self, selector, expression="e.textContent.trim()"):
        """Of the elements that can be seen."""
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})]"
                          f".filter(e => e.checkVisibility()).map(e => {expression})")

    def rows(self, selector):
        return self.each(selector + " tbody tr", "[...e.cells].map(cell => cell.textContent.trim())")

    def click(self, selector, across=0.5, down=0.5):
        x, y = self.value(f"""(() => {{
            const element = document.querySelector({json.dumps(selector)});
            const point = (box = element.getBoundingClientRect()) => [box.x + box.width * {across}, box.y + box.height * {down}];
            element.scrollIntoView({{block: "center"}});
            scrollBy(0, point()[1] - innerHeight / 2);
            return point();
        }})()""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def enter(self, selector, text):
        self.value(f"""(field => {{
            field.value = {json.dumps(text)};
            for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind));
        }})(document.querySelector({json.dumps(selector)}))""")

    def complaints(self):
        """Since the page was opened: exceptions, what its policy refused, and requests for anything but itself."""
        requests = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent") if event["type"] != "Document"]
        return self.seen("Runtime.exceptionThrown") + self.seen("Log.entryAdded") + [url for url in requests if url != "data:,"]
