"""Outside packages, put on the path of the real command as an installer would put them."""

import csv
import json
import os
import random
import tomllib
from pathlib import Path

import pytest

import readability

FRENCH = Path(__file__).parents[2] / "examples" / "french"
JAPANESE = "わたしは毎朝、犬と公園を散歩します。今日は天気がとてもいいです。"
CHINESE = "我每天早上和小狗在公园里散步。今天的天气非常好。"
WELSH_STOP_WORDS = "mae y yn ac i o ar yr ei gyda wedi hi bob"
WELSH = "Mae hi yn mynd i'r ysgol gyda ei brawd bob bore, ac mae y ci yn aros ar yr heol."


@pytest.fixture
def site(tmp_path, cli):
    class Site:
        def __init__(self):
            self.paths = [tmp_path]

        def register(self, package, group, entries):
            info = tmp_path / f"{package.replace('-', '_')}-1.dist-info"
            info.mkdir()
            (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
            lines = [f"[readability.{group}]", *(f"{k} = {v}" for k, v in entries.items())]
            (info / "entry_points.txt").write_text("\n".join(lines))

        def install(self, folder):
            project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
            self.register(project["name"], "languages", *project["entry-points"].values())
            self.paths.append(folder)

        def new(self, code, *options):
            assert self.run("languages", "new", code, *options).returncode == 0
            self.install(tmp_path / f"readability-{code}")
            return tmp_path / f"readability-{code}" / f"readability_{code}" / "lexicon"

        def run(self, *arguments, text=""):
            path = os.pathsep.join(map(str, self.paths))
            return cli(*arguments, stdin=text.encode(), env={"PYTHONPATH": path})

        def score(self, text, *options):
            return json.loads(
                self.run("score", "-", "--format", "jsonl", *options, text=text).stdout
            )

    return Site()


def test_a_language_that_no_library_has(site):
    assert "--name" in site.run("languages", "new", "cy").stderr
    lexicon = site.new("cy", "--name", "Welsh")
    (lexicon / "stop_words.txt").write_text(WELSH_STOP_WORDS)
    score = site.score(WELSH)
    assert (score["language"], score["grade"], score["counts"]["words"]) == ("cy", None, 20)
    assert "languages fit" in score["note"]
    assert site.score("The dog ran to the park and sat in the sun.")["language"] == "en"


def test_new_overwrites_nothing(site, tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert site.run("languages", "new", "it", "-o", ".").returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize(
    ("code", "own", "other"), [("ja", JAPANESE, CHINESE), ("zh", CHINESE, JAPANESE)]
)
def test_a_shared_script_is_not_enough(site, code, own, other):
    pytest.importorskip("wordfreq")
    site.new(code)
    score = site.score(own)
    assert (score["language"], score["counts"]["sentences"]) == (code, 2)
    assert "another language" in site.score(other)["error"]


def test_the_french_example_brings_its_formula_and_feature(site):
    pytest.importorskip("wordfreq")
    assert len((FRENCH / "readability_fr" / "__init__.py").read_text("utf-8").splitlines()) < 60
    site.install(FRENCH)
    text = "La nation aime la liberté."
    assert site.score(text, "--lang", "fr")["formulas"]["kandel_moles"] == pytest.approx(
        207 - 1.015 * 5 - 73.6 * 8 / 5
    )
    done = site.run("features", "-", "--lang", "fr", "--format", "csv", text=text)
    (row,) = csv.DictReader(done.stdout.splitlines())
    assert [float(v) for k, v in row.items() if "abstract_nouns" in k] == [pytest.approx(0.2)]


def test_bad_plugins_are_named_and_the_rest_work(site, tmp_path):
    (tmp_path / "extra.py").write_text("letters = lambda dictionary: list")
    site.register("a-broken", "languages", {"xx": "absent:pack", "en": "extra:letters"})
    site.register("more", "tokenizers", {"en.letters": "extra:letters", "en.bad": "absent:make"})
    done = site.run("score", "-", "--lang", "en", "--format", "jsonl", text="Dogs bark.")
    assert json.loads(done.stdout)["counts"]["words"] == 2
    assert "'xx' of a-broken" in done.stderr
    assert "'en' of a-broken" in done.stderr
    assert (
        site.score("Dogs bark.", "--lang", "en", "--tokenizer", "letters")["counts"]["words"] == 8
    )
    assert "'en.bad' of more" in site.run("score", "-", "--lang", "en", "--tokenizer", "bad").stderr


def graded_text(grade, chance):
    """Sentences of `grade` + 3 words, of which more are long the higher the grade."""

    def word():
        is_long = chance.random() < grade / 30
        return chance.choice(
            ["llywodraethol", "cyfrifoldeb"] if is_long else WELSH_STOP_WORDS.split()
        )

    return " ".join(
        " ".join(word() for _ in range(grade + 3)).capitalize() + "." for _ in range(12)
    )


def test_fitting_gives_a_pack_its_grades(site, tmp_path):
    site.new("cy", "--name", "Welsh")
    chance = random.Random(0)
    rows = [f"{graded_text(grade, chance)},{grade}" for grade in [*range(1, 13)] * 3]
    (tmp_path / "graded.csv").write_text("\n".join(["text,label", *rows]))
    (tmp_path / "wrong.csv").write_text("\n".join(["text,label", *rows, "Mae hi.,B2"]))
    assert "row 38" in site.run("languages", "fit", "cy", "wrong.csv").stderr
    assert "held-out" in site.run("languages", "fit", "cy", "graded.csv").stdout
    for grade in (3, 9):
        found = site.score(graded_text(grade, chance), "--lang", "cy")["grade"]
        assert found == pytest.approx(grade, abs=1.2)
    assert "--replace" in site.run("languages", "fit", "cy", "graded.csv").stderr


def test_translations_learn_the_grades_of_their_originals(site, tmp_path):
    site.new("cy", "--name", "Welsh")
    originals = {
        2: "The dog ran to the park. We sat in the sun. " * 9,
        12: "Considerable complexity accompanies the implementation of this legislation. " * 9,
    }
    chance = random.Random(0)
    rows = [f"{graded_text(level, chance)},{originals[level]}" for level in (2, 12) * 12]
    (tmp_path / "pairs.csv").write_text("\n".join(["Text,Original", *rows]))
    assert "English originals" in site.run("languages", "fit", "cy", "pairs.csv").stderr
    found = site.score(graded_text(2, chance), "--lang", "cy")["grade"]
    assert found == pytest.approx(readability.score(originals[2]).grade, abs=1.5)


def test_the_list_shows_what_each_pack_has(site):
    site.new("cy", "--name", "Welsh")
    listed = map(json.loads, site.run("languages", "--format", "jsonl").stdout.splitlines())
    packs = {pack["code"]: pack for pack in listed}
    assert (packs["cy"]["formulas"], packs["cy"]["grade_model"]) == (["lix", "rix"], False)
    assert (packs["th"]["tokenizers"], packs["th"]["grade_model"]) == (["maximal", "longest"], True)


def test_words_of_one_ideograph_are_prose(site):
    pytest.importorskip("wordfreq")
    (site.new("zh") / "stop_words.txt").write_text("的 了 在 它 是", encoding="utf-8")
    assert "languages fit" in site.score("小猫爱吃鱼。它坐在河边看水。鱼游来了。")["note"]
