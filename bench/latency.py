"""The median time to an answer, with no LLM, beside another checkout. Each question goes to one and then the other.

Usage: python bench/latency.py FOLDER OTHER_CHECKOUT [--questions N] [--data OURS THEIRS]
FOLDER holds docs/ and questions.jsonl. --data names data folders that already hold the index.
"""

import argparse
import statistics
import time
from contextlib import closing
from pathlib import Path

from common import Server, await_audit, post, read_rows


def seconds(url: str, question: str) -> float:
    started = time.perf_counter()
    reply = post(f"{url}/api/v1/ask", {"question": question})
    taken = time.perf_counter() - started
    await_audit(url, reply["id"])
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("other", type=Path)
    parser.add_argument("--questions", type=int)
    parser.add_argument("--data", nargs=2)
    arguments = parser.parse_args()
    rows = read_rows(arguments.folder / "questions.jsonl")[: arguments.questions]
    corpus = ["--corpus", str(arguments.folder / "docs")]
    flags = [[*corpus, "--data", data] for data in arguments.data] if arguments.data else [corpus, corpus]
    with closing(Server(flags[0])) as ours, closing(Server(flags[1], arguments.other / "plumbline")) as theirs:
        urls = [ours.ready().url, theirs.ready().url]
        times = [[seconds(url, row["question"]) for url in urls] for row in rows]
    new, old = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"Median of {len(rows)} questions: {new:.2f} s beside {old:.2f} s ({new / old:.2f})")


if __name__ == "__main__":
    main()
