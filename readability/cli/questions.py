"""`readability questions train`, `evaluate` and `predict`."""

import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readability.cli import options
from readability.cli.corpus_options import LanguageOptions
from readability.cli.option_groups import with_option_groups
from readability.cli.progress import progress
from readability.cli.train import check_output
from readability.errors import UsageError
from readability.reports.records import write_records
from readability.reports.terminal import hanging, plain, warn

if TYPE_CHECKING:
    from readability.answers.questions.training import Answers, Design

COMMAND = typer.Typer(no_args_is_help=True, help="Predict which reader will miss which question.")

OutcomesPath = Annotated[
    Path,
    typer.Argument(
        metavar="OUTCOMES",
        help="A table with reader, item and label (1 or 0), or with reader and a column an item.",
    ),
]
Items = Annotated[
    Path, typer.Option(metavar="FILE", help="A table with item, passage, sources and question.")
]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page to this file.")]
ReaderColumn = Annotated[str, typer.Option(metavar="NAME", help="The column of readers' names.")]
_OUTPUT = typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")


@dataclass(frozen=True)
class QuestionOptions(LanguageOptions):
    skills: Annotated[
        str | None,
        typer.Option(metavar="COLUMNS", help="Between commas. No other column is used as a skill."),
    ] = None
    features: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="Any of rare-words, surprisal (the defaults), syntax and embeddings; or none.",
        ),
    ] = None
    recipe: Annotated[
        str | None, typer.Option(metavar="NAME", help="question-prediction: the paper's networks.")
    ] = None
    reference: Annotated[
        str | None,
        typer.Option(metavar="TEXTS", help="Ordinary texts, for rare-words and surprisal."),
    ] = None
    reader_column: ReaderColumn = "reader"
    item_column: Annotated[str, typer.Option(metavar="NAME", help="The column of items.")] = "item"
    label_column: Annotated[str, typer.Option(metavar="NAME", help="The column of marks.")] = (
        "label"
    )

    def inputs(self, *tables: Path) -> list[Path]:
        return list(map(Path, filter(None, (*tables, self.reference, self.dictionary))))

    def prepare(self, path: Path, items: Path) -> tuple["Answers", "Design"]:
        from readability.answers.questions.bank import passage_text
        from readability.answers.questions.designs import choose_design
        from readability.answers.questions.outcomes import read_outcomes
        from readability.answers.questions.skills import skill_columns
        from readability.answers.questions.training import Answers
        from readability.inputs.items import read_items

        skills = skill_columns(self.skills)
        outcomes = read_outcomes(
            path,
            read_items(items, encodings=self.encodings),
            skills,
            reader_column=self.reader_column,
            item_column=self.item_column,
            label_column=self.label_column,
            encodings=self.encodings,
        )
        if outcomes.unused_columns:
            names = ", ".join(outcomes.unused_columns)
            warn(f"Left out, since they are neither in --items nor in --skills: {names}.")
        analyzer = self.analyzer([f"{passage_text(i)}\n\n{i.question}" for i in outcomes.items])
        design = choose_design(analyzer.pack, self.recipe, self.features, self.reference)
        answers = Answers(outcomes, skills, analyzer)
        kinds = [
            f"{s.column}{f' ({len(s.groups)} groups)' * bool(s.groups)}" for s in answers.skills
        ]
        warn(
            f"{len(outcomes):,} answers to {len(outcomes.items):,} questions in "
            f"{analyzer.pack.name}. Skills: {', '.join(kinds) or 'none (--skills names them)'}."
        )
        return answers, design


@COMMAND.command()
@with_option_groups
def train(
    outcomes: OutcomesPath,
    output: Annotated[Path, _OUTPUT],
    *,
    items: Items,
    given: QuestionOptions,
    seed: options.Seed = 0,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Learn from past right and wrong answers."""
    from readability.answers.questions import training

    check_output(output, *given.inputs(outcomes, items))
    answers, design = given.prepare(outcomes, items)
    if answers.tested.any():
        warn(f"Left out the {answers.tested.sum():,} answers whose split is test.")
    with progress("Training"):
        model = training.train(answers, design, seed=seed)
    model.save(output)
    if format == options.Format.TEXT:
        summary = "Trained {setup}, from {answers:,} answers by {readers:,} readers."
        print(f"{summary.format(**model.training)}\nSaved {plain(output)}")
    else:
        record = {"model": str(output), "language": model.language, **model.training}
        write_records([record], format, sys.stdout, list(record))


@COMMAND.command()
@with_option_groups
def evaluate(
    outcomes: OutcomesPath,
    output: Annotated[Path | None, _OUTPUT] = None,
    *,
    items: Items,
    given: QuestionOptions,
    folds: Annotated[int, typer.Option(min=2, help="The most folds in each split.")] = 10,
    html: Html = None,
    seed: options.Seed = 0,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Test the model and its parts on mixed answers, on new readers and on new passages."""
    from readability.answers.questions import designs, training, validation
    from readability.reports import page, questions_page, questions_text

    if output:
        check_output(output, *given.inputs(outcomes, items))
    if html:
        page.check_page_path(html, given.inputs(outcomes, items))
    if html and output and html.resolve() == output.resolve():
        raise UsageError("The page would replace the model. Give --html and -o different names.")
    answers, design = given.prepare(outcomes, items)
    plans, ablation = validation.plan_splits(answers, folds, seed), designs.ablation(design)
    for split in (name for name, planned in plans.items() if not planned):
        warn(f"There is no table for {split}: it takes at least two of them.")
    with progress("Evaluating", len(ablation) * sum(map(bool, plans.values()))) as step:
        model = training.train(answers, design, seed=seed)
        records = validation.compare(answers, ablation, plans, seed, step)
    parts = validation.feature_parts(model, answers.pairs, seed)
    if output:
        model.save(output)
    if html:
        questions_page.write_evaluation_page(html, model, records, parts)
    if format == options.Format.TEXT:
        print(f"{questions_text.evaluation_text(records, parts)}\n")
        print(hanging("", f"The full model is {design}. {questions_text.KEY}"))
        return
    for record in records:
        if record["model"] == "full":
            record["integrated_gradients"] = list(map(asdict, parts))
    write_records(records, format, sys.stdout, questions_text.EVALUATION_COLUMNS)


@COMMAND.command()
def predict(
    model_file: Annotated[Path, typer.Argument(metavar="MODEL", help="From questions train.")],
    readers: Annotated[
        Path, typer.Argument(metavar="READERS", help="A table with reader and the skill columns.")
    ],
    items: Items,
    rate: Annotated[
        str, typer.Option(metavar="SHARE", help="The wanted success rate, as 0.75 or 75%.")
    ] = "75%",
    new_readers: Annotated[
        bool,
        typer.Option("--new-readers", help="These are not the training readers of the same names."),
    ] = False,
    html: Html = None,
    reader_column: ReaderColumn = "reader",
    language: options.Language = None,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Give each reader's chance on each question, and the passages that would suit them."""
    from readability.answers.questions.forecast import Forecaster
    from readability.answers.questions.model import QuestionModel
    from readability.answers.questions.readers import read_readers
    from readability.cli.applying import check_language
    from readability.inputs import parse_number
    from readability.inputs.items import read_items
    from readability.language import get_pack
    from readability.models.file import load_kind
    from readability.reports import page, questions_page, questions_text

    wanted = parse_number(rate)
    if wanted is None or not 0 <= wanted <= 1:
        raise UsageError(f"--rate is {rate!r}. Give a share from 0 to 1, such as 0.75 or 75%.")
    if html:
        page.check_page_path(html, [model_file, readers, items])
    model = load_kind(model_file, QuestionModel)
    pack = model.analyzer.pack
    if language and get_pack(language) is not pack:
        raise UsageError(f"{model_file} is a model for {pack.name}. Leave out --lang.")
    encodings = pack.legacy_encodings
    pupils = read_readers(readers, model.skills, reader_column=reader_column, encodings=encodings)
    asked = read_items(items, encodings=encodings)
    forecaster = Forecaster(model, [item for key, item in asked.items() if key])
    if not language and forecaster.new_passages.any():
        check_language(model, forecaster.bank.passages.texts)
    forecasts = list(forecaster.forecast(pupils, as_new=new_readers))
    if html:
        questions_page.write_forecast_page(html, forecaster, forecasts, wanted)
    if format == options.Format.TEXT:
        print(questions_text.forecast_text(forecaster, forecasts, wanted))
    else:
        records = questions_text.forecast_records(forecaster, forecasts, wanted)
        write_records(records, format, sys.stdout, questions_text.FORECAST_COLUMNS)
    for note in questions_text.forecast_notes(forecaster):
        warn(note)
    if known := sum(forecast.is_known for forecast in forecasts):
        warn(
            f"The past answers of {known:,} of these readers count too. If they are other people "
            "with the same names, add --new-readers."
        )
