"""The time from a restart until ready, beside another checkout, each with its default models.

Usage: python bench/restart.py OTHER_CHECKOUT
"""

import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from common import LAUNCHER, Server

RESTARTS = 3


def restart_seconds(launcher: Path) -> float:
    """The first start, which builds and indexes, is not counted."""
    times = []
    with closing(Server([], launcher)) as server:
        server.ready()
        for _ in range(RESTARTS):
            server.process.terminate()
            server.process.wait()
            started = time.perf_counter()
            server.start()
            server.ready()
            times.append(time.perf_counter() - started)
    return statistics.median(times)


if __name__ == "__main__":
    ours, theirs = restart_seconds(LAUNCHER), restart_seconds(Path(sys.argv[1], "plumbline"))
    print(f"Median of {RESTARTS} restarts: {ours:.1f} s beside {theirs:.1f} s ({ours / theirs:.2f} times)")
