"""Size a server that has the default models and an LLM, and watch its memory over 1,000 distinct questions.

Usage: python bench/load.py FOLDER [FLAG...]
FOLDER holds docs/. The scripted LLM takes 0.5 s a call and 20 ms an output token. Other flags go to the server.
"""

import statistics
import sys
import time
import urllib.error
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import common
from common import Row, Server, await_empty_outbox, post
from scripted_llm import Script, distinct_rows, llm_flags, scripted_llm

ROUNDS = [(16, 200), (4, 100), (16, 300), (64, 400)]  # clients and questions; the first round warms up


def drive(url: str, rows: list[Row], clients: int) -> str:
    """A client that is shed waits as it is told, and tries again. The clock stops when the last answer is audited."""
    outcomes: Counter[object] = Counter()

    def ask(row: Row) -> float:
        started = time.perf_counter()
        while True:
            try:
                outcomes[post(f"{url}/api/v1/ask", {"question": row["question"]})["status"]] += 1
                return time.perf_counter() - started
            except urllib.error.HTTPError as error:
                outcomes[error.code] += 1
                time.sleep(int(error.headers.get("Retry-After", "1")))

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        times = list(pool.map(ask, rows))
    await_empty_outbox(url)
    rate = 60 * len(times) / (time.perf_counter() - started)
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"{rate:.0f} a minute, p50 {median:.1f} s, p95 {p95:.1f} s, {dict(outcomes)}"


def main() -> None:
    docs = Path(sys.argv[1], "docs")
    rows = distinct_rows(docs, sum(count for _, count in ROUNDS))
    with (
        scripted_llm(Script(rows), 0.5, 0.02) as llm,
        closing(Server(["--corpus", str(docs), *llm_flags(llm.url), *sys.argv[2:]], common.LAUNCHER)) as server,
    ):
        server.ready()
        for clients, count in ROUNDS:
            result, rows = drive(server.url, rows[:count], clients), rows[count:]
            print(f"{clients} clients: {result}; {server.resident_megabytes()} MB resident", flush=True)


if __name__ == "__main__":
    main()
