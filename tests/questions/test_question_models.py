from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn import metrics
from sklearn.neural_network import MLPClassifier

import readability
from readability.analysis import Analyzer
from readability.answers.questions import designs, validation
from readability.answers.questions.network import Network, sigmoid
from readability.answers.questions.outcomes import read_outcomes
from readability.answers.questions.shrinkage import fit_groups
from readability.answers.questions.training import Answers, Design, train
from readability.errors import ModelError
from readability.evaluation.chances import calibration_error, measure_chances
from readability.features import embeddings
from readability.inputs.items import read_items

EXAMPLE = Path(__file__).parents[2] / "examples" / "questions"
FEATURES = "rare-words,surprisal,embeddings"


def load(outcomes, items, skills, language):
    return Answers(read_outcomes(outcomes, read_items(items), skills), skills, Analyzer(language))


@pytest.fixture
def answers():
    return load(EXAMPLE / "gradebook.csv", EXAMPLE / "items.csv", ["vocabulary", "fluency"], "en")


@pytest.fixture
def embedded(monkeypatch):
    """The calls to a stand-in for the encoder, whose vectors are counts of letters."""
    calls = []

    def embed(texts, model):
        calls.append(texts)
        counts = np.array([[text.count(letter) for letter in "aeioustnr"] for text in texts])
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)

    monkeypatch.setattr(embeddings, "embed", embed)
    return calls


@pytest.mark.parametrize("recipe", [None, designs.RECIPE])
def test_integrated_gradients_sum_to_the_change_and_survive_saving(
    answers, embedded, recipe, tmp_path
):
    model = train(answers, designs.choose_design(answers.bank.analyzer.pack, recipe, FEATURES))
    strangers = replace(answers.pairs, reader=np.zeros_like(answers.pairs.reader))
    for pairs in (answers.pairs, strangers):
        inputs, damping = model.inputs(pairs)
        change = model.chances(pairs) - model.network.chances(np.zeros_like(inputs), damping)
        assert np.abs(change).max() > 0.2
        parts = model.network.integrated_gradients(inputs, damping)
        assert parts.sum(axis=1) == pytest.approx(change, abs=3e-3)
    model.save(tmp_path / "m")
    assert readability.load(tmp_path / "m").chances(pairs) == pytest.approx(model.chances(pairs))


def test_integrated_gradients_of_one_layer_by_hand():
    network = Network([np.array([[1.0], [-3.0]])], [np.zeros(1)])
    parts = network.integrated_gradients(np.array([[5.0, 1.0]]), np.ones(1))[0]
    change = 1 / (1 + np.exp(-2)) - 0.5
    assert parts == pytest.approx([2.5 * change, -1.5 * change], abs=1e-5)


def test_numpy_network_equals_scikit_learn():
    inputs = np.random.default_rng(0).normal(size=(50, 4))
    peer = MLPClassifier((5, 3), random_state=0)
    peer.partial_fit(inputs, inputs[:, 0] > 0, classes=[0, 1])
    ours = Network(peer.coefs_, peer.intercepts_).chances(inputs, np.ones(50))
    assert ours == pytest.approx(peer.predict_proba(inputs)[:, 1])


def test_the_recipe_has_the_papers_layers_and_embeds_once(answers, embedded):
    full = designs.choose_design(answers.bank.analyzer.pack, designs.RECIPE, FEATURES)
    models = [train(answers, design) for design in designs.ablation(full).values()]
    sizes = [list(map(len, model.network.biases[:-1])) for model in models]
    assert sizes == [[12, 12], [14, 14], [18, 18], [12 + 128, 128], [24 + 128, 128]]
    first = models[-1].network.weights[0]
    assert not first[:-18, 24:].any()
    assert not first[-9:, : 24 + 64].any()
    assert first[-9:, 24 + 64 :].all()
    assert len(embedded) == 2  # the passages, and the questions


def test_shrinkage_recovers_the_spread_of_simulated_effects():
    random = np.random.default_rng(0)
    owners = random.integers(100, size=(3, 8000))
    effects = random.normal(size=(3, 100)) * [[1.2], [0.5], [0]]
    right = random.random(8000) < sigmoid(0.4 + np.take_along_axis(effects, owners, 1).sum(axis=0))
    groups = [sparse.csr_array(np.eye(100)[own]) for own in owners]
    _, weights, variances = fit_groups(groups, [0.3] * 3, right, 0)
    assert np.sqrt(variances[:2]) == pytest.approx(effects[:2].std(axis=1), abs=0.12)
    assert np.sqrt(variances[2]) < 0.2
    assert np.corrcoef(weights[0], effects[0])[0, 1] > 0.95


def test_measures_equal_scikit_learn():
    random = np.random.default_rng(1)
    chances = random.uniform(0.1, 0.9, 300).round(1)
    truth = random.random(300) < chances
    found = measure_chances(truth, chances)
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(truth, chances))
    assert found["log_loss"] == pytest.approx(metrics.log_loss(truth, chances))
    assert found["precision"] == pytest.approx(metrics.precision_score(truth, chances >= 0.5))
    assert found["recall"] == pytest.approx(metrics.recall_score(truth, chances >= 0.5))
    by_hand = calibration_error(np.array([True, False, True]), np.array([0.8, 0.8, 0.1]))
    assert by_hand == pytest.approx((0.6 + 0.9) / 3)


def test_splits_keep_readers_and_passages_whole(answers):
    plans = validation.plan_splits(answers)
    passages = np.array([answers.bank.items[at].passage for at in answers.pairs.item])
    assert [len(folds) for folds in plans.values()] == [10, 10, 3]
    for name, groups in (("new readers", answers.pairs.reader), ("new passages", passages)):
        assert not any(np.isin(groups[test], groups[rest]).any() for rest, test in plans[name])
    for folds in plans.values():
        assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(passages)))


def test_a_fold_learns_nothing_from_its_test_marks(answers):
    rest, test = validation.plan_splits(answers)["mixed"][0]
    design = designs.choose_design(answers.bank.analyzer.pack)
    before = train(answers, design, rest).chances(answers.pairs)
    answers.right[test] = ~answers.right[test]
    assert train(answers, design, rest).chances(answers.pairs).tolist() == before.tolist()


def test_a_model_whose_parts_do_not_fit_is_refused(answers, tmp_path):
    model = train(answers, Design(effects=True))
    replace(model, readers=model.readers[1:]).save(tmp_path / "m")
    with pytest.raises(ModelError, match="damaged"):
        readability.load(tmp_path / "m")


def test_new_readers_on_real_answers(shared):
    skills = ["discipline", "level", "expert"]
    skills += [f"background_{name}" for name in ("biology", "physics", "passage")]
    files = [shared / "corpora" / f"de-potec{part}.jsonl.gz" for part in ("", "-items")]
    answers = load(*files, skills, "de")
    full = designs.choose_design(answers.bank.analyzer.pack)
    plans = {"new readers": validation.plan_splits(answers)["new readers"]}
    _, base, found = validation.compare(answers, {designs.BASE: Design(), "full": full}, plans)
    assert found["accuracy"] >= base["accuracy"] + 0.04
    assert found["auc"] >= 0.73
    assert found["calibration_error"] < 0.03
