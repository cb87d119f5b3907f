"""Ask a labelled set of questions over HTTP, and count the right answers and the right refusals.

Usage: python bench/questions.py FOLDER [--out answers.jsonl] [flags for plumbline serve]
FOLDER holds docs/ and questions.jsonl.
"""

import argparse
import json
import re
import statistics
from pathlib import Path

from common import Row, post, read_rows, server


def holds_answer(row: Row, text: str) -> bool:
    """One spelling from each list, in any letter case, with numbers matched whole."""

    def found(spelling: str) -> bool:
        before = r"(?<![\d.,])" if spelling[0].isdigit() else ""
        after = r"(?![.,]?\d)" if spelling[-1].isdigit() else ""
        return re.search(before + re.escape(spelling) + after, re.sub(r"\[\d+]", "", text), re.IGNORECASE) is not None

    return all(any(found(spelling) for spelling in choices) for choices in row["must_contain"])


def share(name: str, results: list[bool]) -> None:
    if results:
        print(f"{name}: {sum(results)} of {len(results)} ({sum(results) / len(results):.0%})")


def report(rows: list[Row]) -> None:
    answerable = [row for row in rows if row["answerable"]]
    delivered = [row for row in rows if row["reply"]["status"] == "answered"]
    right = [row for row in delivered if row["answerable"] and holds_answer(row, row["reply"]["answer"])]
    off_topic = [row for row in rows if row.get("type") == "off_topic"]
    share("Answer in the top 5 passages", [holds_answer(row, row["top5"]) for row in answerable])
    share("Answerable, answered rightly", [row in right for row in answerable])
    share("Answerable, declined", [row not in delivered for row in answerable])
    share("Unanswerable, declined", [row not in delivered for row in rows if row not in answerable + off_topic])
    share("Off topic, declined", [row not in delivered for row in off_topic])
    share("Off topic, called off_topic", [row["reply"]["status"] == "off_topic" for row in off_topic])
    share("Delivered, but wrong", [row not in right for row in delivered])
    words = [len(row["reply"]["answer"].split()) for row in delivered] or [0]
    print(f"Words in an answer: median {statistics.median(words):.0f}, most {max(words)}")
    print(f"Median time: {statistics.median(row['reply']['usage']['millis'] for row in rows):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path)
    arguments, flags = parser.parse_known_args()
    rows = read_rows(arguments.folder / "questions.jsonl")
    with server(["--corpus", str(arguments.folder / "docs"), *flags]) as url:
        for row in rows:
            row["reply"] = post(f"{url}/api/v1/ask", {"question": row["question"]})
            passages = post(f"{url}/api/v1/search", {"query": row["question"], "limit": 5})["passages"]
            row["top5"] = "\n".join(f"{passage['title']}\n{passage['text']}" for passage in passages)
    if arguments.out:
        arguments.out.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    report(rows)


if __name__ == "__main__":
    main()
