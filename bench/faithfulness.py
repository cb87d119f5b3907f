"""Time the claim checker beside its entailment model under PyTorch. "plumbline fit" measures its accuracy.

Usage: python bench/faithfulness.py FILE [--rows N]
FILE is JSON Lines with answer and contexts. Needs torch and transformers.
"""

import argparse
import time
from pathlib import Path

from common import post, read_rows, server
from torch_peer import Peer


def main() -> None:
    """Both sides are loaded and warm, and get the same answers, one at a time, with every core."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=8)
    arguments = parser.parse_args()
    rows = read_rows(arguments.file)
    peer = Peer()
    ours = theirs = 0.0
    with server([]) as url:
        for number, row in enumerate(rows[:: max(1, len(rows) // (arguments.rows + 1))][: arguments.rows + 1]):
            started = time.perf_counter()
            claims = post(f"{url}/api/v1/check", row)["claims"]
            between = time.perf_counter()
            peer.judge([claim["text"] for claim in claims], row["contexts"])
            if number > 0:
                ours, theirs = ours + between - started, theirs + time.perf_counter() - between
    print(f"Plumbline {ours:.1f} s, PyTorch {theirs:.1f} s: {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
