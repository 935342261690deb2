"""The few queries of every move, compiled once. Building a query costs the ORM ten times what running it does."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=models.Model)

BLANK = "2025550123"  # stands for the value while compiling; it reads as a number too


class Select(Generic[M]):
    """Rows, with their `select_related`, by one value: `Select(lambda pk: Room.objects.filter(pk=pk))("k3x9")`."""

    def __init__(self, query: Callable[[Any], models.QuerySet[M]]) -> None:
        self.query = query

    def __call__(self, value: str | int) -> list[M]:
        sql, given, build = self._compiled
        if "\0" in str(value):  # PostgreSQL would refuse to look for it
            return []
        with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
            cursor.execute(sql, [value if str(each) == BLANK else each for each in given])
            return build(cursor.fetchall())

    @cached_property
    def _compiled(self) -> tuple[str, Any, Callable[[list[Any]], list[M]]]:
        rows = self.query(BLANK)
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, given = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        names = [columns[index].target.attname for index in compiler.klass_info["select_fields"]]
        converters = compiler.get_converters(columns)
        relations = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def build(fetched: list[Any]) -> list[M]:
            found = []
            for row in compiler.apply_converters(fetched, converters):
                found.append(instance := rows.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)]))
                for relation in relations:
                    relation.populate(row, instance)
            return found

        return sql, given, build


def update(instance: models.Model, names: tuple[str, ...]) -> None:
    """`instance.save(update_fields=names)`, for a model that has no `save` of its own."""
    sql, fields = _update(type(instance), names)
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(instance, field.attname), database) for field in fields]
    with _cursor(database) as cursor:
        cursor.execute(sql, [*values, instance.pk])


def _cursor(database: Any) -> Any:
    """Django's cursor sends PostgreSQL each query as new text to plan. This one lets psycopg prepare it."""
    cursor = database.cursor()
    if database.vendor == "postgresql":
        from psycopg import Cursor  # an embedded site has no use for it

        cursor.cursor = Cursor(database.connection)
    return cursor


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    quoted = connection.ops.quote_name
    changes = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE {quoted(model._meta.pk.column)} = %s", fields
