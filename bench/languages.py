"""How often a search puts the right paragraph first, within each language and across languages.

Usage: python bench/languages.py FOLDER [--training] [--across] [--work FOLDER] [FLAG...]

FOLDER holds a folder for each language, with the same questions.jsonl and docs/ in each. --across asks every language's
questions of the English documents. Other flags, such as --plumbline.models.profile=multilingual, go to the server.
"""

import argparse
import tempfile
from pathlib import Path

import common
from common import post, read_rows, server
from fitting import is_held_out

PASSAGES_OF_A_QUESTION = 8


def measure(url: str, questions: Path, is_training: bool) -> str:
    rows = [row for row in read_rows(questions) if is_held_out(row["id"]) != is_training]
    first = among = 0
    for row in rows:
        found = post(f"{url}/api/v1/search", {"query": row["question"], "limit": PASSAGES_OF_A_QUESTION})["passages"]
        first += any(passage["source"] in row["sources"] for passage in found[:1])
        among += any(passage["source"] in row["sources"] for passage in found)
    return f"first {first} of {len(rows)} ({first / len(rows):.0%}), among {PASSAGES_OF_A_QUESTION} {among}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--training", action="store_true")
    parser.add_argument("--across", action="store_true")
    parser.add_argument("--work", type=Path)
    arguments, flags = parser.parse_known_args()
    languages = sorted(each.parent for each in arguments.folder.glob("*/questions.jsonl"))
    for documents in [arguments.folder / "en"] if arguments.across else languages:
        with tempfile.TemporaryDirectory() as scratch:
            own = [
                "--corpus",
                str(documents / "docs"),
                "--data",
                str((arguments.work or Path(scratch)) / documents.name),
            ]
            with server([*own, "--logging.level.dev.plumbline=warn", *flags], common.LAUNCHER) as url:
                for asked in languages if arguments.across else [documents]:
                    result = measure(url, asked / "questions.jsonl", arguments.training)
                    print(f"{asked.name} questions on {documents.name} documents: {result}", flush=True)


if __name__ == "__main__":
    main()
