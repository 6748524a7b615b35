"""Scoring documents as they are read, so that one bad input never stops the rest."""

from dataclasses import dataclass
from typing import Any

from readability.errors import ReadabilityError
from readability.grading.explanation import Explanation
from readability.grading.score import Score
from readability.grading.scoring import Scorer
from readability.inputs import Document, Failure


@dataclass(slots=True)
class Scored:
    """Either a score or an error."""

    id: str | int
    score: Score | None = None
    error: str | None = None
    explanation: Explanation | None = None

    def to_dict(self, target: float | None, *, explained: bool) -> dict[str, Any]:
        if self.score is None:
            return {"id": self.id, "error": self.error}
        record = {"id": self.id, **self.score.to_dict()}
        if target is not None:
            record |= {"target": target, "fits": self.score.fits(target)}
        if explained and self.explanation:
            record |= self.explanation.to_dict()
        return record


def score_documents(
    scorer: Scorer, target: float | None, explained: bool, batch: list[Document | Failure]
) -> list[Scored]:
    scores = iter(scorer.score_batch([item.text for item in batch if isinstance(item, Document)]))
    results = []
    for item in batch:
        if isinstance(item, Failure):
            results.append(Scored(item.id, error=item.error))
        elif isinstance(score := next(scores), ReadabilityError):
            results.append(Scored(item.id, error=f"{item.id}: {score}"))
        else:
            explanation = scorer.explain(item.text, score, target) if explained else None
            results.append(Scored(item.id, score, explanation=explanation))
    return results
