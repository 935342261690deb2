"""Writing many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from django.db import connection, models

T = TypeVar("T")

BATCH = 900  # old SQLite builds take 999 values in a query


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    batch: list[T] = []
    for item in items:
        batch.append(item)
        if len(batch) == BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[int | str | None]]) -> None:
    """`bulk_create` for plain values. An import has several such rows a game, and model instances would dominate it."""
    quoted = connection.ops.quote_name
    names, blanks = ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({blanks})", list(rows))
