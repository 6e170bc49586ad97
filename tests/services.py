"""PostgreSQL, Redis and nginx, each started afresh on a free port of loopback."""

import glob
import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

# Debian keeps these off an ordinary PATH.
_PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"))[::-1]])
PATIENCE = 60


def program(name):
    return shutil.which(name, path=_PATH)


def missing(*services):
    """Why they cannot be started, or nothing."""
    names = [name for service in services for name in service.programs if not program(name)]
    return f"Not installed: {', '.join(names)}." if names else ""


def free_port():
    """Below the ports that the system hands out, so that nothing takes it during a restart."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", random.SystemRandom().randrange(15000, 32000))) as s:
            return s.getsockname()[1]


def eventually(check, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return result


class Service:
    """A context manager. It can be stopped and started again meanwhile."""

    user, stop_signal = None, signal.SIGTERM

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="rushlight-service-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self.prepare()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def launch(self, name, *arguments):
        with (self.folder / "output").open("a") as output:
            command = [program(name), *map(str, arguments)]
            return subprocess.Popen(command, stdout=output, stderr=output, user=self.user, cwd=self.folder)

    def start(self):
        self.process = self.launch(*self.command())
        eventually(self._is_up, self.programs[0])

    def _is_up(self):
        assert self.process.poll() is None, (self.folder / "output").read_text()
        with suppress(OSError, psycopg.OperationalError, redis.RedisError):
            self.connect().close()
            return True

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port))

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)


class Redis(Service):
    programs = ("redis-server",)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return "redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""


class Postgres(Service):
    programs = ("postgres", "initdb")
    # It refuses to run as root. SIGQUIT stops it as a crash would, with nothing tidied.
    user, stop_signal = "nobody" if os.getuid() == 0 else None, signal.SIGQUIT

    def prepare(self):
        initdb = self.launch("initdb", "-D", "db", "-U", "rushlight", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        assert initdb.wait() == 0, (self.folder / "output").read_text()

    def command(self):
        return "postgres", "-D", "db", "-h", "127.0.0.1", "-p", self.port, "-k", ""

    def url(self, name):
        return f"postgres://rushlight@127.0.0.1:{self.port}/{name}"

    def connect(self):
        return psycopg.connect(self.url("postgres"), autocommit=True)

    def new_database(self):
        """Gives its URL."""
        name = f"test_{secrets.token_hex(4)}"
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Nginx(Service):
    """With TLS, under a certificate of its own."""

    programs = ("nginx", "openssl")

    def __init__(self, site):
        super().__init__()
        self.site, self.url = site, f"https://127.0.0.1:{self.port}"

    def prepare(self):
        self.certificate = self.folder / "certificate.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        assert self.launch("openssl", *request.split(), "-keyout", "key.pem", "-out", self.certificate).wait() == 0
        temporary = "".join(
            f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(
            f"""daemon off; master_process off; pid pid; events {{}}
            http {{ access_log off; {temporary} server {{
                listen 127.0.0.1:{self.port} ssl; ssl_certificate {self.certificate}; ssl_certificate_key key.pem;
                {self.site}
            }} }}"""
        )

    def command(self):
        return "nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"


def cluster_environment(postgres, redis):
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
