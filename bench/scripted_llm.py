"""An OpenAI-shaped server that plays every LLM role, for Plumbline and for the peers alike.

It knows the labelled questions, so it finds an answer exactly when the passages that it is sent hold one. A token is
four characters.
"""

import json
import random
import re
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common import Row, holds_answer

DRAFT_WORDS = 53  # the median of a capable model's drafts, in a model-labelled run
REASON = "The passages state this in nearly the same words."
SUMMARY = "The score is high because the answer agrees with the retrieved context, and nothing in it is contradicted."


class Refusal(Exception):
    """A script raises this, with an HTTP status, to have the request refused."""

    def __init__(self, status: int, wait: bool = True) -> None:
        self.status, self.wait = status, wait


def tagged(tag: str, prompt: str) -> list[str]:
    return re.findall(rf"<{tag}[^\n]*>\n(.*?)\n</{tag}>", prompt, re.DOTALL)


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+|\n+", text) if len(each.split()) > 3]


def nearest(claim: str, lines: list[str]) -> str:
    words = set(re.findall(r"\w+", claim.lower()))
    return max(lines, key=lambda line: len(words & set(re.findall(r"\w+", line.lower()))), default="")


def lines_of(passage: str) -> dict[str, str]:
    """Each sentence, with its id where the prompt gives one."""
    named = re.findall(r"(\[s\d+]) (.*?)(?= \[s\d+]|$)", passage, re.MULTILINE)
    return {text: name for name, text in named} or dict.fromkeys(sentences(passage), "")


def is_prose(line: str) -> bool:
    return re.fullmatch(r"[A-Z][^|`\[{]{30,250}\.", line) is not None


def reworded(line: str) -> str:
    """With one word less, so that it is no quote and a model must read it."""
    return re.sub(r" (?:the|a|an|that) ", " ", line, count=1)


def draft(row: Row, passage: str) -> list[str]:
    """As a capable model writes: the answer in its own words, and the sentences around it nearly as they stand."""
    lines = list(lines_of(passage))
    at = lines.index(nearest(row["reference"], lines))
    claims = [row["reference"]]
    for line in filter(is_prose, lines[at + 1 :] + lines[:at]):
        if len(" ".join(claims).split()) + len(line.split()) / 2 < row.get("words", DRAFT_WORDS):
            claims.append(reworded(line))
    return claims


def distinct_rows(docs: Path, count: int) -> list[Row]:
    """Rows for a `Script`, each made from another sentence of the documents."""
    texts = (" ".join(file.read_text(encoding="utf-8").split()) for file in sorted(docs.rglob("*.md")))
    found = {each for text in texts for each in re.findall(r"(?<=\. )[A-Z][\w ,'-]{40,200}(?=\. )", text)}
    claims = [each[0].lower() + each[1:] for each in sorted(found)]
    if len(claims) < count:
        raise SystemExit(f"The documents have {len(claims)} plain sentences, and {count} are needed.")
    claims = random.Random(0).sample(claims, count)
    usual = {"answerable": True, "must_contain": []}
    return [{**usual, "question": f"Who says that {each}?", "reference": f"In short, {each}."} for each in claims]


class Script:
    """Replies of the length that a model gives. Whoever asks a question gets the draft that was first made for it."""

    def __init__(self, rows: list[Row], writer: Callable[[Row, str], list[str]] = draft) -> None:
        self.rows = {row["question"]: row for row in rows}
        self.writer = writer

    def __call__(self, request: Row) -> str:
        prompt = "\n".join(message["content"] for message in request["messages"])
        schema = request.get("response_format", {}).get("json_schema", {}).get("name", "")
        if schema.startswith("deepeval"):
            return json.dumps(self.for_deepeval(schema, json.loads(request["user"])))
        if schema == "subjects":
            return json.dumps({"subjects": [" ".join(each.split()[-4:]) for each in tagged("question", prompt)]})
        if schema == "verdicts":
            labels = {n: "supported" for n, _ in enumerate(tagged("claim", prompt), 1)}
            return json.dumps({**labels, "notes": [], "answers": "yes"}, separators=(",", ":"))
        row = self.rows[tagged("question", prompt)[0]]
        shown = tagged("passage", prompt)
        passages = [re.sub(r"\[s\d+] ", "", each) for each in shown]
        found = row["answerable"] and holds_answer(row, "\n".join(passages))
        query = " ".join([*re.findall(r"\w{4,}", row["question"]), f"policy {len(prompt) % 97}"])
        if schema == "grades":
            return json.dumps({"relevant": [1, 2, 3] if found else [], "query": "" if found else query})
        if "Reply yes or no" in prompt:
            return "yes" if found else "no"
        if not passages:
            return query
        if not found:
            return (
                json.dumps({"search": [query]}) if "<document" in prompt else "I do not know; the passages do not say."
            )
        ids = {line: name for passage in shown for line, name in lines_of(passage).items()}
        if "claims" not in row:
            source = nearest(row["reference"], [line for line in ids if holds_answer(row, line)] or list(ids))
            row["claims"] = self.writer(row, next(passage for passage in shown if source in passage))
        return " ".join(f"{claim} {ids[nearest(claim, list(ids))]}".strip() for claim in row["claims"])

    @staticmethod
    def for_deepeval(schema: str, case: Row) -> Row:
        claims = sentences(case["answer"])
        if schema.endswith("Truths"):
            return {"truths": [each for context in case["contexts"] for each in sentences(context)[:3]]}
        if schema.endswith("Claims"):
            return {"claims": claims}
        if schema.endswith("faithfulness-Verdicts"):
            return {"verdicts": [{"verdict": "yes"} for _ in claims]}
        if schema.endswith("Verdicts"):
            return {"verdicts": [{"verdict": "yes", "reason": REASON} for _ in case["contexts"]]}
        return {"reason": SUMMARY}


@dataclass
class Llm:
    """A running server. Its pace can be changed, and `tally` counts the calls and tokens under each model name."""

    call_seconds: float
    token_seconds: float
    url: str = ""
    tally: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


@contextmanager
def scripted_llm(script: Callable[[Row], str], call_seconds: float = 0, token_seconds: float = 0) -> Iterator[Llm]:
    llm = Llm(call_seconds, token_seconds)
    lock = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                text = script(request)
            except Refusal as refusal:
                self.send_response(refusal.status)
                if refusal.wait:
                    self.send_header("Retry-After", "1")
                self.send_header("Content-Length", "0")
                self.end_headers()
                return
            read, written = sum(len(each["content"]) for each in request["messages"]) // 4, len(text) // 4 + 1
            usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
            with lock:
                llm.tally[request["model"]].update(calls=1, tokens=read + written)
            time.sleep(llm.call_seconds)
            if request.get("stream"):
                self.stream(text, usage)
                return
            time.sleep(llm.token_seconds * written)
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
            body = json.dumps({"id": "1", "object": "chat.completion", "choices": [choice], "usage": usage}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def stream(self, text: str, usage: Row) -> None:
            """A token at a time; or with no pace, all at once."""
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            started = time.perf_counter()
            pieces = [text[at : at + 4] for at in range(0, len(text) + 1, 4)] if llm.token_seconds else [text]
            for count, piece in enumerate(pieces, 1):
                time.sleep(max(0, started + count * llm.token_seconds - time.perf_counter()))
                choice = {"delta": {"content": piece}, "finish_reason": "stop" if count == len(pieces) else None}
                events = [json.dumps({"choices": [choice]})]
                events += [json.dumps({"choices": [], "usage": usage}), "[DONE]"] if count == len(pieces) else []
                data = "".join(f"data: {event}\n\n" for event in events).encode()
                self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            self.wfile.write(b"0\r\n\r\n")

        def handle(self) -> None:
            with suppress(ConnectionError):  # the client has given up, or was killed
                super().handle()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    ThreadingHTTPServer.request_queue_size = 256
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        llm.url = f"http://127.0.0.1:{server.server_port}/v1"
        yield llm
        server.shutdown()


def llm_flags(url: str) -> list[str]:
    """The flags that point Plumbline at the server, with the judge under a model name of its own."""
    names = ["--plumbline.llm.model=writer", "--plumbline.llm.roles.judge.model=judge"]
    return ["--llm=openai", f"--plumbline.llm.base-url={url}", *names]
