"""Marking and analysing students' answers: accuracy, speed and memory.

python -m benchmarks.answers CORPORA_FOLDER [marking|recipes|speed|types|flags|contrast|scale]...
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from sklearn.pipeline import make_pipeline, make_union
from threadpoolctl import threadpool_limits

from readability.analysis import Analyzer
from readability.features.rows import Rows
from readability.features.target import Target
from readability.inputs.items import read_items
from readability.models.marking import Marking
from readability.reports.terminal import table
from tools.corpora import Corpora, Row

Table = list[list[Any]]
COMMAND = (sys.executable, "-m", "readability")
BY_ITEM = ("--by", "item")
UNSEEN = ("--group-column", "item", "--leave-one-out")


def _run(*arguments: object) -> Any:
    line = [*COMMAND, *map(str, arguments), "--format", "json"]
    return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)


def _files(corpora: Corpora, name: str) -> list[object]:
    items = corpora.folder / f"{name}-items.jsonl.gz"
    return [corpora.folder / f"{name}.jsonl.gz", *["--items", items] * items.exists()]


def _write(rows: list[Row], folder: str) -> Path:
    path = Path(folder, "answers.jsonl")
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def _figure(record: dict[str, Any]) -> str:
    if "rmse" in record:
        return f"RMSE {record['rmse']:.3f}"
    return f"kappa {record['mean_of_parts']['quadratic_kappa']:.3f}"


def marking(corpora: Corpora) -> Table:
    tests = {
        "en-asap-sas": BY_ITEM,
        "es-asap": (*BY_ITEM, "--repeats", "5"),
        "de-asap": (*BY_ITEM, "--repeats", "5"),
        "en-persuade": BY_ITEM,
        "en-commonlit": UNSEEN,
    }
    rows: Table = [["", "default", "length alone"]]
    for name, how in tests.items():
        setups = ((), ("--features", "length"))
        found = (_run("evaluate", *_files(corpora, name), *how, *setup) for setup in setups)
        rows.append([name, *map(_figure, found)])
    return rows


def recipes(corpora: Corpora) -> Table:
    """The papers have two or three levels, so marks are merged to match."""
    summaries = corpora.read("en-commonlit")[::4]
    thirds = np.quantile([float(row["label"]) for row in summaries], [1 / 3, 2 / 3])
    essays = [row | {"label": int(int(row["label"]) > 3)} for row in corpora.read("en-persuade")]
    retold = [row | {"label": int(thirds.searchsorted(float(row["label"])))} for row in summaries]
    tests = {
        "en-persuade": (essays, ["--recipe", "comprehension"]),
        "en-commonlit": (retold, ["--recipe", "verbal-level"]),
        "en-powergrading": (corpora.read("en-powergrading"), ["--features", "propositions"]),
    }
    rows: Table = [["accuracy", "paper's", "default", "length alone", "commonest label"]]
    for name, (answers, recipe) in tests.items():
        with tempfile.TemporaryDirectory() as folder:
            data = [_write(answers, folder), *_files(corpora, name)[1:], *BY_ITEM]
            found = [_run("evaluate", *data, *s) for s in (recipe, [], ["--features", "length"])]
        figures = [one["accuracy"] for one in (*found, found[0]["baseline"])]
        rows.append([f"{name}, {recipe[1]}", *(f"{figure:.3f}" for figure in figures)])
    return rows


def speed(corpora: Corpora) -> Table:
    answers = corpora.read("en-asap-sas")
    known, new = ([r for r in answers if (r["split"] == "test") == s] for s in (False, True))

    def cells(rows: list[Row], column: str, item: str | None = None) -> list[Any]:
        return [row[column] for row in rows if item in (None, row["item"])]

    def ours(with_items: bool) -> None:
        # A fresh analyzer and no stems in store, or a later run would know every word already.
        Analyzer.shared.cache_clear()
        getattr(Analyzer("en").pack.stem, "cache_clear", tuple)()
        items = read_items(corpora.folder / "en-asap-sas-items.jsonl.gz") if with_items else {}
        rows = Rows.of(Analyzer("en"), cells(known, "text"), {"item": cells(known, "item")})
        marker = Marking(items=items, by="item").train(rows, Target.of(cells(known, "label")))
        marker.predict(cells(new, "text"), {"item": cells(new, "item")})

    def peer() -> None:
        for item in set(cells(known, "item")):
            words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
            letters = TfidfVectorizer(
                analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True
            )
            ridge = make_pipeline(make_union(words, letters), Ridge())
            ridge.fit(cells(known, "text", item), list(map(float, cells(known, "label", item))))
            ridge.predict(cells(new, "text", item))

    def timed(run: Callable[[], None]) -> float:
        start = time.process_time()
        run()
        return time.process_time() - start

    runs: tuple[Callable[[], None], ...] = (partial(ours, True), partial(ours, False), peer)
    seconds = np.min([list(map(timed, runs)) for _ in range(3)], axis=0)
    names = ("--by item --items", "--by item", "scikit-learn")
    rows = [[n, f"{s:.2f}", f"{seconds[-1] / s:.2f}"] for n, s in zip(names, seconds, strict=True)]
    return [["", "seconds", "times faster"], *rows]


def types(corpora: Corpora) -> Table:
    """The gold groups are hidden from the command. An answer in no group is a group of one."""
    gold = corpora.read("en-powergrading-groups")
    items = corpora.folder / "en-powergrading-items.jsonl.gz"
    rows: Table = [["space", "adjusted Rand index", "NMI"]]
    with tempfile.TemporaryDirectory() as folder:
        path = _write([row | {"label": None} for row in gold], folder)
        for space in ("lsa", "embeddings"):
            found = _run("answers", path, "--items", items, "--space", space, "--no-propositions")
            pairs: dict[str, list[tuple[str, str]]] = {}
            for row, answer in zip(gold, found["answers"], strict=True):
                pair = (str(row["label"] or row["id"]), str(answer["type"] or row["id"]))
                pairs.setdefault(row["item"], []).append(pair)
            scores = (adjusted_rand_score, normalized_mutual_info_score)
            means = [np.mean([s(*np.array(p).T) for p in pairs.values()]) for s in scores]
            rows.append([space, *(f"{mean:.3f}" for mean in means)])
    return rows


def flags(corpora: Corpora) -> Table:
    """Every twentieth summary is filed under another passage."""
    answers = corpora.read("en-commonlit")[::5]
    names = sorted({row["item"] for row in answers})
    for row in answers[::20]:
        row["item"] = names[names.index(row["item"]) - 1]
    with tempfile.TemporaryDirectory() as folder:
        data = [_write(answers, folder), *_files(corpora, "en-commonlit")[1:]]
        found = _run("answers", *data, "--no-propositions")["answers"]
    flagged = np.array(["off_topic" in answer["flags"] for answer in found])
    shares = flagged[::20].mean(), np.delete(flagged, np.s_[::20]).mean()
    return [["misfiled and flagged", "others flagged"], [f"{share:.1%}" for share in shares]]


def contrast(corpora: Corpora) -> Table:
    found = _run("answers", *_files(corpora, "en-ellipse"), "--contrast", "gender")
    kinds = [kind for item in found["items"] for kind in item["types"]]
    specific = sum(any(group["specific"] for group in kind["groups"]) for kind in kinds)
    rows: Table = [[f"{specific} of {len(kinds)} types are specific", "", "", "low", "high"]]
    for one in found["contrast"]["comparisons"]:
        for row in one["differences"]:
            figures = (f"{row[name]:+.3f}" for name in ("difference", "low", "high"))
            rows.append([f"{one['group']} ({one['between']})", row["measure"], *figures])
    return rows


def scale(corpora: Corpora) -> Table:
    """All answers are filed under one item, which is the hardest case. Needs a Unix."""
    answers = [row | {"item": "3"} for row in corpora.read("en-asap-sas")]
    rows: Table = [["answers", "options", "processor seconds", "peak MB"]]
    for more in ["--no-propositions"], []:
        for count in 2000, 20_000:
            with tempfile.TemporaryDirectory() as folder:
                path = _write(answers[:: len(answers) // count][:count], folder)
                data = [path, *_files(corpora, "en-asap-sas")[1:], "--html", Path(folder, "a.html")]
                line = [*COMMAND, "answers", *map(str, data), *more]
                process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
                _, status, use = os.wait4(process.pid, 0)
            assert status == 0
            rows.append(
                [count, " ".join(more), f"{use.ru_utime + use.ru_stime:.1f}", use.ru_maxrss >> 10]
            )
    return rows


PARTS = {one.__name__: one for one in (marking, recipes, speed, types, flags, contrast, scale)}


def main(folder: str, *names: str) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    with threadpool_limits(1):
        for name in names or PARTS:
            print(f"{name}\n{table(PARTS[name](Corpora(Path(folder))))}\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
