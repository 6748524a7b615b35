"""A benchmark as one self-contained page."""

from pathlib import Path
from typing import Any

from readability.evaluation.benchmark import Results
from readability.evaluation.comparison import Comparison
from readability.reports import benchmark_plots as plots
from readability.reports import benchmark_text as text
from readability.reports.page import write_page
from readability_lexicons import DEFAULT_LANGUAGE

MOST_MATRIX_CELLS = 12_000
"""For each corpus, so that many classes and many set-ups still make a page that opens."""
MOST_PAIRED = 15


def write_benchmark_page(path: Path, results: Results) -> None:
    write_page(
        path,
        "benchmark.html",
        language=DEFAULT_LANGUAGE,
        results=results,
        sections=list(map(_section, results.comparisons)),
        ranks=results.ranking and text.rank_table(results)[1:],
        verdict=results.ranking and text.rank_verdict(results),
        p_text=text.p_text,
        level=text.LEVEL,
    )


def _section(comparison: Comparison) -> dict[str, Any]:
    headings, *rows = text.score_table(comparison)
    cells, labels = comparison.cells, comparison.dataset.target.labels
    curves = plots.curves(comparison)
    return {
        "comparison": comparison,
        "metric": text.HEADINGS[comparison.metric],
        "description": text.description(comparison),
        "remarks": text.remarks(comparison),
        "headings": headings,
        "rows": list(zip([*cells, comparison.baseline], rows, strict=True)),
        "scale": plots.score_scale(comparison),
        "curves": curves,
        "lines": list(dict.fromkeys(name for panel in curves for name in panel.lines)),
        "paired": cells[:MOST_PAIRED] if labels else [],
        "matrices": cells[: MOST_MATRIX_CELLS // len(labels) ** 2] if labels else [],
    }
