"""Real databases with their default settings. Each server is private: a socket, and no networking."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import pg8000.dbapi
import pymysql
import pytest

from tests.awkward import as_dicts

ERRORS = (sqlite3.Error, duckdb.Error, pymysql.Error, pg8000.dbapi.Error)
# Neither server will run as root.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


@dataclass
class Database:
    dialect: str
    connection: object

    def run(self, statement):
        cursor = self.connection if self.dialect == "duckdb" else self.connection.cursor()
        cursor.execute(statement)
        return list(cursor.fetchall()) if cursor.description else []

    def load(self, frame, types=None):
        """Make the table t. Columns get the usual type for their values, or the one in `types`."""
        mark = "`" if self.dialect == "mariadb" else '"'
        columns = [
            f"{mark}{name.replace(mark, mark * 2)}{mark} {(types or {}).get(name) or self._type(cells)}"
            for name, cells in frame.items()
        ]
        rows = [
            f"({place}, {', '.join(map(self._literal, row.values()))})"
            for place, row in enumerate(as_dicts(frame))
        ]
        self.run("DROP TABLE IF EXISTS t")
        self.run(f"CREATE TABLE t (place INTEGER, {', '.join(columns)})")
        if self.dialect == "sqlite":  # Its reading of a number's digits is under test too.
            marks = ", ".join("?" * (frame.shape[1] + 1))
            values = [
                [place, *(str(cell) if isinstance(cell, datetime) else cell for cell in row.values())]
                for place, row in enumerate(as_dicts(frame))
            ]
            self.connection.executemany(f"INSERT INTO t VALUES ({marks})", values)
        else:
            self.run(f"INSERT INTO t VALUES {', '.join(rows)}")

    def answers(self, expression):
        return [answer for (answer,) in self.run(f"SELECT {expression} FROM t ORDER BY place")]

    def _type(self, cells):
        moment = "DATETIME(6)" if self.dialect == "mariadb" else "TIMESTAMP"
        return {"f": "DOUBLE PRECISION", "i": "BIGINT", "b": "BOOLEAN", "M": moment}.get(
            cells.dtype.kind, "TEXT"
        )

    def _literal(self, value):
        if value is None or isinstance(value, int):
            return "NULL" if value is None else str(value)
        if self.dialect == "mariadb":
            return self.connection.escape(str(value))
        return "'" + str(value).replace("'", "''") + "'"


@contextmanager
def open_database(dialect):
    with _OPENERS[dialect]() as connection:
        yield Database(dialect, connection)


@contextmanager
def _mariadb():
    install, server = _program("mariadb-install-db", "/usr/bin"), _program("mariadbd", "/usr/sbin")
    with _folder() as folder:
        options = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
        subprocess.run(
            [install, *options, "--skip-test-db"], user=_USER, cwd=folder, check=True, capture_output=True
        )
        socket = f"{folder}/socket"
        command = [server, *options, f"--socket={socket}", "--skip-networking", "--skip-grant-tables"]
        with _serving(
            command, folder, lambda: pymysql.connect(unix_socket=socket, user="test")
        ) as connection:
            connection.cursor().execute("CREATE DATABASE lab CHARACTER SET utf8mb4")
            connection.select_db("lab")
            yield connection


@contextmanager
def _postgresql():
    programs = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    install, server = _program("initdb", programs), _program("postgres", programs)
    with _folder() as folder:
        options = ["--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([install, "data", *options], user=_USER, cwd=folder, check=True, capture_output=True)
        command = [server, "-D", "data", "-k", folder, "-F", "--listen_addresses=", "--port=5432"]
        socket = f"{folder}/.s.PGSQL.5432"
        with _serving(
            command, folder, lambda: pg8000.dbapi.connect("test", database="postgres", unix_sock=socket)
        ) as connection:
            connection.autocommit = True
            yield connection


def _program(name, usual_folders):
    return shutil.which(name) or shutil.which(name, path=usual_folders) or pytest.skip(f"needs {name}")


@contextmanager
def _folder():
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        yield folder


@contextmanager
def _serving(command, folder, connect):
    log = Path(folder, "log")
    with log.open("wb") as file, subprocess.Popen(command, user=_USER, cwd=folder, stderr=file) as process:
        try:
            deadline = time.monotonic() + 60
            while True:
                try:
                    connection = connect()
                    break
                except ERRORS:
                    assert process.poll() is None, log.read_text()
                    assert time.monotonic() < deadline, log.read_text()
                    time.sleep(0.1)
            with closing(connection):
                yield connection
        finally:
            process.terminate()


_OPENERS = {
    "sqlite": lambda: closing(sqlite3.connect(":memory:")),
    "duckdb": lambda: duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1}),
    "mariadb": _mariadb,
    "postgresql": _postgresql,
}
