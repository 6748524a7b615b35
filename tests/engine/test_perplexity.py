import sys

import numpy as np
import pytest
from samples import invented, rows_of

from readability.analysis.interning import Interner
from readability.arrays import bounds_of
from readability.errors import UsageError
from readability.features import kneser_ney
from readability.features.language_model import LanguageModel, is_arpa
from readability.features.perplexity import Perplexity
from readability.features.target import Target


def estimate(lines, order):
    sentences, words = [line.split() for line in lines], Interner()
    tokens = words.ids([word for sentence in sentences for word in sentence])
    return kneser_ney.estimate(tokens, bounds_of(list(map(len, sentences))), words.strings, order)


def entries(arpa):
    rows = [line.split("\t") for line in arpa.splitlines() if "\t" in line]
    return {row[1]: (float(row[0]), float(row[2]) if row[2:] else 0) for row in rows}


@pytest.mark.parametrize(("name", "order"), [("train", 1), ("train", 2), ("train", 3), ("tiny", 3)])
def test_estimates_equal_lmplzs(shared, name, order):
    folder = shared / "reference" / "kneser-ney"
    arpa = estimate((folder / f"{name}.txt").read_text("utf-8").splitlines(), order)
    reference = (folder / f"{name}.{order}.arpa").read_text("utf-8")
    ours, theirs = entries(arpa), entries(reference)
    assert ours.keys() == theirs.keys()
    assert np.abs(np.array([ours[gram] for gram in theirs]) - list(theirs.values())).max() < 1e-4
    pytest.importorskip("kenlm")
    tested = (folder / "test.txt").read_text("utf-8").splitlines()
    expected = LanguageModel(reference).log_chances(tested)
    assert LanguageModel(arpa).log_chances(tested) == pytest.approx(expected, rel=1e-5)


def test_a_hand_worked_unigram_model():
    # Counts a: 2, b: 1, </s>: 1. Discounts 1, 0.5 and 0.5 leave half for four words alike.
    found = entries(estimate(["a a b"], 1))
    chances = {word: 10 ** found[word][0] for word in ("a", "b", "</s>", "<unk>")}
    assert chances == pytest.approx({"a": 0.375, "b": 0.25, "</s>": 0.25, "<unk>": 0.125}, abs=1e-5)
    pytest.importorskip("kenlm")
    score = LanguageModel(estimate(["a a b"], 1)).log_chances(["a new"])[0]
    assert 10**score == pytest.approx(0.375 * 0.125 * 0.25, rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_every_contexts_chances_sum_to_one(seed):
    random = np.random.default_rng(seed)
    lines = [" ".join(random.choice(list("abcde"), random.integers(1, 6))) for _ in range(4**seed)]
    model = entries(estimate(lines, 3))

    def chance(*gram):
        if " ".join(gram) in model:
            return 10 ** model[" ".join(gram)][0]
        return 10 ** model.get(" ".join(gram[:-1]), (0, 0))[1] * chance(*gram[1:])

    words = [gram for gram in model if " " not in gram and gram != "<s>"]
    for context in (gram.split() for gram in model if gram.count(" ") < 2):
        assert sum(chance(*context, word) for word in words) == pytest.approx(1, abs=1e-4)


def test_perplexity_is_per_word_and_sentence_end(capfd):
    pytest.importorskip("kenlm")
    rows = rows_of(["Cat cat dog.", "Cat cat dog.", "Hen."] * 1)
    block, _ = Perplexity(orders=(1,)).fit(rows.take(np.array([0, 2])), Target.of(["x", "y"]))
    found = block.transform(rows_of(["Cat dog.", ""]))
    assert block.names == ["perplexity_1:x", "perplexity_1:y"]
    assert found[0, 0] == pytest.approx((0.375 * 0.25 * 0.25) ** (-1 / 3), rel=1e-4)
    assert np.isnan(found[1]).all()
    assert capfd.readouterr() == ("", "")


def test_training_texts_are_scored_by_models_that_did_not_see_them():
    pytest.importorskip("kenlm")
    texts, labels = invented(120, classes=2, signal=0)
    rows = rows_of(texts)
    block, unseen = Perplexity(orders=(2,)).fit(rows, Target.of(labels))
    assert np.mean(block.transform(rows).argmin(axis=1) == labels) > 0.95
    assert np.mean(unseen.argmin(axis=1) == labels) < 0.65


def test_without_kenlm_the_message_names_the_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    with pytest.raises(UsageError, match="pip install camel-kenlm"):
        LanguageModel(estimate(["a"], 2))


def test_only_plain_arpa_with_honest_counts_is_accepted():
    arpa = estimate(["a b"], 2)
    assert is_arpa(arpa)
    assert not is_arpa(arpa.replace("ngram 2=3", "ngram 2=3000000000"))
    assert not is_arpa("mmap lm " + arpa)
