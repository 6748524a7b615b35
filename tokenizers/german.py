"""The German pack."""

from collections.abc import Sequence

from readability.arrays import Floats
from readability.language import Counts, Formula, LanguagePack, Lexicon, SentenceRules, alphabetic
from readability.language.formulas import LIX, RIX, per_word, percent, sentence_length
from readability_lexicons import FOLDER

lexicon = Lexicon(FOLDER / "de")

# Vowel pairs are one syllable, except where a prefix or an ending parts them: "be-inhalten",
# "Muse-um", "Famili-e", "Itali-en". In "Nation" the i only glides.
_NUCLEUS = "|".join(
    [
        "(?<=^b)e(?=in[hfd][aeilru]|irr|urt|url|unr|end|erd|eil|ein|eid)",
        "(?<=^g)e(?=imp|irr|urt|eig|ein|eil|end|erb|ehr|ern)",
        "[eä](?=ums?$)|e(?=en$)(?<=[a-zä]e)|e(?=ell)",
        "i(?=e)(?:(?<=mili)|(?<=lini|lili|seri|akti|tudi|foli|indi|medi)(?!er|nst))",
        "i(?=en(?!st))(?<=[^aeiouhbt]i)(?<!^.i)(?<![rne]di)",
        "(?<=[a-zäöü][tsl])io(?=n)|(?<=q)u[aeiouäöü]{1,2}|^y[aeiou]",
        "eau|aa|ee|oo|ie|ei|ai|ey|ay|au|eu|äu|ou|[aeiouyäöüáàâéèêëíîïóôúû]",
    ]
)
syllables_by_spelling = alphabetic.vowel_groups(_NUCLEUS)

_LINKS = ("", "s", "n", "en", "es", "e", "er")
_SHORTEST_PART = 4
_LONGEST_COMPOUND = 70
_PART_ZIPF = 2.7


def _split_compound(word: str) -> Sequence[str]:
    """Two known words that make up an unknown one: "Igelfutterstelle" is not in any list."""
    row = lexicon.index.row
    if row(word, -1) >= 0 or len(word) > _LONGEST_COMPOUND:
        return (word,)
    for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1):
        if row(word[cut:], -1) >= 0 and lexicon.zipf_of(word[cut:]) >= _PART_ZIPF:
            for link in _LINKS:
                head = word[:cut].removesuffix(link)
                if len(head) >= _SHORTEST_PART - 1 and lexicon.zipf_of(head) >= _PART_ZIPF:
                    return (head, word[cut:])
    return (word,)


def _parts(word: str) -> Sequence[str]:
    return [part for piece in alphabetic.parts(word) for part in _split_compound(piece)]


def _wiener(
    number: int, polysyllables: float, length: float, long: float, short: float, constant: float
) -> Formula:
    def compute(c: Counts) -> Floats:
        words = polysyllables * c.polysyllables + long * c.long_words + short * c.monosyllables
        return percent(words, c) + length * sentence_length(c) + constant

    return Formula(f"wiener_{number}", f"Wiener Sachtextformel {number}", compute)


FORMULAS = (
    Formula(
        "amstad",
        "Amstad",
        lambda c: 180 - sentence_length(c) - 58.5 * per_word(c.syllables, c),
        higher_is_easier=True,
    ),
    _wiener(1, 0.1935, 0.1672, 0.1297, -0.0327, -0.875),
    _wiener(2, 0.2007, 0.1682, 0.1373, 0, -2.779),
    _wiener(3, 0.2963, 0.1905, 0, 0, -1.1144),
    _wiener(4, 0.2744, 0.2656, 0, 0, -1.693),
    LIX,
    RIX,
)

pack = LanguagePack(
    code="de",
    name="German",
    tokenizers={"words": alphabetic.tokenizer},
    sentences=SentenceRules(
        titles="dr prof hr frl st hl dipl ing med bzw ca vgl ggf evtl inkl exkl zzgl sog bspw "
        "insb bzgl z.b d.h z.t v.a lt geb gest engl lat griech mr mrs",
        abbreviations="chr jh jhd jhdt mio mrd tsd nr abs abb bd kap tab std min sek tel "
        "fr pkt hrsg aufl anm bsp ebd ff allg urspr eigtl dt frz ital kath ev co gebr abt "
        "feb apr aug sep sept okt nov dez",
        trailing="usw etc",
        before_numbers="art jan max so mo di mi do sa",
        abbreviated_endings=("str",),
        ordinal_period=True,
    ),
    syllables=lexicon.syllables_or(syllables_by_spelling),
    parts=_parts,
    stem=alphabetic.snowball("german"),
    lemma=alphabetic.simplemma("de"),
    capitalizes_nouns=True,
    common_endings=(
        *("ung", "ungen", "heit", "keit", "keiten", "schaft", "tion", "tionen", "ität", "ismus"),
        *("logie", "ose", "ase", "ik", "isch", "ische", "ischen", "ischer", "lich", "liche"),
    ),
    lexicon=lexicon,
    formulas=FORMULAS,
    parser_model="de_core_news_sm",
    legacy_encodings=("cp1252",),
    level_names=(*(f"{year}. Klasse" for year in range(1, 13)), "Hochschule"),
)
