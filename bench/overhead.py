"""Answers a second with every model role on an instant scripted LLM, beside the usual pipeline behind uvicorn.

Usage: python bench/overhead.py FOLDER   (FOLDER holds docs/; needs the packages in bench/requirements.txt)
Each question and each answer is made from another sentence of the documents, so no cache of either helps. The LLM
always has the answer, so neither side rewrites. The peer has a worker for each core.
"""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from common import Row, await_empty_outbox, free_port, is_ready, post, server
from scripted_llm import Script, distinct_rows, llm_flags, scripted_llm

CLIENTS = 16
WARM_UP = 1100
MEASURED = 1000


@contextmanager
def peer_server(docs: Path, llm: str) -> Iterator[str]:
    port, workers = free_port(), os.cpu_count() or 1
    command = [sys.executable, "-m", "uvicorn", "--factory", "usual_server:create", "--log-level=warning"]
    command += [f"--port={port}", f"--workers={workers}", "--timeout-worker-healthcheck=600"]
    settings = {**os.environ, "PEER_DOCS": str(docs.resolve()), "PEER_LLM": llm, "OMP_NUM_THREADS": "1"}
    url = f"http://127.0.0.1:{port}"
    with subprocess.Popen(command, cwd=Path(__file__).parent, env=settings) as process:
        try:
            answering: set[int] = set()
            while len(answering) < workers:
                if process.poll() is not None:
                    raise SystemExit("The peer did not start.")
                time.sleep(0.2)
                if is_ready(url):
                    answering.add(post(f"{url}/worker", {})["process"])
            yield url
        finally:
            process.terminate()


def rate(url: str, rows: list[Row], is_ours: bool) -> float:
    """Counts distinct answers that were delivered. Plumbline's clock stops when the last one is audited."""
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        replies = list(pool.map(lambda row: post(f"{url}/api/v1/ask", {"question": row["question"]}), rows))
    if is_ours:
        await_empty_outbox(url)
    seconds = time.perf_counter() - started
    print(dict(Counter(reply.get("status", "answered") for reply in replies)), f"in {seconds:.1f} s", flush=True)
    return len({reply["answer"] for reply in replies if reply.get("status", "answered") == "answered"}) / seconds


def main() -> None:
    docs = Path(sys.argv[1], "docs")
    rows = distinct_rows(docs, WARM_UP + MEASURED)
    warm_up, measured = rows[:WARM_UP], rows[WARM_UP:]
    flags = [f"--plumbline.llm.roles.{role}.model=writer" for role in ("grader", "rewriter", "checker")]
    flags += ["--corpus", str(docs), "--plumbline.models.enabled=false"]
    with (
        scripted_llm(Script(rows)) as llm,
        peer_server(docs, llm.url) as peer,
        server([*flags, *llm_flags(llm.url)]) as url,
    ):
        rate(url, warm_up, True)
        rate(peer, warm_up, False)
        llm.tally.clear()
        ours, theirs = rate(url, measured, True), rate(peer, measured, False)
    print("LLM calls a question:", {model: each["calls"] / MEASURED for model, each in llm.tally.items()})
    print(f"Answers a second: {ours:.1f} beside {theirs:.1f} ({ours / theirs:.1f} times)")


if __name__ == "__main__":
    main()
