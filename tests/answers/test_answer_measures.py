import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from readability.analysis import Analyzer
from readability.answers.contrasts import group_shares
from readability.answers.response_types import agreement, cluster
from readability.answers.statistics import anova, difference, wilson_interval
from readability.features.connectives import Connectives
from readability.features.entities import entities, is_entity
from readability.features.lsa import Lsa, balance, lsaf
from readability.features.overlap import Overlap
from readability.features.propositions import Propositions, kinds_of, quartile_cuts
from readability.features.rows import Rows
from readability.features.space import Semantics
from readability.features.spelling import corrected
from readability.features.target import Target
from readability.features.tasks import with_items
from readability.inputs.items import Item


def answers(texts, language="en", **item):
    return with_items(Rows.of(Analyzer(language), texts), {"": Item("q", **item)})


def measured(feature, rows, target=None):
    block, matrix = feature.fit(rows, target)
    return dict(zip(block.names, matrix.T.tolist(), strict=True))


def test_phi_and_lsaf_by_hand():
    cosines = np.array([[0.8, 0.4, 0.2], [0.6, 0.3, -0.1], [0.5, 0.5, 0.5], [-0.2, -0.4, 0]])
    phi = [(1 / 2 + 1 / 4 + 1 / 2) / 3, (1 / 2) / 3, 1, 0]
    assert balance(cosines) == pytest.approx(phi)
    assert lsaf(cosines) == pytest.approx([1.4 / 3 * phi[0], 0.8 / 3 * phi[1], 0.5, 0])
    assert lsaf(np.array([[0.7]])) == pytest.approx([0.7])


def test_at_full_rank_lsaf_is_that_of_the_counts():
    rows = answers(["cat cat dog", "cat", "dog fish"], sources=["cat fish", "dog"])
    found = measured(Lsa((1, 1), Semantics(rank=3, weighting="count")), rows)["lsaf_1"]
    first, second = 2 / 10**0.5, 1 / 5**0.5
    both = (first + second) / 2 * second / first
    assert found == pytest.approx([both, 0, (0.5 + 0.5**0.5) / 2 * 0.5**0.5], abs=1e-5)


def test_the_words_of_a_trigram_are_sorted():
    space = Semantics().fit(answers(["cat dog fish", "fish cat dog", "one bird sang"]), 3)
    assert space.terms == ["cat dog fish"]


def test_reuse_by_hand():
    source = "The old dog sleeps under the green table all day."
    texts = ["The old dog sleeps under trees", "Dogs sleeping", ""]
    found = measured(Overlap(), answers(texts, sources=[source], references=["dogs bark"]))
    assert found["reused_words"] == [3 / 4, 0, 0]
    assert found["reused_stems"] == [3 / 4, 1, 0]
    assert found["reused_bigrams"] == [4 / 5, 0, 0]
    assert found["copied_share"] == [5 / 6, 0, 0]
    assert found["source_cosine"] == pytest.approx([3 / 24**0.5, 2 / 12**0.5, 0])
    assert found["reference_coverage"] == [1 / 2, 1 / 2, 0]
    assert "question_stems" not in found


@given(st.lists(st.text("ab c.é\n", max_size=30), min_size=1, max_size=4))
def test_an_answers_reuse_does_not_depend_on_the_others(texts):
    together = Overlap().fit(answers(texts, sources=["ab c b. ba c"]), None)[1]
    alone = Overlap().fit(answers(texts[-1:], sources=["ab c b. ba c"]), None)[1]
    assert np.allclose(together[-1], alone[0])


def test_spelling_follows_the_lexicon_and_the_passage():
    text = "Becuase the zorblat ate vinigar in 1066, Zorblatt wept"
    words = corrected(answers([text], sources=["A zorblatt lived here."])).words(0)
    assert " ".join(words) == "because the zorblatt ate vinegar in 1066 zorblatt wept"


def test_connectives_in_their_classes():
    found = measured(Connectives(), answers(["Then it fell as a result, but only becuase of me."]))
    assert list(found.values()) == [[1], [2], [1]]


def test_pec_on_the_papers_own_example():
    tags = "KOUI VVINF ART NN PWAV NN VAFIN ADV ADJD APPR NN APPR NN $."
    assert sum(is_entity("X", tag) for tag in tags.split()) == 8


def test_pec_in_german():
    pytest.importorskip("de_core_news_sm")
    rows = answers(
        ["Sie hat ihren kleinen Hund nicht gefunden, weil er schnell laufen kann."], "de"
    )
    assert entities(rows).texts == ["Sie kleinen Hund gefunden er schnell laufen kann"]


def test_pec_in_thai():
    pytest.importorskip("pythainlp")
    assert entities(answers(["ช้างกินกล้วยและอ้อย"], "th")).texts == ["ช้าง กิน กล้วย อ้อย"]


def test_the_quartile_rule():
    values = np.arange(1, 9) / 10
    micro, relevant = kinds_of(values, values, quartile_cuts(values, values))
    assert values[micro].tolist() == [0.7, 0.8]
    assert values[~relevant].tolist() == [0.1, 0.2]
    tied = np.array([0.1, 0.2, 0.3, 1, 1, 1, 1, 1])
    assert kinds_of(tied, values, quartile_cuts(tied, values))[0].sum() == 5


def test_propositions_without_references_or_a_passage():
    pytest.importorskip("en_core_web_sm")
    rows = answers(["The dog barks.", "The dog sleeps.", "The rain falls.", ""])
    bare = measured(Propositions(), rows)
    assert bare["pec"] == [2, 2, 2, 0]
    assert np.isnan([bare["micro_share"], bare["relevant_share"]]).all()
    block, _ = Propositions().fit(rows, Target.of([1, 1, 0, 0]))
    relevance = block.likenesses(corrected(entities(rows)), Item("q"))[1]
    assert relevance.tolist() == [1, 0, 1, 0, 0, 0]  # No stand-in is compared with itself.


def test_wilson_intervals():
    assert wilson_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    everyone = np.array([0, 1] * 50)
    for count, specific in (8, False), (9, True):
        inside = np.array([0] * count + [1] * (10 - count))
        assert [one.specific for one in group_shares(inside, everyone, "ab")] == [specific, False]


def test_anova_and_differences_agree_with_scipy():
    random = np.random.default_rng(0)
    values, levels = random.normal(size=40), random.integers(3, size=40)
    found = anova("x", values, levels, 3)
    truth = stats.f_oneway(*(values[levels == level] for level in range(3)))
    assert (found.f, found.p) == pytest.approx(tuple(truth))
    gap = difference("x", values, levels == 0, np.zeros(40, int))
    interval = stats.ttest_ind(values[levels == 0], values[levels > 0]).confidence_interval()
    assert (gap.low, gap.high) == pytest.approx(tuple(interval))


def test_a_difference_that_is_only_correctness_vanishes():
    marks, inside = np.repeat([0, 1], 6), np.array([1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0], bool)
    found = difference("x", 10.0 * marks + np.tile([1, -1], 6), inside, marks)
    assert found.mean - found.mean_of_others == pytest.approx(10 / 3)
    assert found.difference == pytest.approx(0)


@pytest.mark.parametrize("count", [30, 1500])
def test_clustering_finds_planted_types(count):
    planted = np.arange(count) % 3
    vectors = np.eye(8)[planted] + np.random.default_rng(0).normal(0, 0.05, (count, 8))
    types = cluster(vectors, None, None, 0)
    assert len(set(types)) == len(set(zip(types, planted, strict=True))) == 3


def test_a_type_for_every_answer_earns_no_agreement():
    marks = Target.of([0, 1] * 10)
    assert agreement(np.arange(20), marks).kappa == 0
    assert agreement(marks.values, marks).kappa == 1
