"""Each language's words in the multilingual teacher's space, where translations lie close.

python -m tools.grades.word_vectors WORK CODE...
"""

import sys
from pathlib import Path

import numpy as np
import torch

from readability.language import LanguagePack, get_pack
from readability.language.lexicon import save_word_arrays
from tools.grades.teacher import TEACHERS, Teacher

OWN_VECTOR_ZIPF = 3.2
LEMMA_VECTOR_ZIPF = 2.4


def words_to_embed(pack: LanguagePack) -> list[str]:
    """Common words, and the lemmas of rarer ones, which stand in for their forms."""
    lexicon = pack.lexicon
    assert pack.lemma is not None
    return sorted(
        {
            word if zipf >= OWN_VECTOR_ZIPF else pack.lemma(word)
            for word, zipf, proper in zip(
                lexicon.index.words, lexicon.zipf, lexicon.proper, strict=False
            )
            if zipf >= OWN_VECTOR_ZIPF or (zipf >= LEMMA_VECTOR_ZIPF and not proper)
        }
    )


def main(work: Path, codes: list[str]) -> None:
    teacher = Teacher(TEACHERS["multilingual"][0])
    teacher.load_state_dict(torch.load(work / "multilingual.pt"))
    teacher.encoder.to(torch.bfloat16)
    for code in codes:
        words = words_to_embed(get_pack(code))
        vectors = teacher.embed(words, batch=256).numpy().astype(np.float16)
        save_word_arrays(work / f"vectors-{code}.npz", words, vectors=vectors)
        print(f"embedded {len(words)} words in {code}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
