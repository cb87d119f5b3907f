"""Time /api/v1/search at 10,000 and 100,000 synthetic chunks, in the default 1 GB heap.

Usage: python bench/scale.py   (needs numpy)
The chunks are written straight into the database, from which the server builds its index. The reranker is off,
since its constant cost would hide the index's.
"""

import sqlite3
import statistics
import tempfile
import time
import uuid
from pathlib import Path

import numpy as np
from common import get, post, server

RANDOM = np.random.default_rng(1)
TOPICS = RANDOM.normal(size=(500, 384))
HEAP = "actuator/metrics/jvm.memory.used?tag=area:heap"


def words(count: int) -> str:
    """Word frequencies follow Zipf's law, less the 50 commonest, which an index leaves out."""
    return " ".join(f"w{rank}x" for rank in (50 * 1000 ** RANDOM.random(count)).astype(int))


def grow(data: Path, start: int, stop: int) -> None:
    with sqlite3.connect(data / "plumbline.db") as database:
        for n in range(start, stop):
            vector = TOPICS[n % len(TOPICS)] + 0.7 * RANDOM.normal(size=384)
            unit = (vector / np.linalg.norm(vector)).astype("<f4").tobytes()
            database.execute("INSERT INTO vectors VALUES (?, 0, ?)", (f"h{n}", unit))
            row = (str(uuid.UUID(int=n)), f"{n // 20:x}", f"{n // 20}.md", f"h{n}", words(80))
            database.execute("INSERT INTO chunks VALUES (?, ?, ?, 'Synthetic', NULL, '[]', ?, ?)", row)
    database.close()


def search_millis(url: str) -> float:
    query = words(8)
    started = time.perf_counter()
    if len(post(f"{url}/api/v1/search", {"query": query})["passages"]) != 10:
        raise SystemExit("A search came back short.")
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as corpus:
        flags = ["--data", data, "--corpus", corpus, "--plumbline.models.enabled=false"]
        flags.append("--management.endpoints.web.exposure.include=health,metrics")
        with server(flags):
            pass  # creates the database
        for start, stop in [(0, 10_000), (10_000, 100_000)]:
            grow(Path(data), start, stop)
            with server(flags) as url:
                times = [search_millis(url) for _ in range(800)][500:]
                heap = get(f"{url}/{HEAP}")["measurements"][0]["value"] / 2**20
                print(f"{stop} chunks: median {statistics.median(times):.1f} ms, heap in use {heap:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
