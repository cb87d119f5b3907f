"""The parts that the fault suite and the soak break: relays, a small disk, and real servers."""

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
from pathlib import Path

from common import LAUNCHER, free_port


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


class SmallDisk:
    """A file system in memory that can really be filled. Mounting it needs root."""

    def __init__(self, megabytes: int) -> None:
        self.folder = Path(tempfile.mkdtemp())
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", self.folder], check=True)

    def fill(self) -> None:
        with suppress(OSError), (self.folder / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(1 << 20)):
                pass

    def free(self) -> None:
        (self.folder / "filler").unlink()

    def close(self) -> None:
        subprocess.run(["umount", "--lazy", self.folder], check=True)
        self.folder.rmdir()


class Postgres:
    """Debian's PostgreSQL, which will not run as root."""

    def __init__(self, parent: Path | None = None) -> None:
        self.port, self.folder = free_port(), tempfile.TemporaryDirectory(dir=parent)
        os.chmod(self.folder.name, 0o777)
        self.run("initdb", "-U", "plumbline", "-A", "trust", "-E", "UTF8").check_returncode()
        self.start()

    def run(self, program: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [f"{max(glob.glob('/usr/lib/postgresql/*/bin'))}/{program}", "-D", "data", *arguments]
        user = "postgres" if os.geteuid() == 0 else None
        return subprocess.run(command, cwd=self.folder.name, user=user, check=False, stdout=subprocess.DEVNULL)

    def start(self) -> None:
        if self.run("pg_ctl", "status").returncode:
            self.run("pg_ctl", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k .", "start").check_returncode()

    def close(self) -> None:
        self.run("pg_ctl", "-m", "immediate", "stop")
        self.folder.cleanup()


class Kafka:
    """A broker from Plumbline's own libraries. Plumbline's listener asks for a password, and the other is open."""

    PASSWORD = "soak"
    LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required"

    def __init__(self) -> None:
        subprocess.run([LAUNCHER, "--help"], check=True, stdout=subprocess.DEVNULL)  # builds the class path
        libraries = next((LAUNCHER.parent / "target/launcher").glob("*.classpath")).read_text()
        self.java = ["java", "-Xmx512m", "-cp", libraries]
        self.folder = tempfile.TemporaryDirectory()
        self.open_address, self.address, self.controller = (f"127.0.0.1:{free_port()}" for _ in range(3))
        self.process: subprocess.Popen[bytes] | None = None
        formatting = ["kafka.tools.StorageTool", "format", "-t", "A" * 21 + "Q", "-c", self.configure(self.PASSWORD)]
        subprocess.run([*self.java, *formatting], check=True, stdout=subprocess.DEVNULL)
        self.start()

    def configure(self, password: str) -> str:
        listeners = f"PLAINTEXT://{self.open_address},SASL_PLAINTEXT://{self.address}"
        file = Path(self.folder.name, "server.properties")
        file.write_text(f"""
            process.roles=broker,controller
            node.id=1
            log.dirs={self.folder.name}/log
            listeners={listeners},CONTROLLER://{self.controller}
            advertised.listeners={listeners}
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@{self.controller}
            sasl.enabled.mechanisms=PLAIN
            listener.name.sasl_plaintext.plain.sasl.jaas.config={self.LOGIN} user_plumbline="{password}";
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            broker.session.timeout.ms=3000
            broker.heartbeat.interval.ms=500
            """)
        Path(self.folder.name, "logback.xml").write_text('<configuration><root level="off"/></configuration>')
        return str(file)

    @classmethod
    def login(cls, password: str) -> list[str]:
        login = f'sasl.jaas.config={cls.LOGIN} username="plumbline" password="{password}";'
        return [
            f"kafka.properties.{each}" for each in ("security.protocol=SASL_PLAINTEXT", "sasl.mechanism=PLAIN", login)
        ]

    def settings(self) -> list[str]:
        return [f"kafka.bootstrap-servers={self.address}", *self.login(self.PASSWORD)]

    def start(self, password: str = PASSWORD) -> None:
        self.kill()
        quiet = f"-Dlogback.configurationFile={self.folder.name}/logback.xml"
        self.process = subprocess.Popen([*self.java, quiet, "kafka.Kafka", self.configure(password)])

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def close(self) -> None:
        self.kill()
        self.folder.cleanup()


@contextmanager
def qdrant(program: str) -> Iterator[int]:
    port = free_port()
    service = {"HOST": "127.0.0.1", "HTTP_PORT": free_port(), "GRPC_PORT": port}
    environment = {f"QDRANT__SERVICE__{name}": str(value) for name, value in service.items()}
    with tempfile.TemporaryDirectory() as folder:
        command = [os.path.abspath(program), "--disable-telemetry"]
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
            try:
                yield port
            finally:
                process.kill()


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
