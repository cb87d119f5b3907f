"""Search 10,000 and 100,000 synthetic chunks in the default 1 GB heap, as an administrator and with a key that sees 1%.

Usage: python bench/scale.py   (needs numpy)
The chunks are written straight into the database, from which the server builds its index. The reranker is off,
since its constant cost would hide the index's.
"""

import hashlib
import itertools
import json
import sqlite3
import statistics
import tempfile
import time
import uuid
from contextlib import closing
from pathlib import Path

import numpy as np
from common import Row, post, server

RANDOM = np.random.default_rng(1)
TOPICS = RANDOM.normal(size=(499, 384))
LETTERS = str.maketrans("0123456789", "bcdfghjklm")
KEYS = {"admin": "admin-0123456789abcdef", "scoped": "scoped-0123456789abcdef"}
SUBJECTS = "leave pension laptop travel refund parking contract holiday invoice badge salary printer visa lunch"


def words(count: int) -> str:
    """Word frequencies follow Zipf's law, less the 50 commonest, which an index leaves out."""
    return " ".join(f"w{rank}x".translate(LETTERS) for rank in (50 * 1000 ** RANDOM.random(count)).astype(int))


def content_hash(text: str) -> str:
    """The server's own, so that it does not embed the chunk again."""
    parts = ("all-MiniLM-L6-v2", f"Synthetic\n{text}")
    return hashlib.sha256("".join(f"{len(part)}:{part}" for part in parts).encode()).hexdigest()


def grow(data: Path, start: int, stop: int) -> None:
    """A document has 20 chunks and one of 100 groups. A group's chunks have a tag for each hundred of them."""
    with closing(sqlite3.connect(data / "plumbline.db")) as database, database:
        for n in range(start, stop):
            vector = TOPICS[n % len(TOPICS)] + 0.7 * RANDOM.normal(size=384)
            text, document = words(80), n // 20
            unit = (vector / np.linalg.norm(vector)).astype("<f4").tobytes()
            database.execute("INSERT INTO vectors VALUES (?, 0, ?)", (content_hash(text), unit))
            name = uuid.UUID(bytes=hashlib.md5(f"{document:x}/{n % 20}".encode()).digest(), version=3)
            labels = (json.dumps([f"t{n // 10_000}"]), json.dumps([f"g{document % 100}"]))
            row = (str(name), f"{document:x}", f"{document}.md", content_hash(text), text, *labels)
            database.execute(
                "INSERT INTO chunks (id, version, source, content_hash, text, tags, group_names, title)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, 'Synthetic')",
                row,
            )


def search(url: str, key: str, **request: object) -> list[Row]:
    passages: list[Row] = post(f"{url}/api/v1/search", request, KEYS[key])["passages"]
    if len(passages) != request.get("limit", 10):
        raise SystemExit("A search came back short.")
    return passages


def search_millis(url: str, key: str) -> float:
    query = words(8)
    started = time.perf_counter()
    search(url, key, query=query)
    return 1000 * (time.perf_counter() - started)


def found_of_true_ten(url: str, query: str, chunks: int) -> int:
    """No chunk has the query's words, so the vector search alone decides. A search for 100 of 100 misses none."""
    every = [
        each
        for tag in range(chunks // 10_000)
        for each in search(url, "scoped", query=query, limit=100, tags=[f"t{tag}"])
    ]
    true_ten = sorted(every, key=lambda each: -each["similarity"])[:10]
    return len({each["text"] for each in true_ten} & {each["text"] for each in search(url, "scoped", query=query)})


def measure(url: str, chunks: int) -> None:
    times = [[search_millis(url, key) for key in KEYS] for _ in range(600)][300:]
    unscoped, scoped = (statistics.median(column) for column in zip(*times, strict=True))
    queries = [f"{one} and {other}" for one, other in itertools.combinations(SUBJECTS.split(), 2)]
    found = [found_of_true_ten(url, query, chunks) for query in queries]
    print(f"{chunks} chunks: median {unscoped:.1f} ms, and {scoped:.1f} ms within 1%")
    print(
        f"Within 1%: all of the true ten for {found.count(10)} of {len(found)} queries; {sum(found)} in all", flush=True
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as corpus:
        flags = ["--data", data, "--corpus", corpus, "--plumbline.models.enabled=false"]
        flags += [f"--plumbline.http.keys.{name}.secret={secret}" for name, secret in KEYS.items()]
        flags += ["--plumbline.http.keys.admin.roles=admin", "--plumbline.http.keys.scoped.groups=g7"]
        with server(flags):
            pass  # creates the database
        for start, stop in [(0, 10_000), (10_000, 100_000)]:
            grow(Path(data), start, stop)
            with server(flags) as url:
                measure(url, stop)


if __name__ == "__main__":
    main()
