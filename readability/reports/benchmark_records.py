"""A benchmark's results as rows of plain data."""

from collections.abc import Iterator
from typing import Any

from readability.evaluation.benchmark import Results
from readability.evaluation.comparison import Cell, Comparison
from readability.evaluation.grid import Entry
from readability.reports.evaluation import TITLES

Record = dict[str, Any]

_NAMING = ["corpus", "setup", "classifier", "features", "select", "terms"]
PAIR_COLUMNS = [
    *("corpus", "first", "second", "only_first_right", "only_second_right", "p", "p_holm"),
    *("p_groups", "p_groups_holm"),
]
FOLD_COLUMNS = ["corpus", "row", "id", "repeat", "fold"]
DUPLICATE_COLUMNS = ["corpus", "repeat", "row", "id", "label", "copy_row", "copy_id", "copy_label"]


def score_columns(results: Results) -> list[str]:
    found = {name for one in results.comparisons for name in one.baseline.figures}
    figures = [f"{name}{end}" for name in TITLES if name in found for end in ("", "_low", "_high")]
    return [*_NAMING, "texts", *figures, "p_best", "p_baseline", "seconds", "error"]


def scores(results: Results) -> Iterator[Record]:
    for one in results.comparisons:
        yield from (score(one, cell) for cell in (*one.cells, one.baseline))
        yield from (_named(one, entry) | {"error": why} for entry, why in one.failed.items())


def score(comparison: Comparison, cell: Cell) -> Record:
    record = _named(comparison, cell.entry) | {"texts": len(cell.truth)}
    for name, value in cell.figures.items():
        figures = (value, *cell.intervals.get(name, (None, None)))
        for end, figure in zip(("", "_low", "_high"), figures, strict=True):
            record[name + end] = None if figure is None else round(float(figure), 6)
    return record | {
        "p_best": comparison.p_value(comparison.cells[0], cell) if comparison.cells else None,
        "p_baseline": comparison.p_value(cell, comparison.baseline),
        "seconds": cell.seconds and round(cell.seconds, 3),
        "error": None,
    }


def _named(comparison: Comparison, entry: Entry) -> Record:
    parts = (entry.name, entry.classifier, entry.features, entry.select, entry.terms)
    return dict(zip(_NAMING, (comparison.dataset.name, *parts), strict=True))


def pairs(results: Results) -> Iterator[Record]:
    for one in results.comparisons:
        for (first, second), pair in one.pairs.items():
            cells = (one.dataset.name, first.entry.name, second.entry.name, *vars(pair).values())
            yield dict(zip(PAIR_COLUMNS, cells, strict=True))


def ranks(results: Results) -> list[Record]:
    if results.ranking is None:
        return []
    names, test = results.ranking
    ranked = sorted(zip(names, test.mean_ranks, strict=True), key=lambda pair: pair[1])
    return [{"setup": name, "mean_rank": round(rank, 4)} for name, rank in ranked]


def folds(results: Results) -> Iterator[Record]:
    """The fold in which each text is tested, or "train". A text that is never used has no row."""
    for data in (one.dataset for one in results.comparisons):
        for repeat, tests in enumerate(data.tests):
            where: dict[int, int | str] = dict.fromkeys(
                data.plan.repeats[repeat][0][0].tolist(), "train"
            )
            for fold, test in enumerate(tests, 1):
                where |= dict.fromkeys(test.tolist(), fold)
            for row in sorted(where):
                cells = (data.name, row + 1, data.corpus.ids[row], repeat + 1, where[row])
                yield dict(zip(FOLD_COLUMNS, cells, strict=True))


def prediction_columns(results: Results) -> list[str]:
    names = sorted({cell.entry.name for one in results.comparisons for cell in one.cells})
    return ["corpus", "row", "id", "repeat", "label", *names]


def predictions(results: Results) -> Iterator[Record]:
    for one in results.comparisons:
        data, truth = one.dataset, one.baseline.truth
        names = ["label", *(cell.entry.name for cell in one.cells)]
        for repeat in range(len(data.tests)):
            coded = [truth.values, *(cell.repeats[repeat] for cell in one.cells)]
            for row, *values in zip(*(c.tolist() for c in (one.tested, *coded)), strict=True):
                labels = [truth.labels[value] for value in values] if truth.labels else values
                yield {
                    "corpus": data.name,
                    "row": row + 1,
                    "id": data.corpus.ids[row],
                    "repeat": repeat + 1,
                    **dict(zip(names, labels, strict=True)),
                }


def duplicates(results: Results) -> Iterator[Record]:
    for data in (one.dataset for one in results.comparisons):
        ids, labels = data.corpus.ids, data.corpus.labels
        for repeat, *rows in data.duplicates:
            both = [cell for row in rows for cell in (row + 1, ids[row], labels[row])]
            yield dict(zip(DUPLICATE_COLUMNS, (data.name, repeat + 1, *both), strict=True))


def manifest(results: Results) -> Record:
    test = results.ranking and results.ranking[1]
    return {
        "seed": results.seed,
        "versions": results.versions,
        "corpora": list(map(_corpus, results.comparisons)),
        "friedman": test and {"statistic": test.statistic, "p": test.p_value},
        "failures": results.failures,
    }


def _corpus(comparison: Comparison) -> Record:
    data = comparison.dataset
    return {
        "name": data.name,
        "path": data.path,
        "sha256": data.sha256,
        "texts": len(data.target),
        "language": data.language,
        "tokenizer": data.tokenizer,
        "dictionary_words": len(data.dictionary),
        "label_kind": data.target.kind,
        "labels": data.target.labels,
        "validation": data.plan.description,
        "metric": comparison.metric,
        "setups": {cell.entry.name: _setup(cell) for cell in comparison.cells},
    }


def _setup(cell: Cell) -> Record:
    own = cell.entry.own
    record: Record = {"settings": repr(cell.entry.setup), "fitted": dict(cell.descriptions)}
    if own:
        record["estimator"] = {key: str(one) for key, one in own.estimator.get_params().items()}
    if cell.truth.labels:
        record["confusion_matrix"] = cell.confusion.tolist()
    return record
