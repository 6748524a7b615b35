"""Analysed texts with the rest of their table row, and what has been worked out from them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

import numpy as np

from readability.analysis import Analysis, Analyzer
from readability.arrays import Array, Ints

Value = TypeVar("Value")
Fields = Mapping[str, Sequence[Any] | Array]


@dataclass(frozen=True, eq=False)
class Rows(Analysis):
    """What a block is given. A fold is `rows.take(indexes)`, and shares its corpus's work."""

    analyzer: Analyzer
    """For blocks that analyse further texts, such as a passage, in the same way."""
    fields: Mapping[str, Array] = field(default_factory=dict)
    """Other columns by name, with a value a row."""
    _whole: "tuple[Rows, Ints] | None" = None
    _known: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, analyzer: Analyzer, texts: Sequence[str], fields: Fields | None = None) -> "Rows":
        return cls.around(analyzer.analyze(texts), analyzer, fields)

    @classmethod
    def around(cls, analysis: Analysis, analyzer: Analyzer, fields: Fields | None = None) -> "Rows":
        parts = {name: getattr(analysis, name) for name in Analysis.__dataclass_fields__}
        arrays = {
            name: values if isinstance(values, np.ndarray) else np.fromiter(values, object)
            for name, values in (fields or {}).items()
        }
        return cls(**parts, analyzer=analyzer, fields=arrays)

    def take(self, texts: Ints) -> "Rows":
        whole, places = (self._whole[0], self._whole[1][texts]) if self._whole else (self, texts)
        return replace(
            cast(Rows, super().take(texts)),
            fields={name: values[texts] for name, values in self.fields.items()},
            _whole=(whole, places),
            _known={},
        )

    def once(self, key: Hashable, compute: Callable[["Rows"], Value]) -> Value:
        """These rows of `compute(the whole corpus)`, which runs only once for all folds.

        A row's result must depend on that row alone, or one fold would learn from another.
        """
        if self._whole:
            whole, places = self._whole
            return cast(Value, cast(Any, whole.once(key, compute))[places])
        if key not in self._known:
            self._known[key] = compute(self)
        return cast(Value, self._known[key])
