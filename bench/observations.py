"""Send observations to two instances while one is killed, and time the audit page. Exits 1 if any is lost or repeated.

Usage: python bench/observations.py [--count 100000]   (needs Debian's postgresql, and bench/requirements.txt)
The instances share PostgreSQL and Kafka. The judge is scripted, and the downloaded models are off.
"""

import argparse
import json
import re
import statistics
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import common
from common import Row, Server, await_empty_outbox, get, post
from confluent_kafka import Consumer
from fault_parts import Kafka, Postgres
from scripted_llm import llm_flags, scripted_llm

BATCH = 500
FEW = 1000
BOTS = 5
OWN_ANSWER = "Refunds are paid within 5-7 business days after the returned product is received."
# All that the page calls as it opens.
FIRST_SCREEN = (
    "audit/summary",
    "audit/bots",
    "answers",
    "audit/gaps",
    "audit/queue",
    "audit/callers",
    "audit/failures",
)


class Judge:
    def __init__(self) -> None:
        self.read = Counter[str]()
        self.seconds = 0.0

    def __call__(self, request: Row) -> str:
        time.sleep(self.seconds)
        if request["model"] == "writer":
            return OWN_ANSWER
        order = [*re.findall(r"order (\d+)", request["messages"][-1]["content"]), "1"][0]
        self.read[order] += 1
        return json.dumps({"1": "supported" if int(order) % 7 else "unsupported", "notes": [], "answers": "yes"})


def observation(number: int) -> Row:
    """They are spread over the last six days."""
    return {
        "id": f"o{number}",
        "bot": f"bot-{number % BOTS}",
        "version": str(number % 2),
        "time": (datetime.now(UTC) - timedelta(hours=number % 144)).isoformat(),
        "question": f"Where is order {number}?",
        "answer": f"It left the depot, as order {number} should.",
        "contexts": [f"The parcel of order {number} has left the depot."],
    }


def send(numbers: range, servers: list[Server]) -> None:
    """A batch that is not acknowledged goes to the other instance."""
    for first in numbers[::BATCH]:
        batch = {"observations": [observation(each) for each in range(first, min(first + BATCH, numbers.stop))]}
        turn = first // BATCH
        while True:
            try:
                post(f"{servers[turn % 2].url}/api/v1/observations", batch)
                break
            except OSError:
                turn += 1


def counted(url: str) -> int:
    return round(sum(each["totals"].get("judged", 0) for each in get(f"{url}/api/v1/audit/summary")["buckets"]))


def first_screen_millis(url: str, judged: int) -> float:
    """The median of 30 loads of one bot's page, after 100 that warm the server up."""
    await_empty_outbox(url)
    deadline = time.monotonic() + 120
    while counted(url) < judged and time.monotonic() < deadline:
        time.sleep(1)
    times = []
    for _ in range(130):
        started = time.perf_counter()
        for path in FIRST_SCREEN:
            get(f"{url}/api/v1/{path}?days=7&bot=bot-0")
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times[100:])


def answer_millis(url: str, first: int) -> float:
    """The median of 40 of our own answers."""
    times = []
    for number in range(first, first + 40):
        started = time.perf_counter()
        if post(f"{url}/api/v1/ask", {"question": f"How long does refund {number} take?"})["status"] == "answered":
            times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def flood(first: int, servers: list[Server], done: threading.Event) -> None:
    while not done.is_set():
        send(range(first, first + BATCH), servers)
        first += BATCH


def published(broker: str) -> dict[bytes, set[bytes]]:
    """The different records of each id on the audit topic."""
    config = {"bootstrap.servers": broker, "group.id": "bench", "auto.offset.reset": "earliest", "log_level": 0}
    records = defaultdict(set)
    with closing(Consumer(config)) as consumer:
        consumer.subscribe(["plumbline.audit"])
        while some := consumer.consume(10_000, 10):
            for record in some:
                records[record.key()].add(record.value())
    return records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000)
    count, judge = parser.parse_args().count, Judge()
    with ExitStack() as stack:
        database, kafka = stack.enter_context(closing(Postgres())), stack.enter_context(closing(Kafka()))
        settings = [f"database.url=postgresql://127.0.0.1:{database.port}/postgres", "database.user=plumbline"]
        settings += ["models.enabled=false", "observations.threads=8", *kafka.settings()]
        flags = [*llm_flags(stack.enter_context(scripted_llm(judge)).url), *(f"--plumbline.{s}" for s in settings)]
        servers = [stack.enter_context(closing(Server(flags, common.LAUNCHER))).ready() for _ in range(2)]
        steady, other = servers
        send(range(FEW), servers)
        few, started = first_screen_millis(steady.url, FEW), time.monotonic()
        half = (FEW + count) // 2
        send(range(FEW, half), servers)
        other.kill()
        other.start()
        send(range(half, count), servers)
        await_empty_outbox(steady.url)
        minutes = (time.monotonic() - started) / 60
        many, total = first_screen_millis(steady.url, count), counted(steady.url)
        records = published(kafka.open_address)
        read = judge.read.copy()
        answer_millis(steady.url, 100)
        judge.seconds, done = 0.5, threading.Event()
        quiet = answer_millis(steady.url, 200)
        sender = threading.Thread(target=flood, args=(count, servers, done))
        sender.start()
        flooded = answer_millis(steady.url, 300)
        done.set()
        sender.join()
    single = sum(len(each) == 1 for each in records.values())
    print(f"Of {count}, {single} have one audit record and {total} are in the totals, after {minutes:.1f} minutes.")
    print(f"The judge read {len(read)}, and {sum(times > 1 for times in read.values())} of them twice.")
    print(f"The first screen: {few:.0f} ms with {FEW}, and {many:.0f} ms with {count}.")
    print(f"Our own answer, from an LLM that takes 0.5 s: {quiet:.0f} ms, and {flooded:.0f} ms in a flood.")
    raise SystemExit(int(not single == total == count))


if __name__ == "__main__":
    main()
