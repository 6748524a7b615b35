"""Where the marks of a benchmark's plots go. The page's template draws them."""

import math
from collections import defaultdict
from dataclasses import dataclass

from readability.evaluation.comparison import Cell, Comparison

_STEPS = (1, 2, 5, 10)


@dataclass(frozen=True)
class Scale:
    """From the first of some round numbers to the last."""

    ticks: list[float]

    @classmethod
    def around(cls, values: list[float]) -> "Scale":
        low, high = min(values), max(values)
        rough = (high - low) / 5 if high - low > 1e-6 else 0.01
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * step for step in _STEPS if power * step >= rough * 0.999)
        first, last = math.floor(low / step), math.ceil(high / step)
        return cls([tick * step for tick in range(first - (first == last), last + 1)])

    def share(self, value: float) -> float:
        return round((value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 4)


@dataclass(frozen=True)
class Curves:
    """One classifier's score against the number of terms."""

    classifier: str
    counts: list[int | None]
    """None is all terms."""
    scale: Scale
    lines: dict[str, list[tuple[int, float]]]
    """Each point has its place in `counts`, and its score."""


def score_scale(comparison: Comparison) -> Scale:
    """Without the baseline, which is often so far off that it would squeeze the rest."""
    cells, metric = comparison.cells or [comparison.baseline], comparison.metric
    ends = (cell.intervals.get(metric, [cell.figures[metric]]) for cell in cells)
    return Scale.around([end for both in ends for end in both])


def curves(comparison: Comparison) -> list[Curves]:
    """All on one scale, so that classifiers can be compared."""
    series: dict[tuple[str, str, str | None], dict[int | None, Cell]] = defaultdict(dict)
    for cell in comparison.cells:
        entry = cell.entry
        series[entry.classifier, entry.features, entry.select][entry.terms] = cell
    panels: dict[str, dict[str, dict[int | None, float]]] = defaultdict(dict)
    for classifier, features, select in sorted(series, key=str):
        cells = series.get((classifier, features, None), {}) | series[classifier, features, select]
        if len(cells) > 1:
            scores = {count: cell.figures[comparison.metric] for count, cell in cells.items()}
            panels[classifier][f"{features} by {select}"] = scores
    lines = [line for panel in panels.values() for line in panel.values()]
    if not lines:
        return []
    scale = Scale.around([score for line in lines for score in line.values()])
    counts = sorted({count for line in lines for count in line}, key=lambda n: n or math.inf)

    def placed(line: dict[int | None, float]) -> list[tuple[int, float]]:
        return sorted((counts.index(count), score) for count, score in line.items())

    return [
        Curves(classifier, counts, scale, {name: placed(line) for name, line in panel.items()})
        for classifier, panel in panels.items()
    ]
