"""Hosts on loopback that answer after a latency, and the crawl of them."""
import asyncio
import collections
import random
import shutil
import threading
import time

from timing import against, row, table

DELAY = 0.5


class SlowWeb:
    """Each document has 50 statements, and links to two of the next ones and to one anywhere."""

    def __init__(self, hosts, documents, latency):
        self.latency, self.arrivals = latency, collections.defaultdict(list)
        self.loop = asyncio.new_event_loop()
        self.hosts = [f"127.77.0.{1 + number}" for number in range(hosts)]
        self.servers = [self.loop.run_until_complete(asyncio.start_server(self.serve, host)) for host in self.hosts]
        roots = ["http://{}:{}".format(*server.sockets[0].getsockname()) for server in self.servers]
        self.iris = [f"{roots[number % hosts]}/{number}" for number in range(documents)]
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def document(self, number):
        links = [*self.iris[2 * number + 1:2 * number + 3], random.Random(number).choice(self.iris)]
        objects = [f"<{link}#it>" for link in links] + [f'"Value {value} of {number}"@en' for value in range(50 - len(links))]
        return f"<#it> <http://e.org/p> {', '.join(objects)} .\n"

    async def serve(self, reader, writer):
        try:
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
                self.arrivals[writer.get_extra_info("sockname")[0]].append(time.monotonic())
                await asyncio.sleep(self.latency)
                body = b"" if path == b"/robots.txt" else self.document(int(path[1:])).encode()
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/turtle\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        except asyncio.IncompleteReadError:
            writer.close()

    def take_arrivals(self):
        arrivals, self.arrivals = self.arrivals, collections.defaultdict(list)
        return list(arrivals.values())


def time_crawls(benchmark):
    def crawl(web, *words):
        timed = benchmark.ours("crawl", "x", "--from", web.iris[0], "--depth", 100, "--allow-host", ",".join(web.hosts), *words)
        return timed, web.take_arrivals()

    table("Crawls of 50 hosts", "Documents", "Latency", "Seconds", "What politeness requires", "Ratio (target)", "Least gap at a host",
          "From the cache: seconds, requests")
    for documents, latency, delay in (2000, 0.1, DELAY), (50_000, 0, 0):
        shutil.rmtree(benchmark.workspace, ignore_errors=True)
        web = SlowWeb(50, documents, latency)
        (cold, arrivals), (warm, again) = crawl(web, "--delay", delay), crawl(web)
        assert sum(map(len, arrivals)) == documents + 50
        required = delay * (max(map(len, arrivals)) - 1)
        gap = min(later - earlier for times in arrivals for earlier, later in zip(times, times[1:]))
        manners = (f"{required:.1f}", against(cold.seconds / required, 1.2, "×", at_least=False), f"{1000 * gap:.0f} ms") if delay else ("`--delay 0`", "", "")
        row(f"{documents:,}", f"{1000 * latency:.0f} ms", f"{cold.seconds:.1f}", *manners, f"{warm.seconds:.2f}, {sum(map(len, again))}")
