"""The item that each answer was written for, as a field of its row."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from readability.analysis import Analyzer
from readability.arrays import Array, Ints
from readability.errors import InputError, UsageError
from readability.features.rows import Rows
from readability.inputs.items import Item, item_key

TASK = "(item)"
"""The field that holds each row's Item. The field `item` has only its name."""
NO_ITEM = Item("")
NAMES_SHOWN = 8


def find_item(items: Mapping[str, Item], name: object) -> Item:
    key = item_key("" if name is None else name)
    if key in items:
        return items[key]
    known = some_names([item.name for key, item in items.items() if key])
    if not key:
        raise InputError(f"no item is named. Add a column 'item' that says which: {known}.")
    raise InputError(
        f"the item {str(name)!r} is unknown (there are: {known}). "
        "Mend its name, or give --items a file that has it."
    )


def bare_items(names: list[str]) -> dict[str, Item]:
    """Items of which only the names are known."""
    return {item_key(name): Item(name) for name in reversed(dict.fromkeys(names))}


def some_names(names: list[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + ", ..." * (len(names) > NAMES_SHOWN)


def with_items(rows: Rows, items: Mapping[str, Item]) -> Rows:
    """The same rows, each with the Item that its field `item` names."""
    names = rows.fields["item"].tolist() if "item" in rows.fields else [""] * len(rows)
    found = {}
    for name in dict.fromkeys(names):
        try:
            found[name] = find_item(items, name)
        except InputError as error:
            raise InputError(f"Answer {names.index(name) + 1}: {error}") from None
    return Rows(rows.analyzer, rows.texts, {**rows.fields, TASK: [found[name] for name in names]})


def rows_by(keys: Array | list[str] | list[int]) -> list[Ints]:
    """The rows that have each key, in the order in which the keys first occur."""
    members: dict[object, list[int]] = {}
    for row, key in enumerate(keys):
        members.setdefault(key, []).append(row)
    return [np.array(rows) for rows in members.values()]


def by_item(rows: Rows) -> Iterator[tuple[Item, Ints]]:
    tasks = rows.fields[TASK] if TASK in rows.fields else [NO_ITEM] * len(rows)
    for members in rows_by(list(map(id, tasks))):
        yield tasks[members[0]], members


def need_items(rows: Rows, block: str) -> None:
    if TASK not in rows.fields:
        raise UsageError(f"{block} compares an answer with what was read. Give that with --items.")


def given_rows(analyzer: Analyzer, *texts: str) -> Rows:
    """An item's texts, which are analysed once for all its answers."""
    return _given_rows(analyzer, tuple(filter(None, texts)))


@lru_cache(maxsize=256)
def _given_rows(analyzer: Analyzer, texts: tuple[str, ...]) -> Rows:
    return Rows.of(analyzer, texts)
