"""Plumbline beside the usual pipeline, on one scripted LLM that takes 0.5 s a call and 20 ms an output token.

Usage: python bench/peers.py FOLDER [--questions N]
FOLDER holds docs/ and questions.jsonl. Needs the packages in bench/requirements.txt.
The LLM's draft is the row's reference answer, which is in other words than the documents.
"""

import argparse
import asyncio
import statistics
import time
from pathlib import Path

from common import Row, await_audit, holds_answer, post, read_rows, server
from scripted_llm import Script, llm_flags, scripted_llm
from usual_pipeline import Pipeline


async def run(rows: list[Row], url: str, peer: Pipeline) -> None:
    for row in rows:
        started = time.perf_counter()
        reply = post(f"{url}/api/v1/ask", {"question": row["question"]})
        row["ours"] = {"seconds": time.perf_counter() - started, "answer": reply["answer"]}
        row["checked"] = reply.get("check") is not None
        await_audit(url, reply["id"])
        started = time.perf_counter()
        state = await peer.ask(row["question"])
        row["peer"] = {"seconds": time.perf_counter() - started, "answer": state["answer"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--questions", type=int, default=50)
    arguments, flags = parser.parse_known_args()
    rows = read_rows(arguments.folder / "questions.jsonl")[: arguments.questions]
    docs = arguments.folder / "docs"
    with scripted_llm(Script(rows), 0.5, 0.02) as (llm, tally):
        peer = Pipeline(docs, llm)
        with server(["--corpus", str(docs), *llm_flags(llm), *flags]) as url:
            asyncio.run(run(rows, url, peer))
    for unit in ("calls", "tokens"):
        writer, judge, theirs = (tally[model][unit] / len(rows) for model in ("writer", "judge", "peer"))
        ours = writer + judge
        print(f"LLM {unit} a question: {ours:.2f} ({judge:.2f} the judge's) beside {theirs:.2f}: {ours / theirs:.2f}")
    checked = [row for row in rows if row["checked"]]  # a decline is quick, and has nothing to check
    ours, theirs = (statistics.median(row[side]["seconds"] for row in checked) for side in ("ours", "peer"))
    print(f"Median seconds to {len(checked)} checked answers: {ours:.2f} beside {theirs:.2f} ({ours / theirs:.2f})")
    answerable = [row for row in rows if row["answerable"]]
    ours, theirs = (sum(holds_answer(row, row[side]["answer"]) for row in answerable) for side in ("ours", "peer"))
    print(f"Right answers of {len(answerable)}: {ours} beside {theirs}")


if __name__ == "__main__":
    main()
