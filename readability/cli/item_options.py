"""The options for answers to items, and preparing a corpus by them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.cli.applying import Read
from readability.errors import InputError, UsageError
from readability.reports.terminal import warn

if TYPE_CHECKING:
    from readability.features.block import Feature
    from readability.features.rows import Rows
    from readability.features.space import Semantics
    from readability.inputs import Corpus, Document
    from readability.inputs.items import Item
    from readability.models.marking import Marking
    from readability.models.model import Model
    from readability.models.setup import Setup


def _option(name: str, metavar: str, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Answers", **more)


Items = Annotated[
    Path | None,
    _option(
        "--items",
        "FILE",
        "What was read: a table with item, sources, question and references, or a folder.",
    ),
]
ItemColumn = Annotated[str, _option("--item-column", "NAME", "The question that a text answers.")]


@dataclass(frozen=True)
class ItemOptions:
    items: Items = None
    background: Annotated[
        Path | None, _option("--background", "PATH", "More texts on the topic, to fit LSA on.")
    ] = None
    space: Annotated[str, _option("--space", "NAME", "lsa, or embeddings.")] = "lsa"
    rank: Annotated[
        int | None,
        _option("--lsa-rank", "N", "Dimensions. Default: to suit the data.", min=1, max=2000),
    ] = None
    lsa_weighting: Annotated[str, _option("--lsa-weighting", "NAME", "tfidf or count.")] = "tfidf"

    def read_items(self, encodings: Sequence[str]) -> dict[str, "Item"]:
        from readability.inputs.items import read_items

        return read_items(self.items, encodings=encodings) if self.items else {}

    def semantics(self, encodings: Sequence[str]) -> "Semantics":
        from readability.features.space import Semantics
        from readability.inputs import Failure, read_documents

        texts: list[str] = []
        for one in read_documents(filter(None, [self.background]), encodings=encodings):
            if isinstance(one, Failure):
                raise InputError(one.error)
            texts += filter(str.strip, one.text.split("\n\n"))
        kind, weighting = self.space.lower(), self.lsa_weighting.lower()
        return Semantics(kind=kind, rank=self.rank, weighting=weighting, background=tuple(texts))

    def in_space(self, features: Sequence["Feature"], encodings: Sequence[str]) -> tuple[Any, ...]:
        """The same blocks, with the chosen space in those that have one."""
        if (self.background, self.space, self.rank, self.lsa_weighting) == (
            None,
            "lsa",
            None,
            "tfidf",
        ):
            return tuple(features)
        blocks: Sequence[Any] = features
        if not any(hasattr(one, "semantics") for one in blocks):
            raise UsageError("The options for the space need lsa or propositions in --features.")
        space = self.semantics(encodings)
        return tuple(replace(f, semantics=space) if hasattr(f, "semantics") else f for f in blocks)


@dataclass(frozen=True)
class MarkingOptions(ItemOptions):
    by: Annotated[
        str | None, _option("--by", "COLUMN", "Train a model for each value, as in --by item.")
    ] = None

    @property
    def wanted(self) -> bool:
        return bool(self.items or self.by)

    def prepare(
        self, corpus: "Corpus", rows: "Rows", setup: "Setup", recipe: str | None, item_column: str
    ) -> tuple["Rows", "Setup | Marking"]:
        encodings = rows.pack.legacy_encodings
        setup = replace(setup, features=self.in_space(setup.features, encodings))
        if not self.wanted:
            return rows, setup
        from readability.features.overlap import Overlap
        from readability.inputs import column_key
        from readability.models.marking import Marking

        by = self.by and column_key(self.by)
        by = "item" if by == column_key(item_column) else by
        if self.items and (recipe or "").strip().lower() == "verbal-level":
            setup = replace(setup, features=tuple(dict.fromkeys([*setup.features, Overlap()])))
        items = self.read_items(encodings)
        return answer_rows(corpus, rows, items, by), Marking(setup, items, by)


def answer_rows(
    corpus: "Corpus", rows: "Rows", items: Mapping[str, "Item"], by: str | None = None
) -> "Rows":
    """With their items and their cells of the column `by`. An answer that lacks one is named."""
    from readability.features.rows import Rows
    from readability.features.tasks import find_item, with_items
    from readability.inputs.rows import missing_column

    fields = dict[str, Any](rows.fields)
    if by and not (by == "item" and "" in items):
        cells = corpus.items if by == "item" else [row.as_text(by).strip() for row in corpus.rows]
        if not cells or not any(cells):
            raise missing_column(corpus.rows[0].origin.name, by, corpus.rows[0])
        if "" in cells:
            place = corpus.rows[cells.index("")].place
            raise InputError(f"{place}: the {by!r} cell is empty. Fill it in, or delete the row.")
        fields[by] = cells
    names = corpus.items or [""]
    for name in dict.fromkeys(names) if items else ():
        try:
            find_item(items, name)
        except InputError as error:
            raise InputError(f"{corpus.rows[names.index(name)].place}: {error}") from None
    if blank := sum(not any(map(str.isalnum, text)) for text in corpus.texts):
        warn(f"Blank answers: {blank:,} of {len(corpus):,}.")
    rows = Rows(rows.analyzer, rows.texts, fields)
    return with_items(rows, items) if items else rows


def given_items(model: "Model", path: Path | None) -> "Model":
    """The model, with the items of `--items` besides its own."""
    if path is None:
        return model
    from readability.inputs.items import read_items
    from readability.models.marker import Marker

    if not isinstance(model, Marker) or not model.items:
        raise UsageError("The model was trained without --items. Leave that out, or train again.")
    items = read_items(path, encodings=model.analyzer.pack.legacy_encodings)
    if changed := ", ".join(dict.fromkeys(model.changed(items))):
        outcome = "by the models of the old texts" if model.by else "as new items"
        warn(f"These items have other texts than in training, and are marked {outcome}: {changed}.")
    return model.with_items(items)


def fields_of(
    documents: Sequence["Document"], item_column: str, by: str | None = None
) -> dict[str, list[str]]:
    from readability.inputs import column_key

    columns = {**({by: by} if by else {}), "item": column_key(item_column)}
    return {
        name: [
            "" if (cell := one.fields.get(column)) is None else str(cell).strip()
            for one in documents
        ]
        for name, column in columns.items()
    }


def markable(documents: Iterator[Read], model: "Model", item_column: str) -> Iterator[Read]:
    """An answer that the model has no item or no part for becomes a Failure."""
    from readability.models.marker import Marker

    if not isinstance(model, Marker):
        return documents
    return _checked(documents, model.check_answer, item_column, model.by)


@dataclass(frozen=True)
class TaskFields:
    """Gives a stream of documents their items, if there are any."""

    items: Mapping[str, "Item"]
    column: str

    def known(self, documents: Iterator[Read]) -> Iterator[Read]:
        from readability.features.tasks import find_item

        if not self.items:
            return documents
        return _checked(documents, lambda cells: find_item(self.items, cells["item"]), self.column)

    def of(self, documents: Sequence["Document"]) -> dict[str, list["Item"]]:
        from readability.features.tasks import TASK, find_item

        names = fields_of(documents, self.column)["item"]
        return {TASK: [find_item(self.items, name) for name in names]} if self.items else {}


def _checked(
    documents: Iterator[Read],
    check: Callable[[dict[str, str]], object],
    item_column: str,
    by: str | None = None,
) -> Iterator[Read]:
    from readability.inputs import Failure

    for one in documents:
        if not isinstance(one, Failure):
            try:
                check({name: cell for name, (cell,) in fields_of([one], item_column, by).items()})
            except InputError as error:
                yield Failure(one.id, f"{getattr(one.fields, 'place', one.id)}: {error}")
                continue
        yield one
