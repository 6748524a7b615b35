"""Each formula against a text counted and worked by hand."""

import pytest

import readability

# 12 words, 2 sentences, 18 syllables, 52 letters. Three syllables: elephant, bananas.
# Seven letters or more: elephant, bananas, giraffes. Only "giraffes" is off Dale and Chall's list;
# "bananas" is off Spache's too.
ENGLISH = "The elephant ate ten bananas. Two tall giraffes ran to the river."
# 9 words, 2 sentences, 17 syllables, 38 letters; one long word (mariposa).
SPANISH = "La mariposa vuela alto. El niño mira las flores."
# 10 words, 2 sentences, 17 syllables. Three or more: Elefant, Bananen. Five have one syllable.
# Seven letters or more: Elefant, Bananen, schauen.
GERMAN = "Der Elefant frisst gern Bananen. Die Kinder schauen ihm lange."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            ENGLISH,
            {
                "flesch_reading_ease": 206.835 - 6.09 - 126.9,
                "flesch_kincaid_grade": 2.34 + 17.7 - 15.59,
                "smog": 1.043 * 30**0.5 + 3.1291,
                "gunning_fog": 0.4 * (6 + 16.667),
                "coleman_liau": 0.0588 * 433.333 - 0.296 * 16.667 - 15.8,
                "ari": 4.71 * 52 / 12 + 3 - 21.43,
                "dale_chall": 0.1579 * 8.333 + 0.2976 + 3.6365,
                "spache": 0.726 + 0.082 * 16.667 + 0.659,
                "lix": 6 + 25,
                "rix": 1.5,
            },
        ),
        (
            SPANISH,
            {
                "fernandez_huerta": 206.84 - 60 * 17 / 9 - 4.59,
                "szigriszt_pazos": 206.835 - 62.3 * 17 / 9 - 4.5,
                "gutierrez_de_polini": 95.2 - 9.7 * 38 / 9 - 1.575,
                "crawford": -0.205 * 22.222 + 0.049 * 188.889 - 3.407,
                "lix": 4.5 + 11.111,
                "rix": 0.5,
            },
        ),
        (
            GERMAN,
            {
                "amstad": 180 - 5 - 99.45,
                "wiener_1": 3.87 + 0.836 + 3.891 - 1.635 - 0.875,
                "wiener_2": 4.014 + 0.841 + 4.119 - 2.779,
                "wiener_3": 5.926 + 0.9525 - 1.1144,
                "wiener_4": 5.488 + 1.328 - 1.693,
                "lix": 35,
                "rix": 1.5,
            },
        ),
    ],
)
def test_hand_worked_texts(text, expected):
    assert readability.score(text).formulas == pytest.approx(expected, abs=0.002)


def test_dale_chall_takes_regular_inflections_as_familiar():
    text = "The dog's puppies were running and jumped over bigger boxes."
    assert readability.score(text).formulas["dale_chall"] == pytest.approx(0.496)


def test_spache_counts_an_unfamiliar_word_once():
    text = "Lava is hot. The lava is red. Look at lava."
    expected = 0.121 * 10 / 3 + 0.082 * 10 + 0.659
    assert readability.score(text, "en").formulas["spache"] == pytest.approx(expected, abs=0.001)


def test_inflesz_bands():
    formula = readability.language.get_pack("es").formulas[0]
    names = [formula.band(score).removeprefix("INFLESZ: ") for score in (39, 40, 55, 79.9, 80)]
    assert names == ["muy difícil", "algo difícil", "normal", "bastante fácil", "muy fácil"]
