"""What training and evaluation found, for people and for programs."""

from collections import Counter
from typing import Any

import numpy as np

from readability.evaluation.metrics import per_class
from readability.evaluation.validation import Evaluation
from readability.models.model import Model
from readability.reports.terminal import plain, table

TITLES = {
    "accuracy": "accuracy",
    "macro_f1": "macro-F1",
    "weighted_f1": "weighted F1",
    "adjacent_accuracy": "adjacent accuracy",
    "mae": "mean absolute error",
    "rmse": "root mean square error",
    "squared_correlation": "squared correlation",
    "quadratic_kappa": "quadratic weighted kappa",
}
WIDEST_MATRIX = 20
CONFUSIONS_SHOWN = 10


def training_text(model: Model) -> str:
    training = model.training
    lines = [f"Trained on {training['texts']:,} texts: {training['setup']}"]
    tried = training.get("tried", [])
    if "held_out" in training:
        (_, count), (name, value) = training["held_out"].items()
        lines.append(f"On {count:,} texts held out in training: {TITLES[name]} {value:.3f}")
        if tried[1:]:
            rows = [[f"{trial[name]:.3f}", trial["setup"]] for trial in tried]
            lines += ["", "auto chose among:", table(rows), ""]
            lines.append("The best of several flatters a little; `readability evaluate` does not.")
    return "\n".join(lines)


def evaluation_record(evaluation: Evaluation, validation: str) -> dict[str, Any]:
    target, repeats = evaluation.target, evaluation.by_repeat
    chosen = Counter(outcome.description for repeat in evaluation.repeats for outcome in repeat)
    record: dict[str, Any] = {
        "validation": validation,
        "texts": len(evaluation.pooled()[0]),
        "label_kind": target.kind,
        **evaluation.metrics,
        "baseline": evaluation.baseline,
        "setups": dict(chosen.most_common()),
    }
    if repeats[1:]:
        spreads = {name: np.std([one[name] for one in repeats], ddof=1) for name in repeats[0]}
        record["standard_deviation"] = {name: float(spread) for name, spread in spreads.items()}
    if target.labels:
        record["labels"] = target.labels
        record["per_class"] = per_class(target.labels, evaluation.confusion)
        record["confusion_matrix"] = evaluation.confusion.tolist()
    return record


def evaluation_text(record: dict[str, Any]) -> str:
    setups, spreads = record["setups"], record.get("standard_deviation")
    lines = [f"Tested {record['texts']:,} texts by {record['validation']}."]
    for setup, folds in list(setups.items())[:5]:
        count = f" (in {folds} of {sum(setups.values())} folds)" if len(setups) > 1 else ""
        lines.append(f"Model: {plain(setup)}{count}")
    guess = "commonest label" if "labels" in record else "mean label"
    rows = [["", "model", *["s.d."] * bool(spreads), guess]]
    for name, baseline in record["baseline"].items():
        figures = [record[name], *([spreads[name]] if spreads else []), baseline]
        rows.append([TITLES[name], *(f"{figure:z.3f}" for figure in figures)])
    lines += ["", table(rows, right=range(1, 4))]
    if "labels" in record:
        lines += ["", _class_table(record["per_class"]), ""]
        lines.append(_confusions(record["labels"], record["confusion_matrix"]))
    return "\n".join(lines)


def _class_table(classes: list[dict[str, Any]]) -> str:
    rows = [
        [
            one["label"],
            *(f"{one[name]:.3f}" for name in ("precision", "recall", "f1")),
            one["texts"],
        ]
        for one in classes
    ]
    return table([["label", "precision", "recall", "F1", "tested"], *rows], right=range(1, 5))


def _confusions(labels: list[Any], matrix: list[list[int]]) -> str:
    if len(labels) > WIDEST_MATRIX:
        cells = [(n, i, j) for i, row in enumerate(matrix) for j, n in enumerate(row) if i != j]
        worst = sorted(cells, key=lambda cell: -cell[0])[:CONFUSIONS_SHOWN]
        rows = [[labels[true], labels[given], count] for count, true, given in worst if count]
        heading = "The commonest mistakes (--format json has the whole matrix):\n"
        return heading + table([["true", "predicted", "texts"], *rows], right=[2])
    heads = names = list(map(str, labels))
    if sum(map(len, names)) > 60:
        heads = list(map(str, range(1, len(names) + 1)))
        names = [f"{head}. {name}" for head, name in zip(heads, names, strict=True)]
    rows = [[name, *row] for name, row in zip(names, matrix, strict=True)]
    return table([["true \\ predicted", *heads], *rows], right=range(1, len(labels) + 1))
