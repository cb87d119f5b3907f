"""Size a server: index 3,000 documents, then ask with 2 clients and with 64.

Usage: python bench/load.py FOLDER [--data DIR]
FOLDER holds SciFact's corpus.jsonl and questions.jsonl. --data keeps the index for the next run.
"""

import argparse
import statistics
import tempfile
import time
import urllib.error
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from common import Server, await_empty_outbox, post, read_rows
from retrieval import index


def drive(url: str, questions: list[str], clients: int) -> None:
    """A client that is shed waits as it is told, and tries again."""
    errors: Counter[int] = Counter()

    def ask(question: str) -> float:
        started = time.perf_counter()
        while True:
            try:
                post(f"{url}/api/v1/ask", {"question": question})
                return time.perf_counter() - started
            except urllib.error.HTTPError as error:
                errors[error.code] += 1
                time.sleep(int(error.headers.get("Retry-After", "1")))

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        times = list(pool.map(ask, questions))
    await_empty_outbox(url)
    rate = 60 * len(times) / (time.perf_counter() - started)
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(
        f"{clients} clients: {rate:.0f} a minute, p50 {median:.1f} s, p95 {p95:.1f} s, errors {dict(errors)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--data", type=Path)
    arguments = parser.parse_args()
    documents = read_rows(arguments.folder / "corpus.jsonl")[:3000]
    claims = [row["question"].rstrip(".") for row in read_rows(arguments.folder / "questions.jsonl")]
    questions = [f"Is it true that {claim}?" for claim in dict.fromkeys(claims)]
    questions += [f"What is known about {document['title'].rstrip('.')}?" for document in documents]
    with tempfile.TemporaryDirectory() as scratch:
        root = arguments.data or Path(scratch)
        (root / "corpus").mkdir(parents=True, exist_ok=True)
        with closing(Server(["--corpus", str(root / "corpus"), "--data", str(root / "data")])) as server:
            print(f"Indexing: {index(server.ready().url, root / 'corpus', documents):.0f} s", flush=True)
            drive(server.url, questions[:12], 2)  # warms up
            drive(server.url, questions[12:204:3], 2)
            drive(server.url, questions[13:204:3] + questions[14:204:3], 64)
            print(f"Resident: {server.resident_megabytes()} MB")


if __name__ == "__main__":
    main()
