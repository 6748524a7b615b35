"""Fit the four light models to the teachers' labels and to people's, and write them to lexicons/.

python -m tools.grades CORPORA WORK
"""

import json
import sys
from pathlib import Path

from readability.features.reading_load import ReadingLoad
from readability.grading.grader import GRADE_MODEL
from readability.language import get_pack
from readability.models.grade_scale import GradeScale
from readability.models.model import Model
from readability_lexicons import FOLDER
from tools.corpora import Corpora, Row
from tools.grades.english import fit_english
from tools.grades.tied import RATED, TiedFit
from tools.grades.word_traits import Vocabulary


def _save(code: str, load: ReadingLoad, scale: GradeScale) -> None:
    Model(
        language=code,
        tokenizer=get_pack(code).tokenizer_name(),
        blocks=[load],
        predictor=scale,
        label_kind="continuous",
        training={
            "setup": "bundled grade model",
            "licence": "CC BY-NC-SA 4.0",
            "card": f"docs/models/{code}.md",
        },
    ).save(FOLDER / code / GRADE_MODEL)


def main(corpora: Corpora, work: Path) -> None:
    def passages(code: str) -> list[Row]:
        return list(json.loads((work / f"passages-{code}.json").read_text(encoding="utf-8")))

    english = fit_english(corpora, Vocabulary(get_pack("en"), work), passages("en"))
    _save("en", english.load, english.scale)
    out_of_fold: dict[str, list[Row]] = {}
    for code in RATED:
        tied = TiedFit(corpora, english, Vocabulary(get_pack(code), work), passages(code))
        _save(code, *tied.fit())
        out_of_fold[code] = list(tied.out_of_fold())
    (work / "out-of-fold.json").write_text(json.dumps(out_of_fold), encoding="utf-8")


if __name__ == "__main__":
    main(Corpora(Path(sys.argv[1])), Path(sys.argv[2]))
