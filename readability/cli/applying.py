"""What the commands that apply a model to a stream of documents share."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from readability.errors import LanguageError, UsageError
from readability.reports.terminal import warn

if TYPE_CHECKING:
    from readability.inputs import Document, Failure
    from readability.models.model import Model

Record = dict[str, Any]
Batch = list["Document | Failure"]

BATCH_DOCUMENTS = 2000
BATCH_CHARACTERS = 4_000_000


def open_model(path: Path, language: str | None = None, tokenizer: str | None = None) -> "Model":
    """With any warning about its pack as a plain message."""
    from readability.language import get_pack
    from readability.models.file import load

    model: Model = load(path)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        pack = model.analyzer.pack
    for warning in caught:
        warn(str(warning.message))
    if language and get_pack(language) is not pack:
        raise UsageError(f"{path} is a model for {pack.name}. Leave out --lang.")
    if tokenizer and tokenizer != model.tokenizer:
        raise UsageError(f"{path} uses the tokenizer {model.tokenizer}. Leave out --tokenizer.")
    return model


def check_language(model: "Model", texts: Sequence[str]) -> None:
    from readability.features.language import common_language

    if sum(map(len, texts)) < 100:
        return
    own = model.analyzer.pack
    try:
        pack, _ = common_language(texts)
    except LanguageError:
        pack = None
    if pack is not own:
        warn(f"The model is for {own.name}, and these texts do not look like it.")


def batches(documents: Iterable["Document | Failure"]) -> Iterator[Batch]:
    batch: Batch = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(getattr(document, "text", ""))
        if len(batch) == BATCH_DOCUMENTS or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


class Results:
    """A record for each document in input order, counting those that failed."""

    def __init__(
        self, source: Iterable[Batch], work: Callable[[list["Document"]], Iterable[Record]]
    ) -> None:
        self._source, self._work = source, work
        self.failures = 0

    def __iter__(self) -> Iterator[Record]:
        from readability.inputs import Document

        for batch in self._source:
            documents = [one for one in batch if isinstance(one, Document)]
            records = iter(self._work(documents) if documents else ())
            for one in batch:
                if isinstance(one, Document):
                    yield {"id": one.id, **next(records)}
                else:
                    self.failures += 1
                    warn(one.error)
                    yield {"id": one.id, "error": one.error}
