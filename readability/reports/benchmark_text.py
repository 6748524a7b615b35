"""A benchmark's tables and remarks, worded once for the terminal, Markdown and the page."""

import re
from collections.abc import Sequence

from readability.evaluation.benchmark import Results
from readability.evaluation.comparison import Cell, Comparison
from readability.reports import benchmark_records
from readability.reports.terminal import plain, table

HEADINGS = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "weighted_f1": "weighted F1",
    "adjacent_accuracy": "adjacent",
    "mae": "MAE",
    "rmse": "RMSE",
    "squared_correlation": "r²",
    "quadratic_kappa": "kappa",
}
LEVEL = 0.05
FEW_CORPORA = 5
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$#]")


def score_table(comparison: Comparison, *, brief: bool = False) -> list[list[str]]:
    """A row of headings, then one for each cell from the best down, then the baseline's."""
    metric = comparison.metric
    left_out = (metric, "weighted_f1")
    others = [] if brief else [one for one in comparison.baseline.figures if one not in left_out]
    tests = {"p_best": "p (best)", "p_baseline": "p (baseline)"} if comparison.pairs else {}

    def row(cell: Cell) -> list[str]:
        record, interval = benchmark_records.score(comparison, cell), cell.intervals.get(metric)
        return [
            cell.entry.name,
            f"{cell.figures[metric]:z.3f}",
            "{:z.3f} to {:z.3f}".format(*interval) if interval else "",
            *(f"{cell.figures[name]:z.3f}" for name in others),
            *(p_text(record[test]) for test in tests),
            "" if cell.seconds is None else f"{cell.seconds:.2f}",
        ]

    figures = [HEADINGS[metric], "95% interval", *(HEADINGS[name] for name in others)]
    headings = ["set-up", *figures, *tests.values(), "seconds"]
    return [headings, *map(row, [*comparison.cells, comparison.baseline])]


def p_text(value: float | None) -> str:
    return "" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def description(comparison: Comparison) -> str:
    data = comparison.dataset
    return f"Tested {len(comparison.tested):,} texts by {data.plan.description}."


def remarks(comparison: Comparison) -> list[str]:
    data, found = comparison.dataset, []
    if copies := sum(repeat == 0 for repeat, _, _ in data.duplicates):
        found.append(
            f"{copies:,} of the tested texts had a copy among their training texts, which may "
            "flatter the figures. duplicates.csv lists them."
        )
    groups = comparison.baseline.truth.groups
    count = len(comparison.tested) if groups is None else len(set(groups.tolist()))
    if comparison.pairs and count <= len(comparison.tested) / 2:
        found.append(
            f"The texts come in {count:,} groups. The intervals allow for that; McNemar's test "
            "takes texts as independent, so its p-values may be too small. mcnemar.csv has "
            "p-values by groups too."
        )
    if names := dict.fromkeys(entry.classifier for entry in comparison.unsuited):
        found.append(f"Not run, as the labels are {data.target.kind}: {', '.join(names)}.")
    return found


def rank_table(results: Results) -> list[list[str]]:
    rows = [[one["setup"], f"{one['mean_rank']:.2f}"] for one in benchmark_records.ranks(results)]
    return [["set-up", "mean rank"], *rows]


def rank_verdict(results: Results) -> str:
    assert results.ranking is not None
    names, test = results.ranking
    corpora = sum(bool(one.cells) for one in results.comparisons)
    p_value = p_text(test.p_value)
    verdict = (
        f"Friedman's test of the {len(names)} set-ups that ran on all {corpora} corpora: "
        f"χ² = {test.statistic:.2f}, p {'< 0.001' if '<' in p_value else f'= {p_value}'}. "
    )
    verdict += "Their ranks differ." if test.p_value < LEVEL else "The order may be chance."
    return verdict + " With so few corpora, the p-value is rough." * (corpora < FEW_CORPORA)


def terminal_text(results: Results) -> str:
    parts = []
    for one in results.comparisons:
        rows = score_table(one, brief=True)
        parts += [plain(f"{one.dataset.name}: {description(one)}"), table(rows, right=range(1, 9))]
        parts += map(plain, remarks(one))
    if results.ranking:
        parts += [table(rank_table(results), right=[1]), rank_verdict(results)]
    return "\n\n".join(parts)


def markdown(results: Results) -> str:
    parts = ["# Benchmark"]
    for one in results.comparisons:
        parts += [f"## {_escaped(one.dataset.name)}", description(one), _table(score_table(one))]
        parts += map(_escaped, remarks(one))
    if results.ranking:
        parts += ["## Across corpora", _table(rank_table(results)), rank_verdict(results)]
    if results.failures:
        parts += ["## Failures", "\n".join(f"- {_escaped(one)}" for one in results.failures)]
    if any(one.pairs for one in results.comparisons):
        parts.append("p: McNemar's exact test, with Holm's correction for all pairs of a corpus.")
    return "\n\n".join(parts) + "\n"


def _table(rows: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in rows)
    return "\n".join([heading, "|---|" + "--:|" * (len(rows[0]) - 1), *body])


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(text))
