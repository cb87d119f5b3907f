"""What the benchmarks share: reading JSON Lines, and running a server of their own."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

LAUNCHER = Path(__file__).resolve().parent.parent / "plumbline"
Row = dict[str, Any]


def read_rows(file: Path) -> list[Row]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def headers(key: str) -> dict[str, str]:
    return {"Content-Type": "application/json"} | ({"X-Api-Key": key} if key else {})


def post(url: str, body: Row, key: str = "") -> Row:
    request = urllib.request.Request(url, json.dumps(body).encode(), headers(key))
    with urllib.request.urlopen(request, timeout=3600) as reply:
        result: Row = json.load(reply)
        return result


def get(url: str, key: str = "") -> Row:
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers(key)), timeout=600) as reply:
        result: Row = json.load(reply)
        return result


def await_audit(url: str, answer_id: str) -> None:
    while "audit" not in get(f"{url}/api/v1/answers/{answer_id}"):
        time.sleep(0.1)


def holds_answer(row: Row, text: str) -> bool:
    """One spelling from each list, in any letter case, with numbers matched whole."""

    def found(spelling: str) -> bool:
        before = r"(?<![\d.,])" if spelling[0].isdigit() else ""
        after = r"(?![.,]?\d)" if spelling[-1].isdigit() else ""
        return re.search(before + re.escape(spelling) + after, re.sub(r"\[\d+]", "", text), re.IGNORECASE) is not None

    return all(any(found(spelling) for spelling in choices) for choices in row["must_contain"])


def silence_peers() -> None:
    """Turn the peers' telemetry off. They read these as they are imported."""
    os.environ.update(DEEPEVAL_TELEMETRY_OPT_OUT="1", RAGAS_DO_NOT_TRACK="true", HF_HUB_DISABLE_TELEMETRY="1")
    os.environ.update(LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false", DEEPEVAL_FILE_SYSTEM="READ_ONLY")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def relay(lines: Iterable[bytes], log: Callable[[str], object]) -> None:
    for line in lines:
        log(line.decode(errors="replace"))


class Server:
    """A Plumbline process that can be killed and started again on the same port and data."""

    def __init__(
        self, flags: list[str], launcher: Path = LAUNCHER, log: Callable[[str], object] = sys.stderr.write
    ) -> None:
        self.log = log
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.scratch = tempfile.TemporaryDirectory()
        usual = {"--data": self.scratch.name, "--kafka-port": "0"}
        own = [f"{name}={value}" for name, value in usual.items() if name not in flags]
        quiet = "--logging.level.dev.plumbline.telemetry.AnswerLog=warn"
        self.command = [str(launcher), "serve", "--port", str(port), quiet, *own, *flags]
        self.start()

    def start(self) -> None:
        """Its output goes through a pipe, so that a limit on its files does not silence it."""
        self.process = subprocess.Popen(self.command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        threading.Thread(target=relay, args=(self.process.stdout, self.log), daemon=True).start()

    def ready(self) -> "Server":
        while not is_ready(self.url):
            if self.process.poll() is not None:
                raise SystemExit("The server did not start.")
            time.sleep(0.2)
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        self.scratch.cleanup()

    def resident_megabytes(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) // 1024

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def threads(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "nlwp=", "-p", str(self.process.pid)]))

    def live_heap_megabytes(self) -> int:
        """What a full collection leaves."""
        histogram = subprocess.check_output(["jcmd", str(self.process.pid), "GC.class_histogram"])
        return int(histogram.split()[-1]) >> 20


@contextmanager
def server(flags: list[str], launcher: Path = LAUNCHER) -> Iterator[str]:
    """Start Plumbline, on a fresh data folder unless the flags name one, and yield its address once it is ready."""
    with closing(Server(flags, launcher)) as running:
        yield running.ready().url


def await_empty_outbox(url: str) -> None:
    while True:
        with urllib.request.urlopen(f"{url}/actuator/prometheus", timeout=60) as reply:
            if b"\nplumbline_outbox_depth 0.0" in reply.read():
                return
        time.sleep(0.2)


def is_ready(url: str) -> bool:
    try:
        with urllib.request.urlopen(f"{url}/actuator/health/readiness", timeout=5):
            return True
    except OSError:
        return False
