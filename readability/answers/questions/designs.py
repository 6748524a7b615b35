"""The models that a user can ask for, and those that `evaluate` sets beside them."""

from readability.answers.questions.training import Design
from readability.errors import UsageError
from readability.language import LanguagePack
from readability.models.setup import Options

RECIPE = "question-prediction"
FAMILIES = ("syntax", "rare-words", "surprisal", "embeddings")
DEFAULT_FAMILIES = ("rare-words", "surprisal")
"""They need no extra."""
BASE = "skills only"


def choose_design(
    pack: LanguagePack,
    recipe: str | None = None,
    features: str | None = None,
    reference: str | None = None,
) -> Design:
    if recipe is not None and recipe.strip().lower() != RECIPE:
        raise UsageError(f"There is no recipe {recipe!r} for questions. Choose: {RECIPE}.")
    if features is not None:
        names = [name.strip().lower() for name in features.split(",")]
        names = [name for name in names if name not in ("", "none")]
    elif recipe:
        names = [name for name in FAMILIES if name != "syntax" or pack.parser_model]
    else:
        names = list(DEFAULT_FAMILIES) if reference or pack.lexicon.index.words else []
    for name in set(names).difference(FAMILIES):
        raise UsageError(
            f"There is no feature {name!r} for questions. Choose from: {', '.join(FAMILIES)}, none."
        )
    blocks = Options(features=names, reference=reference).setup().features
    return Design(blocks, effects=not recipe, network=bool(recipe))


def ablation(full: Design) -> dict[str, Design]:
    """The base first, then the base with each family, and last the full model."""
    designs = {BASE: Design(network=full.network)}
    for feature in full.features:
        designs[f"+ {feature}"] = Design((feature,), network=full.network)
    if full.effects:
        designs["+ effects"] = Design(effects=True)
    return {**designs, "full": full}
