import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import readability
from readability.analysis import Analyzer
from readability.analysis.offsets import sentence_spans, word_spans
from readability.language import get_pack
from readability.language.lexicon import WordIndex

CASES = [
    pytest.param(code, case, id=f"{code}-{case['about']}")
    for code in ("de", "en", "es", "th")
    for case in get_pack(code).lexicon.toml("cases.toml")["case"]
]


def sentences(text, lang):
    analyzer = Analyzer.shared(get_pack(lang))
    spans = sentence_spans(analyzer.analyze([text]), word_spans(analyzer, text))
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(("code", "case"), CASES)
def test_counting_cases(code, case):
    counts = readability.score(case["text"], code).counts
    expected = {name: case[name] for name in case.keys() - {"about", "text"}}
    assert {name: counts[name] for name in expected} == expected


# A bar marks each place where a sentence ends.
@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "Prof. Diaz met St. John at 5 p.m. on Friday.| They ate."),
        ("en", "She lives in the U.S.| Her aunt does not."),
        ("en", "The U.S. Navy has ships, planes, etc. and more."),
        ("en", "We bought pens, paper, etc.| Then we left."),
        ("en", "J. K. Rowling wrote it.| Tom read it."),
        ("en", "He said no.| Tom left."),
        ("en", "See Fig. 3 and pp. 4-5 for more."),
        ("en", '"Stop!" she cried.| "Why?" he asked.'),
        ("en", "(It was late.)| We slept."),
        ("en", "Is it true?!| Yes!|No one knew."),
        ("en", "It cost $3.50.| That was cheap."),
        ("en", "Go to www.example.com or write to a.b@example.org today."),
        ("en", "He has a Ph.D. in math."),
        ("en", "i like dogs.| they are fun."),
        ("en", "the cat sat.| we ran in the sun.| 3 dogs came."),
        ("en", "We went.¹| The U.S.[3] team won."),
        ("en", "I like it.😀| We go!❤️| Bye."),
        ("en", "Nobody knew the way to the old house as well as\nI.| We went there."),
        ("en", "So did I.| Tom did not."),
        ("en", "It was plan B.| We knew."),
        ("en", "I like Dr. Lee.| I am well."),
        ("en", "We had pens, etc.| I took one."),
        ("en", "Wait . . . what was that?"),
        ("en", "The Water Cycle|\nRain falls on the hills."),
        ("en", "The Water Cycle|\n\nRain falls.|\r\n\r\nIt flows."),
        ("en", "Yesterday afternoon we all went out to visit\nAunt Mary and her dog in the town."),
        ("en", "We went to\nLondon by train."),
        ("en", "We read J. A. Smith at 5 p.m.| Tom left."),
        ("es", "La Sra. Gil y el Dr. Paz llegaron a las 5 p. m. en tren.| ¿Los viste?"),
        ("es", "—¡Hola! —dijo Ana.| «Ven aquí».| Él fue."),
        ("es", "Está en 4.º de primaria.| Lee mucho."),
        ("es", "Vive en EE. UU.| Su tía no."),
        ("es", "Llovió.|¿Salimos?"),
        ("de", "Am 3. Mai kam Ludwig XIV. nach Bonn.| Er blieb."),
        ("de", "Er wurde 12.| Dann zog er um."),
        ("de", "Sie ist 12.| Lena ist älter."),
        ("de", "Es gibt ca. 20 Arten, u. a. Rehe bzw. Hirsche usw.| Das ist viel."),
        ("de", "„Komm!“, rief sie.| »Nein.«| Er blieb."),
        ("de", "Wir wohnen in der Hauptstr. 5 in Ulm."),
        ("de", "Am 24.12. feiern wir."),
        ("de", "Wir feiern am 24.12. Weihnachten."),
        ("th", "แมวกินปลา| หมากินข้าว|\nนกบิน"),
        ("th", "เด็ก ๆ| วิ่งเล่น"),
    ],
)
def test_sentence_ends(lang, marked):
    assert sentences(marked.replace("|", ""), lang) == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize("line_end", ["\n\n", "\r\n\r\n", "\r\r\n"])
@pytest.mark.parametrize("width", [55, 70, 90])
@pytest.mark.parametrize("name", ["de-igel", "en-volcanoes", "es-abejas"])
def test_double_spacing_ends_no_sentence(example, name, width, line_end):
    text = example(name)
    lines = [line for part in text.split("\n\n") for line in textwrap.wrap(part, width)]
    assert readability.score(line_end.join(lines)).counts == readability.score(text).counts


@pytest.mark.parametrize(
    ("text", "words", "count"),
    [
        ("It ended.[1] We left.[2,3] They came.²", 6, 3),
        ('He said "Go."[2][a] We went.', 5, 2),
        ("He left .She uses .NET now .", 6, 2),
        ("I. The start\nII. The middle\nIII. The end", 6, 3),
    ],
)
def test_notes_numerals_and_stray_periods(text, words, count):
    counts = readability.score(text, "en").counts
    assert (counts["words"], counts["sentences"]) == (words, count)


def test_list_items_are_sentences_and_their_markers_are_not_words():
    text = "You need:\n1. two eggs\n2. some flour\n- a bowl\n• a spoon\nb) milk"
    assert sentences(text, "en") == [
        *("You need:", "two eggs", "some flour", "a bowl", "a spoon", "milk")
    ]


@pytest.mark.parametrize(
    ("lang", "text", "words"),
    [
        ("en", "yes—no – maybe--so - ok", "yes no maybe so ok"),
        ("en", "a well-known _word_ and/or 1,000.5", "a well-known word and or 1,000.5"),
        ("en", "‘It’s Ann’s,’ they’d say", "It's Ann's they'd say"),
        ("en", "to-\ngether, well-\nknown, pre-\nand post", "together well-known pre and post"),
        ("en", "ﬁne co\u00adop\u00ader\u00adate one\u200btwo", "fine cooperate one two"),
        (
            "de",
            "Haus-\nund Gar-\r\ntenarbeit in Baden-\nBaden",
            "Haus und Gartenarbeit in Baden-Baden",
        ),
        ("es", unicodedata.normalize("NFD", "El niño oía"), "El niño oía"),
        ("th", "เเมว ๓ ตัว กิน 12 มื้อ!", "แมว ตัว กิน มื้อ"),
        ("th", "ท่ีน่ี มีีน้ํา", "ที่นี่ มี น้ำ"),
    ],
)
def test_words(lang, text, words):
    assert readability.words(text, lang) == words.split()


SYLLABLES = {
    "en": "table2 whole1 wanted2 horse's2 isn't2 idea3 naïve2 glorbed1 flimble2 2024:1 twenty-one3",
    "es": "ciudad2 buey1 Uruguay3 prohibir2 cacahuete4 aéreo4 día2 oía3 guía2 quien1 pingüino3 "
    "ayer2 muy1 y1 viuda2 leer2 ahí2 averiguáis4 baúl2 construí2 rehúso3 deshielo3 caía3",
    "de": "Familie4 Italien4 Linie3 Museum3 Ideen3 Nation2 Quelle2 Bauer2 Eier2 Theater3 Dienstag2 "
    "Biene2 Medien3 Ferien3 Energie3 Knie1 beenden3 geehrt2 Beine2 Ruine3 Bayern2 studiert2",
    "th": "โรงเรียน2 ผลไม้3 ราชการ3 ขนม2 มหาวิทยาลัย6 สวัสดี3 รัฐบาล3 ธรรมชาติ3 จักรยาน3 เด็กๆ2",
}


@pytest.mark.parametrize("lang", SYLLABLES)
def test_syllables(lang):
    expected = {entry[:-1].rstrip(":"): int(entry[-1]) for entry in SYLLABLES[lang].split()}
    assert {word: get_pack(lang).syllables(word.lower()) for word in expected} == expected


@pytest.mark.parametrize("width", [30, 45, 60, 72, 100])
@pytest.mark.parametrize("name", ["en-volcanoes", "es-abejas", "de-igel"])
def test_wrapping_changes_no_count(example, name, width):
    text = example(name)
    wrapped = "\r\n\r\n".join(textwrap.fill(part, width) for part in text.split("\n\n"))
    assert readability.score(wrapped).counts == readability.score(text).counts


@pytest.mark.parametrize("lang", ["en", "es", "de", "th"])
@pytest.mark.parametrize(
    "unit", [".", "a", "ก", "่", "a.", "A. ", "-\n", "\n", "ๆ", "เ", "?a", "1,"]
)
def test_long_runs_finish(lang, unit):
    assert readability.score(unit * 30_000, lang).counts["words"] <= 30_000


ODD_TEXT = st.text('aB ñ.?!"”’-—\n\r1ก่าํเๆ\u200b\u0301\u00ad•)', max_size=40)


@pytest.mark.parametrize("lang", ["en", "de", "th"])
@given(texts=st.lists(ODD_TEXT, max_size=4))
def test_a_text_counts_the_same_alone_and_in_a_batch(lang, texts):
    assert list(readability.score_many(texts, lang)) == [readability.score(t, lang) for t in texts]


@pytest.mark.parametrize("lang", ["en", "de", "th"])
@given(text=ODD_TEXT)
def test_offsets_are_one_a_word_and_in_order(lang, text):
    spans = word_spans(Analyzer.shared(get_pack(lang)), text)
    assert len(spans) == len(readability.words(text, lang))
    places = [place for span in spans for place in span]
    assert places == sorted(places)
    assert all(0 <= place <= len(text) for place in places)


def test_thai_tokenizers_differ_where_the_longest_word_misleads():
    assert readability.words("ไปหามเหสี", "th") == ["ไปหา", "มเหสี"]
    assert readability.words("เขาหามเหสี", "th", tokenizer="longest")[:2] == ["เขา", "หาม"]


@pytest.mark.parametrize("tokenizer", ["maximal", "longest"])
def test_a_user_dictionary_adds_words_and_leaks_nowhere(tokenizer):
    text = "แมวส้มกินปลา"
    found = readability.words(text, "th", tokenizer=tokenizer, dictionary=["แมวส้ม"])
    assert found == ["แมวส้ม", "กิน", "ปลา"]
    assert readability.words(text, "th", tokenizer=tokenizer) == ["แมว", "ส้ม", "กิน", "ปลา"]


def test_a_callable_is_a_tokenizer():
    found = readability.words("ice-cream, please", "en", tokenizer=lambda s: iter(s.split("-")))
    assert found == ["ice", "cream,", "please"]


@pytest.mark.parametrize("lang", ["es", "de"])
def test_the_lexicons_syllables_are_the_rules(lang):
    lexicon, count = get_pack(lang).lexicon, get_pack(lang).syllables.rule
    listed = zip(lexicon.index.words[::37], lexicon.listed_syllables[:-1:37], strict=True)
    assert [word for word, number in listed if number and number != count(word)] == []


@given(st.sets(st.text("abñ", max_size=3)), st.lists(st.text("abñ", max_size=3)))
def test_searching_a_sorted_index_equals_hashing_it(known, asked):
    words = sorted(known)
    expected = [words.index(word) if word in known else -1 for word in asked]
    assert WordIndex(words, is_sorted=True).rows(asked).tolist() == expected
    assert WordIndex(words).rows(asked).tolist() == expected
