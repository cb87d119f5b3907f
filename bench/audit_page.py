"""Time the calls behind the audit page's first screen, with 1,000 recorded answers and with 100,000.

Usage: python bench/audit_page.py
The answers are copies of real ones, spread over 30 days, and the server counts them in as it would any.
"""

import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from common import LAUNCHER, await_empty_outbox, get, post, read_rows, server

FIRST_SCREEN = ["audit/summary", "audit/gaps", "audit/queue", "audit/callers", "audit/failures", "answers"]
COPIES = """
WITH RECURSIVE n(i) AS (SELECT :first UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :end),
copies AS (
    SELECT 'copy-' || i AS new, :now - (i * 7919) % 2592000 * 1000 AS at,
           CASE WHEN i % 50 = 0 THEN 'declined' ELSE 'answered' END AS id FROM n)
"""


def copy(file: Path, first: int, end: int) -> None:
    values = {"first": first, "end": end, "now": int(time.time() * 1000)}
    with sqlite3.connect(file, timeout=600) as database:
        database.execute(
            f"""{COPIES} INSERT INTO answers SELECT new, request_hash, at, status, transcript,
            json_set(audit, '$.id', new, '$.time', strftime('%Y-%m-%dT%H:%M:%SZ', at / 1000, 'unixepoch')), owner
            FROM copies JOIN answers USING (id)""",
            values,
        )
        database.execute(
            f"""{COPIES} INSERT INTO ledger (id, created_at, status, question, words, rewrites, millis, caller, via)
            SELECT new, at, status, question, words, rewrites, millis, 'caller-' || at % 199, 'key'
            FROM copies JOIN ledger USING (id)""",
            values,
        )
    while database.execute("SELECT 1 FROM ledger WHERE tallied = 0 LIMIT 1").fetchall():
        time.sleep(1)


def first_screen(url: str) -> float:
    started = time.perf_counter()
    for path in FIRST_SCREEN:
        get(f"{url}/api/v1/{path}?days=7")
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    golden = read_rows(LAUNCHER.parent / "evals/golden.jsonl")
    with tempfile.TemporaryDirectory() as data, server(["--data", data, "--plumbline.models.enabled=false"]) as url:
        for name, row in (("answered", golden[0]), ("declined", golden[-1])):
            post(f"{url}/api/v1/ask", {"id": name, "question": row["question"]})
        await_empty_outbox(url)
        times = []
        for first, end in ((2, 1000), (1000, 100_000)):
            copy(Path(data) / "plumbline.db", first, end)
            times.append(statistics.median([first_screen(url) for _ in range(200)][100:]))
    print(f"1,000 answers: {times[0]:.1f} ms. 100,000: {times[1]:.1f} ms ({times[1] / times[0]:.2f} times)")


if __name__ == "__main__":
    main()
