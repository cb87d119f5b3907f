"""Measure nDCG@10 through /api/v1/search, on Lucene and then on another store, and optionally indexing speed.

Usage: python bench/retrieval.py FOLDER [--data DIR] [--qdrant URL] [--queries N] [--peer] [--out FILE]
FOLDER holds corpus.jsonl and questions.jsonl. --peer embeds the same chunks with sentence-transformers.
"""

import argparse
import json
import math
import sqlite3
import tempfile
import time
from pathlib import Path

from common import Row, get, post, read_rows, server


def ndcg(passages: list[Row], relevant: list[str]) -> float:
    """A document ranks where its best passage does."""
    documents = list(dict.fromkeys(passage["source"].removesuffix(".md") for passage in passages))[:10]
    gain = sum(1 / math.log2(rank + 2) for rank, document in enumerate(documents) if document in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(relevant))))


def measure(name: str, url: str, questions: list[Row], out: Path | None) -> None:
    """The reranker reads as many passages as a search asks for, and for a question it reads 8."""

    def search(limit: int) -> list[list[Row]]:
        return [
            post(f"{url}/api/v1/search", {"query": row["question"], "limit": limit})["passages"] for row in questions
        ]

    found = search(20)
    ways = {"20 of 20": found, "8 of 20": [passages[:8] for passages in found], "8 of 8": search(8)}
    for way, results in ways.items():
        scores = [ndcg(passages, row["sources"]) for passages, row in zip(results, questions, strict=True)]
        print(f"{name}, the best {way}: nDCG@10 {sum(scores) / len(scores):.3f} over {len(scores)} queries", flush=True)
    if out:
        out.write_text(json.dumps(found), encoding="utf-8")


def index(url: str, folder: Path, documents: list[Row]) -> float:
    """Put the documents in the watched folder, and return the seconds until all are searchable."""
    started = time.perf_counter()
    for document in documents:
        file = folder / f"{document['_id']}.md"
        if not file.exists():
            file.write_text(f"# {document['title']}\n\n{document['text']}\n", encoding="utf-8")
    while sum(each["status"] != "indexing" for each in get(f"{url}/api/v1/documents")["documents"]) < len(documents):
        time.sleep(2)
    return time.perf_counter() - started


def race(seconds: float, data: Path) -> None:
    """Our time covers reading, chunking, embedding and storing; the peer's covers embedding alone."""
    from sentence_transformers import SentenceTransformer

    with sqlite3.connect(data / "plumbline.db") as database:
        chunks = [f"{title}\n{text}" for title, text in database.execute("SELECT title, text FROM chunks")]
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")
    model.encode(["warm up"])
    started = time.perf_counter()
    model.encode(chunks)
    theirs = time.perf_counter() - started
    print(f"{len(chunks)} chunks: Plumbline {seconds:.0f} s, sentence-transformers {theirs:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path, help="keep the index here, for the next run")
    parser.add_argument("--qdrant")
    parser.add_argument("--queries", type=int)
    parser.add_argument("--peer", action="store_true")
    parser.add_argument("--out", type=Path)
    arguments = parser.parse_args()
    questions = read_rows(arguments.folder / "questions.jsonl")[: arguments.queries]
    with tempfile.TemporaryDirectory() as scratch:
        root = arguments.data or Path(scratch)
        if arguments.peer and (root / "data").exists():
            raise SystemExit("--peer needs a fresh data folder.")
        (root / "corpus").mkdir(parents=True, exist_ok=True)
        flags = ["--corpus", str(root / "corpus"), "--data", str(root / "data")]
        with server(flags) as url:
            seconds = index(url, root / "corpus", read_rows(arguments.folder / "corpus.jsonl"))
            measure("Lucene", url, questions, arguments.out)
        if arguments.qdrant:
            with server([*flags, "--plumbline.index.type=qdrant", f"--plumbline.index.url={arguments.qdrant}"]) as url:
                measure("Qdrant", url, questions, None)
        if arguments.peer:
            race(seconds, root / "data")


if __name__ == "__main__":
    main()
