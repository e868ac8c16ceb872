"""Opens a store in SQLite or PostgreSQL, one transaction at a time. This needs SQLAlchemy."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, insert, inspect, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from canon_store import schema
from canon_store.ledger import Ledger
from canon_store.sightings import BYTE_BUDGET, StoreError

_PATIENCE = 60  # seconds to wait for other writers
_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
# All that differs between the databases. Writers queue, and a reader sees one moment throughout.
_OPTIONS = {"sqlite": {"timeout": _PATIENCE, "isolation_level": None}, "postgresql": {"connect_timeout": 10}}
_WRITE = {"sqlite": "BEGIN IMMEDIATE", "postgresql": "SELECT pg_advisory_xact_lock(1667329647)"}
_READ = {"sqlite": "BEGIN", "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"}


class Store:
    """Nothing is created until the first write."""

    def __init__(self, location: str | Path) -> None:
        url = _url(location)
        self.name = str(
            url.database if url.drivername == "sqlite" else url.set(drivername="postgresql", query={})
        )
        self._file = Path(self.name) if url.drivername == "sqlite" else None
        self._engine = create_engine(url, connect_args=_OPTIONS[url.get_backend_name()], pool_pre_ping=True)

    @contextmanager
    def reading(self) -> Iterator[Ledger | None]:
        """None if nothing has been observed."""
        if self._file and not self._file.exists():
            yield None
            return
        with self._transaction(_READ) as connection:
            yield Ledger(connection) if self._is_set_up(connection) else None

    @contextmanager
    def writing(self) -> Iterator[Ledger]:
        """All that is done in the block is committed, or none of it."""
        with self._transaction(_WRITE) as connection:
            if not self._is_set_up(connection):
                schema.metadata.create_all(connection)
                connection.execute(insert(schema.header).values(version=schema.VERSION, budget=BYTE_BUDGET))
            yield Ledger(connection)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, opening: dict[str, str]) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(opening[connection.dialect.name])
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0].rstrip(".")
            raise StoreError(f"The store {self.name} cannot be used: {cause}.") from error
        finally:
            if self._file:
                self.close()  # the file may be replaced or deleted before the next use

    def _is_set_up(self, connection: Connection) -> bool:
        if not inspect(connection).has_table(schema.header.name):
            return False
        version = connection.scalar(select(schema.header.c.version))
        if version != schema.VERSION:
            raise StoreError(
                f"The store {self.name} has version {version}, and this release reads version "
                f"{schema.VERSION}. Upgrade to open it. It was not changed."
            )
        return True


def _url(location: str | Path) -> URL:
    if isinstance(location, Path):
        return URL.create("sqlite", database=str(location))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = URL.create("")
    driver = _DRIVERS.get(url.get_backend_name())
    if driver is None or (driver == "sqlite" and url.database in (None, "", ":memory:")):
        # The URL is not repeated, since it may hold a password.
        raise StoreError("A store is named as postgresql://USER@HOST/DATABASE or sqlite:///FILE.")
    return url.set(drivername=driver)
