"""Question prediction as HTML pages."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from readability.answers.questions.forecast import Forecast, Forecaster
from readability.reports import questions_text
from readability.reports.page import write_page
from readability.reports.records import Record
from readability_lexicons import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from readability.answers.questions.model import QuestionModel
    from readability.answers.questions.validation import Part

PAGE_LANGUAGE = DEFAULT_LANGUAGE


def write_evaluation_page(
    path: Path, model: "QuestionModel", records: Sequence[Record], parts: Sequence["Part"]
) -> None:
    write_page(
        path,
        "questions_evaluation.html",
        language=PAGE_LANGUAGE,
        training=model.training,
        is_network=len(model.network.weights) > 1,
        tables=questions_text.ablation_tables(records),
        key=questions_text.KEY,
        parts=parts,
        largest=max([0.01, *(max(part.size, abs(part.when_high)) for part in parts)]),
    )


def write_forecast_page(
    path: Path, forecaster: Forecaster, forecasts: Sequence[Forecast], wanted: float
) -> None:
    write_page(
        path,
        "questions_forecast.html",
        language=PAGE_LANGUAGE,
        questions=list(
            zip(questions_text.question_names(forecaster), forecaster.bank.items, strict=True)
        ),
        readers=[(one, questions_text.suggestions(forecaster, one, wanted)) for one in forecasts],
        notes=questions_text.forecast_notes(forecaster),
        wanted=wanted,
    )
