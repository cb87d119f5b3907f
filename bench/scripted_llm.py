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
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common import Row, holds_answer

REASON = "The passages state this in nearly the same words."
SUMMARY = "The score is high because the answer agrees with the retrieved context, and nothing in it is contradicted."


class Refusal(Exception):
    """A script raises this, with an HTTP status, to have the request refused."""

    def __init__(self, status: int, wait: bool = True) -> None:
        self.status, self.wait = status, wait


def tagged(tag: str, prompt: str) -> list[str]:
    return re.findall(rf"<{tag}[^>]*>\n(.*?)\n</{tag}>", prompt, re.DOTALL)


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+|\n+", text) if len(each.split()) > 3]


def nearest(claim: str, lines: list[str]) -> str:
    words = set(re.findall(r"\w+", claim.lower()))
    return max(lines, key=lambda line: len(words & set(re.findall(r"\w+", line.lower()))), default="")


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
    """Replies of the length that a model gives: a few words to grade or rewrite, and a row's `reference` to answer."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = {row["question"]: row for row in rows}

    def __call__(self, request: Row) -> str:
        prompt = "\n".join(message["content"] for message in request["messages"])
        schema = request.get("response_format", {}).get("json_schema", {}).get("name", "")
        if schema.startswith("deepeval"):
            return json.dumps(self.for_deepeval(schema, json.loads(request["user"])))
        if schema == "verdicts":
            lines = {
                text: name
                for name, text in re.findall(r"\[(s\d+)] (.*?)(?= \[s\d+]|$)", prompt.split("<question>")[0], re.M)
            }
            verdicts = [
                {"claim": n, "verdict": "supported", "ids": [lines.get(nearest(claim, list(lines)), "")], "reason": ""}
                for n, claim in enumerate(tagged("claim", prompt), 1)
            ]
            return json.dumps({"verdicts": verdicts, "answersQuestion": "yes"})
        row = self.rows[tagged("question", prompt)[0]]
        passages = [re.sub(r"\[s\d+] ", "", each) for each in tagged("passage", prompt)]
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
        cited = next((n for n, passage in enumerate(passages, 1) if holds_answer(row, passage)), 1)
        return f"{row['reference']} [{cited}]"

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


@contextmanager
def scripted_llm(
    script: Callable[[Row], str], call_seconds: float = 0, token_seconds: float = 0
) -> Iterator[tuple[str, dict[str, Counter[str]]]]:
    """Yield the base URL, and a tally of the calls and tokens under each model name."""
    tally: dict[str, Counter[str]] = defaultdict(Counter)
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
            time.sleep(call_seconds + token_seconds * written)
            with lock:
                tally[request["model"]].update(calls=1, tokens=read + written)
            choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}
            usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
            body = json.dumps({"id": "1", "object": "chat.completion", "choices": [choice], "usage": usage}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def handle(self) -> None:
            with suppress(ConnectionError):  # the client has given up, or was killed
                super().handle()

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    ThreadingHTTPServer.request_queue_size = 256
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", tally
        server.shutdown()


def llm_flags(url: str) -> list[str]:
    """The flags that point Plumbline at the server, with the judge under a model name of its own."""
    names = ["--plumbline.llm.model=writer", "--plumbline.llm.roles.judge.model=judge"]
    return ["--llm=openai", f"--plumbline.llm.base-url={url}", *names]
