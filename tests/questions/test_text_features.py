import math

import numpy as np
import pytest

from readability.analysis import Analyzer
from readability.errors import LanguageError, UsageError
from readability.features import parsing
from readability.features.familiarity import RareWords, Surprisal
from readability.features.rows import Rows
from readability.features.spread import spread
from readability.features.syntax import Syntax, tree_depth
from readability.language import get_pack


def values(feature, *texts, language="en"):
    return feature.fit(Rows.of(Analyzer(language), texts), None)[1]


@pytest.fixture
def parser():
    pytest.importorskip("en_core_web_sm")
    return parsing.load_parser(get_pack("en"))


def test_spread_by_hand():
    found = spread(np.array([1.0, 3, 7]), np.array([0, 2, 2, 3, 3]))
    np.testing.assert_equal(found, [[2, 1, 3], [np.nan] * 3, [7, 0, 7], [np.nan] * 3])


def test_rare_words_by_the_pack_and_by_a_reference():
    text = "The walrus is big."
    np.testing.assert_equal(values(RareWords(), text, ""), [[0.25], [np.nan]])
    assert values(RareWords(("A walrus.",)), text)[0, 0] == 0.75


def test_only_the_700_commonest_reference_words_are_common():
    common = " ".join(f"w{number}x" for number in range(700))
    assert values(RareWords((common, common, "aardvark")), "aardvark w0x w699x w5x")[0, 0] == 0.25


def test_surprisal_without_a_reference_is_bits_by_frequency():
    zipf = get_pack("en").lexicon.zipf_of
    first, second = (
        np.mean([-math.log2(10 ** (zipf(word) - 9)) for word in words])
        for words in (["the", "dog", "ran"], ["volcanoes", "erupt"])
    )
    expected = [(first + second) / 2, abs(first - second) / 2, second]
    assert values(Surprisal(), "The dog ran. Volcanoes erupt.")[0] == pytest.approx(expected, 1e-5)


def test_bigram_surprisal_by_hand():
    pytest.importorskip("kenlm")
    # Each of cats, purr and </s> follows one word once, and the fallback discount is a half.
    unigram = 0.5 / 3 + 0.5 / 4
    seen, backwards = values(Surprisal(("Cats purr.",)), "Cats purr.", "Purr cats.")[:, 0]
    assert seen == pytest.approx(-math.log2(0.5 + 0.5 * unigram), 1e-4)
    assert backwards == pytest.approx(-math.log2(0.5 * unigram), 1e-4)


def test_depth_of_a_tree_given_by_hand(parser):
    from spacy.tokens import Doc

    words = ["The", "dog", "in", "town", "!", "ran"]
    parsed = Doc(parser.vocab, words, heads=[1, 5, 1, 2, 3, 5], deps=["dep"] * 5 + ["ROOT"])
    assert tree_depth(next(parsed.sents)) == 4


def test_parse_depth_ignores_wrapping_and_parses_each_text_once(parser, monkeypatch):
    parsed, pipe = [], parser.pipe

    def counting(pieces, **options):
        pieces = list(pieces)
        parsed.extend(pieces if options.get("as_tuples") else [])
        return pipe(pieces, **options)

    monkeypatch.setattr(parser, "pipe", counting)
    text = "Dogs bark. The old dog slept in the warm kitchen of the house that stood on the hill."
    found = values(Syntax(), text, text, text.replace("of the", "of\nthe"), "")
    assert len(parsed) == 2
    assert found[0].tolist() == found[1].tolist() == found[2].tolist()
    assert found[0, 0] - found[0, 1] == 2
    assert found[0, 2] >= 7
    assert np.isnan(found[3]).all()


def test_a_missing_parser_says_what_to_do():
    with pytest.raises(LanguageError, match="names no parser"):
        values(Syntax(), "แมว", language="th")
    with pytest.raises(UsageError, match="python -m spacy download xx_absent"):
        parsing._pipeline("xx_absent")


def test_train_keeps_the_reference_in_the_model(cli, tmp_path):
    pytest.importorskip("kenlm")
    rows = ["The cat sat on the mat.,easy", "Tectonic plates diverge gradually.,hard"] * 6
    (tmp_path / "c.csv").write_text("\n".join(["text,label", *rows]))
    (tmp_path / "ref.txt").write_text("The cat sat. The dog sat on the mat.")
    options = ["--features", "rare-words,surprisal", "--reference", "ref.txt", "--lang", "en"]
    assert cli("train", "c.csv", "-o", "ref.txt", *options).returncode == 2
    assert cli("train", "c.csv", "-o", "m", "--classifier", "logistic", *options).returncode == 0
    (tmp_path / "ref.txt").unlink()
    assert '"easy"' in cli("predict", "m", "-", "--format", "json", stdin=b"The dog sat.").stdout
