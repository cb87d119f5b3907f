"""Sync 10,000 files that each have their own readers, through two kills, and time searches with and without rights.

Usage: python bench/rights.py [--files 10000]   (needs bench/requirements.txt)
SharePoint and the issuer are scripted, and the downloaded models are off. Exits 1 if any change is lost.
"""

import argparse
import json
import random
import shutil
import statistics
import tempfile
import threading
import time
import urllib.error
import urllib.request
import uuid
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import common
import jwt
from common import Row, Server, get, post
from cryptography.hazmat.primitives.asymmetric import rsa

ADMIN = "admin-0123456789abcdef"
GROUPS, JOINED = 1000, 500
PAGE = 200
SEARCHES = 1000
PERSON = str(uuid.UUID(int=2**100))
WORDS = [word for word in (Path(__file__).parent.parent / "README.md").read_text().lower().split() if word.isalpha()]


@dataclass
class File:
    text: str
    group: int
    version: int = 1


class Tenant(ThreadingHTTPServer):
    """Each file is shared with a user of its own and one group. The person is in the first half of the groups."""

    def __init__(self, count: int) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        chance = random.Random(29)
        self.files = {n: File(" ".join(chance.choices(WORDS, k=30)), n % GROUPS) for n in range(count)}
        self.changes = list(self.files)
        self.calls = 0
        self.key = rsa.generate_private_key(65537, 2048)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def settings(self, refresh: str) -> list[str]:
        """Those that make it the source "sp"."""
        source = {"type": "sharepoint", "tenant": "t", "client-id": "c", "client-secret": "client-secret"}
        source |= dict.fromkeys(("url", "endpoint", "login"), self.url) | {"refresh": refresh}
        return [f"sources.sp.{name}={value}" for name, value in source.items()]

    def token(self) -> str:
        claims = {"iss": self.url, "aud": "plumbline", "sub": "p", "oid": PERSON, "name": "p", "scp": "ask"}
        return jwt.encode(claims | {"exp": time.time() + 86400}, self.key, "RS256")

    def item(self, number: int) -> Row:
        if number not in self.files:
            return {"id": str(number), "deleted": {}}
        place = {"id": str(number), "name": f"{number}.txt", "parentReference": {"id": "root"}}
        return place | {"file": {}, "shared": {}, "cTag": str(self.files[number].version)}

    def answer(self, path: str, query: dict[str, list[str]]) -> Row | str:
        match path.split("/")[1:]:
            case [".well-known", _]:
                return {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}
            case ["keys"]:
                return {"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)]}
            case [*_, "token"]:
                return {"access_token": "token", "expires_in": 3600}
            case [*_, "drives"]:
                return {"value": [{"id": "d", "name": "Documents"}]}
            case [*_, "delta"]:
                start = int(query.get("token", ["0"])[0])
                end = min(start + PAGE, len(self.changes))
                root = [] if start else [{"id": "root", "root": {}, "shared": {}}]
                link = "@odata.deltaLink" if end == len(self.changes) else "@odata.nextLink"
                return {
                    "value": [*root, *map(self.item, self.changes[start:end])],
                    link: f"{self.url}{path}?token={end}",
                }
            case [*_, "root", "permissions"]:
                return {"value": []}
            case [*_, number, "permissions"]:
                user, group = uuid.UUID(int=2**64 + int(number)), uuid.UUID(int=self.files[int(number)].group)
                grantees = [{"user": {"id": str(user)}}, {"group": {"id": str(group)}}]
                return {"value": [{"roles": ["read"], "grantedToV2": each} for each in grantees]}
            case [*_, number, "content"]:
                return self.files[int(number)].text
            case [*_, group_id, "members"]:
                return {"value": [{"id": PERSON}] if uuid.UUID(group_id).int < JOINED else []}
        return {"id": "site"}


class Handler(BaseHTTPRequestHandler):
    server: Tenant

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        address = urlsplit(self.path)
        self.server.calls += address.path.startswith("/v1.0")
        reply = self.server.answer(address.path, parse_qs(address.query))
        body = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        with suppress(OSError):
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass


def wait(until: Callable[[], bool], pause: float = 1) -> None:
    while not until():
        time.sleep(pause)


def settle(url: str) -> None:
    wait(lambda: get(f"{url}/api/v1/sources/sp", ADMIN)["state"] == "synced")
    wait(lambda: all(each["status"] == "indexed" for each in get(f"{url}/api/v1/documents", ADMIN)["documents"]), 5)


def calls_of_a_sync(url: str, tenant: Tenant) -> int:
    before = tenant.calls
    post(f"{url}/api/v1/sources/sp/sync", {}, ADMIN)
    settle(url)
    return tenant.calls - before


def kill_after(calls: int, running: Server, tenant: Tenant) -> None:
    goal = tenant.calls + calls
    post(f"{running.url}/api/v1/sources/sp/sync", {}, ADMIN)
    wait(lambda: tenant.calls >= goal, 0.01)
    running.kill()
    running.start()
    running.ready()


def opened(url: str, number: int, token: str) -> str | None:
    request = urllib.request.Request(f"{url}/api/v1/files/sp/Documents/{number}.txt", headers=common.headers(token))
    try:
        with urllib.request.urlopen(request, timeout=60) as reply:
            return str(reply.read().decode())
    except urllib.error.HTTPError:
        return None


def change(tenant: Tenant, count: int) -> None:
    """Of a tenth of the files, a third each is edited, deleted, and given to another group."""
    for turn, number in enumerate(random.Random(1).sample(range(count), count // 10)):
        file = tenant.files[number]
        if turn % 3 == 0:
            tenant.files[number] = File(f"{file.text} changed", file.group, 2)
        elif turn % 3 == 1:
            del tenant.files[number]
        else:
            file.group = (file.group + JOINED) % GROUPS
        tenant.changes.append(number)


def search_millis(urls: list[str], token: str) -> list[float]:
    """The medians of distinct queries that go to each server in turn, after as many that warm them up."""
    chance, times = random.Random(2), [list[float]() for _ in urls]
    for _ in range(2 * SEARCHES):
        query = " ".join(chance.choices(WORDS, k=5))
        for url, taken in zip(urls, times, strict=True):
            started = time.perf_counter()
            if post(f"{url}/api/v1/search", {"query": query}, token)["passages"]:
                taken.append(1000 * (time.perf_counter() - started))
    return [statistics.median(taken[SEARCHES:]) for taken in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    count = parser.parse_args().files
    tenant = Tenant(count)
    token = tenant.token()
    settings = tenant.settings(refresh="1h")
    settings += [f"oidc.issuer={tenant.url}", "oidc.audience=plumbline", "models.enabled=false", "http.rate=1000000"]
    settings += [f"http.keys.admin.secret={ADMIN}", "http.keys.admin.roles=admin"]
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as empty:
        flags = ["--corpus", empty, *(f"--plumbline.{each}" for each in settings), "--data"]
        ruled, plain = str(Path(scratch, "ruled")), str(Path(scratch, "plain"))
        with closing(Server([*flags, ruled], common.LAUNCHER)) as running:
            url = running.ready().url
            kill_after(count // 2, running, tenant)
            settle(url)
            print(f"A sync of {count} unchanged files in {GROUPS} groups: {calls_of_a_sync(url, tenant)} calls.")
            change(tenant, count)
            kill_after(count // 30, running, tenant)
            settle(url)
            wanted = {number: file.text for number, file in tenant.files.items() if file.group < JOINED}
            wrong = sum(opened(url, number, token) != wanted.get(number) for number in range(count))
            print(f"After two kills, {wrong} of {count} files are not as the source would show them to the person.")
        shutil.copytree(ruled, plain)
        with (
            closing(Server([*flags, ruled], common.LAUNCHER)) as first,
            closing(Server([*flags, plain, "--plumbline.sources.sp.permissions=groups"], common.LAUNCHER)) as second,
        ):
            urls = [first.ready().url, second.ready().url]
            for url in urls:
                settle(url)
            with_rules, without = search_millis(urls, token)
    print(
        f"A search: {with_rules:.1f} ms with rules, {without:.1f} ms with none, a ratio of {with_rules / without:.2f}."
    )
    raise SystemExit(int(wrong > 0))


if __name__ == "__main__":
    main()
