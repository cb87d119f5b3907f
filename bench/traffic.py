"""What goes on beside Kafka's questions in the fault suite and the soak. Each client tries again until it is served."""

import itertools
import json
import random
import threading
import time
import urllib.request
import uuid
from collections.abc import Callable
from http.client import HTTPException

from common import Row, Server, headers, post
from rights import ADMIN, File, Tenant, opened

READER = "reader-0123456789abcdef"
FILES = 20
STREAMING_CLIENTS = 3


def settings_for(tenant: Tenant) -> list[str]:
    """The key READER is in the group 0, so it may read the files that are shared with that group."""
    keys = {"admin.secret": ADMIN, "admin.roles": "admin", "reader.secret": READER, "reader.groups": uuid.UUID(int=0)}
    return [*tenant.settings(refresh="3s"), *(f"http.keys.{name}={value}" for name, value in keys.items())]


class Traffic:
    """Streamed questions, observations, and a SharePoint site whose files keep changing hands."""

    def __init__(self, name: str, servers: list[Server], tenant: Tenant, question: str, pause: float) -> None:
        self.name, self.servers, self.tenant, self.question, self.pause = name, servers, tenant, question, pause
        self.streamed: list[str] = []
        self.observed: list[str] = []
        self.wrong: list[str] = []
        self.begun: list[str] = []
        self.regrouped = 0
        self.numbers = itertools.count()
        self.ending = threading.Event()
        self.threads: list[threading.Thread] = []

    def start(self) -> None:
        self.ending.clear()
        works = [*[self.stream] * STREAMING_CLIENTS, self.observe, self.regroup]
        self.threads = [threading.Thread(target=self.repeat, args=(work,), daemon=True) for work in works]
        for thread in self.threads:
            thread.start()

    def stop(self, seconds: float) -> None:
        """Lets each client finish its request."""
        self.ending.set()
        for thread in self.threads:
            thread.join(seconds)

    def repeat(self, work: Callable[[], None]) -> None:
        while not self.ending.wait(self.pause):
            work()

    def until_served(self, request: Callable[[str], object]) -> None:
        while True:
            try:
                if request(random.choice(self.servers).url):
                    return
            except (OSError, HTTPException):
                pass
            time.sleep(0.5)

    def stream(self) -> None:
        key = f"{self.name}-streamed-{next(self.numbers)}"
        self.streamed.append(key)
        self.until_served(lambda url: self.read_stream(url, {"id": key, "question": f"{self.question} ({key})"}))

    def read_stream(self, url: str, body: Row) -> bool:
        accepting = headers(READER) | {"Accept": "text/event-stream"}
        request = urllib.request.Request(f"{url}/api/v1/ask", json.dumps(body).encode(), accepting)
        event, text = b"", ""
        with urllib.request.urlopen(request, timeout=150) as reply:
            self.begun.append(body["id"])
            for line in reply:
                if line.startswith(b"event: "):
                    event = line.split()[1]
                elif line.endswith(b"}\n") and event == b"delta":
                    text += json.loads(line.removeprefix(b"data: "))["text"]
                elif line.endswith(b"}\n") and event == b"answer":
                    answer = json.loads(line.removeprefix(b"data: "))
                    if answer["status"] != "answered" or not answer["answer"].startswith(text):
                        self.wrong.append(body["id"])
                    return True
        return False

    def observe(self) -> None:
        key = f"{self.name}-observed-{len(self.observed)}"
        self.observed.append(key)
        claim = f"The parcel of order {len(self.observed)} has left."
        body = {"id": key, "bot": "depot", "question": "Where is my parcel?", "answer": claim, "contexts": [claim]}
        self.until_served(lambda url: post(f"{url}/api/v1/observations", body, ADMIN))

    def regroup(self) -> None:
        number = random.randrange(FILES)
        file = self.tenant.files[number]
        self.tenant.files[number] = File(file.text, 0 if file.group else 1)
        self.tenant.changes.append(number)
        self.regrouped += 1

    def lost(self, audits: dict[str, str]) -> int:
        """The requests with no audit record of a whole answer, and the streams that were no start of their answer."""
        return sum(audits.get(key) != "answered" for key in self.streamed + self.observed) + len(self.wrong)

    def misread(self) -> int:
        """The files that a running instance opens to READER otherwise than the site would."""
        wanted = {number: file.text for number, file in self.tenant.files.items() if file.group == 0}
        urls = [server.url for server in self.servers if server.process.poll() is None]
        try:
            return sum(opened(url, number, READER) != wanted.get(number) for url in urls for number in range(FILES))
        except OSError:
            return FILES

    def summary(self) -> str:
        streams = (
            f"{len(self.streamed)} streamed answers, for which {len(self.begun) - len(self.streamed)} streams broke off"
        )
        return f"{streams}; {len(self.observed)} observations; {self.regrouped} changes of rights"
