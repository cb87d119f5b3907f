"""The time of a total over a sheet of 100,000 rows, beside that of an ordinary search, with an instant scripted LLM.

Usage: python bench/tables.py FOLDER [--work FOLDER]   (FOLDER holds docs/ and questions.jsonl, to search)
Each question is about another vendor, and each answer is compared with the true total.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import common
from common import Row, Server, post, read_rows
from scripted_llm import llm_flags, scripted_llm, tagged

ROWS = 100_000
VENDORS = 200
QUESTIONS = 20


def write_sheet(file: Path) -> Counter[str]:
    """Returns each vendor's total in cents. The last row is the total of all."""
    chance, totals = random.Random(1), Counter[str]()
    lines = ["Invoice,Vendor,Date,Amount"]
    for number in range(ROWS):
        vendor, cents = f"Vendor {chance.randrange(VENDORS)}", chance.randrange(1, 900_000)
        totals[vendor] += cents
        lines.append(
            f'{number + 1},{vendor},{chance.randint(1, 12)}/{chance.randint(1, 28)}/2026,"${cents / 100:,.2f}"'
        )
    file.write_text("\n".join([*lines, f'Total,,,"${totals.total() / 100:,.2f}"']), encoding="utf-8")
    return totals


def script(request: Row) -> str:
    prompt = request["messages"][-1]["content"]
    if request["model"] == "judge":
        return json.dumps({"1": "supported", "notes": [], "answers": "yes"})
    result = re.search(r"(\[s\d+]) \| ([\d.]+) \|\n", prompt)
    if result:
        return f"The total is ${result[2]}. {result[1]}"
    vendor = re.findall(r"Vendor \d+", tagged("question", prompt)[0])
    return json.dumps({"sql": "SELECT sum(amount) AS total FROM t" + "".join(f" WHERE vendor = '{v}'" for v in vendor)})


def millis(answer: Row, *steps: str) -> int:
    return sum(step["millis"] for step in answer["trace"] if step["step"] in steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--work", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, scripted_llm(script) as llm:
        work = arguments.work or Path(scratch)
        shutil.copytree(arguments.folder / "docs", work / "docs", dirs_exist_ok=True)
        totals = write_sheet(work / "docs" / "vendor-invoices.csv")
        flags = ["--corpus", str(work / "docs"), "--data", str(work / "data"), *llm_flags(llm.url)]
        with closing(Server(flags, common.LAUNCHER).ready()) as server:
            expected = {"What did we spend on all vendor invoices?": totals.total()}
            expected |= {f"What did we spend with Vendor {n}?": totals[f"Vendor {n}"] for n in range(QUESTIONS)}
            answers = [post(f"{server.url}/api/v1/ask", {"question": question}) for question in expected]
            searches = []
            for row in read_rows(arguments.folder / "questions.jsonl")[:QUESTIONS]:
                started = time.perf_counter()
                post(f"{server.url}/api/v1/search", {"query": row["question"], "limit": 8})
                searches.append(1000 * (time.perf_counter() - started))
            heap = server.live_heap_megabytes()
    stated = [re.findall(r"\$(\d+(?:\.\d+)?)", answer["answer"]) for answer in answers]
    right = sum([round(100 * float(s)) for s in said] == [c] for said, c in zip(stated, expected.values(), strict=True))
    first, *later = (millis(answer, "grade", "compute") for answer in answers)
    print(f"Exact totals: {right} of {len(answers)}. Live heap: {heap} MB.")
    print(f"Describing and querying the table: {first} ms at first, and then a median of {statistics.median(later)} ms")
    print(f"An ordinary search: a median of {statistics.median(searches):.0f} ms")


if __name__ == "__main__":
    main()
