"""How well `languages fit` does on translations, taking two bundled languages as new ones."""

import gzip
import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from readability.analysis import Analyzer
from readability.grading.fitting import fit_grade_model, grades_of_originals
from readability.language import Lexicon, get_pack

DRAWS = 5


def main(corpora: Path) -> None:
    works: dict[str, dict[str, str]] = {}
    for name in ("parallel-lida", "parallel-xquad"):
        with gzip.open(corpora / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                work = works.setdefault(row["work"], {"group": row["group"]})
                work[row["language"]] = row["text"]
    rows = list(works.values())
    grades, _ = grades_of_originals([row["en"] for row in rows], get_pack("en"))
    groups = np.array([row["group"] for row in rows])
    print("Mean error in grades on the works that are left, against their English originals")
    for code in ("es", "th"):
        full = get_pack(code)
        bare = replace(full, lexicon=Lexicon(), syllables=None)
        for kind, pack in (("whole lexicon", full), ("no lexicon", bare)):
            analyzer, texts = Analyzer(pack), [row[code] for row in rows]
            analysis = analyzer.analyze(texts)
            for size in (48, 120) if pack is bare else (24, 48, 120):
                errors = []
                for seed in range(DRAWS):
                    order = np.random.default_rng(seed).permutation(np.unique(groups))
                    ranked = np.concatenate([np.flatnonzero(groups == group) for group in order])
                    known = ranked[:size]
                    new = ~np.isin(groups, groups[known])
                    model = fit_grade_model(
                        analyzer, [texts[at] for at in known], grades[known], groups[known].tolist()
                    )
                    fitted = model.using(analyzer).apply(analysis).values
                    misses = np.abs(fitted - grades)[new].mean()
                    guessing = np.abs(grades[known].mean() - grades[new]).mean()
                    errors.append([misses, model.training["mean_error"], guessing])
                found, claimed, guessed = np.mean(errors, axis=0)
                print(
                    f"{code}, {kind}, {size} texts: {found:.2f} "
                    f"(fit reported {claimed:.2f}; guessing the mean {guessed:.2f})"
                )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
