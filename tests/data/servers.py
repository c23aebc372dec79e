"""PostgreSQL and MariaDB on loopback, each with a certificate for 127.0.0.1 that signs itself."""

import getpass
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "hunter2-secret"


def program(name):
    debian = ["/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *debian]))
    return found or pytest.skip(f"no {name}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def certificate(folder, **as_user):
    command = [program("openssl"), "req", "-x509", "-nodes", "-subj", "/CN=test"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, **as_user)
    return Path(folder, "cert.pem")


@contextmanager
def _running(command, ready, stop, **options):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            assert any(ready in line for line in process.stderr)
            yield
        finally:
            process.send_signal(stop)


@contextmanager
def postgresql():
    """The URL of a database, and the server's certificate."""
    owner = {"user": "postgres"} if os.getuid() == 0 else {}  # It refuses to run as root.
    initdb, port = program("initdb"), free_port()
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, **owner)
        trusted = certificate(folder, **owner)
        Path(folder, "password").write_text(PASSWORD)
        setup = [initdb, "-D", "data", "-U", "me", "-E", "UTF8", "--no-locale", "--no-sync"]
        setup += ["-A", "scram-sha-256", "--pwfile", "password"]
        subprocess.run(setup, cwd=folder, check=True, capture_output=True, **owner)
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        command += ["--ssl=on", "--ssl_cert_file=../cert.pem", "--ssl_key_file=../key.pem"]
        command += ["--log_min_messages=log"]
        with _running(command, "ready to accept", signal.SIGQUIT, cwd=folder, **owner):
            yield f"postgresql://me:{PASSWORD}@127.0.0.1:{port}/postgres", trusted


@contextmanager
def mariadb(folder, tls):
    server, port = program("mariadbd"), free_port()
    program("my_print_defaults")
    own = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
    subprocess.run([program("mariadb-install-db"), *own], check=True, capture_output=True)
    (folder / "start.sql").write_text(
        f"GRANT ALL ON *.* TO me@localhost IDENTIFIED BY '{PASSWORD}';"
    )
    command = [server, *own, f"--socket={folder}/socket", f"--init-file={folder}/start.sql"]
    command += ["--bind-address=127.0.0.1", f"--port={port}"]
    trusted = certificate(folder)
    command += [f"--ssl-cert={trusted}", f"--ssl-key={folder}/key.pem"] if tls else ["--skip-ssl"]
    with _running(command, "ready for connections", signal.SIGKILL):
        yield f"mysql://me:{PASSWORD}@127.0.0.1:{port}/test", trusted
