"""readability score"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import in_batches, open_model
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
    from readability.inputs.counting import count_documents
    from readability.language.messages import local_messages, messages_in
    from readability.language.registry import legacy_encodings
    from readability.parallel import ordered_map
    from readability.reports.grade_wording import Wording
    from readability.reports.progress import with_progress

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
        # An earlier report in a folder of texts is not one of the texts.
        page = html.resolve()
        documents = (d for d in documents if html.name not in str(d.id) or _path(d.id) != page)
    first = list(islice(documents, MOST_EXPLAINED + 1 if html else 2))
    is_few = len(first) <= (MOST_EXPLAINED if html else output_format is Format.TEXT)
    work = partial(score_documents, scorer, grade, explain or is_few)
    done = ordered_map(work, in_batches(chain(first, documents)), jobs, scheduler)
    total = partial(count_documents, inputs)
    outcome = _Outcome(grade if strict else None)
    results: Iterable[Scored] = outcome.watch(with_progress(chain.from_iterable(done), total))

    if html or output_format is Format.TEXT:
        results = list(results)
    if output_format is Format.TEXT:
        from readability.reports.grade_text import describe

        sys.stdout.write(describe(list(results), wording, explain=explain or len(first) == 1))
    else:
        from readability.reports.grade_records import write_scores

        write_scores(results, output_format, sys.stdout, scorer, grade, explained=explain)
    if html:
        from readability.reports.grade_page import write_grade_page

        write_grade_page(html, list(results), wording)
        warn(wording.say("report_written", path=html))
    if outcome.failed:
        raise typer.Exit(EXIT_FAILED)


def _path(name: str | int) -> Path:
    return Path(str(name)).resolve()


@dataclass
class _Outcome:
    required_grade: float | None
    failed: bool = False

    def watch(self, results: Iterable["Scored"]) -> Iterator["Scored"]:
        for result in results:
            if result.score is None:
                warn(result.error or "")
                self.failed = True
            elif self.required_grade is not None and not result.score.fits(self.required_grade):
                self.failed = True
            yield result


COMMAND = score
