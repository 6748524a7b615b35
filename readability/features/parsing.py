"""The pack's spaCy pipeline. It needs the `syntax` extra."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from readability.errors import LanguageError, UsageError
from readability.language import LanguagePack

_IN_USE = threading.Lock()


def load_parser(pack: LanguagePack) -> Any:
    """A `spacy.Language` that tags and parses, loaded once however often it is asked for."""
    if pack.parser_model is None:
        raise LanguageError(
            f"The {pack.name} pack names no parser, so there are no syntax features for it."
        )
    return _pipeline(pack.parser_model)


@contextmanager
def parsing(pack: LanguagePack) -> Iterator[Any]:
    """The pack's pipeline, for one thread at a time. Its documents must not outlive the block.

    Outside a memory zone, spaCy keeps every word that it has ever seen.
    """
    with _IN_USE, (pipeline := load_parser(pack)).memory_zone():
        yield pipeline


@cache
def _pipeline(model: str) -> Any:
    download = f"python -m spacy download {model}"
    try:
        import spacy
    except ImportError as error:
        raise UsageError(
            "Parsing needs the syntax extra and a spaCy model: "
            f'pip install "readability-engine[syntax]" and then {download}'
        ) from error
    try:
        return spacy.load(model, exclude=["ner"])
    except OSError as error:
        raise UsageError(f"The spaCy model {model} is not installed. Run: {download}") from error
