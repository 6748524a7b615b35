"""What the commands that apply a model to a stream of documents share."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from readability.batches import batches
from readability.errors import LanguageError, UsageError
from readability.parallel import ordered_map
from readability.reports.progress import with_progress
from readability.reports.terminal import warn

if TYPE_CHECKING:
    from readability.answers.questions.model import QuestionModel
    from readability.inputs import Document, Failure
    from readability.models.model import Model

Record = dict[str, Any]
Read: TypeAlias = "Document | Failure"
Work = Callable[[list["Document"]], Iterable[Record]]

SAMPLE = 100
SAMPLE_CHARACTERS = 1_000_000


def open_model(path: Path, language: str | None = None, tokenizer: str | None = None) -> "Model":
    """With any warning about its pack as a plain message."""
    from readability.language import get_pack
    from readability.models.file import load_kind
    from readability.models.model import Model

    model = load_kind(path, Model)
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


def check_language(model: "Model | QuestionModel", texts: Sequence[str]) -> None:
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


def peek(
    documents: Iterator[Read], count: int | None = SAMPLE
) -> tuple[list["Document"], Iterator[Read]]:
    """The first documents that could be read, or all for None; and the stream as it was."""
    from readability.inputs import Document

    read: list[Read] = []
    found: list[Document] = []
    characters = 0
    for one in documents:
        read.append(one)
        if isinstance(one, Document):
            found.append(one)
            characters += len(one.text)
        if count and (len(found) == count or characters > SAMPLE_CHARACTERS):
            break
    return found, chain(read, documents)


class Results:
    """A record for each document in input order, counting those that failed."""

    def __init__(
        self, batches: Iterable[list[Read]], work: Work, jobs: int = 1, scheduler: str | None = None
    ) -> None:
        self._done = ordered_map(partial(_records, work), batches, jobs, scheduler)
        self.failures = 0

    def __iter__(self) -> Iterator[Record]:
        for record in with_progress(chain.from_iterable(self._done)):
            if "error" in record:
                self.failures += 1
                warn(record["error"])
            yield record


def _records(work: Work, batch: list[Read]) -> list[Record]:
    from readability.inputs import Document

    documents = [one for one in batch if isinstance(one, Document)]
    found = iter(work(documents) if documents else ())
    return [
        {"id": one.id, **(next(found) if isinstance(one, Document) else {"error": one.error})}
        for one in batch
    ]


def in_batches(documents: Iterable[Read]) -> Iterator[list[Read]]:
    return batches(documents, lambda one: len(getattr(one, "text", "")))
