"""Time checks of growing size up to the limits, and see that abandoned ones stop.

Usage: python bench/large_checks.py

The first part has the downloaded models off, so that it times the code around them.
"""

import json
import random
import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlparse

from common import Row, Server, post

RANDOM = random.Random(1)
LETTERS = str.maketrans("0123456789", "bcdfghjklm")


def sentence() -> str:
    """Word frequencies follow Zipf's law."""
    words = [f"w{int(50 * 1000 ** RANDOM.random())}o".translate(LETTERS) for _ in range(9)]
    return f"The {' '.join(words)} takes {RANDOM.randrange(2, 900)} days."


def check(kilobytes: int, claims: int) -> Row:
    passages = [" ".join(sentence() for _ in range(12)) for _ in range(kilobytes)]
    return {"answer": " ".join(sentence() for _ in range(claims)), "contexts": passages}


def table_check(rows: int) -> Row:
    """Nine claims give a part the next row's price, and the tenth names no row."""
    table = "\n".join(f"| Part {row} | ${row + rows} |" for row in range(1, rows + 1))
    claims = [f"Part {row} has a price of ${row + rows + 1}." for row in RANDOM.sample(range(1, rows), 9)]
    answer = " ".join([*claims, "Every part has a price."])
    return {"answer": answer, "contexts": [f"| Part | Price |\n|---|---|\n{table}"]}


def seconds(url: str, body: Row) -> float:
    started = time.perf_counter()
    post(url, body)
    return time.perf_counter() - started


def status(url: str, body: Row) -> int:
    try:
        post(url, body)
    except HTTPError as refusal:
        return refusal.code
    except OSError:  # refused before its body was sent whole
        return 503
    return 200


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / 100


def growth() -> None:
    with closing(Server(["--plumbline.models.enabled=false"])) as server:
        url = f"{server.ready().url}/api/v1/check"
        post(url, check(500, 100))
        for kilobytes, claims in ((1000, 10), (4000, 10), (16_000, 10), (1000, 250), (4000, 1000), (16_000, 1000)):
            print(f"{kilobytes} passages, {claims} claims: {seconds(url, check(kilobytes, claims)):.1f} s", flush=True)
        for rows in (5000, 20_000):
            print(f"A table of {rows} rows, 10 claims: {seconds(url, table_check(rows)):.1f} s", flush=True)
        bodies = [check(16_000, 10) for _ in range(8)]
        with ThreadPoolExecutor(8) as pool:
            print("Eight of the largest at once:", sorted(pool.map(lambda body: status(url, body), bodies)))


def words(count: int) -> list[str]:
    return [f"{number:x}".translate(str.maketrans("0123456789", "ghijklmnop")) for number in range(count)]


def short_sentences(count: int) -> list[str]:
    return [" ".join(f"It is {word}." for word in words(count))]


def densest() -> None:
    """The shapes that take the most heap for their bytes, each near the limit."""
    shapes: list[tuple[str, int, Callable[[int], list[str]]]] = [
        ("short sentences", 1_200_000, short_sentences),
        ("one-word contexts", 100_000, words),
        ("distinct words", 2_400_000, lambda count: [" ".join(words(count))]),
        ("distinct figures", 2_000_000, lambda count: [" ".join(map(str, range(count)))]),
    ]
    with closing(Server(["--plumbline.models.enabled=false"])) as server:
        url = f"{server.ready().url}/api/v1/check"
        for name, count, contexts in shapes:
            body = {"answer": "It is 12 days.", "contexts": contexts(count)}
            started = time.perf_counter()
            print(f"{count} {name}: {status(url, body)} in {time.perf_counter() - started:.1f} s", flush=True)
        bodies = [{"answer": f"It is {n} days.", "contexts": short_sentences(300_000)} for n in range(4)]
        with ThreadPoolExecutor(4) as pool:
            print("Four of 300,000 short sentences at once:", sorted(pool.map(lambda body: status(url, body), bodies)))


def abandoned() -> None:
    with closing(Server([])) as server:
        url = server.ready().url
        post(f"{url}/api/v1/ask", {"question": "How long does a refund take?"})
        clients = [socket.create_connection(("127.0.0.1", urlparse(url).port)) for _ in range(10)]
        for client in clients:
            body = json.dumps(check(20, 900)).encode()
            client.sendall(b"POST /api/v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(body))
            client.sendall(body)
        time.sleep(35)
        beside = seconds(f"{url}/api/v1/ask", {"question": "How many vacation days do I get?"})
        time.sleep(20)  # for its audit
        for client in clients:
            client.close()
        time.sleep(3)
        before = processor_seconds(server)
        time.sleep(5)
        print(f"Beside ten large checks a question took {beside:.1f} s.")
        share = (processor_seconds(server) - before) / 5
        print(f"From 3 s after their clients left, the server used {share:.0%} of a core.")


if __name__ == "__main__":
    growth()
    densest()
    abandoned()
