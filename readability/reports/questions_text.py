"""Question prediction in the terminal, and as records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from readability.answers.questions.forecast import Forecast, Forecaster
from readability.reports.records import Record
from readability.reports.terminal import shortened, table

if TYPE_CHECKING:
    from readability.answers.questions.validation import Part

FIGURES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "auc": "AUC",
    "fold_auc": "Fold AUC",
    "log_loss": "Log loss",
    "calibration_error": "Cal. error",
    "p_value": "p",
}
EVALUATION_COLUMNS = ["split", "folds", "model", *FIGURES]
FORECAST_COLUMNS = [
    *("reader", "item", "probability", "passage", "passage_rate", "passage_rank"),
    *("new_passage", "new_question", "new_reader"),
]
KEY = (
    "Precision and recall are for right answers. AUC pools the folds; fold AUC is their mean. "
    "Cal. error is the mean gap between the chances and the real rates. p is McNemar's test "
    "against skills only, with Holm's correction."
)
SUGGESTIONS = 3
QUESTIONS_ACROSS = 10
PARTS_SHOWN = 12


def _figure(name: str, value: float | None) -> str:
    if value is None:
        return "-"
    return "<0.001" if name == "p_value" and value < 0.001 else f"{value:.3f}"


def ablation_tables(records: Iterable[Record]) -> dict[str, list[list[str]]]:
    """By title: a row of headings, and a row a model."""
    tables = {}
    for (split, folds), own in groupby(records, lambda one: (one["split"], one["folds"])):
        rows = [[one["model"], *(_figure(name, one[name]) for name in FIGURES)] for one in own]
        title = f"{split.capitalize()}, {folds} folds" if folds > 1 else "The given test rows"
        tables[title] = [["Model", *FIGURES.values()], *rows]
    return tables


def evaluation_text(records: Iterable[Record], parts: Sequence["Part"]) -> str:
    sections = [
        f"{title}\n{table(rows, right=range(1, len(rows[0])))}"
        for title, rows in ablation_tables(records).items()
    ]
    rows = [
        [part.feature, *(f"{100 * one:+z.1f}" for one in (part.mean, part.when_high)), *_bar(part)]
        for part in parts[:PARTS_SHOWN]
    ]
    plot = table([["Feature", "Mean", "When high", "Size", ""], *rows], right=[1, 2, 3])
    title = "Integrated gradients of the full model, in points of chance"
    return "\n\n".join([*sections, *[f"{title}\n{plot}"] * bool(parts)])


def _bar(part: "Part") -> tuple[str, str]:
    return f"{100 * part.size:.1f}", "█" * min(round(200 * part.size), 40)


def forecast_records(
    forecaster: Forecaster, forecasts: Iterable[Forecast], wanted: float
) -> Iterator[dict[str, Any]]:
    bank = forecaster.bank
    passages, new_passages = bank.passage_numbers.tolist(), forecaster.new_passages.tolist()
    questions = list(zip(bank.items, passages, forecaster.new_questions.tolist(), strict=True))
    for forecast in forecasts:
        ranks = (forecast.nearest(wanted).argsort() + 1).tolist()
        rates, chances = forecast.rates.round(4).tolist(), forecast.chances.round(4).tolist()
        for (item, passage, is_new), chance in zip(questions, chances, strict=True):
            yield {
                "reader": forecast.reader.name,
                "item": item.name,
                "probability": chance,
                "passage": bank.passage_names[passage],
                "passage_rate": rates[passage],
                "passage_rank": ranks[passage],
                "new_passage": new_passages[passage],
                "new_question": is_new,
                "new_reader": not forecast.is_known,
            }


def suggestions(forecaster: Forecaster, forecast: Forecast, wanted: float) -> list[str]:
    return [
        f"{shortened(forecaster.bank.passage_names[at], 30)} {forecast.rates[at]:.0%}"
        + " (new)" * bool(forecaster.new_passages[at])
        for at in forecast.nearest(wanted)[:SUGGESTIONS]
    ]


def question_names(forecaster: Forecaster) -> list[str]:
    """With a star for each that the model has no answers to."""
    pairs = zip(forecaster.bank.items, forecaster.new_questions.tolist(), strict=True)
    return [item.name + "*" * is_new for item, is_new in pairs]


def forecast_text(forecaster: Forecaster, forecasts: Sequence[Forecast], wanted: float) -> str:
    names, grids = question_names(forecaster), []
    for start in range(0, len(names), QUESTIONS_ACROSS):
        shown = slice(start, start + QUESTIONS_ACROSS)
        rows = [[one.reader.name, *map("{:.0%}".format, one.chances[shown])] for one in forecasts]
        grids.append(table([["Reader", *names[shown]], *rows], right=range(1, len(names) + 1)))
    star = " (* a new question)" * bool(forecaster.new_questions.any())
    best = table([[one.reader.name, *suggestions(forecaster, one, wanted)] for one in forecasts])
    grid = "\n\n".join(grids)
    return f"Chance of a right answer{star}\n{grid}\n\nPassages nearest {wanted:.0%} right\n{best}"


def forecast_notes(forecaster: Forecaster) -> list[str]:
    bank, notes = forecaster.bank, []
    new = [bank.passage_names[at] for at in forecaster.new_passages.nonzero()[0]]
    if new:
        notes.append(
            f"New to the model: the passage{'s' * (len(new) > 1)} "
            f"{shortened(', '.join(new), 200)}. Chances there are rough: a text says little "
            "about how hard its questions are. Train again once some readers have answered them."
        )
    others = forecaster.new_questions & ~forecaster.new_passages[bank.passage_numbers]
    if others.any():
        names = shortened(", ".join(bank.items[at].name for at in others.nonzero()[0]), 200)
        notes.append(f"New or reworded questions, whose chances are rough: {names}.")
    return notes
