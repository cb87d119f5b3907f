"""Answers a second with every model role on an instant scripted LLM, beside the usual pipeline behind uvicorn.

Usage: python bench/overhead.py   (needs the packages in bench/requirements.txt)
Both answer the golden set's answerable questions from the sample corpus, each time under a new number.
"""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

from common import LAUNCHER, Row, await_empty_outbox, free_port, is_ready, post, read_rows, server
from scripted_llm import Script, llm_flags, scripted_llm

CLIENTS = 16
CORPUS = LAUNCHER.parent / "corpus"


def serve_peer(port: int, llm: str) -> None:
    import uvicorn
    from fastapi import FastAPI
    from usual_pipeline import Pipeline

    app, pipeline = FastAPI(), Pipeline(CORPUS, llm)

    async def ask(body: Row) -> Row:
        return await pipeline.ask(body["question"])

    app.post("/api/v1/ask")(ask)
    app.get("/actuator/health/readiness")(lambda: "UP")
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")


def rate(url: str, rows: list[Row], drain: bool) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        replies = list(pool.map(lambda row: post(f"{url}/api/v1/ask", {"question": row["question"]}), rows))
    if drain:
        await_empty_outbox(url)
    return sum(reply.get("status", "answered") == "answered" for reply in replies) / (time.perf_counter() - started)


def main() -> None:
    golden = [row for row in read_rows(LAUNCHER.parent / "evals/golden.jsonl") if row["type"] in ("factual", "table")]
    numbered = zip(count(), cycle(golden))
    rows = [{**row, "question": f"{row['question']} (ticket {number})"} for number, row in islice(numbered, 3000)]
    roles = [f"--plumbline.llm.roles.{role}.model=writer" for role in ("grader", "rewriter", "checker")]
    port = free_port()
    with scripted_llm(Script(rows)) as (llm, _):
        peer = multiprocessing.get_context("spawn").Process(target=serve_peer, args=(port, llm), daemon=True)
        peer.start()
        with server(["--corpus", str(CORPUS), "--plumbline.models.enabled=false", *llm_flags(llm), *roles]) as url:
            while peer.is_alive() and not is_ready(f"http://127.0.0.1:{port}"):
                time.sleep(0.5)
            rate(url, rows[:2000], True)  # warms up, as does the next line
            rate(f"http://127.0.0.1:{port}", rows[:50], False)
            ours, theirs = rate(url, rows[2000:], True), rate(f"http://127.0.0.1:{port}", rows[2000:2200], False)
    print(f"Answers a second: {ours:.1f} beside {theirs:.1f} ({ours / theirs:.1f} times)")


if __name__ == "__main__":
    main()
