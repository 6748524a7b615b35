"""The options that say what to train."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.errors import UsageError
from readability_lexicons import RECIPES

if TYPE_CHECKING:
    from readability.models.setup import Setup

BLOCKS = (
    "terms, characters, shallow, length, formulas, perplexity, embeddings, connectives, lsa, "
    "overlap, propositions, syntax, rare-words, surprisal"
)


def _option(name: str, metavar: str | None, text: str, panel: str = "Terms", **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=panel, **more)


@dataclass(frozen=True)
class TermOptions:
    ngrams: Annotated[
        str | None, _option("--ngrams", "1-2", "Lengths of word n-grams. Default: 1.")
    ] = None
    char_ngrams: Annotated[
        str | None, _option("--char-ngrams", "2-5", "Lengths of character n-grams. Default: 2-5.")
    ] = None
    form: Annotated[
        str | None, _option("--form", "NAME", "surface (the default), stem or lemma.")
    ] = None
    stop_words: Annotated[
        bool | None,
        _option("--stop-words/--no-stop-words", None, "Keep stop words (the default) or not."),
    ] = None
    whole_words: Annotated[
        bool | None, _option("--whole-words", None, "Don't cut words at hyphens and the like.")
    ] = None
    weighting: Annotated[
        str | None, _option("--weighting", "NAME", "tfidf (the default), tf, count or binary.")
    ] = None
    min_texts: Annotated[
        int | None, _option("--min-texts", "N", "Drop terms that fewer texts have.", min=1)
    ] = None
    reference: Annotated[
        str | None,
        _option("--reference", "TEXTS", "Ordinary texts, for rare-words and surprisal.", "Model"),
    ] = None


@dataclass(frozen=True)
class SetupOptions(TermOptions):
    features: Annotated[
        str | None, _option("--features", "LIST", f"Between commas, any of: {BLOCKS}.", "Model")
    ] = None
    classifier: Annotated[
        str | None,
        _option(
            "--classifier",
            "NAME",
            "auto (the default), svm, svm-nb, svm-ovo, svm-rbf, ordinal, ridge, nb, "
            "nb-complement, knn, rocchio, logistic, tree or kernel-ridge.",
            "Model",
        ),
    ] = None
    settings: Annotated[
        list[str] | None,
        _option("--set", "NAME=VALUE", "A classifier's setting, such as c=0.5 or k=5.", "Model"),
    ] = None
    recipe: Annotated[
        str | None,
        _option("--recipe", "NAME", f"A paper's set-up: {', '.join(RECIPES)}.", "Model"),
    ] = None
    scaling: Annotated[
        str | None, _option("--scaling", "NAME", "standard, positive or range.", "Model")
    ] = None
    select: Annotated[
        str | None,
        _option(
            "--select", "NAME", "Keep the best terms by mi, chi2, mi-corpus, chi2-corpus, random."
        ),
    ] = None
    terms: Annotated[
        int | None, _option("--terms", "N", "How many terms to select. Default: 4000.", min=1)
    ] = None

    @property
    def any_given(self) -> bool:
        return any(value not in (None, []) for value in asdict(self).values())

    def setup(self, seed: int) -> "Setup":
        from readability.models.setup import Options

        settings = {}
        for setting in (part for given in self.settings or () for part in given.split(",")):
            name, equals, value = setting.partition("=")
            if not equals:
                raise UsageError(f"--set takes NAME=VALUE, such as c=0.5, and not {setting!r}.")
            settings[name] = value
        return Options(**{**asdict(self), "settings": settings}, seed=seed).setup()
