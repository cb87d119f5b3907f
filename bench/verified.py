"""How often a rewording gets its verified answer, and how often a question that only looks like it does.

Usage: python bench/verified.py FILE [FLAG...]   (each row has an `id`, a `question`, a `rewording` and a `lookalike`)
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import common
from common import post, read_rows, server


def main(file: str, *flags: str) -> None:
    rows = read_rows(Path(file))
    with tempfile.TemporaryDirectory() as empty, server(["--corpus", empty, *flags], common.LAUNCHER) as url:
        for row in rows:
            post(f"{url}/api/v1/verified", {"question": row["question"], "answer": row["id"]})

        def served(question: str) -> str | None:
            answer = post(f"{url}/api/v1/ask", {"question": question})
            return answer["answer"] if "verified" in answer else None

        with ThreadPoolExecutor(50) as threads:
            reworded = list(threads.map(served, [row["rewording"] for row in rows]))
            alike = list(threads.map(served, [row["lookalike"] for row in rows]))
    right = sum(answer == row["id"] for answer, row in zip(reworded, rows, strict=True))
    print(f"Rewordings that got their verified answer: {right} of {len(rows)}")
    print(f"Rewordings that got another: {sum(answer is not None for answer in reworded) - right}")
    print(f"Look-alikes that got one: {sum(answer is not None for answer in alike)} of {len(rows)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
