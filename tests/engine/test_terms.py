import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import LEVELS, invented, read, rows_of
from scipy import sparse
from scipy.stats import chi2_contingency
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import mutual_info_score

from readability.analysis import Analyzer
from readability.errors import UsageError
from readability.features import chunking, selection
from readability.features.rows import Rows
from readability.features.target import Target
from readability.features.terms import Terms


def counted(texts, language="en", **options):
    block, matrix = Terms(weighting="count", **options).fit(rows_of(texts, language), None)
    names = [name.partition(":")[2] for name in block.names]
    return [{n: v for n, v in zip(names, row, strict=True) if v} for row in matrix.toarray()]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Terms(ngrams=(1, 3)), {"token_pattern": r"[\w']+", "ngram_range": (1, 3)}),
        (Terms(min_texts=2), {"token_pattern": r"[\w']+", "min_df": 2}),
        (Terms(unit="character", ngrams=(2, 3)), {"analyzer": "char_wb", "ngram_range": (2, 3)}),
    ],
)
def test_tfidf_equals_scikit_learns(ours, theirs):
    texts, _ = read(LEVELS)
    known, new = texts[::2], texts[1::2]
    block, matrix = ours.fit(rows_of(known), None)
    peer = TfidfVectorizer(sublinear_tf=True, **theirs).fit(known)
    order = [peer.vocabulary_[name.partition(":")[2]] for name in block.names]
    assert len(order) == len(peer.vocabulary_)
    for found, some in ((matrix, known), (block.transform(rows_of(new)), new)):
        assert np.allclose(found.toarray(), peer.transform(some).toarray()[:, order], atol=1e-6)


@given(st.lists(st.lists(st.text("abก", min_size=1, max_size=30), max_size=12), max_size=6))
def test_chunks_are_numbered_as_a_dictionary_would(texts):
    texts += [["a" * size for size in range(1, 30)] * 2]
    stream = chunking.split_all(" \n".join(words).encode() for words in texts)
    assert len(set(stream.strings)) == len(stream.strings)
    spans = zip(stream.bounds, stream.bounds[1:], strict=False)
    assert [[stream.strings[i] for i in stream.ids[a:b]] for a, b in spans] == texts


def test_chunks_keep_their_numbers_across_batches(monkeypatch):
    texts, _ = invented(40)
    whole = counted(texts)
    monkeypatch.setattr(chunking, "BYTES_AT_ONCE", 300)
    assert counted(texts) == whole


@given(st.lists(st.text("ab É’—,-\n\x00\ud800", max_size=25), max_size=5))
def test_any_texts_are_counted_as_each_would_be_alone(texts):
    texts = [text + " end" for text in [*texts, ""]]
    for options in ({"ngrams": (1, 2)}, {"unit": "character", "ngrams": (1, 3)}):
        assert counted(texts, **options) == [counted([text], **options)[0] for text in texts]


def test_no_ngram_spans_two_texts():
    assert counted(["a b", "", "c d"], ngrams=(2, 2)) == [{"a b": 1}, {}, {"c d": 1}]


def test_long_ngrams_of_many_words_are_found_again():
    texts, _ = invented(60)
    block, matrix = Terms(ngrams=(8, 8)).fit(rows_of(texts), None)
    assert (block.transform(rows_of(texts[::-1])).toarray()[::-1] == matrix.toarray()).all()


def test_words_are_cut_at_punctuation_unless_asked_whole():
    text = ["A well-known “cat”—it’s to-\ngether."]
    common = {"a": 1, "cat": 1, "it's": 1, "together": 1}
    assert counted(text) == [{**common, "well": 1, "known": 1}]
    assert counted(text, whole_words=True) == [{**common, "well-known": 1}]


def test_forms_and_stop_words():
    text = ["The mice were running and the mouse runs."]
    assert counted(text, form="stem", stop_words=False) == [{"mice": 1, "mous": 1, "run": 2}]
    assert counted(text, form="lemma", stop_words=False)[0]["mouse"] == 2


def test_text_without_spaces_is_segmented():
    assert counted(["แมวกินปลา แมวนอน"], "th") == [{"แมว": 2, "กิน": 1, "ปลา": 1, "นอน": 1}]


def test_a_users_tokenizer_makes_the_terms():
    block, _ = Terms().fit(Rows.of(Analyzer("en", lambda chunk: [chunk]), ["a-b c"]), None)
    assert block.names == ["term:a-b", "term:c"]


def test_sublinear_and_binary_weights():
    rows = rows_of(["a a a b", "a"])
    assert Terms(weighting="tf").fit(rows, None)[1].toarray()[0] == pytest.approx(
        [1 + math.log(3), 1]
    )
    assert Terms(weighting="binary").fit(rows, None)[1].data == pytest.approx([(2 / 3) ** 0.5] * 3)


def test_a_fold_learns_nothing_of_the_other_rows():
    texts, labels = invented(40)
    train = np.arange(25)
    feature, target = Terms(ngrams=(1, 2), select="mi", limit=50), Target.of(labels).take(train)
    shared, shared_matrix = feature.fit(rows_of(texts).take(train), target)
    alone, alone_matrix = feature.fit(rows_of(texts[:25]), target)
    assert (shared.names, shared.units) == (alone.names, alone.units)
    assert (shared_matrix.toarray() == alone_matrix.toarray()).all()


def test_the_textbook_table():
    cells = (np.array([49.0]), np.array([49.0 + 27652]), 49.0 + 141, 49.0 + 27652 + 141 + 774106)
    assert selection.mutual_information(*cells)[0] == pytest.approx(0.0001105, abs=5e-8)
    assert selection.chi_square(*cells)[0] == pytest.approx(284.29, abs=0.005)


def test_scores_equal_scikit_learns_and_scipys():
    random = np.random.default_rng(1)
    counts, classes = random.poisson(0.6, (90, 6)), np.arange(90) % 3
    table, sizes = selection.presence(sparse.csr_array(counts), classes), np.bincount(classes)
    for scores, split in (
        (lambda how: selection.corpus_scores(table, sizes, how), classes),
        (lambda how: selection.class_scores(table, sizes, how)[1], classes == 1),
    ):
        for term, has in enumerate(counts.T > 0):
            cells = Counter(zip(has, split, strict=True))
            crossed = [[cells[h, c] for c in set(split)] for h in (False, True)]
            assert scores("mi")[term] == pytest.approx(mutual_info_score(has, split) / math.log(2))
            expected = chi2_contingency(crossed, correction=False).statistic
            assert scores("chi2")[term] == pytest.approx(expected)


@pytest.mark.parametrize("method", ["mi", "chi2"])
def test_best_rank_gives_a_small_class_its_term(method):
    texts = ["a b"] * 20 + ["c d"] * 20 + ["a b e", "c d e", "c d"]
    target = Target.of(["x"] * 20 + ["y"] * 20 + ["z"] * 3)

    def chosen(select):
        return Terms(select=select, limit=3).fit(rows_of(texts), target)[0].units

    assert "e" in chosen(method)
    assert chosen(f"{method}-corpus") == ["a", "b", "c"]


def test_random_selection_follows_its_seed():
    texts, labels = invented(20)

    def chosen(seed):
        terms = Terms(select="random", limit=10, seed=seed)
        return terms.fit(rows_of(texts), Target.of(labels))[0].units

    assert chosen(1) == chosen(1) != chosen(2)


def test_clear_errors():
    with pytest.raises(UsageError, match="surface, stem, lemma"):
        Terms(form="root")
    with pytest.raises(UsageError, match="needs a label"):
        Terms(select="mi", limit=1).fit(rows_of(["a b"]), None)
