"""`readability terms`."""

import sys
from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer

from readability.cli import options
from readability.cli.corpus_options import CorpusOptions, CorpusPath
from readability.cli.option_groups import with_option_groups
from readability.cli.setup_options import TermOptions
from readability.reports.records import write_records
from readability.reports.terminal import plain, table


def terms(
    corpus: CorpusPath,
    top: Annotated[
        int, typer.Option("--terms", "--top", min=1, metavar="N", help="How many for each label.")
    ] = 15,
    select: Annotated[
        str, typer.Option(metavar="NAME", help="Rank by mi (mutual information) or chi2.")
    ] = "mi",
    *,
    what: TermOptions,
    reading: CorpusOptions,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """List the words and phrases that mark each label."""
    from readability.features.markers import COLUMNS, marking_terms
    from readability.features.terms import Terms
    from readability.models.setup import Options

    block = "characters" if what.char_ngrams else "terms"
    (feature,) = Options(features=block, **asdict(what)).setup().features
    assert isinstance(feature, Terms)
    rows, target = reading.prepare(reading.read_training_rows(corpus))
    records = marking_terms(rows, target, feature, select.lower(), top)
    if format != options.Format.TEXT:
        write_records(records, format, sys.stdout, COLUMNS)
        return
    for label, own in groupby(records, lambda record: record["label"]):
        lines = [
            [r["term"], f"{r['score']:.3f}", *(f"{r[share]:.0%}" for share in COLUMNS[-2:])]
            for r in own
        ]
        heads = ["term", select.lower(), "its texts", "other texts"]
        print(f"{plain(label)}\n{table([heads, *lines], right=range(1, 4))}\n")


COMMAND = with_option_groups(terms)
