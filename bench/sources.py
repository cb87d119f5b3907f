"""Syncing and indexing at size, within the default heap.

Usage: python bench/sources.py
Needs SeaweedFS's `weed` on the PATH. It syncs 1,000 and 10,000 unchanged objects, and then indexes a CSV of 100,000
rows and a folder of 10,000 small files while it asks questions.
"""

import itertools
import os
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common import LAUNCHER, Row, Server, free_port, get, post

SIZES = (1_000, 10_000)
REFRESH_SECONDS = 86_400
QUESTIONS = ("How long does a refund take?", "How many vacation days do I get?", "How much can I spend on dinner?")


def put(url: str, body: bytes) -> None:
    """SeaweedFS fails requests while it starts, and while it adds a volume."""
    for _ in range(180):
        with suppress(OSError):
            urllib.request.urlopen(
                urllib.request.Request(url, body, {"Content-Type": "text/plain"}, method="PUT")
            ).close()
            return
        time.sleep(1)
    raise SystemExit("SeaweedFS takes no upload.")


@contextmanager
def s3_server() -> Iterator[str]:
    port = free_port()
    others = [f"-{part}.port{kind}={free_port()}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", *others]
        config = Path(folder) / "s3.json"
        config.write_text('{"identities": [{"name": "anonymous", "actions": ["Admin"]}]}', encoding="utf-8")
        flags += [f"-s3.config={config}", "-master.volumeSizeLimitMB=64", "-volume.max=64"]
        s3 = ["-s3", f"-s3.port={port}", f"-s3.port.grpc={free_port()}", "-s3.port.iceberg=0"]
        weed = subprocess.Popen(["weed", "server", *flags, *s3], cwd=folder, stderr=subprocess.DEVNULL)
        try:
            put(f"http://127.0.0.1:{port}/bench", b"")
            yield f"http://127.0.0.1:{port}"
        finally:
            weed.kill()
            weed.wait()


def counting_relay(store: str, downloads: list[str]) -> ThreadingHTTPServer:
    class Relay(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if "list-type" not in self.path:
                downloads.append(self.path)
            with urllib.request.urlopen(store + self.path) as reply:
                body = reply.read()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: object) -> None:
            pass

    relay = ThreadingHTTPServer(("127.0.0.1", 0), Relay)
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    return relay


def settled(url: str, name: str) -> Row:
    while (state := get(f"{url}/api/v1/sources/{name}"))["state"] in ("waiting", "syncing"):
        time.sleep(0.5)
    if state["error"]:
        raise SystemExit(state["error"])
    return state


def sync_seconds(url: str, name: str) -> float:
    """From the claim of the source, which sets when it is next due, to the end of its sync."""
    post(f"{url}/api/v1/sources/{name}/sync", {})
    state = settled(url, name)
    ended, due = (datetime.fromisoformat(state[field]).timestamp() for field in ("syncedAt", "dueAt"))
    return ended - (due - REFRESH_SECONDS)


def count(server: Server, rows: str) -> int:
    with closing(sqlite3.connect(Path(server.scratch.name) / "plumbline.db")) as database:
        return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def unchanged_objects() -> None:
    downloads: list[str] = []
    with s3_server() as store, tempfile.TemporaryDirectory() as corpus:
        objects = [(size, n) for size in SIZES for n in range(size)]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda at: put(f"{store}/bench/{at[0]}/{at[1]}.txt", b"Lot %d-%d is sold." % at), objects))
        endpoint = f"http://127.0.0.1:{counting_relay(store, downloads).server_port}"
        shared = {"type": "s3", "endpoint": endpoint, "access-key": "a", "secret-key": "b", "refresh": REFRESH_SECONDS}
        flags = [
            f"--plumbline.sources.s{size}.{name}={value}"
            for size in SIZES
            for name, value in {**shared, "url": f"s3://bench/{size}"}.items()
        ]
        with closing(Server(["--corpus", corpus, "--plumbline.models.enabled=false", *flags]).ready()) as server:
            for size in SIZES:
                settled(server.url, f"s{size}")
            while count(server, "documents") < len(objects):
                time.sleep(2)
            fetched, vectors = len(downloads), count(server, "vectors")
            times = [[sync_seconds(server.url, f"s{size}") for size in SIZES] for _ in range(5)]
            small, large = (statistics.median(column) for column in zip(*times, strict=True))
            print(f"The first sync downloaded {fetched} objects. Later ones downloaded {len(downloads) - fetched},")
            print(f"and embedded {count(server, 'vectors') - vectors}.")
            print(f"Median of five: {small:.2f} s for 1,000, {large:.2f} s for 10,000 ({large / small:.1f} times)")


def while_asking(server: Server, name: str, is_done: Callable[[], bool]) -> None:
    started = time.perf_counter()
    times = []
    for question in itertools.cycle(QUESTIONS):
        asked = time.perf_counter()
        answer = post(f"{server.url}/api/v1/ask", {"question": question})
        if answer["status"] != "answered":
            raise SystemExit(f"Not answered: {answer}")
        times.append(time.perf_counter() - asked)
        if count(server, "documents WHERE failure IS NOT NULL"):
            raise SystemExit("A document failed.")
        if is_done():
            break
        time.sleep(2)
    taken = time.perf_counter() - started
    print(f"{name}: {taken:.0f} s; {len(times)} answers meanwhile, the slowest in {max(times):.1f} s")


def large_imports() -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus, staged = Path(folder) / "corpus", Path(folder) / "staged"
        shutil.copytree(LAUNCHER.parent / "corpus", corpus)
        staged.mkdir()
        for n in range(10_000):
            (staged / f"{n}.md").write_text(f"Crate {n} stands in aisle {n % 97}.", encoding="utf-8")
        rows = (f"{n},bolt,{n * 7 % 1000}\n" for n in range(100_000))
        (Path(folder) / "stock.csv").write_text("Part,Kind,Stock\n" + "".join(rows), encoding="utf-8")
        with closing(Server(["--corpus", str(corpus), "--plumbline.answer.reuse=0"]).ready()) as server:
            before = count(server, "documents")
            os.rename(Path(folder) / "stock.csv", corpus / "stock.csv")
            while_asking(server, "A CSV of 100,000 rows", lambda: count(server, "documents") > before)
            os.rename(staged, corpus / "crates")
            while_asking(server, "10,000 small files", lambda: count(server, "documents") > before + 10_000)


if __name__ == "__main__":
    unchanged_objects()
    large_imports()
