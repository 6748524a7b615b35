"""Labels as numbers, with their kind, their order and the groups that folds must not cut."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, cast, get_args

import numpy as np

from readability.arrays import Array, Floats, Ints
from readability.errors import InputError, UsageError
from readability.language.registry import installed_packs

LabelKind = Literal["nominal", "ordinal", "continuous"]
LABEL_KINDS: tuple[LabelKind, ...] = get_args(LabelKind)

MOST_LEVELS = 20
CONTINUOUS_BANDS = 5

_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?")
_NUMBERED = re.compile(r"(\D*?)[\s._-]*(\d+(?:\.\d+)?)(?:\s*[-–]\s*\d+)?(?:st|nd|rd|th)?(\D*)")
_CEFR = re.compile(r"[abc][12](?:\+|\.[12])?")
_SCALES = (
    ("very low", "low", "mid", "middle", "medium", "average", "high", "very high"),
    ("very easy", "easy", "medium", "moderate", "hard", "difficult", "very hard"),
    ("beginner", "basic", "elementary", "intermediate", "advanced"),
)


@dataclass(frozen=True, eq=False)
class Target:
    kind: LabelKind
    labels: list[Any]
    """As spelt in the data, and in order if they have one. Empty for continuous labels."""
    values: Array
    """For each row an index into `labels`, or the number itself."""
    groups: Ints | None = None

    @classmethod
    def of(
        cls,
        labels: Sequence[Any],
        kind: str | None = None,
        *,
        order: Sequence[Any] = (),
        groups: Sequence[Any] | Array | None = None,
    ) -> "Target":
        """`kind` and `order` overrule what the labels suggest."""
        if kind is not None and kind not in LABEL_KINDS:
            raise UsageError(f"{kind!r} is no kind of label. Choose: {', '.join(LABEL_KINDS)}.")
        if order and kind not in (None, "ordinal"):
            raise UsageError(f"Labels with an --order are ordinal, not {kind}. Leave one out.")
        spellings = Counter(label.item() if hasattr(label, "item") else label for label in labels)
        keys = {label: label_key(label) for label in spellings}
        if "" in keys.values():
            row = next(row for row, label in enumerate(labels, 1) if label_key(label) == "")
            raise InputError(f"Text {row} has an empty label. Give it one, or take it out.")
        if kind != "continuous":
            _check_numbering({str(label).strip() for label in spellings})
        # "B1" and "b1 " are one label, which keeps its commonest spelling.
        spelt = {keys[label]: label for label, _ in reversed(spellings.most_common())}
        ranked = _given_order(spelt, order) if order else _natural_order(list(spelt))
        words = [label for key, label in spelt.items() if isinstance(key, str)]
        if kind is None:
            is_score = not (order or words) and _are_scores(list(spelt), len(labels))
            kind = "continuous" if is_score else "ordinal" if ranked else "nominal"
            if kind == "nominal":
                _check_classes(len(spelt), words, len(labels))
        if kind == "continuous":
            if words:
                raise InputError(f"The label {words[0]!r} is no number, so it is not continuous.")
            return cls(
                "continuous", [], np.array([keys[label] for label in labels]), _numbered(groups)
            )
        if kind == "ordinal" and not ranked:
            raise UsageError(
                f"The order of the labels ({_some(spelt.values())}) is not known. "
                "List them from lowest to highest with --order."
            )
        ranked = ranked or sorted(spelt, key=str)
        place = {key: index for index, key in enumerate(ranked)}
        values = np.array([place[keys[label]] for label in labels], np.intp)
        return cls(cast(LabelKind, kind), [spelt[key] for key in ranked], values, _numbered(groups))

    def __len__(self) -> int:
        return len(self.values)

    def __str__(self) -> str:
        if self.kind == "continuous":
            return f"continuous, from {self.values.min():g} to {self.values.max():g}"
        return f"{self.kind}: {_some(self.labels, ' < ' if self.kind == 'ordinal' else ', ')}"

    def take(self, rows: Ints) -> "Target":
        groups = None if self.groups is None else self.groups[rows]
        return replace(self, values=self.values[rows], groups=groups)

    def compact(self) -> tuple["Target", Ints]:
        """Without the labels that no row has, and the former index of each that is left."""
        if self.kind == "continuous":
            return self, np.zeros(0, np.intp)
        present, values = np.unique(self.values, return_inverse=True)
        labels = [self.labels[index] for index in present.tolist()]
        return replace(self, labels=labels, values=values), present

    @cached_property
    def scale(self) -> Floats:
        """A number for each label: its own if all are numbers that rise, or else its place."""
        keys = list(map(label_key, self.labels))
        if all(isinstance(key, float) for key in keys) and keys == sorted(keys):
            return np.array(keys, float)
        return np.arange(len(keys), dtype=float)

    @cached_property
    def classes(self) -> Ints:
        """Each row's label, or for continuous labels its fifth of the range, counted from 0."""
        if self.kind != "continuous":
            return self.values
        cuts = np.quantile(self.values, np.arange(1, CONTINUOUS_BANDS) / CONTINUOUS_BANDS)
        return np.unique(cuts.searchsorted(self.values), return_inverse=True)[1]

    @property
    def class_names(self) -> list[str]:
        if self.kind != "continuous":
            return list(map(str, self.labels))
        bands = [self.values[self.classes == band] for band in range(self.classes.max() + 1)]
        return [f"{band.min():g} to {band.max():g}" for band in bands]

    def check_learnable(self) -> None:
        if not len(self):
            raise InputError("There are no labelled texts to train on.")
        if (self.values == self.values[0]).all():
            only = self.labels[self.values[0]] if self.labels else self.values[0].item()
            raise InputError(
                f"Every training text has the label {only!r}, so there is nothing to tell apart. "
                "Add texts with another label."
            )


def needed(target: Target | None, purpose: str) -> Target:
    if target is None:
        raise UsageError(f"{purpose} needs a label for every text, or a trained --model.")
    return target


def label_key(label: Any) -> str | float:
    """What a label means, however it is spelt: 3, "3" and "3.0" have one key."""
    if label is None or label != label:
        return ""
    text = " ".join(unicodedata.normalize("NFKC", str(label)).split()).casefold()
    text = text.removesuffix(".") or text
    if _NUMBER.fullmatch(text) and math.isfinite(number := float(text.replace(",", "."))):
        return number
    return text


def _are_scores(numbers: list[Any], rows: int) -> bool:
    """Levels are few and recur; whole numbers that recur very often may be codes for classes."""
    if all(number.is_integer() for number in numbers):
        return len(numbers) > max(MOST_LEVELS, min(rows / 50, 100))
    return len(numbers) > min(MOST_LEVELS, rows / 2)


def _check_classes(count: int, words: list[Any], rows: int) -> None:
    """Refuse what is far likelier a slip than a set of classes."""
    if count - len(words) > MOST_LEVELS and len(words) <= 3:
        raise InputError(
            f"The label {words[0]!r} is no number, though nearly all others are. Mend it or delete "
            "its rows; or, if the numbers name classes, use --labels nominal."
        )
    if count > max(100, rows / 2):
        raise InputError(
            f"The {rows:,} texts have {count:,} different labels. Check the column of labels; or, "
            "if these are really classes, use --labels nominal."
        )


def _check_numbering(spellings: set[str]) -> None:
    """Units numbered 1.1 to 1.9, 1.10 would be read as decimals, and two of them merged."""
    for tenth in sorted(label for label in spellings if re.fullmatch(r"\d+\.10", label)):
        if {tenth[:-1], f"{tenth[:-2]}9"} <= spellings:
            raise InputError(
                f"The labels {tenth[:-1]} and {tenth} are the same number. If they are two labels, "
                "put a word before every label and use --labels nominal or --order. "
                "If they are one, spell them alike."
            )


def _given_order(spelt: dict[Any, Any], order: Sequence[Any]) -> list[Any]:
    keys = list(dict.fromkeys(map(label_key, order)))
    if missing := [label for key, label in spelt.items() if key not in keys]:
        raise UsageError(f"--order lacks the label {missing[0]!r}. List every label in it.")
    return [key for key in keys if key in spelt]


def _natural_order(keys: list[Any]) -> list[Any]:
    """The keys from lowest to highest, or nothing if they have no evident order."""
    if all(isinstance(key, float) for key in keys):
        return sorted(keys)
    texts = {key: f"{key:g}" if isinstance(key, float) else key for key in keys}
    if all(map(_CEFR.fullmatch, texts.values())):
        return sorted(keys)
    # A school grades texts in a foreign language by its own levels, so any pack's will do.
    schools = [pack.level_names for pack in installed_packs().values()]
    for scale in (*schools, ("k", *map(str, range(1, 14))), *_SCALES):
        places = {_bare(name): place for place, name in enumerate(scale)}
        if all(_bare(text) in places for text in texts.values()):
            return sorted(keys, key=lambda key: places[_bare(texts[key])])
    found = {key: parts for key, text in texts.items() if (parts := _NUMBERED.fullmatch(text))}
    frames = {(_bare(parts[1]), _bare(parts[3])) for parts in found.values()}
    if len(found) == len(keys) and len(frames) == 1:
        return sorted(keys, key=lambda key: (float(found[key][2]), texts[key]))
    return []


def _bare(name: str) -> str:
    """Without spaces and dots, and with the digits of any script as 0 to 9."""
    kept = re.sub(r"[\s._+-]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.sub(r"\d", lambda digit: str(int(digit[0])), kept)


def _numbered(groups: Sequence[Any] | Array | None) -> Ints | None:
    """A row without a group is a group of its own; if all are, there are none."""
    if groups is None:
        return None
    seen: dict[Any, int] = {}
    names = [(row,) if group is None or group == "" else group for row, group in enumerate(groups)]
    numbers = np.array([seen.setdefault(name, len(seen)) for name in names], np.intp)
    return numbers if len(seen) < len(numbers) else None


def _some(labels: Any, between: str = ", ", most: int = 14) -> str:
    names = list(map(str, labels))
    return between.join(names if len(names) <= most else [*names[: most - 2], "…", names[-1]])
