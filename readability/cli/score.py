"""readability score"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import Done, Read, Results, in_batches, in_tables, open_model
from readability.cli.options import Format
from readability.errors import UsageError
from readability.reports.terminal import warn

if TYPE_CHECKING:
    from readability.grading.documents import Scored

Target = Annotated[
    str | None,
    typer.Option(metavar="GRADE", help="Your class's grade, 1 to 13: does the text fit?"),
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Exit with status 1 if a text misses the --target.")
]
Page = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a printable report.")
]
Explain = Annotated[
    bool, typer.Option("--explain", help="Give every text's reasons, sentences and words.")
]
OwnModel = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="Your own, from `readability train`.")
]
UiLanguage = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="The language to answer in. Your system's if left out."),
]


def score(
    inputs: options.OptionalInputs = None,
    lang: options.Language = None,
    target: Target = None,
    strict: Strict = False,
    html: Page = None,
    explain: Explain = False,
    ui_lang: UiLanguage = None,
    output_format: options.OutputFormat = Format.TEXT,
    model: OwnModel = None,
    tokenizer: options.Tokenizer = None,
    dictionary: options.Dictionary = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = "id",
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Find the school grade of texts, and why.

    \b
    readability score story.docx
    readability score story.docx --target 4 --html report.html
    readability score my-folder --target 4
    readability score texts.xlsx --format csv > grades.csv
    """
    from readability.grading.documents import score_documents
    from readability.grading.explanation import parse_target
    from readability.grading.scoring import Scorer
    from readability.inputs import read_documents, read_word_list
    from readability.language.messages import local_messages, messages_in
    from readability.language.registry import legacy_encodings
    from readability.reports.grade_records import render_scores, score_format
    from readability.reports.grade_wording import Wording

    if not inputs and sys.stdin.isatty():
        raise UsageError("Name a file or a folder, for example: readability score story.docx")
    if strict and target is None:
        raise UsageError("--strict needs a --target, for example: --target 4 --strict")
    inputs, encodings = inputs or ["-"], legacy_encodings(lang)
    grade = None if target is None else parse_target(target)
    wording = Wording(messages_in(ui_lang) if ui_lang else local_messages(), grade)
    words = tuple(read_word_list(dictionary, encodings)) if dictionary else ()
    scorer = Scorer(lang, tokenizer, words, open_model(model) if model else None)

    documents = read_documents(
        inputs, encodings=encodings, text_column=text_column, id_column=id_column
    )
    if html:
        from readability.reports.grade_page import MOST_EXPLAINED
        from readability.reports.page import check_page_path

        check_page_path(html, inputs)
    first = list(islice(documents, MOST_EXPLAINED + 1 if html else 2))
    is_few = len(first) <= (MOST_EXPLAINED if html else output_format is Format.TEXT)
    form = (
        None
        if output_format is Format.TEXT
        else score_format(output_format, scorer, grade, explain)
    )
    render = partial(render_scores, form, grade, explain) if form else None
    grading = partial(score_documents, scorer, grade, explain or is_few)
    work = partial(_work, grading, render, bool(html) or not form, grade if strict else None)
    results = Results(inputs, in_batches(chain(first, documents)), work, jobs, scheduler)
    outputs = list(results) if html else results
    if form:
        form.write((rendered for rendered, _ in outputs), sys.stdout)
    else:
        from readability.reports.grade_text import describe

        for number, some in enumerate(in_tables(scored for _, scored in outputs)):
            shown = describe(some, wording, explain=explain, is_alone=len(first) == 1)
            sys.stdout.write("\n" * bool(number) + shown)
    if html:
        from readability.reports.grade_page import write_grade_page

        write_grade_page(html, [one for _, scored in outputs for one in scored], wording)
        warn(wording.say("report_written", path=html))
    if results.failures or results.flagged:
        raise typer.Exit(EXIT_FAILED)


def _work(
    grading: Callable[[list[Read]], list["Scored"]],
    render: Callable[[list["Scored"]], str] | None,
    keep: bool,
    required_grade: float | None,
    batch: list[Read],
) -> Done[tuple[str, list["Scored"]]]:
    """The batch's records as text, and its scores if a table or a page needs them."""
    scored = grading(batch)
    errors = [one.error or "" for one in scored if one.score is None]
    scores = (one.score for one in scored if one.score)
    misfits = sum(not one.fits(required_grade) for one in scores) if required_grade else 0
    output = (render(scored) if render else "", scored if keep else [])
    return Done(output, len(batch), errors, misfits)


COMMAND = score
