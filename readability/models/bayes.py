"""Classifiers that give chances of their own: Naive Bayes and logistic regression."""

from dataclasses import dataclass
from typing import Any

from readability.errors import UsageError
from readability.features.block import Matrix, is_dense
from readability.features.target import Target
from readability.models.linear import HighestScore, Linear
from readability.models.predictor import Predictor
from readability.models.settings import Settings, solve


@dataclass(frozen=True)
class NaiveBayes(Settings):
    """Multinomial."""

    name = "nb"
    scaling = "positive"
    may_be_zero = ("alpha",)
    alpha: float = 0.0
    """0 stands for a share of the mean feature value, which suits counts and TF-IDF alike."""

    def _solve(self, family: Any, share: float, features: Matrix, target: Target) -> Any:
        values = features if is_dense(features) else features.data
        if (values < 0).any():
            raise UsageError("Naive Bayes takes no negative features. Use --scaling range.")
        typical = values.sum(dtype=float) / max((values > 0).sum(), 1) or 1
        return solve(family(alpha=self.alpha or share * typical), features, target.values)

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        from sklearn.naive_bayes import MultinomialNB

        bayes = self._solve(MultinomialNB, 0.2, features, target)
        return HighestScore(Linear.of(bayes.feature_log_prob_, bayes.class_log_prior_))


@dataclass(frozen=True)
class ComplementBayes(NaiveBayes):
    name = "nb-complement"

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        from sklearn.naive_bayes import ComplementNB

        bayes = self._solve(ComplementNB, 2, features, target)
        return HighestScore(Linear.of(bayes.feature_log_prob_, 0))


@dataclass(frozen=True)
class Logistic(Settings):
    name = "logistic"
    c: float = 10.0

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        from sklearn.linear_model import LogisticRegression

        # On terms, Newton's method gets there three times sooner than the default.
        learner = LogisticRegression(solver="newton-cg")
        # scikit-learn 1.10 replaces C by its inverse.
        penalty = {"alpha": 1 / self.c} if "alpha" in learner.get_params() else {"C": self.c}
        found = solve(learner.set_params(**penalty), features, target.values)
        return HighestScore(Linear.of(found.coef_, found.intercept_))
