"""Figures for each item. Pooled over items, kappa would get credit for their different means."""

from typing import Any

import numpy as np

from readability.evaluation.metrics import measure
from readability.evaluation.validation import Evaluation
from readability.features.tasks import rows_by
from readability.inputs.items import item_key
from readability.reports.evaluation import TITLES
from readability.reports.terminal import plain, table

SHOWN = ("quadratic_kappa", "accuracy", "rmse", "macro_f1", "mae")


def by_part_record(evaluation: Evaluation, names: list[Any]) -> dict[str, Any]:
    """`names` has one for each row. Nothing if they are all the same."""
    figures: dict[str, list[dict[str, float]]] = {}
    about = {}
    for repeat in range(len(evaluation.repeats)):
        rows, found = evaluation.pooled(repeat)
        for part in rows_by([item_key(names[row]) for row in rows.tolist()]):
            name = names[rows[part[0]]]
            truth = evaluation.target.take(rows[part])
            figures.setdefault(item_key(name), []).append(measure(truth, found[part]))
            about[item_key(name)] = {"name": name, "texts": len(part)}
    order = dict.fromkeys(map(item_key, names))
    means = {key: _mean(figures[key]) for key in order if key in figures}
    parts = [about[key] | one for key, one in means.items()]
    return {"parts": parts, "mean_of_parts": _mean([*means.values()])} if parts[1:] else {}


def _mean(figures: list[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.mean([one[name] for one in figures])) for name in figures[0]}


def by_part_text(record: dict[str, Any]) -> str:
    names = [name for name in SHOWN if name in record["mean_of_parts"]][:2]
    parts = [*record["parts"], {"name": "mean", "texts": "", **record["mean_of_parts"]}]
    rows = [[one["name"], one["texts"], *(f"{one[n]:z.3f}" for n in names)] for one in parts]
    return table([["", "tested", *map(TITLES.get, names)], *rows], right=range(1, 4))


def trained_parts_text(parts: list[dict[str, Any]]) -> str:
    rows: list[list[Any]] = [["model for", "answers", "on answers held out"]]
    for part in parts:
        held_out = [*part.get("held_out", {}).items()][1:]
        figure = ", ".join(f"{TITLES[name]} {value:z.3f}" for name, value in held_out)
        without = f"none held out: {plain(part['setup'])}"
        rows.append([part["name"], part["texts"], figure or without])
    return table(rows, right=[1])
