"""How many planted conflicts a scan finds among real documents.

Usage: python bench/conflicts.py DOCS PLANTED [--work FOLDER] [--save FILE] [FLAG...]
Each row of PLANTED has the `source` and the `original` sentence that it contradicts, a `heading` and a `statement`.
They go into four old FAQs. The findings that are not planted ones are saved, for someone to label.
"""

import argparse
import json
import shutil
import tempfile
import time
from pathlib import Path

import common
from common import get, post, read_rows, server

FAQS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("planted", type=Path)
    parser.add_argument("--work", type=Path)
    parser.add_argument("--save", type=Path)
    arguments, flags = parser.parse_known_args()
    rows = read_rows(arguments.planted)
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        shutil.copytree(arguments.docs, work / "docs", dirs_exist_ok=True)
        for number in range(FAQS):
            entries = "".join(f"\n## {row['heading']}\n\n{row['statement']}\n" for row in rows[number::FAQS])
            (work / "docs" / f"old-faq-{number}.md").write_text(f"# Staff FAQ\n{entries}", encoding="utf-8")
        with server(["--corpus", str(work / "docs"), "--data", str(work / "data"), *flags], common.LAUNCHER) as url:
            while any(each["status"] == "indexing" for each in get(f"{url}/api/v1/documents")["documents"]):
                time.sleep(1)
            post(f"{url}/api/v1/findings/scan", {})
            while (reply := get(f"{url}/api/v1/findings"))["scan"]["state"] != "done":
                time.sleep(5)
    conflicts = [each for each in reply["findings"] if each["kind"] == "conflict"]
    found, others = set(), []
    for finding in conflicts:
        planted = {
            row["id"]
            for row in rows
            for faq, other in (finding["sides"], finding["sides"][::-1])
            if faq["source"].startswith("old-faq") and faq["quote"] in row["statement"]
            if other["source"] == row["source"]
        }
        found |= planted
        if not planted:
            others.append(finding)
    reworded = {row["id"] for row in rows if row["reworded"]}
    print(f"Found {len(found)} of {len(rows)}, and {len(found & reworded)} of the {len(reworded)} in other words.")
    print(f"Of {len(conflicts)} conflicts, {len(others)} are not planted ones.")
    if arguments.save:
        arguments.save.write_text("".join(json.dumps(each) + "\n" for each in others), encoding="utf-8")


if __name__ == "__main__":
    main()
