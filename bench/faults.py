"""Break each part under load, and count what is lost. Exits 1 if anything is.

Usage: python bench/faults.py   (Linux, as root; needs Debian's postgresql, and the packages in bench/requirements.txt)
Each fault gets 70 questions over Kafka, half before it begins and half while it lasts. Streaming clients, observations
and changes of a source's rights go on throughout.
"""

import json
import resource
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from common import LAUNCHER, Row, Server, free_port, read_rows
from confluent_kafka import Consumer, Producer
from fault_parts import Kafka, Postgres, Relay, SmallDisk, milvus
from rights import ADMIN, Tenant
from scripted_llm import Refusal, lines_of, llm_flags, scripted_llm, tagged
from traffic import FILES, Traffic, settings_for

QUESTIONS = 70
LASTS = 5
PATIENCE = 150
KNOWN = [row["question"] for row in read_rows(LAUNCHER.parent / "evals/golden.jsonl") if row["type"] == "factual"][:2]


class Llm:
    """Quotes the first passage's first two sentences, and agrees with every claim."""

    limited = False

    def __call__(self, request: Row) -> str:
        if self.limited:
            raise Refusal(429)
        prompt = request["messages"][-1]["content"]
        time.sleep(0.03)
        if prompt.endswith("OK."):
            return "OK"
        if claims := tagged("claim", prompt):
            return json.dumps({str(n): "supported" for n, _ in enumerate(claims, 1)} | {"answers": "yes"})
        return " ".join(f"{line} {name}" for line, name in list(lines_of(tagged("passage", prompt)[0]).items())[:2])


class Suite:
    def __init__(self, broker: str, prefix: str, servers: list[Server], tenant: Tenant) -> None:
        config = {"bootstrap.servers": broker, "log_level": 0, "reconnect.backoff.max.ms": 500}
        config |= {"security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN"}
        config |= {"sasl.username": "plumbline", "sasl.password": ADMIN}
        self.traffic = Traffic(prefix, servers, tenant, KNOWN[0], pause=0.2)
        self.prefix, self.producer = prefix, Producer(config)
        self.consumer = Consumer({**config, "group.id": f"{prefix}-suite", "auto.offset.reset": "earliest"})
        self.consumer.subscribe([f"{prefix}.{topic}" for topic in ("answers", "audit", "dead-letters")])
        self.seen: dict[str, dict[str, bytes]] = {"answers": {}, "audit": {}, "dead-letters": {}}
        self.lost = 0

    def send(self, key: str, value: bytes) -> None:
        self.producer.produce(f"{self.prefix}.questions", value, key.encode())

    def ask(self, ids: list[str]) -> None:
        for number, each in enumerate(ids):
            self.send(each, json.dumps({"id": each, "question": f"{KNOWN[number % 2]} ({each})"}).encode())

    def poll(self) -> None:
        for record in self.consumer.consume(100, 0.05):
            if not record.error():
                self.seen[record.topic().removeprefix(f"{self.prefix}.")][record.key().decode()] = record.value()

    def run(self, name: str, begin: Callable[[], object], end: Callable[[], object]) -> None:
        ids = [f"q{len(self.seen['answers'])}-{number}" for number in range(QUESTIONS)]
        self.traffic.start()
        time.sleep(2)
        self.ask(ids[: QUESTIONS // 2])
        self.producer.flush()
        time.sleep(0.2)
        begin()
        self.ask(ids[QUESTIONS // 2 :])
        time.sleep(LASTS)
        end()
        ended = time.monotonic()
        self.traffic.stop(PATIENCE)
        while time.monotonic() < ended + PATIENCE and self.missing(ids):
            self.poll()
        missing = self.missing(ids)
        statuses = Counter(json.loads(self.seen["answers"].get(each, b"{}")).get("status") for each in ids)
        audited, dead = (sum(each in self.seen[topic] for each in ids) for topic in ("audit", "dead-letters"))
        self.lost += QUESTIONS - statuses["answered"] + dead + missing
        print(
            f"| {name} | {dict(statuses)} | {audited} | {dead} | {missing} | {time.monotonic() - ended:.0f} s |",
            flush=True,
        )

    def missing(self, ids: list[str]) -> int:
        """The answers and audit records that have not come, or else the files whose rights lag."""
        audits = {key: json.loads(value)["status"] for key, value in self.seen["audit"].items()}
        unseen = sum(each not in self.seen[topic] for each in ids for topic in ("answers", "audit"))
        return unseen + self.traffic.lost(audits) or self.traffic.misread()


def main() -> None:
    llm, tenant = Llm(), Tenant(FILES)
    with ExitStack() as stack:

        def start(*flags: str) -> Server:
            usual = [f"--plumbline.{each}" for each in ("models.enabled=false", *settings_for(tenant))]
            return stack.enter_context(closing(Server([*usual, *flags])))

        kafka_port = free_port()
        broker = start("--kafka-port", str(kafka_port))  # a process of its own, used only for its broker
        relays = {"LLM": Relay(int(stack.enter_context(scripted_llm(llm, 0, 0.002)).url.split(":")[2].split("/")[0]))}
        relays["database"] = Relay(stack.enter_context(closing(Postgres())).port)
        relays["store"] = Relay(stack.enter_context(milvus()))

        def instance(prefix: str, *settings: str) -> Server:
            kafka = [f"kafka.bootstrap-servers=127.0.0.1:{kafka_port}", f"kafka.topic-prefix={prefix}"]
            flags = [
                f"--plumbline.{each}" for each in (*kafka, *Kafka.login(ADMIN), f"kafka.group={prefix}", *settings)
            ]
            return start(*llm_flags(f"http://127.0.0.1:{relays['LLM'].port}/v1"), *flags)

        shared = [f"database.url=postgresql://127.0.0.1:{relays['database'].port}/postgres", "database.user=plumbline"]
        shared += ["index.type=milvus", f"index.url=127.0.0.1:{relays['store'].port}"]
        broker.ready()
        first, second, alone = instance("shared", *shared), instance("shared", *shared), instance("alone")
        for each in (first, second, alone):
            each.ready()

        two = Suite(f"127.0.0.1:{kafka_port}", "shared", [first, second], tenant)
        two.run("A poison record", partial(two.send, "poison", b"\xff{"), lambda: None)
        for part, relay in relays.items():
            for fault in ("down", "slow", "rubbish"):
                two.run(
                    f"{part}: {fault}", partial(setattr, relay, "fault", fault), partial(setattr, relay, "fault", "")
                )
        two.run("LLM: rate-limited", partial(setattr, llm, "limited", True), partial(setattr, llm, "limited", False))
        two.run("The broker killed, then back", broker.kill, broker.start)
        two.run("kill -9 of one of two, then back", first.kill, first.start)
        first.ready()
        two.run("SIGTERM to one of two: a rebalance", second.process.terminate, lambda: None)

        one = Suite(f"127.0.0.1:{kafka_port}", "alone", [alone], tenant)
        limit = partial(resource.prlimit, alone.process.pid, resource.RLIMIT_FSIZE)
        one.run("SQLite: no write succeeds", partial(limit, (0, -1)), partial(limit, (-1, -1)))
        one.run("SQLite: kill -9, then back", alone.kill, alone.start)

        disk, embedded_port = stack.enter_context(closing(SmallDisk(megabytes=400))), free_port()
        own = ["--data", str(disk.folder), "--kafka-port", str(embedded_port)]
        whole = start(*llm_flags(f"http://127.0.0.1:{relays['LLM'].port}/v1"), *own).ready()
        embedded = Suite(f"127.0.0.1:{embedded_port}", "plumbline", [whole], tenant)
        embedded.run("Everything embedded: a full disk", disk.fill, disk.free)
        print(*(suite.traffic.summary() for suite in (two, one, embedded)), sep="\n")
        raise SystemExit(int(two.lost + one.lost + embedded.lost > 0 or "poison" not in two.seen["dead-letters"]))


if __name__ == "__main__":
    main()
