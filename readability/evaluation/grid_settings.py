"""A benchmark's settings, checked alike whether they come from TOML, options or Python."""

import difflib
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from readability.errors import InputError, UsageError
from readability.inputs import Columns
from readability.inputs.decoding import decode
from readability.inputs.source import Source

Settings = dict[str, Any]
_Kinds = Mapping[str, tuple[type, ...]]

MOST_BYTES = 1_000_000
MOST_REPEATS = 1000

_LONG_DOTTED_KEY = re.compile(r"^(?:[^.\n]*+\.){1000}", re.MULTILINE)
_NAME, _PATH, _LABEL = (str,), (str, os.PathLike), (str, int, float)
TERM_AXES: _Kinds = {
    "ngrams": (str, int),
    "char_ngrams": (str, int),
    "form": _NAME,
    "stop_words": (bool,),
    "whole_words": (bool,),
    "weighting": _NAME,
    "min_texts": (int,),
}
AXES: _Kinds = {
    "recipe": _NAME,
    "features": _NAME,
    **TERM_AXES,
    "scaling": _NAME,
    "select": _NAME,
    "terms": (int, str),
    "classifiers": _NAME,
}
READING: _Kinds = {
    "lang": _NAME,
    "tokenizer": _NAME,
    "dictionary": _PATH,
    "items": _PATH,
    "labels": _NAME,
    "order": _LABEL,
    "keep": _LABEL,
    "folds": (int,),
    "repeats": (int,),
    "leave_one_out": (bool,),
    **{f"{column.name}_column": _NAME for column in fields(Columns)},
}
_CORPUS: _Kinds = {"path": _PATH, "name": _NAME, **READING}
_TOP: _Kinds = {
    "corpora": (*_PATH, dict),
    "grid": (dict,),
    "seed": (int,),
    "metric": _NAME,
    **AXES,
    **READING,
}
PATHS = {"path", "dictionary", "items"}
_LISTS = {"corpora", "grid", "order", "keep", *AXES}
_BETWEEN_COMMAS = {"classifiers", "recipe", "select", "terms", "order", "keep"}
_LEAST = {"seed": 0, "folds": 2, "repeats": 1, "terms": 1, "min_texts": 1}
_OTHER_NAMES = {"classifier": "classifiers", "corpus": "corpora", "language": "lang"}
_WORDS = {str: "text in quotes", int: "a whole number", bool: "true or false", dict: "a table"}


def checked(given: Mapping[str, Any], kinds: _Kinds = _TOP) -> Settings:
    """With every list a list, and without the keys whose value is None."""
    settings: Settings = {}
    for spelt, value in given.items():
        key = spelt.strip().lower().replace("-", "_")
        key = _OTHER_NAMES.get(key, key)
        if key not in kinds:
            near = difflib.get_close_matches(key, kinds, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Choose from: {', '.join(kinds)}."
            if key in _TOP:
                hint = "Move it to the top of the file, above the first table."
            raise UsageError(f"There is no setting {spelt!r} here. {hint}")
        if key in settings:
            raise UsageError(f"{key} is set twice. Take one out.")
        if value is not None:
            settings[key] = (_several if key in _LISTS else _one)(key, value, kinds[key])
    if "corpora" in settings:
        settings["corpora"] = list(map(_corpus, settings["corpora"]))
    if "grid" in settings:
        settings["grid"] = [checked(grid, AXES) for grid in settings["grid"]]
    return settings


def _several(key: str, value: Any, kinds: tuple[type, ...]) -> list[Any]:
    values = list(value) if isinstance(value, list | tuple | range) else [value]
    is_listed_labels = key in ("order", "keep") and len(values) > 1
    if key in _BETWEEN_COMMAS and not is_listed_labels:
        parts = (one.split(",") if isinstance(one, str) else [one] for one in values)
        values = [part for some in parts for part in some if str(part).strip()]
    if not values:
        raise UsageError(f"{key} is empty. Name at least one, or leave it out.")
    return [_one(key, one, kinds) for one in values]


def _one(key: str, value: Any, kinds: tuple[type, ...]) -> Any:
    if not isinstance(value, kinds) or (isinstance(value, bool) and bool not in kinds):
        raise UsageError(f"{key} takes {_WORDS[kinds[0]]}, and not {str(value)[:60]!r}.")
    if isinstance(value, str):
        value = value.strip()
        if not value or "\0" in value:
            raise UsageError(f"{key} has an empty or unreadable value. Mend it, or leave it out.")
        if key == "terms":
            if value.lower() == "all":
                return "all"
            if not (value.isdecimal() and len(value) < 10):
                raise UsageError(f"terms takes whole numbers or all, and not {value!r}.")
            value = int(value)
    most = MOST_REPEATS if key == "repeats" else 2**32 - 1
    if key in _LEAST and not _LEAST[key] <= value <= most:
        raise UsageError(f"{key} must be from {_LEAST[key]} to {most:,}, and not {value}.")
    return value


def _corpus(given: Any) -> Settings:
    corpus = checked(given if isinstance(given, dict) else {"path": given}, _CORPUS)
    if "path" not in corpus:
        raise UsageError('A corpus has no path. Add one, such as path = "texts.csv".')
    return corpus


def read_settings(path: Path) -> Settings:
    """Paths in the file start from its own folder, and may hold ~ and $VARIABLES."""
    with Source(os.fspath(path), ()) as source:
        text = decode(source.read(MOST_BYTES), source.name, ["cp1252"])
    try:
        if _LONG_DOTTED_KEY.search(text):  # tomllib's memory grows with the square of its parts.
            raise RecursionError
        settings = checked(tomllib.loads(text))
        for table in (settings, *settings.get("corpora", ())):
            for key in PATHS & table.keys():
                table[key] = _located(table[key], path.parent)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be a benchmark's set-up.") from None
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None
    except ValueError as error:
        hint = " Put a path with backslashes in 'single quotes'." if "\\" in text else ""
        raise UsageError(f"{path} is not valid TOML: {error}.{hint}") from None
    return settings


def _located(spelt: str, folder: Path) -> Path:
    expanded = os.path.expanduser(os.path.expandvars(spelt))  # noqa: PTH111 (it never raises)
    if expanded.startswith("$"):
        raise UsageError(f"{spelt} begins with a variable that is not set. Export it first.")
    return folder / expanded


def combined(paths: list[Any], given: Mapping[str, Any]) -> Settings:
    """Corpora and at most one TOML file, whose settings those `given` overrule at every level."""
    files = [path for path in paths if not isinstance(path, dict) and _is_toml(path)]
    if files[1:]:
        raise UsageError("Give one TOML file. Several grids fit in it as [[grid]] tables.")
    settings = read_settings(Path(files[0])) if files else {}
    others = [_corpus(path) for path in paths if path not in files]
    corpora, overruling = [*settings.get("corpora", ()), *others], checked(given)
    if not corpora:
        raise UsageError('There is no corpus. Name one, or add corpora = ["texts.csv"].')

    def resolved(table: Settings, kinds: _Kinds) -> Settings:
        return {key: one for key, one in (settings | table | overruling).items() if key in kinds}

    grids = (settings | overruling).get("grid", [{}])
    return {
        **resolved({}, {"seed": (), "metric": ()}),
        "corpora": [resolved(corpus, _CORPUS) for corpus in corpora],
        "grid": [resolved(grid, AXES) for grid in grids],
    }


def _is_toml(path: Any) -> bool:
    return str(path).lower().endswith(".toml")
