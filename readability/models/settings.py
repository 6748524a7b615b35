"""What the settings of all classifiers have in common."""

import math
import warnings
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

from readability.errors import UsageError
from readability.features.block import Matrix
from readability.features.target import LABEL_KINDS, Target
from readability.models.predictor import Predictor


@dataclass(frozen=True)
class Settings:
    """Implements `Classifier`. Every field is a number that a user may set."""

    name: ClassVar[str]
    kinds: ClassVar[tuple[str, ...]] = LABEL_KINDS[:2]
    may_be_zero: ClassVar[tuple[str, ...]] = ()
    scaling: ClassVar[str] = "standard"

    def __str__(self) -> str:
        changed = [
            f"{field.name}={getattr(self, field.name):g}"
            for field in fields(self)
            if getattr(self, field.name) != field.default
        ]
        return f"{self.name} ({', '.join(changed)})" if changed else self.name

    def changed(self, settings: dict[str, Any]) -> Self:
        """With a user's settings, whose values may still be text."""
        types = {field.name: field.type for field in fields(self)}
        numbers: dict[str, Any] = {}
        for spelt, value in settings.items():
            name = spelt.strip().lower().replace("-", "_")
            if name not in types:
                raise UsageError(f"{self.name} has no setting {spelt!r}, only: {', '.join(types)}.")
            try:
                number = float(value)
            except (TypeError, ValueError):
                number = math.nan
            is_whole = types[name] is int
            in_range = 0 < number < 1e9 or (number == 0 and name in self.may_be_zero)
            if not in_range or (is_whole and not number.is_integer()):
                wanted = "a positive whole number" if is_whole else "a positive number"
                raise UsageError(f"The setting {name} must be {wanted}, not {value!r}.")
            numbers[name] = int(number) if is_whole else number
        return replace(self, **numbers)

    def fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        if target.kind not in self.kinds:
            raise UsageError(
                f"{self.name} needs {' or '.join(self.kinds)} labels, and these were taken as "
                f"{target.kind}. Choose another classifier, or overrule with --labels or --order."
            )
        return self._fit(features, target, seed)

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        raise NotImplementedError


def solve(estimator: Any, features: Matrix, values: Any) -> Any:
    """Fit a scikit-learn estimator, without advice on options that users can't reach."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        warnings.filterwarnings("ignore", "(?i).*line search")
        return estimator.fit(features, values)
