"""The options that say how to read a corpus, and reading one by them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.cli import options
from readability.reports.terminal import warn

if TYPE_CHECKING:
    from readability.analysis import Analyzer
    from readability.features.rows import Rows
    from readability.features.target import Target
    from readability.inputs import Columns, Corpus

CorpusPath = Annotated[
    str,
    typer.Argument(
        metavar="CORPUS",
        help="A table with the columns text and label, or a folder with a subfolder a label.",
    ),
]


def _column(text: str) -> Any:
    return typer.Option(metavar="NAME", help=text, rich_help_panel="Corpus")


@dataclass(frozen=True)
class LanguageOptions:
    language: options.Language = None
    tokenizer: options.Tokenizer = None
    dictionary: options.Dictionary = None

    @property
    def encodings(self) -> list[str]:
        from readability.language.registry import legacy_encodings

        return legacy_encodings(self.language)

    def analyzer(self, texts: Sequence[str]) -> "Analyzer":
        from readability.analysis import Analyzer
        from readability.features.language import ONE_LANGUAGE, common_language
        from readability.inputs import read_word_list
        from readability.language import get_pack

        if self.language:
            pack = get_pack(self.language)
        else:
            pack, share = common_language(texts)
            if share < ONE_LANGUAGE:
                warn(f"Not all texts look like {pack.name}, but all are read as {pack.name}.")
        words = read_word_list(self.dictionary, pack.legacy_encodings) if self.dictionary else ()
        return Analyzer(pack, self.tokenizer, words)


@dataclass(frozen=True)
class CorpusOptions(LanguageOptions):
    label_kind: Annotated[
        str | None,
        typer.Option(
            "--labels",
            metavar="KIND",
            help="Take the labels as nominal, ordinal or continuous.",
            rich_help_panel="Corpus",
        ),
    ] = None
    order: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="The labels from lowest to highest, between commas.",
            rich_help_panel="Corpus",
        ),
    ] = None
    text_column: Annotated[str, _column("The column of texts.")] = "text"
    label_column: Annotated[str, _column("The column of labels.")] = "label"
    id_column: Annotated[str, _column("The column of names.")] = "id"
    group_column: Annotated[str, _column("Texts of one group stay in one fold.")] = "group"
    split_column: Annotated[str, _column("The column that marks test rows.")] = "split"
    item_column: Annotated[str, _column("The question that a text answers.")] = "item"

    @property
    def columns(self) -> "Columns":
        from readability.inputs import Columns

        return Columns(
            id=self.id_column,
            text=self.text_column,
            label=self.label_column,
            group=self.group_column,
            split=self.split_column,
            item=self.item_column,
        )

    def read(self, path: str | Path, partly_marked: bool = False) -> "Corpus":
        import numpy as np

        from readability.evaluation.corpora import part_of
        from readability.inputs import read_corpus

        read = partial(read_corpus, path, encodings=self.encodings, columns=self.columns)
        corpus = read(labels_required=not partly_marked)
        is_marked = np.array([label is not None for label in corpus.labels])
        if is_marked.all():
            return corpus
        if not is_marked.any():
            return read()  # It fails, and says what is missing.
        warn(f"Left out the {np.sum(~is_marked):,} answers that have no mark.")
        return part_of(corpus, is_marked)

    def read_training_rows(self, path: str | Path, partly_marked: bool = False) -> "Corpus":
        from readability.errors import InputError
        from readability.evaluation.corpora import part_of, tested_rows

        corpus = self.read(path, partly_marked)
        tested = tested_rows(corpus)
        if tested.all():
            raise InputError(f"Every row of {path} is a test row, so none is left to learn from.")
        if tested.any():
            warn(f"Left out the {tested.sum():,} rows whose split is test.")
        return part_of(corpus, ~tested)

    def prepare(self, corpus: "Corpus") -> tuple["Rows", "Target"]:
        """Analyse the texts, and say how the labels were taken."""
        from readability.evaluation.corpora import rows_of, target_of

        analyzer = self.analyzer(corpus.texts)
        kind = self.label_kind and self.label_kind.lower()
        target = target_of(corpus, kind, self.order.split(",") if self.order else ())
        target.check_learnable()
        hint = "" if kind or self.order else " (--labels or --order overrules this)"
        warn(f"{len(corpus):,} texts in {analyzer.pack.name}. Labels taken as {target}{hint}.")
        return rows_of(corpus, analyzer), target
