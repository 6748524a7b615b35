"""`readability languages`, and its `new`, `check` and `fit`."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.cli import EXIT_FAILED, options
from readability.errors import InputError, UsageError
from readability.reports.records import write_records
from readability.reports.terminal import hanging, plain, warn

if TYPE_CHECKING:
    from readability.arrays import Floats
    from readability.inputs import Corpus

COMMAND = typer.Typer()
Code = Annotated[str, typer.Argument(metavar="CODE", help="The language's ISO 639 code.")]


@COMMAND.callback(invoke_without_command=True)
def languages(context: typer.Context, format: options.OutputFormat = options.Format.TEXT) -> None:
    """List the installed languages, or add one."""
    if context.invoked_subcommand:
        return
    from readability.grading.grader import GRADE_MODEL
    from readability.language.registry import plugins

    records: list[dict[str, Any]] = [
        {
            "code": code,
            "name": pack.name,
            "package": plugins().packages[code],
            "tokenizers": list(pack.tokenizers),
            "formulas": [formula.name for formula in pack.formulas],
            "features": list(pack.features),
            "grade_model": pack.lexicon.path(GRADE_MODEL) is not None,
        }
        for code, pack in plugins().packs.items()
    ]
    if format == options.Format.CSV:
        records = [
            {key: " ".join(cell) if isinstance(cell, list) else cell for key, cell in row.items()}
            for row in records
        ]
    if format != options.Format.TEXT:
        write_records(records, format, sys.stdout, list(records[0]))
        return
    for record in records:
        print(plain("{name} ({code}), from {package}".format(**record)))
        for part in ("tokenizers", "formulas", *["features"] * bool(record["features"])):
            print(hanging(f"  {part:13}", ", ".join(record[part]) or "none"))
        print(f"  grade model  {'yes' if record['grade_model'] else 'none'}")


@COMMAND.command()
def new(
    code: Code,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="By default, readability-CODE."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The language's name, if unknown here.")] = None,
    letters: Annotated[
        str | None, typer.Option(metavar="RANGES", help="Its script, written like a-z.")
    ] = None,
    unspaced: Annotated[
        bool, typer.Option("--unspaced", help="It has no spaces between words.")
    ] = False,
) -> None:
    """Write a language pack that works at once, for you to improve."""
    from readability.language import installed_packs
    from readability.language.scaffold import known_facts, write_pack

    code = code.strip().lower().replace("_", "-")
    if code in installed_packs():
        raise UsageError(f"{code!r} already has a pack. For a variety, use a code like {code}-xx.")
    given = {"name": name and plain(name), "letters": letters, "unspaced": unspaced}
    folder = output or Path(f"readability-{code}")
    write_pack(code, folder, known_facts(code) | {k: v for k, v in given.items() if v})
    place = shlex.quote(folder.as_posix() if folder.is_absolute() else f"./{folder.as_posix()}")
    print(f"Wrote {plain(folder)}. Next:\n  pip install -e {place}")
    print(f"  readability languages check {code}")


@COMMAND.command()
def check(code: Code) -> None:
    """Test an installed pack, and say what to change."""
    from readability.evaluation.conformance import check_pack

    failures = 0
    for finding in check_pack(code):
        failures += not finding.passed
        text = f"{finding.check}: {finding.detail}" if finding.detail else finding.check
        print(hanging("ok    " if finding.passed else "FAIL  ", text), flush=True)
    print(f"{failures} failed." if failures else "All passed.")
    if failures:
        raise typer.Exit(EXIT_FAILED)


@COMMAND.command()
def fit(
    code: Code,
    corpus: Annotated[
        str,
        typer.Argument(
            metavar="CORPUS",
            help="A table with the column text, and either label (a grade from 1 to 13) or "
            "original (the same text in a language that has a grade model). "
            "Or a folder with a subfolder a grade.",
        ),
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite the pack's present grade model.")
    ] = False,
    seed: options.Seed = 0,
) -> None:
    """Fit a pack's grade model from graded texts or translations. A few dozen will do."""
    from readability.analysis import Analyzer
    from readability.evaluation.corpora import part_of, tested_rows
    from readability.grading.fitting import fit_grade_model
    from readability.grading.grader import GRADE_MODEL
    from readability.inputs import read_corpus
    from readability.language import get_pack

    pack = get_pack(code)
    if pack.lexicon.folder is None:
        raise UsageError(f"The {pack.name} pack has no place for a model. Give Lexicon a folder.")
    path = pack.lexicon.folder / GRADE_MODEL
    if path.exists() and not replace:
        raise UsageError(f"{pack.name} has a grade model, {path}. To overwrite it, add --replace.")
    whole = read_corpus(corpus, encodings=pack.legacy_encodings, labels_required=False)
    texts = part_of(whole, ~tested_rows(whole))
    if len(texts) < len(whole):
        warn(f"Left out the {len(whole) - len(texts):,} rows whose split is test.")
    grades, label_error = _grades(texts, corpus)
    model = fit_grade_model(
        Analyzer(pack), texts.texts, grades, texts.groups, label_error=label_error, seed=seed
    )
    model.save(path)
    print(
        "Fitted on {texts:,} texts of grades {grade_range[0]:.1f} to {grade_range[1]:.1f}.\n"
        "On held-out texts it is off by {mean_error:.2f} grades on average (guessing the mean: "
        "{mean_error_of_guessing:.2f}), and within one grade for {within_one_grade:.0%}.".format(
            **model.training
        )
    )
    print(f"Saved {plain(path)}")


def _grades(corpus: "Corpus", path: str) -> tuple["Floats", float]:
    """The grade of each text, and the standard error of those grades."""
    import numpy as np

    from readability.features.language import common_language
    from readability.grading.fitting import grades_of_originals
    from readability.models.grade_scale import HIGHEST_GRADE, LOWEST_GRADE

    originals = [row.as_text("original").strip() for row in corpus.rows]
    if any(originals):
        if not all(originals):
            place = corpus.rows[originals.index("")].place
            raise InputError(f"{place}: the original is missing. Add it, or delete the row.")
        pack, share = common_language(originals)
        if share < 0.8:
            raise InputError(f"The originals in {path} must all be in one language.")
        warn(f"Taking the grades from the {pack.name} originals.")
        return grades_of_originals(originals, pack)
    grades = []
    for row, label in zip(corpus.rows, corpus.labels, strict=True):
        try:
            grades.append(float(str(label).replace(",", ".")))
        except ValueError:
            grades.append(0)
        if not LOWEST_GRADE <= grades[-1] <= HIGHEST_GRADE:
            raise InputError(
                f"{row.place}: the label must be a grade from {LOWEST_GRADE} to {HIGHEST_GRADE}. "
                "For translations, name the column of their sources 'original'."
            )
    return np.array(grades), 0
