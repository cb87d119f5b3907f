"""Measure the claim checker on labelled answers, with the shipped defaults and no LLM.

Usage: python bench/faithfulness.py FOLDER [SET ...] [--out DIR] [--peer ROWS]
FOLDER holds the sets as JSON Lines with answer, contexts and hallucinated. Flagged means WARN or FAIL.
--peer times Plumbline and PyTorch on that many rows of each set instead (needs torch and transformers).
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

from common import LAUNCHER, Row, post, read_rows, server

SETS = ["policy-edits", "wice", "ragtruth-qa-test", "ragtruth-summary"]


def check(file: Path, out: Path) -> list[Row]:
    status = subprocess.run([str(LAUNCHER), "check", str(file), "--out", str(out)], check=False).returncode
    results = read_rows(out) if status < 2 else []
    if not results or any(result.get("verdict") in (None, "UNCHECKED") for result in results):
        raise SystemExit(f"Not every row of {file} was checked.")
    return results


def report(name: str, rows: list[Row], results: list[Row]) -> None:
    pairs = [
        (row["hallucinated"], each["verdict"] in ("WARN", "FAIL")) for row, each in zip(rows, results, strict=True)
    ]
    caught, missed = pairs.count((True, True)), pairs.count((True, False))
    alarms, cleared = pairs.count((False, True)), pairs.count((False, False))
    recall, alarm_rate = caught / (caught + missed), alarms / (alarms + cleared)
    print(
        f"{name}: F1 {200 * caught / (2 * caught + missed + alarms):.1f}, "
        f"balanced accuracy {(recall + 1 - alarm_rate) / 2:.3f}, right {(caught + cleared) / len(pairs):.1%}, "
        f"caught {caught} of {caught + missed}, clean flagged {alarms} of {alarms + cleared} ({alarm_rate:.1%})",
        flush=True,
    )


def race(folder: Path, names: list[str], count: int) -> None:
    """Both sides are loaded and warm, and get the same answers, one at a time, with every core."""
    from torch_peer import Peer

    peer = Peer()
    with server([]) as url:
        for name in names:
            rows = read_rows(folder / f"{name}.jsonl")
            ours = theirs = 0.0
            for number, row in enumerate(rows[:: max(1, len(rows) // (count + 1))][: count + 1]):
                started = time.perf_counter()
                claims = post(f"{url}/api/v1/check", row)["claims"]
                between = time.perf_counter()
                peer.judge([claim["text"] for claim in claims], row["contexts"])
                if number > 0:
                    ours, theirs = ours + between - started, theirs + time.perf_counter() - between
            print(json.dumps({"set": name, "plumbline_s": round(ours, 1), "pytorch_s": round(theirs, 1)}), end=" ")
            print(f"{theirs / ours:.1f} times as fast", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--peer", type=int)
    arguments = parser.parse_args()
    folder = arguments.folder / "faithfulness" if (arguments.folder / "faithfulness").is_dir() else arguments.folder
    if arguments.peer:
        race(folder, arguments.sets, arguments.peer)
        return
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.sets:
            file = folder / f"{name}.jsonl"
            report(name, read_rows(file), check(file, (arguments.out or Path(scratch)) / f"{name}.results.jsonl"))


if __name__ == "__main__":
    main()
