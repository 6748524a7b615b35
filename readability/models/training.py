"""From labelled texts to a Model."""

from dataclasses import replace
from typing import Any

from readability.features.rows import Rows
from readability.features.target import Target
from readability.models import auto, provenance
from readability.models.calibration import calibrate, doubted
from readability.models.fitting import Fitter
from readability.models.kernel import FEWEST_LEFT_OUT, KernelRidge
from readability.models.model import Model
from readability.models.setup import Setup
from readability.models.trials import Fitted, Trial, Trials


def fit(fitter: Fitter, setup: Setup, *, validate: bool = False) -> Fitted:
    """`validate` also tries a named classifier on held-out texts, as `auto` always does.

    That takes up to five more fits, and gives a figure to report and calibrated confidences.
    """
    if setup.classifier is None:
        fitted = auto.choose(fitter, setup)
    elif isinstance(setup.classifier, KernelRidge) and len(fitter.rows) >= FEWEST_LEFT_OUT:
        from readability.models.kernel_trial import fit_tried

        fitted = fit_tried(setup.classifier, fitter, setup)
    elif validate:
        fitted = Trials(fitter).fit(setup)
    else:
        fitted = Fitted(*fitter.fit(setup), str(setup))
    if fitted.chosen is None:
        is_too_few = validate or setup.classifier is None
        return replace(fitted, predictor=doubted(fitted.predictor)) if is_too_few else fitted
    unseen = fitted.chosen
    return replace(fitted, predictor=calibrate(fitted.predictor, unseen.predictions, unseen.truth))


def train(
    rows: Rows,
    target: Target,
    setup: Setup | None = None,
    *,
    seed: int = 0,
    validate: bool = True,
    is_part: bool = False,
) -> Model:
    """A part of a larger model leaves it to that one to remember the pack and the texts."""
    fitter = Fitter(rows, target, seed)
    fitted = fit(fitter, setup or Setup(), validate=validate)
    training: dict[str, Any] = {"texts": len(rows), "setup": fitted.description, "seed": seed}
    if fitted.chosen:
        training["held_out"] = {"texts": len(fitted.chosen.truth), **_figure(fitted.chosen)}
    if fitted.trials[1:]:
        training["tried"] = [{"setup": trial.name, **_figure(trial)} for trial in fitted.trials]
    analyzer = rows.analyzer
    model = Model(
        language=analyzer.pack.code,
        tokenizer=analyzer.tokenizer if isinstance(analyzer.tokenizer, str) else provenance.OWN,
        dictionary=list(analyzer.dictionary),
        blocks=fitted.blocks,
        predictor=fitted.predictor,
        label_kind=target.kind,
        labels=fitter.target.labels,
        training=training,
        probe=None if is_part else provenance.Probe.of(analyzer),
        seen=None if is_part else provenance.fingerprints(rows.texts),
    )
    return model.using(analyzer)


def _figure(trial: Trial) -> dict[str, float]:
    name, value = trial.measure
    return {name: round(value, 4)}
