"""The ablation table for each kind of split, and each feature's part in the predictions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from readability.answers.questions.bank import numbered
from readability.answers.questions.designs import BASE
from readability.answers.questions.model import Pairs, QuestionModel
from readability.answers.questions.training import Answers, Design, train
from readability.arrays import Floats
from readability.errors import InputError
from readability.evaluation.chances import auc, measure_chances
from readability.evaluation.significance import holm, mcnemar
from readability.evaluation.splits import given_split
from readability.features.folds import Split, deal
from readability.features.target import Target

FOLDS = 10
EXPLAINED_ANSWERS = 1000


def plan_splits(answers: Answers, folds: int = FOLDS, seed: int = 0) -> dict[str, list[Split]]:
    """A kind of split that the answers do not allow, as with only one passage, has no folds."""
    if answers.tested.any():
        return {"given": list(given_split(answers.tested).repeats[0])}
    pairs, plans = answers.pairs, {}
    readers = numbered(pairs.reader.tolist())
    kept_together = {
        "mixed": readers * len(answers.bank) + pairs.item,  # A second try stays with the first.
        "new readers": readers,
        "new passages": answers.bank.passage_numbers[pairs.item],
    }
    for name, groups in kept_together.items():
        count = min(folds, len(np.unique(groups)))
        target = Target("nominal", [0, 1], answers.right.astype(int), groups)
        plans[name] = deal(target, count, seed) if count > 1 else []
    return plans


def compare(
    answers: Answers,
    designs: Mapping[str, Design],
    plans: Mapping[str, list[Split]],
    seed: int = 0,
    step: Callable[[], None] = lambda: None,
) -> list[dict[str, Any]]:
    """A record for each split and model. Each split's McNemar tests are one family for Holm."""
    records = []
    for split, folds in plans.items():
        if not folds:
            continue
        truths = [answers.right[test] for _, test in folds]
        found = {"majority": [np.full(len(b), answers.right[a].mean()) for a, b in folds]}
        by_design: dict[Design, list[Floats]] = {}
        for name, design in designs.items():
            if design not in by_design:
                by_design[design] = [_chances(answers, design, fold, split, seed) for fold in folds]
            found[name] = by_design[design]
            step()
        truth = np.concatenate(truths)
        chances = {name: np.concatenate(parts) for name, parts in found.items()}
        hits = {name: (own >= 0.5) == truth for name, own in chances.items()}
        others = [name for name in found if name != BASE]
        p_values = holm([mcnemar(hits[name], hits[BASE]) for name in others])
        for name, parts in found.items():
            areas = [area for area in map(auc, truths, parts) if area is not None]
            records.append(
                {
                    "split": split,
                    "folds": len(folds),
                    "model": name,
                    **measure_chances(truth, chances[name]),
                    "fold_auc": float(np.mean(areas)) if areas else None,
                    "p_value": None if name == BASE else p_values[others.index(name)],
                }
            )
    return records


def _chances(answers: Answers, design: Design, fold: Split, split: str, seed: int) -> Floats:
    try:
        return train(answers, design, fold[0], seed).chances(answers.pairs.take(fold[1]))
    except InputError as error:
        raise InputError(f"A fold of the {split} split cannot be trained. {error}") from error


@dataclass(frozen=True)
class Part:
    """A feature's integrated gradients, as a change in the chance of a right answer."""

    feature: str
    mean: float
    size: float
    """The mean without the sign."""
    when_high: float
    """The mean where the feature is above average, which shows the way it pulls."""


def feature_parts(model: QuestionModel, pairs: Pairs, seed: int = 0) -> list[Part]:
    """Over a sample of the pairs, the largest first. An embedding's columns are summed."""
    sample = np.random.default_rng(seed).permutation(len(pairs.item))[:EXPLAINED_ANSWERS]
    inputs, damping = model.inputs(pairs.take(sample))
    gradients = model.network.integrated_gradients(inputs, damping)
    names, parts = np.array(model.names), []
    for name in dict.fromkeys(model.names):
        own, values = gradients[:, names == name].sum(axis=1), inputs[:, names == name]
        high = own[values[:, 0] > values[:, 0].mean()]
        high = high if len(high) and values.shape[1] == 1 else own  # An embedding has no "high".
        parts.append(Part(name, float(own.mean()), float(np.abs(own).mean()), float(high.mean())))
    return sorted(parts, key=lambda part: -part.size)
