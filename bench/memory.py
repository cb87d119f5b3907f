"""Watch a server's memory over 1,000 distinct questions, with the default models and a scripted LLM.

Usage: python bench/memory.py FOLDER [FLAGS FOR SERVE]   (FOLDER holds docs/)
"""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from common import Server, await_empty_outbox, post
from scripted_llm import Script, distinct_rows, llm_flags, scripted_llm

QUESTIONS = 1000
STEP = 100
CLIENTS = 4


def main() -> None:
    """The first question of each step is asked alone, so that the reader's session on all cores is used too."""
    docs = Path(sys.argv[1], "docs")
    rows = distinct_rows(docs, QUESTIONS)
    statuses: Counter[str] = Counter()
    with (
        scripted_llm(Script(rows)) as (llm, _),
        closing(Server(["--corpus", str(docs), *llm_flags(llm), *sys.argv[2:]])) as server,
        ThreadPoolExecutor(CLIENTS) as pool,
    ):
        url = server.ready().url

        def ask(number: int) -> str:
            return str(post(f"{url}/api/v1/ask", {"question": rows[number]["question"]})["status"])

        for start in range(0, QUESTIONS, STEP):
            statuses.update([ask(start), *pool.map(ask, range(start + 1, start + STEP))])
            await_empty_outbox(url)
            resident, heap = server.resident_megabytes(), server.live_heap_megabytes()
            print(f"After {dict(statuses)}: {resident} MB resident, {heap} MB of live heap", flush=True)


if __name__ == "__main__":
    main()
