"""Very many texts, and very odd ones. `benchmarks.everything` runs these."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measuring import COMMAND, growth, measure, show, show_heading
from tools.corpora import Corpora

EXAMPLES = Path(__file__).parent.parent / "examples"
STREAMING = {"score": ["score"], "predict": ["predict", "svm.model"], "features": ["features"]}
SHORT_WORDS = 30
LARGE_BATCH = 300_000
RUNS = 2
ODD_BYTES = (1_000, 1_000_000, 10_000_000)
ODD_UNITS = {
    "en": ["a", ".", "a'", "1,", "a-\n", "\u0301\u0323"],
    "es": ["ai"],
    "de": ["ei"],
    "th": ["ก", "ั่", "นบนอบ"],
    "th --tokenizer longest": ["ก", "นบนอบ"],
}


def write_texts(corpora: Corpora, path: Path, count: int, words: int = SHORT_WORDS) -> Path:
    """Stretches of real texts, each with two words that no other has."""
    if path.exists():
        return path
    chance = random.Random(0)
    rows = [(row["text"].split(), row["label"]) for row in corpora.read("en-20ng")]
    rows = [row for row in rows if len(row[0]) >= words]
    as_letters = str.maketrans("0123456789", "aebdiklmos")
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            source, label = chance.choice(rows)
            stretch = source[(start := chance.randint(0, len(source) - words)) : start + words]
            new = str(number).translate(as_letters)
            text = f"{' '.join(stretch)} It is the Zu{new} of a {new}ing."
            file.write(json.dumps({"id": number, "text": text, "label": label}) + "\n")
    return path


def _command(corpora: Corpora, folder: Path, job: str, count: int) -> list[object]:
    if not (folder / "svm.model").exists():
        few = write_texts(corpora, folder / "few.jsonl", 5000)
        measure([*COMMAND, "train", few, "--classifier", "svm", "-o", "svm.model"], folder)
    texts = write_texts(corpora, folder / f"{count}.jsonl", count)
    return [*COMMAND, *STREAMING[job], texts, "--lang", "en", "--format", "jsonl"]


def million(corpora: Corpora, folder: Path, jobs: Sequence[str]) -> None:
    show_heading("A million texts", "Seconds", "Peak MB")
    for job in jobs:
        cost = measure(_command(corpora, folder, job, 1_000_000), folder)
        show(job, f"{cost.processor:.0f}", f"{cost.megabytes:.0f}")


def two_jobs(corpora: Corpora, folder: Path, jobs: Sequence[str]) -> None:
    """In elapsed time, so the machine must be otherwise idle."""
    show_heading("Job", "Texts", "One job, s", "Two jobs, s", "Times faster", "Processor s")
    for job in jobs:
        for count in (100, LARGE_BATCH):
            command = _command(corpora, folder, job, count)
            runs = [[measure([*command, "--jobs", n], folder) for n in (1, 2)] for _ in range(RUNS)]
            one, two = map(min, zip(*runs, strict=True))
            times = (one.elapsed, two.elapsed, one.elapsed / two.elapsed)
            used = f"{one.processor:.2f}, {two.processor:.2f}"
            show(job, f"{count:,}", *(f"{value:.2f}" for value in times), used)


def training(corpora: Corpora, folder: Path) -> None:
    show_heading("Training on 200,000 texts of 100 words", "Seconds", "Peak MB")
    texts = write_texts(corpora, folder / "training.jsonl", 200_000, 100)
    cost = measure([*COMMAND, "train", texts, "--lang", "en", "-o", "large.model"], folder)
    show("train", f"{cost.processor:.0f}", f"{cost.megabytes:.0f}")


def odd_texts(folder: Path, jobs: Sequence[str], langs: Sequence[str]) -> None:
    """One run of the same few characters, amid prose so that the text is graded and explained."""
    show_heading("Job", "Language", "A run of", "1 MB: s, MB", "10 MB: s, MB", "Growth")
    for reading, units in ODD_UNITS.items():
        lang, options = reading.split()[0], ["--lang", *reading.split()]
        if lang not in langs:
            continue
        prose = next(EXAMPLES.glob(f"texts/{lang}-*")).read_text(encoding="utf-8")
        rows = [{"text": prose[n * 9 :][:200], "label": "ab"[n % 2]} for n in range(40)]
        (folder / "odd.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        blocks = ["--features", "terms,characters,shallow", "--classifier", "svm"]
        measure([*COMMAND, "train", "odd.jsonl", *options, *blocks, "-o", "odd.model"], folder)
        commands = {
            "score": ["score", "odd.txt", "--html", "odd.html"],
            "predict": ["predict", "odd.model", "odd.txt"],
            "features": ["features", "odd.txt"],
        }
        for unit, job in ((unit, job) for unit in units for job in jobs):
            costs = []
            for size in ODD_BYTES:
                text = f"{prose} {unit * (size // len(unit.encode()))} {prose}"
                (folder / "odd.txt").write_text(text, encoding="utf-8")
                costs.append(measure([*COMMAND, *commands[job], *options], folder))
            cells = [f"{cost.processor:.1f}, {cost.megabytes:.0f}" for cost in costs[1:]]
            show(job, reading, repr(unit), *cells, growth(*costs))
