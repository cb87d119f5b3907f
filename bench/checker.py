"""How often the screen and the local judge are right about labelled answers.

Usage: python bench/checker.py FILE... [--training] [--fit] [FLAG...]

A row has id, question, contexts, answer and hallucinated. Rows with the same contexts are held out together.
--fit prints the weights for check/local/Signals.java, from the training rows. Other flags go to "plumbline check".
"""

import argparse
import hashlib
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import common
from common import Row, free_port, read_rows
from fitting import calibration_error, fit, is_held_out

DEBUG = "--logging.level.dev.plumbline.check.local.LocalJudge=debug"


def choose(file: Path, training: bool) -> list[Row]:
    rows = read_rows(file)
    least: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: row["id"]):
        least.setdefault(str(row["contexts"]), row["id"])
    return [
        row | {"set": file.stem}
        for row in rows
        if training == (row.get("split") == "train" or not is_held_out(least[str(row["contexts"])]))
    ]


def check(rows: list[Row], flags: list[str]) -> tuple[list[Row], str]:
    """The Check of each row, and the log."""
    with tempfile.TemporaryDirectory() as folder:
        given, results = Path(folder, "rows.jsonl"), Path(folder, "results.jsonl")
        given.write_text("".join(json.dumps(row) + "\n" for row in rows))
        command = [str(common.LAUNCHER), "check", str(given), "--out", str(results), *flags]
        log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        if not results.exists():
            raise SystemExit(log)
        return read_rows(results), log


def share(some: list[bool]) -> str:
    return f"{sum(some)} of {len(some)} ({sum(some) / max(1, len(some)):.0%})"


def report(name: str, rows: list[tuple[Row, Row, Row]]) -> None:
    def flagged(faulty: bool) -> list[bool]:
        return [
            judged["verdict"] not in ("PASS", "NO_CLAIMS") for row, judged, _ in rows if row["hallucinated"] == faulty
        ]

    def cleared(faulty: bool) -> list[list[bool]]:
        claims = [screened["claims"] for row, _, screened in rows if row["hallucinated"] == faulty]
        return [[claim["support"] == "supported" for claim in each] for each in claims if each]

    caught, alarms = flagged(True), flagged(False)
    balanced = (sum(caught) / len(caught) + 1 - sum(alarms) / len(alarms)) / 2
    f1 = 2 * sum(caught) / (len(caught) + sum(caught) + sum(alarms))
    rated = [(judged["risk"], row["hallucinated"]) for row, judged, _ in rows if judged["risk"] is not None]
    error = calibration_error([risk for risk, _ in rated], [faulty for _, faulty in rated])
    print(f"{name}\n  local judge: caught {share(caught)}, faithful flagged {share(alarms)}")
    print(f"  balanced accuracy {balanced:.2f}, F1 {100 * f1:.0f}, calibration error {error:.2f}")
    print(f"  screen: faulty cleared whole {share([all(each) for each in cleared(True)])}")
    print(f"  faithful: first claims cleared {share([each[0] for each in cleared(False)])}", end="")
    print(f", whole {share([all(each) for each in cleared(False)])}")


def print_weights(rows: list[Row], checks: list[Row], log: str) -> None:
    """Fits on the answers that code did not fail, where an answer's risk is that of its riskiest claim."""
    signals: dict[str, list[list[float]]] = defaultdict(list)
    for line in log.splitlines():
        if " signals " in line:
            digest, values = line.split(" signals ", 1)[1].split(" ", 1)
            signals[digest].append(list(json.loads(values).values()))
    examples, labels = [], []
    for row, judged in zip(rows, checks, strict=True):
        own = signals[hashlib.sha256(((row["question"] or "") + row["answer"]).encode()).hexdigest()]
        if own and all(claim["support"] == "supported" or claim["by"] != "code" for claim in judged["claims"]):
            examples.append(own)
            labels.append(row["hallucinated"])
    print("WITH_READER", fit(examples, labels))
    print("WITHOUT_READER", fit([[[*row[:-2], 0, 0] for row in example] for example in examples], labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--training", action="store_true")
    parser.add_argument("--fit", action="store_true")
    arguments, flags = parser.parse_known_args()
    rows = [row for file in arguments.files for row in choose(file, arguments.training or arguments.fit)]
    judged, log = check(rows, [DEBUG, *flags])
    # With an LLM that is not there, a check returns what the screen alone made of each claim.
    absent = [f"--plumbline.llm.base-url=http://127.0.0.1:{free_port()}/v1", "--plumbline.llm.model=absent"]
    screened, _ = check(rows, ["--llm", "openai", *absent, "--plumbline.llm.retries=0", *flags])
    for name in dict.fromkeys(row["set"] for row in rows):
        report(name, [each for each in zip(rows, judged, screened, strict=True) if each[0]["set"] == name])
    if arguments.fit:
        print_weights(rows, judged, log)


if __name__ == "__main__":
    main()
