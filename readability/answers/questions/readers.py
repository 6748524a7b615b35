"""The readers to predict for, with their skills."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from readability.answers.questions.bank import Bank, numbered
from readability.answers.questions.outcomes import reader_keys
from readability.answers.questions.skills import Skill, group_means, read_skills
from readability.arrays import Array, Floats
from readability.errors import InputError
from readability.inputs import Row, read_table
from readability.inputs.items import item_key
from readability.inputs.rows import missing_column


@dataclass(frozen=True)
class Reader:
    name: Any
    key: Array
    rows: list[Row]
    scores: Floats
    """A row for each of `rows`."""

    def skills_for(self, bank: Bank) -> Floats:
        """A row a question: from the reader's rows for it, or for its passage, or from all."""
        skills = group_means(self.scores, np.zeros(len(self.rows), int), 1).repeat(len(bank), 0)
        if len(self.rows) == 1:
            return skills
        places = {item_key(item.name): at for at, item in enumerate(bank.items)}
        passages = {item_key(name): at for at, name in enumerate(bank.passage_names)}
        items = np.array([places.get(item_key(row.as_text("item")), -1) for row in self.rows])
        named = np.array([passages.get(item_key(row.as_text("passage")), -1) for row in self.rows])
        of_passage = np.where(items >= 0, bank.passage_numbers[items], named)
        # Rows that name nothing in the bank gather in a last, spare group.
        by_passage = group_means(self.scores, of_passage, len(bank) + 1)[bank.passage_numbers]
        for closer in (by_passage, group_means(self.scores, items, len(bank) + 1)[:-1]):
            skills = np.where(np.isnan(closer), skills, closer)
        return skills


def read_readers(
    path: str | PathLike[str],
    skills: Sequence[Skill],
    *,
    reader_column: str = "reader",
    encodings: Sequence[str] = (),
) -> list[Reader]:
    """A reader may have a row for each `passage` or `item`, if a skill depends on it."""
    rows = read_table(path, encodings=encodings, required=[reader_column])
    columns = list(dict.fromkeys(column for row in rows for column in row))
    for skill in skills:
        if skill.column not in columns:
            raise missing_column(str(path), skill.column, columns)
    keys, scores = reader_keys(rows, reader_column), read_skills(skills, rows)
    numbers = numbered(keys.tolist())
    readers = []
    for own in np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum()[:-1]):
        name = rows[own[0]].as_key(reader_column)
        differ = (np.fmax.reduce(scores[own]) > np.fmin.reduce(scores[own])).any()
        if differ and not {"item", "passage"}.intersection(columns):
            raise InputError(
                f"{rows[own[-1]].place}: {name!r} is also in an earlier row, with other scores. "
                "Give each reader one row, and a name of their own."
            )
        readers.append(Reader(name, keys[own[:1]], [rows[at] for at in own], scores[own]))
    return readers
