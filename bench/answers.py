"""How many labelled questions are answered rightly, and at what cost.

Usage: python bench/answers.py FILE... [--training] [--fit] [--at-once N] [--work FOLDER] [--save FILE] [FLAG...]

Each file has questions in the columns of "plumbline eval", beside their documents in docs/. An answer is right when it
holds must_contain and none of must_not_contain, or for a row with neither, when it cites one of sources.
--fit prints the weights for answer/quote/SectionChooser.java, and what each answer.min-confidence delivers, from the
training rows. --work keeps the indexes between runs. Other flags, such as --llm, go to the server.
"""

import argparse
import json
import math
import re
import statistics
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import common
from common import Row, Server, await_empty_outbox, get, holds_answer, post, read_rows
from fitting import calibration_error, chance, fit, is_held_out

FITTING = ["--logging.level.dev.plumbline.answer.quote=debug", "--plumbline.answer.min-confidence=0"]


def ask(url: str, row: Row) -> Row:
    if row.get("history"):
        messages = [*row["history"], {"role": "user", "content": row["question"]}]
        answer: Row = post(f"{url}/v1/chat/completions", {"model": "plumbline", "messages": messages})["plumbline"]
        return answer
    return post(f"{url}/api/v1/ask", {"question": row["question"], "tags": row.get("tags", [])})


def plain(text: str) -> str:
    text = text.replace("\u2013", "-")
    return re.sub(r"\s+", " ", re.sub(r"[*`]|\]\([^)]*\)| ?\[\d+]|\[", "", text)).replace("\u2019", "'")


def holds(row: Row, text: str) -> bool:
    wanted = [[plain(spelling).strip() for spelling in choices] for choices in row["must_contain"]]
    forbidden = any(holds_answer({"must_contain": [[each]]}, plain(text)) for each in row.get("must_not_contain", []))
    return bool(row["answerable"]) and holds_answer({"must_contain": wanted}, plain(text)) and not forbidden


def is_right(row: Row) -> bool:
    answer = row["reply"]
    cites = any(citation["source"] in row.get("sources", []) for citation in answer["citations"])
    return answer["status"] == "answered" and holds(row, answer["answer"]) and (bool(row["must_contain"]) or cites)


def outcomes(rows: list[Row], least: float = 0) -> str:
    delivered = [r for r in rows if r["reply"]["status"] == "answered" and (r["reply"]["confidence"] or 1) >= least]
    right, answerable = sum(map(is_right, delivered)), sum(row["answerable"] for row in rows)
    silent = len(rows) - answerable
    counts = {
        "right": (right, answerable),
        "delivered and wrong": (len(delivered) - right, len(delivered)),
        "unanswerable declined": (silent - sum(not row["answerable"] for row in delivered), silent),
    }
    return "; ".join(f"{name} {n} of {of} ({n / max(1, of):.0%})" for name, (n, of) in counts.items())


def costs(rows: list[Row]) -> str:
    replies = [row["reply"] for row in rows]
    answered = [reply for reply in replies if reply["status"] == "answered"]
    lines = [f"median words {statistics.median(len(plain(reply['answer']).split()) for reply in answered):.0f}"]
    rated = [row for row in rows if row["reply"]["confidence"] is not None]
    if rated:
        error = calibration_error([row["reply"]["confidence"] for row in rated], [is_right(row) for row in rated])
        lines.append(f"calibration error {error:.2f}")
    for name, some in ("answered", answered), ("declined", [reply for reply in replies if reply not in answered]):
        calls = [reply["usage"]["llmCalls"] + reply["audit"]["judgeUsage"]["llmCalls"] for reply in some]
        lines.append(f"{name}, by LLM calls: { ({n: calls.count(n) for n in sorted(set(calls))}) }")
    steps = [[step["step"] for step in reply["trace"]] for reply in replies]
    lines.append(f"delivered before the judge {sum('check' in each and 'judge' not in each for each in steps)}")
    lines.append(f"repaired {sum('repair' in each for each in steps)}, cut {sum(bool(r['removed']) for r in replies)}")
    return "; ".join([*lines, f"withdrawn {sum('withdrawn' in reply for reply in replies)}"])


def print_weights(rows: list[Row], log: list[str]) -> None:
    read: dict[str, list[Row]] = defaultdict(list)
    for line in log:
        if " signals {" in line:
            section = json.loads(line.split(" signals ", 1)[1])
            read[section["question"]].append(section)
    known = [row for row in rows if read[row["question"]] and row["reply"]["confidence"] is not None]
    pairs = [(row, section) for row in known for section in read[row["question"]]]
    weights = fit([[section["signals"]] for _, section in pairs], [holds(row, each["text"]) for row, each in pairs])
    print("SECTION", weights)

    def best_two(row: Row) -> list[list[float]]:
        chances = sorted([chance(weights, section["signals"]) for section in read[row["question"]]] + [0.05] * 2)
        return [[math.log(each / (1 - each)) for each in (chances[-1], chances[-2])]]

    print("ANSWER", fit([best_two(row) for row in known], [is_right(row) for row in known]))
    for percent in range(40, 85, 5):
        print(f"min-confidence {percent / 100}: {outcomes(rows, percent / 100)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--training", action="store_true")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--at-once", type=int, default=2)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--save", type=Path)
    arguments, flags = parser.parse_known_args()
    everything: list[Row] = []
    log: list[str] = []
    for folder in dict.fromkeys(file.parent for file in arguments.files):
        given = [row for file in arguments.files if file.parent == folder for row in read_rows(file)]
        rows = [row for row in given if is_held_out(row["id"]) != (arguments.training or arguments.fit)]
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(arguments.at_once) as pool:
            own = ["--corpus", str(folder / "docs"), "--data", str((arguments.work or Path(scratch)) / folder.name)]
            with closing(
                Server([*own, *(FITTING if arguments.fit else []), *flags], common.LAUNCHER, log.append)
            ) as server:
                ids = [answer["id"] for answer in pool.map(partial(ask, server.ready().url), rows)]
                await_empty_outbox(server.url)
                rows = [
                    row | {"reply": get(f"{server.url}/api/v1/answers/{each}")}
                    for row, each in zip(rows, ids, strict=True)
                ]
        print(f"{folder.name}: {outcomes(rows)}", flush=True)
        everything += rows
    print(f"all: {outcomes(everything)}\n{costs(everything)}")
    if arguments.save:
        arguments.save.write_text("".join(json.dumps(row | {"right": is_right(row)}) + "\n" for row in everything))
    if arguments.fit:
        print_weights(everything, log)


if __name__ == "__main__":
    main()
