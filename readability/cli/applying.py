"""What the commands that apply a model to a stream of documents share."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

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
Output = TypeVar("Output")

FLAG = "flag"
ROWS_IN_A_TABLE = 10_000
"""A table for the terminal is held until it is whole, so more rows than this start another."""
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
    from readability.features.language import ONE_LANGUAGE, common_language

    if sum(map(len, texts)) < 100:
        return
    own = model.analyzer.pack
    try:
        pack, share = common_language(texts)
    except LanguageError:
        pack, share = None, 0.0
    if pack is not own:
        warn(f"The model is for {own.name}, and these texts do not look like it.")
    elif share < ONE_LANGUAGE:
        warn(f"The model is for {own.name}, and some of these texts do not look like it.")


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


@dataclass
class Done(Generic[Output]):
    """What the work on one batch leaves for the main process, which is as little as can be."""

    output: Output
    documents: int
    errors: list[str]
    flagged: int
    """How many of the documents the command has something to say about at its end."""


class Results(Generic[Output]):
    """Each batch's output in input order, with progress, and with failures told and counted."""

    def __init__(
        self,
        inputs: list[str],
        batches: Iterable[list[Read]],
        work: Callable[[list[Read]], Done[Output]],
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> None:
        from readability.inputs.counting import count_documents

        done = ordered_map(work, map(_Parcel, batches), jobs, scheduler)
        self._done = with_progress(done, partial(count_documents, inputs), attrgetter("documents"))
        self.failures = self.flagged = 0

    def __iter__(self) -> Iterator[Output]:
        for done in self._done:
            for error in done.errors:
                warn(error)
            self.failures += len(done.errors)
            self.flagged += done.flagged
            yield done.output


class _Parcel(list[Read]):
    """A batch that is pickled as plain values, which is several times faster than as objects."""

    def __reduce__(self) -> tuple[Any, ...]:
        from readability.inputs import Failure

        packed = [
            one if isinstance(one, Failure) else (one.id, one.text, {**one.fields}) for one in self
        ]
        return _unpacked, (packed,)


def _unpacked(packed: list[Any]) -> list[Read]:
    from readability.inputs import Document

    return [Document(*one) if isinstance(one, tuple) else one for one in packed]


def as_records(
    work: Work, render: Callable[[list[Record]], Output], batch: list[Read]
) -> Done[Output]:
    """A record for each document. `work` may flag one by a true value under FLAG."""
    from readability.inputs import Document

    documents = [one for one in batch if isinstance(one, Document)]
    found = iter(work(documents) if documents else ())
    records = [
        {"id": one.id, **(next(found) if isinstance(one, Document) else {"error": one.error})}
        for one in batch
    ]
    flagged = sum(record.pop(FLAG, 0) for record in records)
    errors = [one.error for one in batch if not isinstance(one, Document)]
    return Done(render(records), len(batch), errors, flagged)


def in_tables(parts: Iterable[list[Output]]) -> Iterator[list[Output]]:
    rows = chain.from_iterable(parts)
    return iter(lambda: list(islice(rows, ROWS_IN_A_TABLE)), [])


def in_batches(documents: Iterable[Read], columns: int = 0) -> Iterator[list[Read]]:
    """The more `columns` each document will have in the output, the fewer make a batch."""
    return batches(documents, lambda one: len(getattr(one, "text", "")) + columns)
