"""Readers' skill columns as numbers: scores as they are, and a column for each named group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from readability.arrays import Array, Floats, Ints
from readability.errors import InputError
from readability.inputs import Row, column_key, parse_number
from readability.inputs.items import item_key

MOST_GROUPS = 20
_BLANKS = {"", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "absent"}


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def skill_columns(names: str | None) -> list[str]:
    """From what the user typed after --skills."""
    return list(dict.fromkeys(filter(None, map(column_key, (names or "").split(",")))))


@dataclass(frozen=True)
class Skill:
    column: str
    groups: list[str]
    """The words that the column holds. Empty if it holds scores."""

    @classmethod
    def of(cls, column: str, rows: Sequence[Row]) -> "Skill":
        cells = [cell for row in rows if not is_blank(cell := row.as_text(column))]
        if not cells:
            raise InputError(
                f"{rows[0].origin.name} has nothing in the column {column!r}. "
                "Fill it in, or take it out of --skills."
            )
        numbers = {cell for cell in set(cells) if parse_number(cell) is not None}
        if 2 * sum(cell in numbers for cell in cells) >= len(cells):
            return cls(column, [])
        groups = sorted(set(map(item_key, set(cells))))
        if len(groups) > MOST_GROUPS:
            raise InputError(
                f"{rows[0].origin.name}: {column!r} holds {len(groups)} different words, such as "
                f"{groups[0][:30]!r}. A skill is a score, or one of up to {MOST_GROUPS} groups."
            )
        return cls(column, groups)

    @property
    def names(self) -> list[str]:
        return [f"{self.column}={group}" for group in self.groups] or [self.column]

    def read(self, row: Row) -> list[float]:
        cell = row.as_text(self.column)
        if is_blank(cell):
            return [np.nan] * len(self.names)
        if not self.groups:
            number = row.as_number(self.column)
            return [np.nan if number is None else number]
        if (key := item_key(cell)) not in self.groups:
            raise InputError(
                f"{row.place}: {self.column!r} is {cell[:40]!r}, which the model never saw. "
                f"Write one of {', '.join(self.groups)}, or leave the cell empty."
            )
        return [float(group == key) for group in self.groups]


def read_skills(skills: Sequence[Skill], rows: Sequence[Row]) -> Floats:
    """NaN where a cell is empty."""
    distinct = {id(row): row for row in rows}  # A gradebook's row stands for many answers.
    read = {at: [n for skill in skills for n in skill.read(row)] for at, row in distinct.items()}
    return np.array([read[id(row)] for row in rows], float)


def group_means(values: Floats, groups: Ints, count: int) -> Floats:
    """A row a group, of the values that are not NaN; NaN where there are none."""
    sums, sizes = np.zeros((2, count, values.shape[1]))
    np.add.at(sums, groups, np.nan_to_num(values))
    np.add.at(sizes, groups, ~np.isnan(values))
    means: Floats = sums / np.where(sizes, sizes, np.nan)
    return means


def filled(values: Floats, readers: Array) -> Floats:
    """A score that is written on only some of a reader's rows holds for the others too."""
    numbers = np.unique(readers, return_inverse=True)[1]
    means = group_means(values, numbers, int(numbers.max()) + 1)
    return np.where(np.isnan(values), means[numbers], values)
