"""The parts that the fault suite breaks: PostgreSQL and Milvus Lite behind relays, and the scripted LLM."""

import glob
import os
import socket
import socketserver
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from common import free_port


class Relay(socketserver.ThreadingTCPServer):
    """Passes connections on to a port on loopback. `fault` is "", "down", "slow" or "rubbish"."""

    daemon_threads = True

    def __init__(self, target: int) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.target, self.port, self.fault = target, self.server_address[1], ""
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request: socket.socket, _: object) -> None:  # type: ignore[override]
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.target)) as far:
            threading.Thread(target=self.copy, args=(request, far, False), daemon=True).start()
            self.copy(far, request, True)

    def copy(self, source: socket.socket, sink: socket.socket, replies: bool) -> None:
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65536)) and self.fault != "down":
                if replies and self.fault == "rubbish":
                    sink.sendall(b"\xff rubbish \xff" * 20)
                    break
                time.sleep(1.5 if replies and self.fault == "slow" else 0)
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def postgres() -> Iterator[int]:
    """Debian's PostgreSQL, which will not run as root."""
    port, programs = free_port(), max(glob.glob("/usr/lib/postgresql/*/bin"))
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)

        def run(program: str, *arguments: str) -> None:
            command = [f"{programs}/{program}", "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "plumbline", "-A", "trust", "-E", "UTF8")
        run("pg_ctl", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k .", "start")
        try:
            yield port
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def milvus() -> Iterator[int]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        command = ["milvus-lite", "server", "--data-dir", folder, "--host", "127.0.0.1", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                yield port
            finally:
                process.kill()
