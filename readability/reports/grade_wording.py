"""A grade in a teacher's words, for the terminal and the page alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from readability.grading.documents import Scored
from readability.grading.explanation import Explanation
from readability.grading.reasons import Reason
from readability.grading.score import Score
from readability.language import get_pack
from readability.language.messages import Messages

SHORT_TEXT_WORDS = 50
NOTICEABLE_EFFECT = 0.15


def verdict(score: Score, target: float | None) -> str | None:
    if target is None or score.grade is None:
        return None
    if score.fits(target):
        return "easy" if score.fits(target - 2) else "fits"
    return "stretch" if score.fits(target + 1) else "hard"


@dataclass(frozen=True)
class Wording:
    say: Messages
    target: float | None

    def signed(self, value: float, digits: int = 1) -> str:
        rounded = round(value, digits)
        return ("+" if rounded > 0 else "−" if rounded else "±") + self.say.number(
            abs(value), digits
        )

    def headlines(self, score: Score) -> list[str]:
        say, lines = self.say, []
        if score.confidence is not None:
            label = say.number(score.label, 2) if isinstance(score.label, float) else score.label
            lines.append(say("own_level", label=label, confidence=round(100 * score.confidence)))
        if score.grade is None:
            return [*lines, score.note_in(say)]
        grade, (low, high) = say.number(score.grade), self._range(score)
        lines.append(
            say("grade_line", grade=grade, low=low, high=high, level=say.level(score.grade))
        )
        if self.target is not None:
            lines.append(
                say(f"verdict_{verdict(score, self.target)}", level=say.level(self.target))
            )
        return lines

    def _range(self, score: Score) -> list[str]:
        return [self.say.number(bound or 0) for bound in (score.grade_low, score.grade_high)]

    def language(self, score: Score) -> str:
        return self.say.language(get_pack(score.language)) if score.language else ""

    def about(self, score: Score) -> str:
        words = self.say.number(score.counts["words"], 0)
        return (
            self.say("about", language=self.language(score), words=words) if score.language else ""
        )

    def cautions(self, scores: Sequence[Score]) -> list[str]:
        graded = [score for score in scores if score.grade is not None]
        unchecked = dict.fromkeys(self.language(score) for score in graded if not score.checked)
        lines = [self.say("unchecked", language="/".join(unchecked))] if unchecked else []
        if len(scores) == 1 and graded and graded[0].counts["words"] < SHORT_TEXT_WORDS:
            lines.append(self.say("short_text"))
        return lines

    def reasons(self, explanation: Explanation) -> list[tuple[str, str]]:
        level = self.say.level(explanation.reference)
        return [(self.signed(r.effect), self._reason(r, level)) for r in explanation.reasons]

    def _reason(self, reason: Reason, level: str) -> str:
        unit = 1 if reason.kind == "sentences" else 100
        value, typical = round(unit * reason.value), round(unit * reason.typical)
        # The one figure that a teacher can picture may point the other way than the whole.
        is_unseen = value == typical and abs(reason.effect) >= NOTICEABLE_EFFECT
        if is_unseen or (value - typical) * round(reason.effect, 1) < 0:
            direction = "harder" if reason.effect > 0 else "easier"
            return self.say(f"{direction}_{reason.kind}", level=level)
        return self.say(f"reason_{reason.kind}", value=value, typical=typical, level=level)

    def formulas(self, score: Score) -> list[tuple[str, str, str]]:
        """Each formula's title, value and a remark on how to read it."""
        rows: list[tuple[str, str, str]] = []
        if score.ungraded not in (None, "no_grade_model"):
            return rows  # A formula's grade for a word list would mislead as much as the model's.
        for formula in get_pack(score.language).formulas if score.language else ():
            if (value := score.formulas[formula.name]) is not None:
                remark = self.say("higher_is_easier") if formula.higher_is_easier else ""
                rows.append((formula.title, self.say.number(value), formula.band(value) or remark))
        return rows

    def overview(self, results: Sequence[Scored]) -> tuple[dict[str, str], list[dict[str, str]]]:
        """The headings of the columns that some text fills, and the cells of each row."""
        rows = [self._cells(result) for result in results]
        level = self.say.level(self.target or 1)
        order = ("grade", "range", "fit", "level", "own_level", "language", "words", "text", "note")
        used = [column for column in order if any(row.get(column) for row in rows)]
        return {column: self.say(f"column_{column}", level=level) for column in used}, rows

    def _cells(self, result: Scored) -> dict[str, str]:
        say, score = self.say, result.score
        if score is None:
            return {"text": str(result.id), "note": result.error or ""}
        cells = {
            "text": str(result.id),
            "own_level": "" if score.confidence is None else str(score.label),
            "language": self.language(score),
            "words": say.number(score.counts["words"], 0),
            "note": score.note_in(say),
        }
        if score.grade is not None:
            cells |= {"grade": say.number(score.grade), "range": "–".join(self._range(score))}
            fit = verdict(score, self.target)
            cells |= {"fit": say(f"fit_{fit}")} if fit else {"level": say.level(score.grade)}
        return cells

    def summary(self, results: Sequence[Scored]) -> list[str]:
        scores = [result.score for result in results if result.score]
        if self.target is None:
            return self.cautions(scores)
        fitting = sum(bool(score.fits(self.target)) for score in scores)
        level = self.say.level(self.target)
        count = self.say("how_many_fit", fitting=fitting, total=len(scores), level=level)
        return [count, *self.cautions(scores)]


def by_grade(results: Sequence[Scored]) -> list[Scored]:
    """The easiest first; then texts without a grade, then those that failed."""
    return sorted(results, key=lambda r: (r.score is None, (r.score and r.score.grade) or 99))


def needs_rewriting(explanation: Explanation) -> bool:
    return explanation.target is not None and not explanation.score.fits(explanation.target)
