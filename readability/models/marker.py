"""A model that marks answers: it keeps their items, and may have a model of its own for each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from readability.analysis import Analysis
from readability.errors import InputError
from readability.features.block import require
from readability.features.rows import Rows
from readability.features.tasks import TASK, find_item, rows_by, some_names, with_items
from readability.inputs.items import Item, item_key
from readability.models.model import Model
from readability.models.predictor import Predictions


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Marker(Model):
    """Its own blocks and predictor mark the answers that none of its parts is for."""

    items: dict[str, Item] = field(default_factory=dict)
    parts: dict[str, Model] = field(default_factory=dict)
    """By the `item_key` of a cell in the column `by`, or else of an item's name."""
    by: str | None = None
    """If set, every answer must have a part."""
    lowest: float | None = None
    """What a blank answer gets, coded like the predictions. None if the labels have no order."""

    def with_items(self, items: Mapping[str, Item]) -> Self:
        """With further items. Without `by`, one that has changed counts as new."""
        changed = [] if self.by else self.changed(items)
        parts = {key: part for key, part in self.parts.items() if key not in changed}
        known = {key: item for key, item in self.items.items() if key}
        return replace(self, items={**known, **items}, parts=parts).using(self.analyzer)

    def changed(self, items: Mapping[str, Item]) -> list[str]:
        """The keys of those that have the name of an item that was trained on, but other texts."""
        own = {item_key(item.name): item for item in reversed(self.items.values())}
        own |= {item_key(item.name): item for key, item in self.items.items() if not key}
        return [
            key
            for item in items.values()
            if (key := item_key(item.name)) in self.parts and key in own
            if (item.sources, item.question) != (own[key].sources, own[key].question)
        ]

    def check_answer(self, fields: Mapping[str, Any]) -> None:
        """Raise InputError unless an answer with these cells can be marked."""
        item = find_item(self.items, fields.get("item")) if self.items else None
        if self.by:
            self._part(fields.get(self.by) or (item.name if item and self.by == "item" else ""))

    @property
    def needs_item(self) -> bool:
        try:
            self.check_answer({})
        except InputError:
            return True
        return False

    def _part(self, name: object) -> Model:
        if (key := item_key("" if name is None else name)) in self.parts:
            return self.parts[key]
        known = some_names(list(self.parts))
        if not key:
            raise InputError(
                f"no {self.by} is named. Add a column {self.by!r} with one of: {known}."
            )
        raise InputError(
            f"the {self.by} {str(name)!r} is unknown to the model (it has: {known}). "
            "Mend its name, or train with marked answers to it."
        )

    def apply(self, analysis: Analysis) -> Predictions:
        rows = analysis if isinstance(analysis, Rows) else Rows.around(analysis, self.analyzer)
        if self.items and TASK not in rows.fields:
            rows = with_items(rows, self.items)
        names = part_names(rows, self.by)
        values, confidences = (
            np.zeros(len(rows), np.intp if self.labels else float),
            np.ones(len(rows)),
        )
        chances = np.zeros((len(rows), len(self.labels)))
        for members in rows_by(list(map(item_key, names))):
            name = names[members[0]]
            model = self._part(name) if self.by else self.parts.get(item_key(name), self)
            found = Model.apply(model, rows.take(members))
            values[members], confidences[members] = found.values, found.confidences
            if found.chances is not None:
                places = np.array(list(map(self.labels.index, model.labels)))
                values[members], chances[members[:, None], places] = (
                    places[found.values],
                    found.chances,
                )
        if self.lowest is not None:
            blank = np.array([not any(map(str.isalnum, text)) for text in rows.texts], bool)
            values[blank], confidences[blank] = self.lowest, 1
            chances[blank] = np.arange(len(self.labels)) == self.lowest
        return Predictions(values, confidences, chances if self.labels else None)

    def check(self) -> None:
        super().check()
        require(not self.labels or self.lowest in (None, 0))
        for part in self.parts.values():
            part.check()
            require(part.label_kind == self.label_kind, set(part.labels) <= set(self.labels))


def part_names(rows: Rows, by: str | None) -> list[Any]:
    """For each row, what says which part it belongs to."""
    if by in (None, "item") and TASK in rows.fields:
        return [item.name for item in rows.fields[TASK]]
    return rows.fields[by].tolist() if by and by in rows.fields else [""] * len(rows)
