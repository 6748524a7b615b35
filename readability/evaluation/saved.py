"""Testing a model that is already trained."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from readability.errors import UsageError
from readability.evaluation.validation import Evaluation, Outcome
from readability.features.rows import Rows
from readability.features.target import Target, label_key
from readability.models.model import Model
from readability.models.predictor import Predictions


def unknown_labels(model: Model, labels: Sequence[Any]) -> list[Any]:
    known = set(map(label_key, model.labels))
    return [label for label in dict.fromkeys(labels) if known and label_key(label) not in known]


def evaluate_model(model: Model, rows: Rows, labels: Sequence[Any]) -> Evaluation:
    """A label that the model does not know counts as a miss."""
    found = model.apply(rows)
    everything, count = np.arange(len(rows)), len(model.labels)
    if model.label_kind == "continuous":
        target = Target.of(labels, "continuous")
        values = found.values
    else:
        both = [*model.labels, *labels]
        if unknown_labels(model, labels):
            united = Target.of(both, "nominal")
            with suppress(UsageError):  # The new labels may have no place in the model's order.
                ordered = Target.of(both, "ordinal")
                if model.label_kind == "ordinal" and (np.diff(ordered.values[:count]) > 0).all():
                    united = ordered
        elif model.label_kind == "ordinal":
            united = Target.of(both, order=model.labels)
        else:
            united = Target.of(both, "nominal")
        target = united.take(everything + count)
        values = united.values[found.values]
    description = str(model.training.get("setup", "a saved model"))
    outcome = Outcome(everything, Predictions(values, found.confidences), description)
    return Evaluation(target, [[outcome]])
