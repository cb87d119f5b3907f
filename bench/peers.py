"""Plumbline beside the usual pipeline and beside plain retrieve-and-write, on one scripted LLM.

Usage: python bench/peers.py FOLDER [--questions N] [--other CHECKOUT] [--work FOLDER]
FOLDER holds docs/ and questions.jsonl. Needs Linux, and the packages in bench/requirements.txt. The LLM takes 0.5 s a
call and 20 ms an output token. --other measures another checkout too, and --work keeps the indexes between runs.
"""

import argparse
import asyncio
import json
import runpy
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from pathlib import Path

import common
from common import Row, Server, await_audit, headers, holds_answer, post, read_rows
from scripted_llm import Llm, Script, is_prose, lines_of, llm_flags, nearest, reworded, scripted_llm
from usual_pipeline import Pipeline

PACE = 0.5, 0.02
WARM_UP = 10
SENTENCES = 5


def ask(server: Server, question: str) -> Row:
    """The processor time runs until the answer is audited."""
    started, used = time.perf_counter(), server.processor_seconds()
    reply = post(f"{server.url}/api/v1/ask", {"question": question})
    seconds = time.perf_counter() - started
    await_audit(server.url, reply["id"])
    return reply | {"seconds": seconds, "processor": server.processor_seconds() - used}


async def timed(peer: Callable[[str], Awaitable[Row]], question: str) -> Row:
    started = time.perf_counter()
    return await peer(question) | {"seconds": time.perf_counter() - started}


async def race(rows: list[Row], servers: dict[str, Server], peer: Pipeline, llms: list[Llm]) -> None:
    """Each question goes to one side after another. The first few warm them up, with no pace and no count."""
    for number, row in enumerate(rows):
        for llm in llms if number == WARM_UP else []:
            llm.call_seconds, llm.token_seconds = PACE
            llm.tally.clear()
        for side, server in servers.items():
            row[side] = ask(server, row["question"])
            row["reference"] = " ".join(row.get("claims", [])) or row["reference"]  # for the other checkout's script
        row["usual"] = await timed(peer.ask, row["question"])
        row["plain"] = await timed(peer.ask_unchecked, row["question"])


def compare(measure: str, ours: float, side: str, theirs: float) -> None:
    print(f"{measure}: {ours:.2f} beside {side} {theirs:.2f} ({ours / theirs:.2f})", flush=True)


def report(rows: list[Row], llm: Llm) -> None:
    sides = [side for side in ("ours", "usual", "plain", "other") if side in rows[0]]
    for unit in ("calls", "tokens"):
        ours, usual = llm.tally["writer"][unit] + llm.tally["judge"][unit], llm.tally["peer"][unit]
        compare(f"LLM {unit} a question", ours / len(rows), "usual", usual / len(rows))
    checked = [row for row in rows if row["ours"]["check"]]  # a decline is quick, and has nothing to check
    waited = sum(any(step["step"] == "judge" for step in row["ours"]["trace"]) for row in checked)
    words = statistics.median(len(row["reference"].split()) for row in checked)
    print(f"{len(checked)} checked answers, of a median {words} words; {waited} waited for the judge")
    seconds = {side: statistics.median(row[side]["seconds"] for row in checked) for side in sides}
    for side in sides[1:]:
        compare("Median seconds", seconds["ours"], side, seconds[side])
    answerable = [row for row in rows if row["answerable"]]
    right = {side: sum(holds_answer(row, row[side]["answer"]) for row in answerable) for side in sides}
    print(f"Right answers of {len(answerable)}: {right}")
    if "other" in sides:
        used = [statistics.mean(row[side]["processor"] for row in rows) for side in ("ours", "other")]
        compare("Processor seconds a question", used[0], "other", used[1])
        searches = [
            statistics.median(
                next(s["millis"] for s in row[side]["trace"] if s["step"] == "retrieve") for row in checked
            )
            for side in ("ours", "other")
        ]
        compare("Median milliseconds for the first search, with its reranking", searches[0], "other", searches[1])


def five_sentences(row: Row, passage: str) -> list[str]:
    """The source's sentences nearly as they stand, from the one that answers."""
    lines = [line for line in lines_of(passage) if is_prose(line)] or [row["reference"]]
    at = lines.index(nearest(row["reference"], lines))
    return [reworded(line) for line in lines[at:] + lines[:at]][:SENTENCES]


def share_until_first_sentence(url: str, question: str) -> float | None:
    """None unless the answer has five sentences, and was cleared with no judge."""
    body = json.dumps({"question": question}).encode()
    request = urllib.request.Request(f"{url}/api/v1/ask", body, headers("") | {"Accept": "text/event-stream"})
    started = time.perf_counter()
    first: dict[bytes, float] = {}
    with urllib.request.urlopen(request, timeout=600) as events:
        for line in events:
            first.setdefault(line.strip(), time.perf_counter() - started)
            if line.startswith(b"data: "):
                answer = json.loads(line[6:])
    await_audit(url, answer["id"])
    steps = [step["step"] for step in answer["trace"]]
    if not answer["check"] or len(answer["check"]["claims"]) != SENTENCES or {"judge", "rewrite"} & set(steps):
        return None
    return float(first[b"event: delta"] / first[b"event: answer"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--questions", type=int, default=50)
    parser.add_argument("--other", type=Path)
    parser.add_argument("--work", type=Path)
    arguments, flags = parser.parse_known_args()
    everything, docs = read_rows(arguments.folder / "questions.jsonl"), arguments.folder / "docs"
    rows, rest = everything[: arguments.questions], everything[arguments.questions :]
    script = Script(everything)
    with ExitStack() as stack:
        work = arguments.work or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sides = {"ours": (common.LAUNCHER, script)}
        if arguments.other:  # its prompts are its own, and so is the script that understands them
            theirs = runpy.run_path(str(arguments.other / "bench/scripted_llm.py"))["Script"](everything)
            sides["other"] = arguments.other / "plumbline", theirs
        llms, servers = [], {}
        for side, (launcher, own) in sides.items():
            llms.append(stack.enter_context(scripted_llm(own)))
            settings = ["--corpus", str(docs), "--data", str(work / side), *llm_flags(llms[-1].url), *flags]
            servers[side] = stack.enter_context(closing(Server(settings, launcher))).ready()
        asyncio.run(race(rest[:WARM_UP] + rows, servers, Pipeline(docs, llms[0].url), llms))
        report(rows, llms[0])
        script.writer = five_sentences
        questions = [row["question"] for row in rest[WARM_UP:] if row["answerable"]]
        shares = [share for each in questions if (share := share_until_first_sentence(servers["ours"].url, each))]
        print(
            f"First sentence of {len(shares)} cleared answers, as a share of the whole: {statistics.median(shares):.2f}"
        )


if __name__ == "__main__":
    main()
