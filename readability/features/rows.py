"""Texts with the rest of their table row, and what has been worked out from them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from readability.analysis import Analysis, Analyzer
from readability.analysis.analyzer import check_text
from readability.arrays import Array, Bools, Ints
from readability.language import LanguagePack

Value = TypeVar("Value")
Fields = Mapping[str, Sequence[Any] | Array]


class Rows(Analysis):
    """What a block is given: an Analysis that is only made if some block looks at it.

    A fold is `rows.take(indexes)`, and shares its corpus's work.
    """

    analyzer: Analyzer
    """For blocks that analyse further texts, such as a passage, in the same way."""
    fields: Mapping[str, Array]
    """Other columns by name, with a value a row."""

    def __init__(self, analyzer: Analyzer, texts: Sequence[str], fields: Fields | None) -> None:
        object.__setattr__(self, "texts", texts)
        self.analyzer = analyzer
        self.fields = {
            name: values if isinstance(values, np.ndarray) else np.fromiter(values, object)
            for name, values in (fields or {}).items()
        }
        self._whole: tuple[Rows, Ints] | None = None
        self._known: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, analyzer: Analyzer, texts: Sequence[str], fields: Fields | None = None) -> "Rows":
        for text in texts:
            check_text(text)
        return cls(analyzer, texts, fields)

    @classmethod
    def around(cls, analysis: Analysis, analyzer: Analyzer, fields: Fields | None = None) -> "Rows":
        rows = cls(analyzer, analysis.texts, fields)
        rows.analysis = analysis
        return rows

    @cached_property
    def analysis(self) -> Analysis:
        if self._whole:
            return self._whole[0].analysis.take(self._whole[1])
        return self.analyzer.analyze(self.texts)

    def __getattr__(self, name: str) -> Any:
        if name not in Analysis.__dataclass_fields__:
            raise AttributeError(name)
        return getattr(self.analysis, name)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return f"<Rows: {len(self)} texts>"

    @property
    def pack(self) -> LanguagePack:
        return self.analyzer.pack

    def keep_sentences(self, wanted: Bools) -> Analysis:
        return self.analysis.keep_sentences(wanted)

    def take(self, texts: Ints) -> "Rows":
        fields = {name: values[texts] for name, values in self.fields.items()}
        rows = Rows(self.analyzer, [self.texts[text] for text in texts.tolist()], fields)
        rows._whole = (self._whole[0], self._whole[1][texts]) if self._whole else (self, texts)
        return rows

    def once(self, key: Hashable, compute: Callable[["Rows"], Value]) -> Value:
        """These rows of `compute(the whole corpus)`, which runs only once for all folds.

        A row's result must depend on that row alone, or one fold would learn from another.
        """
        whole = self._whole[0] if self._whole else self
        if key not in whole._known:
            whole._known[key] = compute(whole)
        found = whole._known[key]
        return cast(Value, found[self._whole[1]] if self._whole else found)
