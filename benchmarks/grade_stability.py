"""How far changes that leave a text as hard as it was move its grade.

python -m benchmarks.grade_stability CORPORA
"""

import random
import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

import readability
from tools.corpora import Corpora

SOURCES = {
    "en": ("en-weebit", "en-storybooks"),
    "es": ("es-fhis-readers", "es-storybooks"),
    "de": ("de-deplain-web", "de-storybooks"),
    "th": ("th-tdtb", "parallel-lida"),
}
TITLES = {
    "en": "An Extraordinary Investigation",
    "es": "Una investigación extraordinaria",
    "de": "Eine außergewöhnliche Untersuchung",
    "th": "การสำรวจครั้งสำคัญ",
}
NAMES = {
    "en": ("Tom", "Bartholomew", "Oluwaseun", "Anastasia", "Rumpelstiltskin", "Prudence"),
    "es": ("Tom", "Maximiliano", "Xochiquetzal", "Inmaculada", "Bartolomé"),
    "de": ("Tom", "Maximilian", "Rumpelstilzchen", "Friederike", "Oluwaseun"),
    "th": ("ทอม", "ณัฐวุฒิ", "สมชาย", "เบนจามิน", "ประภัสสร", "กิตติศักดิ์"),
}
STORIES = {
    "en": "X has a dog. One day X took the dog to the park. It ran after a bird, and X could not "
    "find it. Then X heard a bark behind the trees. X was very glad, and they went home.",
    "es": "X tiene un perro. Un día X llevó el perro al parque. Corrió tras un pájaro y X no lo "
    "encontraba. Luego X oyó un ladrido entre los árboles. X se puso muy feliz y volvió a casa.",
    "de": "X hat einen Hund. Einmal ging X mit ihm in den Park. Er lief einem Vogel nach, und X "
    "fand ihn nicht. Dann hörte X ein Bellen hinter den Bäumen. X war sehr froh und ging heim.",
    "th": "Xมีหมาหนึ่งตัว วันหนึ่งXพาหมาไปเดินเล่นที่สวน หมาวิ่งตามนกไป Xหามันไม่เจอ "
    "แล้วXก็ได้ยินเสียงเห่าหลังต้นไม้ Xดีใจมากและพาหมากลับบ้าน",
}


def grades(texts: Sequence[str], code: str) -> np.ndarray:
    return np.array([score.grade for score in readability.score_many(texts, code)], float)


def wrapped(text: str, width: int) -> str:
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def changes(code: str) -> dict[str, Callable[[str], str]]:
    found: dict[str, Callable[[str], str]] = {
        "wrapped at 72": lambda text: wrapped(text, 72),
        "wrapped at 40": lambda text: wrapped(text, 40),
        "Windows line ends": lambda text: text.replace("\n", "\r\n"),
        "curly quotes": lambda text: re.sub(r'"(\w)', r"“\1", text).translate({34: "”", 39: "’"}),
        "a title": lambda text: f"{TITLES[code]}\n\n{text}",
        "doubled": lambda text: f"{text}\n\n{text}",
    }
    if code == "th":
        found["every word spaced"] = lambda text: " ".join(readability.words(text, code))
    return found


def report(code: str, change: str, moved: np.ndarray) -> None:
    moved = abs(moved[np.isfinite(moved)])
    print(
        f"{code} {change:<28} n={len(moved):<4} mean {moved.mean():.2f}, "
        f"largest {moved.max():.2f}, under 0.3: {np.mean(moved < 0.3):.0%}"
    )


def edited_sentences(corpora: Corpora) -> None:
    """Whether the sentences marked hard are those that editors changed for easier versions."""
    rows = corpora.read("en-onestop")
    for level, title in ((2, "intermediate"), (1, "elementary")):
        easier = {
            row["group"]: readability.words(row["text"], "en")
            for row in rows
            if row["label"] == level
        }
        changed: dict[bool, list[bool]] = {True: [], False: []}
        for row in (row for row in rows if row["label"] == 3):
            explanation = readability.explain(row["text"], "en")
            words = readability.words(row["text"], "en")
            kept = np.zeros(len(words), bool)
            for start, _, size in SequenceMatcher(
                None, words, easier[row["group"]], False
            ).get_matching_blocks():
                kept[start : start + size] = True
            start = 0
            for sentence in explanation.sentences:
                is_changed = not kept[start : start + sentence.words].all()
                changed[sentence in explanation.hard_sentences].append(is_changed)
                start += sentence.words
        print(
            f"en-onestop, changed for the {title} version: {np.mean(changed[True]):.0%} of "
            f"{len(changed[True])} hard sentences, {np.mean(changed[False]):.0%} of the others"
        )


def main(corpora: Corpora) -> None:
    for code, names in SOURCES.items():
        rows = [r for n in names for r in corpora.read(n)[:1000] if r.get("language", code) == code]
        texts = [row["text"] for row in random.Random(0).sample(rows, 150)]
        before = grades(texts, code)
        for name, change in changes(code).items():
            report(code, name, grades(list(map(change, texts)), code) - before)
        # At the scale's ends any change would be squeezed, so the story joins a middling text.
        story = STORIES[code] + "\n\n" + texts[np.nanargmin(abs(before - 8))][:400]
        tom, *others = grades([story.replace("X", name) for name in NAMES[code]], code)
        report(code, "rise by another name for Tom", np.maximum(np.array(others) - tom, 0))
    gold = corpora.read("th-tdtb")[:100]
    spaced = grades([" ".join(row["label"]) for row in gold], "th")
    report("th", "spaced as people segment it", spaced - grades([r["text"] for r in gold], "th"))
    edited_sentences(corpora)


if __name__ == "__main__":
    main(Corpora(Path(sys.argv[1])))
