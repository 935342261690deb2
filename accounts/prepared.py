"""The few queries of every move, compiled once. Building a query costs the ORM ten times what running it does."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.models.base import ModelState

from accounts import quick_json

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
        values = [value if str(each) == BLANK else each for each in given]
        return build(_run(connections[DEFAULT_DB_ALIAS], sql, values).fetchall())

    @cached_property
    def _compiled(self) -> tuple[str, Any, Callable[[list[Any]], list[M]]]:
        compiler: Any = self.query(BLANK).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, given = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        converters = compiler.get_converters(columns)
        for index, column in enumerate(columns):
            if isinstance(column.target, models.JSONField):
                converters[index] = [_json], column
        instance = _builder(compiler.klass_info, columns)
        return sql, given, lambda rows: [instance(row) for row in compiler.apply_converters(rows, converters)]


def _json(text: str | None, *_: Any) -> Any:
    """As Django's field does, this leaves unreadable text as it is: the rest of a damaged row can still be used."""
    try:
        return text and quick_json.loads(text)
    except ValueError:
        return text


def _builder(part: dict[str, Any], columns: list[Any]) -> Callable[[Sequence[Any]], Any]:
    """Makes one model's part of a row into an instance as unpickling does, without the dear `__init__`."""
    model, indexes = part["model"], part["select_fields"]
    fields = [columns[index].target for index in indexes]
    names, key = [field.attname for field in fields], indexes[fields.index(model._meta.pk)]
    related = {each["field"].cache_name: _builder(each, columns) for each in part.get("related_klass_infos", ())}

    def build(row: Sequence[Any]) -> Any:
        if row[key] is None:  # the empty side of an outer join
            return None
        instance, state = model.__new__(model), ModelState()
        vars(state).update(
            adding=False, db=DEFAULT_DB_ALIAS, fields_cache={name: related[name](row) for name in related}
        )
        vars(instance).update(zip(names, row[indexes[0] :], strict=False), _state=state)
        return instance

    return build


def update(instance: models.Model, names: tuple[str, ...]) -> None:
    """`instance.save(update_fields=names)`, for a model that has no `save` of its own."""
    sql, fields = _update(type(instance), names)
    database = connections[DEFAULT_DB_ALIAS]
    values = [_stored(field, getattr(instance, field.attname), database) for field in fields]
    _run(database, sql, [*values, instance.pk])


def _stored(field: Any, value: Any, database: Any) -> Any:
    if isinstance(field, models.JSONField) and value is not None:
        return quick_json.dumps(value)
    return field.get_db_prep_save(value, database)


def _run(database: Any, sql: str, values: list[Any]) -> Any:
    if database.vendor == "postgresql":
        cursor = database.preparing_cursor(sql)
    else:
        cursor = database.cursor()
        # Django's own tries a pattern at every letter of the query.
        cursor.cursor.convert_query = lambda query, **_: query.replace("%s", "?")
    cursor.execute(sql, values)
    return cursor


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    quoted = connection.ops.quote_name
    changes = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE {quoted(model._meta.pk.column)} = %s", fields
