"""Times whole processes, and prints rows of a Markdown table."""
import concurrent.futures
import dataclasses
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

PEER_MEMORY_CAP = 16 << 30


@dataclasses.dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run(command, capped=False):
    """Runs a command to its end. The peak is that of its largest process."""
    words = [str(word) for word in command]
    if capped:
        words = ["prlimit", f"--as={PEER_MEMORY_CAP}", *words]
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"failed with status {process.returncode}: {' '.join(words)}")
        output.seek(0)
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, output.read())


def with_disk_peak(folder, work):
    """What `work` returns, and the most gigabytes by which the folder's file system has grown meanwhile."""
    free = [shutil.disk_usage(folder).free]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        while not concurrent.futures.wait([running], timeout=0.2).done:
            free.append(shutil.disk_usage(folder).free)
        return running.result(), (free[0] - min(free)) / 1e9


def median(runs):
    """The median time and the highest peak."""
    return Run(statistics.median(one.seconds for one in runs), statistics.median(one.cpu_seconds for one in runs),
               max(one.megabytes for one in runs), runs[-1].output)


def warm(path):
    """Brings a file, or the files of a folder, into the page cache."""
    path = pathlib.Path(path)
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file():
            subprocess.run(["cat", file], stdout=subprocess.DEVNULL, check=True)


def table(title, *columns):
    print(f"\n### {title}\n\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)


def row(*cells):
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def against(value, target, unit, at_least=True):
    """A figure beside its target, marked if it misses."""
    shown = f"{value:.0f}{unit}" if value >= 100 else f"{value:.3g}{unit}"
    if target is None:
        return shown
    missed = value < target if at_least else value > target
    return f"{shown} ({'**missed**: ' if missed else ''}{'≥' if at_least else '≤'} {target}{unit})"
