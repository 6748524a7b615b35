import gzip
import itertools
import json
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import readability
from readability.errors import LanguageError, UsageError

EXAMPLES = {"en": "en-volcanoes", "es": "es-abejas", "de": "de-igel", "th": "th-elephants"}
# One easy and one hard text with the same content in each language. Model-written.
EASY = {
    "en": "I have a cat. My cat is black. She likes milk. We play with a ball. Then she sleeps.",
    "es": "Tengo un gato. Mi gato es negro. Le gusta la leche. Jugamos juntos. Luego duerme.",
    "de": "Ich habe eine Katze. Sie ist schwarz. Sie mag Milch. Wir spielen Ball. Sie schläft.",
    "th": "ฉันมีแมว แมวของฉันสีดำ มันชอบกินนม เราเล่นลูกบอลด้วยกัน แล้วมันก็นอน",
}
HARD = {
    "en": "Monetary authorities mitigate inflationary pressure by adjusting interest rates, "
    "although the efficacy of such interventions depends on institutional credibility.",
    "es": "Las autoridades monetarias mitigan la presión inflacionaria ajustando los tipos, "
    "aunque la eficacia de tales intervenciones depende de la credibilidad institucional.",
    "de": "Die Währungsbehörden dämpfen den Inflationsdruck durch Zinsanpassungen, wobei die "
    "Wirksamkeit solcher Interventionen von der institutionellen Glaubwürdigkeit abhängt.",
    "th": "ธนาคารกลางบรรเทาแรงกดดันด้านเงินเฟ้อโดยการปรับอัตราดอกเบี้ยนโยบาย "
    "ทั้งนี้ประสิทธิผลของมาตรการดังกล่าวขึ้นอยู่กับความน่าเชื่อถือของสถาบันและนโยบายการคลัง",
}


@pytest.mark.parametrize("lang", EXAMPLES)
def test_the_ends_of_the_scale_mean_the_same_in_every_language(lang):
    easy, hard = readability.score(EASY[lang]), readability.score(HARD[lang])
    assert easy.language == hard.language == lang
    assert 1 <= easy.grade_low <= easy.grade <= 2.5
    assert 11.5 <= hard.grade <= hard.grade_high <= 13
    assert easy.difficulty < hard.difficulty


@pytest.mark.parametrize("lang", EXAMPLES)
def test_the_look_of_a_text_leaves_its_grade(example, lang):
    title, _, body = example(EXAMPLES[lang]).partition("\n\n")
    grade = readability.score(body).grade
    for same in (
        f"{title}\n\n{body}",
        f"{body}\n\n{body}",
        body.replace("\n", "\r\n"),
        "\n\n".join(textwrap.fill(part, 60) for part in body.split("\n\n")),
    ):
        assert readability.score(same).grade == pytest.approx(grade, abs=0.3)


def test_a_primers_spaces_leave_a_thai_grade(example):
    text = example("th-elephants")
    spaced = " ".join(readability.words(text)).replace("อุตสาหกรรม", "อุตสาห กรรม")
    assert readability.score(spaced).grade == pytest.approx(readability.score(text).grade, abs=0.3)


@pytest.mark.parametrize(
    ("lang", "hero", "tom", "name"),
    [
        ("en", "the magma", "Tom", "Rumpelstiltskin"),
        ("es", "las abejas", "Tom", "Xochiquetzal"),
        ("de", "er Igel", "er Tom", "er Oluwaseun"),
        ("th", "ช้าง", "ทอม", "ณัฐวุฒิ"),
    ],
)
def test_a_long_name_is_no_harder_than_tom(example, lang, hero, tom, name):
    text = example(EXAMPLES[lang]) + f" {hero}." * 4
    with_tom, with_name = (readability.score(text.replace(hero, who)) for who in (tom, name))
    assert with_tom.grade > 1.5
    assert with_name.grade <= with_tom.grade + 0.3


def test_the_range_is_wider_for_less_text(example):
    short, long = (readability.score("\n\n".join([example("en-volcanoes")] * n)) for n in (1, 9))
    assert long.grade_high - long.grade_low < short.grade_high - short.grade_low


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "no words"),
        (" ... \n", "no words"),
        ("12 45.5 78\n13 99.1 20", "numbers"),
        ("Year Sales\n2019 1,200\n2020 1,350\n2021 1,410", "numbers"),
        ("apple\nbanana\ncherry\nhouse\nriver\ntable\nwindow\ngarden\npencil", "list"),
        ("the, and, was, for, you, they, said, have, with, this, from, were", "list"),
        ("Xkqw zzrp vbnm qwrt. Plkj hgfd mnbv czxq wrtp. Gkdl sjfh woeq.", "not prose"),
    ],
)
def test_what_is_not_prose_gets_counts_and_no_grade(text, why):
    score = readability.score(text)
    assert score.grade is score.difficulty is None
    assert why in score.note
    assert score.counts["words"] == len(readability.words(text))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Le chat dort sur le canapé et les enfants jouent dans le jardin.", "French"),
        ("A menina comeu a sopa e foi brincar com os amigos.", "Portuguese"),
        ("De kat slaapt op de bank en de kinderen spelen in de tuin.", "Dutch"),
        ("猫はソファで寝ています。", "script"),
    ],
)
def test_a_language_without_a_pack_is_refused(text, named):
    with pytest.raises(LanguageError, match=named):
        readability.score(text)


def test_wrong_options_name_the_right_ones():
    with pytest.raises(UsageError, match="Thai"):
        readability.score("Hello.", "xx")
    with pytest.raises(UsageError, match="maximal, longest"):
        readability.score("แมว", "th", tokenizer="best")


def test_score_many_is_lazy_and_goes_on_after_an_error():
    endless = itertools.chain([EASY["de"], "Это русский текст."], itertools.repeat(EASY["th"]))
    scores = readability.score_many(endless)
    assert next(scores).language == "de"
    with pytest.raises(LanguageError):
        next(scores)
    assert next(scores).language == "th"


def test_threads_get_the_same_scores():
    texts = [f"{text} Zorb{'a' * n}lin{n}." for n in range(40) for text in HARD.values()]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(readability.score, texts))
    assert together == list(readability.score_many(texts))


@pytest.mark.parametrize("lang", EXAMPLES)
def test_reasons_add_up_to_the_distance_from_the_target(example, lang):
    explanation = readability.explain(example(EXAMPLES[lang]), target=9)
    total = sum(reason.effect for reason in explanation.reasons)
    assert total == pytest.approx(explanation.score.grade - 9, abs=0.05)


def test_rewriting_the_top_sentences_gains_about_what_was_promised(example):
    text = example("en-volcanoes")
    before = readability.explain(text, target=3)
    first, second = before.hard_sentences[:2]
    plain = {
        "By monitoring": "They listen for small shakes in the ground. They test the gas that comes "
        "out of the top. Often they can tell people to leave in time.",
        "In other": "In other volcanoes the magma is very thick. The gas cannot get out. It pushes "
        "harder and harder until the top blows off.",
    }
    for sentence in (first, second):
        old = before.excerpt(sentence)
        text = text.replace(old, plain[" ".join(old.split()[:2])])
    gained = before.score.grade - readability.score(text).grade
    assert gained == pytest.approx(first.gain + second.gain, rel=0.5)


def test_words_to_teach_are_hard_and_are_not_names(example):
    found = {word.word for word in readability.explain(example("en-volcanoes")).hard_words}
    assert {"viscous", "catastrophic"} <= found
    assert not found & {"Indonesia", "Italy", "rock", "people"}


def test_sections_follow_a_text_that_gets_harder(example):
    text = "\n\n".join([example("en-kite")] * 4 + [HARD["en"]] * 14)
    first, last = readability.explain(text).sections
    assert first.grade < 3 < 11 < last.grade
    assert (first.start, last.end) == (0, len(text))


def test_difficulty_follows_teachers_on_clears_test_rows(shared):
    with gzip.open(shared / "corpora" / "en-clear.jsonl.gz") as lines:
        rows = [row for row in map(json.loads, lines) if row["split"] == "test"]
    found = [score.difficulty for score in readability.score_many(row["text"] for row in rows)]
    assert np.corrcoef(found, [row["label"] for row in rows])[0, 1] <= -0.77


def test_a_path_given_for_a_model_gets_a_message():
    with pytest.raises(TypeError, match=r"readability\.load"):
        readability.score("The cat sat.", model="levels.model")
