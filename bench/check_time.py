"""The median time to check a draft, for each profile, beside another checkout in the same run.

Usage: python bench/check_time.py FILE OTHER_CHECKOUT
FILE is JSON Lines with question, answer and contexts.
"""

import argparse
import json
import random
import statistics
import time
from contextlib import ExitStack, closing
from pathlib import Path

from common import Server, post, read_rows

WARM_UP = 5


def main() -> None:
    """The servers take turns on each draft. One draft is taken for each set of contexts, so that no cache helps."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("other", type=Path)
    arguments = parser.parse_args()
    every = read_rows(arguments.file)
    random.Random(0).shuffle(every)  # or the faulty twin would be taken from each pair
    rows = list({json.dumps(row["contexts"]): row for row in every}.values())
    with ExitStack() as stack:
        servers = {"other": stack.enter_context(closing(Server([], arguments.other / "plumbline"))).ready()}
        for profile in ("light", "accurate"):
            servers[profile] = stack.enter_context(closing(Server([f"--plumbline.models.profile={profile}"]))).ready()
        seconds: dict[str, list[float]] = {name: [] for name in servers}
        for row in rows:
            for name, running in servers.items():
                started = time.perf_counter()
                post(f"{running.url}/api/v1/check", {key: row[key] for key in ("question", "answer", "contexts")})
                seconds[name].append(time.perf_counter() - started)
        medians = {name: statistics.median(times[WARM_UP:]) for name, times in seconds.items()}
        for name, median in medians.items():
            print(
                f"{name}: {1000 * median:.0f} ms over {len(rows) - WARM_UP} drafts,"
                f" {median / medians['other']:.2f} times the other; {servers[name].resident_megabytes()} MB resident"
            )


if __name__ == "__main__":
    main()
