"""Real database servers on loopback, and a way to fill them."""

import csv
import io
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pymysql
import pytest
from adbc_driver_postgresql import dbapi

PASSWORD = "s3cr/et#p@ss"


def find_program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which(name, path=os.pathsep.join(folders))


def needs(*programs):
    return pytest.mark.skipif(not all(map(find_program, programs)), reason=f"needs {' and '.join(programs)}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _scratch():
    """A folder and the user to run a server as. Servers refuse to run as root."""
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        yield Path(folder), {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@contextmanager
def _serving(command, options, server):
    process = subprocess.Popen(command, **options)
    try:
        for _ in range(300):
            try:
                server.execute(None, "select 1")
                break
            except (subprocess.CalledProcessError, pymysql.Error):
                assert process.poll() is None, f"{command[0]} did not start"
                time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        process.wait()


def _create(name, rows, text_type):
    def type_of(column):
        value = next((row[column] for row in rows if row[column] is not None), "")
        return {int: "integer", float: "real", str: text_type}[type(value)]

    return f"create table {name} ({', '.join(f'{column} {type_of(column)}' for column in rows[0])})"


class Server:
    def create(self, tables):
        """A new database that holds these tables. Returns its name."""
        name = f"keiba_{uuid.uuid4().hex[:8]}"
        self.execute(None, f"create database {name}")
        self.fill(name, tables)
        return name


@dataclass
class Postgres(Server):
    port: int

    def url(self, name):
        return f"postgresql://me@127.0.0.1:{self.port}/{name}"

    def execute(self, name, sql, data=""):
        command = [find_program("psql"), "-XqAt", "-d", self.url(name or "postgres"), "-c", sql]
        environment = os.environ | {"PGPASSWORD": PASSWORD, "PGCLIENTENCODING": "UTF8"}
        return subprocess.run(command, input=data.encode(), env=environment, check=True, capture_output=True).stdout

    @contextmanager
    def session(self, name, *statements):
        url = f"{self.url(name)}?password={quote(PASSWORD, safe='')}"
        with dbapi.connect(url, autocommit=True) as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            yield

    def locking(self, name, table):
        return self.session(name, "begin", f"lock {table}")

    def fill(self, name, tables):
        for table, rows in tables.items():
            data = io.StringIO()
            csv.writer(data).writerows(row.values() for row in rows)
            create = _create(table, rows, "varchar")
            self.execute(name, f"drop table if exists {table}; {create}; copy {table} from stdin csv", data.getvalue())


@dataclass
class MariaDB(Server):
    port: int

    def url(self, name):
        return f"mysql://me@127.0.0.1:{self.port}/{name}"

    def _connect(self, name):
        return pymysql.connect(
            host="127.0.0.1", port=self.port, user="me", password=PASSWORD, database=name, autocommit=True
        )

    def execute(self, name, sql):
        with self._connect(name) as connection, connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall()

    @contextmanager
    def locking(self, name, table):
        with self._connect(name) as connection:
            connection.query(f"lock tables {table.upper()} write")
            yield

    def fill(self, name, tables):
        with self._connect(name) as connection, connection.cursor() as cursor:
            for table, rows in tables.items():  # In capitals, which this server tells from lower case.
                cursor.execute(f"drop table if exists {table.upper()}")
                cursor.execute(_create(table.upper(), rows, "varchar(40)") + " engine Aria charset utf8mb4")
                marks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"insert into {table.upper()} values ({marks})", [tuple(r.values()) for r in rows])


@dataclass
class SQLite(Server):
    folder: Path

    def url(self, name):
        return f"sqlite:///{self.folder / name}"

    def execute(self, name, sql):
        if name:
            with closing(sqlite3.connect(self.folder / name)) as connection:
                connection.executescript(sql)

    @contextmanager
    def locking(self, name, table):
        with closing(sqlite3.connect(self.folder / name)) as connection:
            connection.execute("begin exclusive")
            yield

    def fill(self, name, tables):
        with closing(sqlite3.connect(self.folder / name)) as connection, connection:
            for table, rows in tables.items():
                connection.execute(f"drop table if exists {table}")
                connection.execute(_create(table, rows, "text"))
                marks = ", ".join("?" * len(rows[0]))
                connection.executemany(f"insert into {table} values ({marks})", [tuple(row.values()) for row in rows])


@contextmanager
def running_postgres(*arguments, authentication="md5", **environment):
    with _scratch() as (folder, options):
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        setup = [
            "-D",
            "data",
            "-U",
            "me",
            "--pwfile=password",
            "-A",
            authentication,
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run([find_program("initdb"), *setup], check=True, **options)
        server = Postgres(free_port())
        command = [find_program("postgres"), "-D", "data", "-F", "-h", "127.0.0.1", "-p", str(server.port), "-k", ""]
        with _serving([*command, *arguments], options | {"env": os.environ | environment}, server):
            yield server


@contextmanager
def running_mariadb(*arguments):
    with _scratch() as (folder, options):
        common = ["--no-defaults", f"--datadir={folder / 'data'}", "--innodb-log-file-size=4M"]
        subprocess.run([find_program("mariadb-install-db"), *common, "--skip-test-db"], check=True, **options)
        grant = f"grant all on *.* to me@'127.0.0.1' identified by '{PASSWORD}' with grant option;"
        (folder / "start.sql").write_text(grant, encoding="utf-8")
        server = MariaDB(free_port())
        command = [find_program("mariadbd"), *common, "--bind-address=127.0.0.1", f"--port={server.port}"]
        command += [
            "--skip-name-resolve",
            f"--socket={folder / 'socket'}",
            f"--init-file={folder / 'start.sql'}",
            *arguments,
        ]
        with _serving(command, options, server):
            yield server


@contextmanager
def running_pgbouncer(postgres):
    """In transaction mode with one server connection, which every client is therefore handed in turn."""
    with _scratch() as (folder, options):
        pooler = Postgres(free_port())
        (folder / "users").write_text(f'"me" "{PASSWORD}"\n', encoding="utf-8")
        settings = f"listen_addr=127.0.0.1 listen_port={pooler.port} unix_socket_dir= auth_type=md5 auth_file=users"
        lines = ["[databases]", f"*=host=127.0.0.1 port={postgres.port}", "[pgbouncer]", *settings.split()]
        lines += ["pool_mode=transaction", "default_pool_size=1"]
        (folder / "pool.ini").write_text("\n".join(lines), encoding="utf-8")
        with _serving([find_program("pgbouncer"), "pool.ini"], options, pooler):
            yield pooler
