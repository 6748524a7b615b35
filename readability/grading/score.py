"""What scoring a text gives."""

from dataclasses import dataclass, field
from typing import Any

from readability.language.messages import Messages, messages_in
from readability.language.registry import get_pack


@dataclass(slots=True)
class Score:
    language: str | None
    """None for a text without letters."""
    grade: float | None = None
    """From 1 to 13, where 4.0 is typical of the fourth school year. If None, `note` says why."""
    grade_low: float | None = None
    grade_high: float | None = None
    difficulty: float | None = None
    counts: dict[str, int] = field(default_factory=dict)
    formulas: dict[str, float | None] = field(default_factory=dict)
    ungraded: str | None = field(default=None, repr=False)
    """The key of the message that says why there is no grade."""
    checked: bool = field(default=False, repr=False)
    """Whether this language's grades were checked against school prose of known grades."""
    label: Any = field(default=None, repr=False)
    """With a user's own model: the level that it gives, and how sure it is."""
    confidence: float | None = field(default=None, repr=False)

    @property
    def note(self) -> str | None:
        return self.note_in(messages_in()) if self.ungraded else None

    def note_in(self, say: Messages) -> str:
        if self.ungraded is None:
            return ""
        language = say.language(get_pack(self.language)) if self.language else ""
        return say(self.ungraded, language=language, code=self.language)

    def fits(self, target: float) -> bool | None:
        """Whether the grade, as printed, rounds to the target or below it."""
        return None if self.grade is None else round(self.grade, 1) < target + 0.5

    def to_dict(self) -> dict[str, Any]:
        record: dict[str, Any] = {
            "language": self.language,
            "grade": self.grade,
            "grade_low": self.grade_low,
            "grade_high": self.grade_high,
            "difficulty": self.difficulty,
            "counts": self.counts,
            "formulas": self.formulas,
        }
        if self.confidence is not None:
            record |= {"label": self.label, "confidence": self.confidence}
        if self.ungraded:
            record["note"] = self.note
        return record
