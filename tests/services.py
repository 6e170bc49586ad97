"""PostgreSQL, PgBouncer, Redis, nginx and Caddy, each started afresh on a free port of loopback."""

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

    def environment(self):
        return os.environ

    def launch(self, name, *arguments):
        with (self.folder / "output").open("a") as output:
            command = [program(name), *map(str, arguments)]
            return subprocess.Popen(
                command, stdout=output, stderr=output, user=self.user, cwd=self.folder, env=self.environment()
            )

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


class PgBouncer(Service):
    """In transaction mode. It wipes a connection after each transaction, as if the next always went to another."""

    programs, user = ("pgbouncer",), Postgres.user

    def __init__(self, postgres):
        super().__init__()
        self.postgres = postgres

    def prepare(self):
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=rushlight\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\nserver_reset_query_always = 1\n"
        )

    def command(self):
        return "pgbouncer", "pgbouncer.ini"

    def new_database(self):
        return self.postgres.new_database().replace(f":{self.postgres.port}/", f":{self.port}/")


class Proxy(Service):
    """With TLS, it has a certificate of its own."""

    def __init__(self, site, *, tls=True):
        super().__init__()
        self.site, self.tls, self.url = site, tls, f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def prepare(self):
        self.certificate = self.folder / "certificate.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        if self.tls:
            assert self.launch("openssl", *request.split(), "-keyout", "key.pem", "-out", self.certificate).wait() == 0


class Nginx(Proxy):
    programs = ("nginx", "openssl")

    def prepare(self):
        super().prepare()
        tls = f" ssl; ssl_certificate {self.certificate}; ssl_certificate_key key.pem" if self.tls else ""
        temporary = "".join(
            f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.folder / "nginx.conf").write_text(
            f"""daemon off; master_process off; pid pid; events {{}}
            http {{ access_log off; {temporary} server {{
                listen 127.0.0.1:{self.port}{tls};
                {self.site}
            }} }}"""
        )

    def command(self):
        return "nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"


class Caddy(Proxy):
    """It asks nobody for a certificate, and keeps its files in its folder."""

    programs = ("caddy", "openssl")

    def prepare(self):
        super().prepare()
        options = "admin off\nauto_https off\nocsp_stapling off\ngrace_period 1s"
        tls = f"tls {self.certificate} key.pem" if self.tls else ""
        site = f"{self.url.replace('127.0.0.1', '')} {{\nbind 127.0.0.1\n{tls}\n{self.site}\n}}"
        (self.folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}\n")

    def command(self):
        return "caddy", "run"

    def environment(self):
        return os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))


def cluster_environment(postgres, redis):
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
