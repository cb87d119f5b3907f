"""Answer a long run of Kafka questions through one fault after another. Exits 1 if anything is lost.

Usage: python bench/soak.py QDRANT_PROGRAM [--questions 20000]
(Linux, as root, to mount a small disk; needs Debian's postgresql, and the packages in bench/requirements.txt)

Two instances share PostgreSQL, Qdrant and a Kafka that asks for a password. The LLM is scripted, and the downloaded
models are off. A document is added, replaced or deleted every second. Streaming clients, observations and changes of
a source's rights go on throughout.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from common import Row, Server
from confluent_kafka import Consumer, Producer
from fault_parts import Kafka, Postgres, SmallDisk, qdrant
from faults import KNOWN, Llm
from rights import Tenant
from scripted_llm import Refusal, llm_flags, scripted_llm
from traffic import FILES, Traffic, settings_for

FAULT_SECONDS = 20
AHEAD = 1000
POISON_COUNT = 12
PATIENCE = 300
POISONS = ("hanging", "silent", "crashing", "malformed")


class PoisonedLlm(Llm):
    def __call__(self, request: Row) -> str:
        prompt = request["messages"][-1]["content"]
        if ") hanging" in prompt:
            time.sleep(6)
        if ") crashing" in prompt:
            raise Refusal(500, wait=False)
        return "" if ") silent" in prompt else super().__call__(request)


class Run:
    """Keeps a bounded number of questions ahead of the answers, so that every fault meets work in hand."""

    def __init__(self, broker: str, total: int) -> None:
        config = {"bootstrap.servers": broker, "log_level": 0, "reconnect.backoff.max.ms": 500}
        self.producer = Producer({**config, "enable.idempotence": True})
        self.consumer = Consumer({**config, "group.id": "soak", "auto.offset.reset": "earliest"})
        self.consumer.subscribe([f"plumbline.{topic}" for topic in ("answers", "audit", "dead-letters")])
        self.total, self.sent, self.changes = total, 0, 0
        self.answers: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.audited: dict[str, str] = {}
        self.dead: set[str] = set()
        self.poison: set[str] = set()
        self.changed = self.heard = time.monotonic()

    def ask(self) -> None:
        self.sent += 1
        key = f"q{self.sent}"
        turn, rest = divmod(self.sent, self.total // POISON_COUNT)
        kind = "" if rest else POISONS[turn % len(POISONS)]
        if kind:
            self.poison.add(key)
        question = f"{KNOWN[self.sent % 2]} ({self.sent}) {kind}".strip()
        self.producer.produce("plumbline.questions", b"\xff{" if kind == "malformed" else question, key)

    def change_a_document(self) -> None:
        self.changes += 1
        text = None if self.changes % 3 == 0 else f"Notice {self.changes}: the canteen serves dish {self.changes}."
        self.producer.produce("plumbline.documents", text, f"notices/{self.changes % 20}.txt")
        self.changed = time.monotonic()

    def until(self, done: Callable[[], bool]) -> None:
        while not done() and time.monotonic() < self.heard + PATIENCE:
            while self.sent < min(self.total, len(self.answers) + AHEAD):
                self.ask()
            if time.monotonic() > self.changed + 1:
                self.change_a_document()
            self.producer.poll(0)
            for record in self.consumer.consume(500, 0.2):
                if not record.error():
                    self.note(record.topic(), record.key().decode(), record.value())

    def note(self, topic: str, key: str, value: bytes) -> None:
        if topic.endswith("answers"):
            self.heard = time.monotonic()
            answer = json.loads(value)
            self.answers[key].add((answer["id"], answer["status"]))
        elif topic.endswith("audit"):
            self.audited[key] = json.loads(value)["status"]
        else:
            self.dead.add(key)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def has(self, answers: int) -> bool:
        return len(self.answers) >= answers

    def sound(self) -> list[str]:
        """The questions with one id and one status, and with an audit record."""
        single = {key: next(iter(each)) for key, each in self.answers.items() if len(each) == 1}
        return [key for key, (answer, status) in single.items() if status == "answered" and answer in self.audited]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("qdrant")
    parser.add_argument("--questions", type=int, default=20_000)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        disk = stack.enter_context(closing(SmallDisk(megabytes=2000)))
        database = stack.enter_context(closing(Postgres(disk.folder)))
        kafka = stack.enter_context(closing(Kafka()))
        settings = [f"database.url=postgresql://127.0.0.1:{database.port}/postgres", "database.user=plumbline"]
        settings += ["index.type=qdrant", f"index.url=127.0.0.1:{stack.enter_context(qdrant(arguments.qdrant))}"]
        tenant = Tenant(FILES)
        settings += ["models.enabled=false", *settings_for(tenant)]
        settings += ["llm.timeout=5s", "llm.retries=1", "kafka.consumers=3", *kafka.settings()]
        flags = llm_flags(stack.enter_context(scripted_llm(PoisonedLlm())).url)
        flags += [f"--plumbline.{each}" for each in settings]
        steady, other = (stack.enter_context(closing(Server(flags))).ready() for _ in range(2))

        def have_room() -> None:
            disk.free()
            database.start()  # a full disk may have stopped it

        def leave() -> None:
            other.process.terminate()
            other.process.wait()

        faults: list[tuple[str, Callable[[], object], Callable[[], object]]] = [
            ("kill -9 of one instance", other.kill, other.start),
            ("SIGTERM to one instance", leave, other.start),
            ("a failed login", partial(kafka.start, "another"), kafka.start),
            ("a full disk under PostgreSQL", disk.fill, have_room),
            ("kill -9 of the broker", kafka.kill, kafka.start),
            ("kill -9 of one instance", other.kill, other.start),
        ]
        run, started = Run(kafka.open_address, arguments.questions), time.monotonic()
        print("| Answers | Seconds | Resident MB | Live heap MB | Threads | Then |")

        def report(then: str) -> int:
            heap = steady.live_heap_megabytes()
            figures = (len(run.answers), round(time.monotonic() - started), steady.resident_megabytes(), heap)
            print("|", *(f"{each} |" for each in (*figures, steady.threads(), then)), flush=True)
            return heap

        traffic = Traffic("soak", [steady, other], tenant, KNOWN[0], pause=0.5)
        traffic.start()
        heaps = []
        for number, (name, begin, end) in enumerate(faults, 1):
            run.until(partial(run.has, run.total * number // (len(faults) + 2)))
            heaps.append(report(name))
            begin()
            run.wait(FAULT_SECONDS)
            end()
        run.until(lambda: run.has(run.total) and len(run.sound()) + len(run.dead) >= run.total)
        traffic.stop(PATIENCE)
        run.until(lambda: not traffic.lost(run.audited) and not traffic.misread())
        lost = traffic.lost(run.audited) + traffic.misread()
        grown = report("the end") - statistics.median(heaps)
        sound = len(run.sound())
        print(f"{sound} answered once and audited; {len(run.dead)} dead letters for {len(run.poison)} poison questions")
        print(f"{run.changes} changes of documents; the live heap ends {grown:+.0f} MB from its median")
        print(f"{traffic.summary()}; {lost} of those lost")
        raise SystemExit(int(lost > 0 or run.dead != run.poison or sound + len(run.poison) != run.total))


if __name__ == "__main__":
    main()
