import math
import re
import sys
from dataclasses import replace

import numpy as np
import pytest
from samples import rows_of

from readability.errors import LanguageError, ModelError, UsageError
from readability.features import embeddings
from readability.features.formulas import Formulas
from readability.features.phrases import phrase_counts
from readability.features.rows import Rows
from readability.features.scaling import scale
from readability.features.shallow import Length, Measures, Shallow


def values(feature, text, language="en"):
    block, matrix = feature.fit(rows_of([text], language), None)
    return dict(zip(block.names, matrix[0], strict=True))


def test_shallow_and_length_by_hand():
    text = "The cat ran because the dog barked. Even so, it lingered."
    found = values(Shallow(), text) | values(Length(), text)
    assert found["word_length"] == pytest.approx(44 / 11)
    assert found["connectives"] == pytest.approx(2 / 11)
    assert found["long_words"] == pytest.approx(2 / 11)
    assert found["log_sentence_length"] == pytest.approx(math.log(6.5))
    assert found["word_variety"] == pytest.approx(10 / math.sqrt(11))


def test_basic_shallow_has_a_share_for_each_grades_list():
    lists = [f"on_list:grade_{grade}" for grade in range(1, 7)]
    assert list(values(Shallow(basic=True), "แมวกินปลา", "th")) == [
        *("word_length", "connectives", *lists)
    ]


def test_phrases_stay_within_a_sentence_and_the_longest_counts():
    rows = rows_of(["So that is it.", "It is so. That is all.", ""])
    assert phrase_counts(rows, ["so that", "that is"]).tolist() == [1, 1, 0]
    assert phrase_counts(rows, ["so", "so that"]).tolist() == [1, 1, 0]
    assert phrase_counts(rows, []).tolist() == [0, 0, 0]


def test_formulas():
    found = values(Formulas(), "The cat sat on the mat.")
    assert found["flesch_kincaid_grade"] == pytest.approx(0.39 * 6 + 11.8 - 15.59)
    with pytest.raises(LanguageError, match="no classic formulas"):
        values(Formulas(), "แมว", "th")


def test_scaling_uses_training_figures_and_tames_the_rest():
    block, known = Measures(["log_words", "root_words"]), np.array([[1.0, 5], [3, 5], [np.nan, 5]])
    ranged, matrix = scale(block, known, "range")
    assert matrix.tolist() == [[0, 0], [1, 0], [0, 0]]
    assert ranged.apply(np.array([[2.0, 9], [70, 0]])).tolist() == [[0.5, 0], [1, 0]]
    assert scale(block, known, "standard")[1][:, 0] == pytest.approx(np.array([-1, 1, 0]) / 2**0.5)


def test_folds_share_work_and_keep_their_fields():
    base = rows_of(["a", "b c", "d e f"])
    rows, calls = Rows.of(base.analyzer, base.texts, {"item": ["x", "y", "z"]}), []

    def lengths(whole):
        calls.append(len(whole))
        return whole.word_counts

    inner = rows.take(np.array([2, 1])).take(np.array([0]))
    assert inner.once("n", lengths).tolist() == inner.word_counts.tolist() == [3]
    assert rows.once("n", lengths).tolist() == [1, 2, 3]
    assert (calls, inner.fields["item"].tolist()) == ([3], ["z"])


class CountingEncoder:
    """Embeds a text as its numbers of a's and b's, and like a real one cuts it off."""

    max_seq_length = 18

    def tokenizer(self, text, **options):
        return {"offset_mapping": [word.span() for word in re.finditer(r"\S+", text)]}

    def encode(self, texts, **options):
        kept = [text.split()[: self.max_seq_length] for text in texts]
        counts = np.array([[words.count("a"), words.count("b")] for words in kept]) + 1e-9
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)


def test_long_texts_are_pooled_and_not_cut(monkeypatch):
    monkeypatch.setattr(embeddings, "_encoder", lambda model: CountingEncoder())
    rows = rows_of(["a " * 30 + "b " * 40, "b", "b"])
    block, vectors = embeddings.Embeddings().fit(rows, None)
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [0, 1], [0, 1]]), abs=1e-6)
    assert block.transform(rows_of([])).shape == (0, 2)
    with pytest.raises(ModelError, match="trained on embeddings from elsewhere"):
        replace(block, model="elsewhere").transform(rows)


def test_without_the_extra_the_message_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(UsageError, match=r"\[neural\]"):
        embeddings.embed(["a"], "any")
