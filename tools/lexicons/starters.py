"""What `readability languages new` knows of each language that Snowball or wordfreq has."""

import json

import snowballstemmer
import wordfreq
from langcodes import Language, find
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from readability_lexicons import FOLDER

KANA = "ぁ-ゖァ-ヺー"
HAN = "々〇㐀-䶿一-鿿"
SCRIPTS: dict[str, dict[str, str | bool]] = {
    "Latn": {"vowels": "aeiouyà-æè-ïò-öø-ýāăąēėęěīįıōőœūůűų"},
    "Cyrl": {"letters": "Ѐ-ӿ", "vowels": "аеёиоуыэюяіїє"},
    "Grek": {"letters": "Ͱ-Ͽἀ-῾", "vowels": "αεηιουωάέήίόύώϊϋΐΰ"},
    "Arab": {"letters": "ء-ۿ"},
    "Armn": {"letters": "Ա-և"},
    "Beng": {"letters": "ঀ-৾"},
    "Deva": {"letters": "ऀ-ॿ"},
    "Hebr": {"letters": "א-ײ"},
    "Kore": {"letters": "가-힣"},
    "Taml": {"letters": "ஂ-௺"},
    "Hans": {"letters": HAN, "foreign_letters": KANA, "unspaced": True},
    "Jpan": {"letters": KANA + HAN, "needed_letters": KANA, "unspaced": True},
}


def build() -> None:
    stemmers = {
        str(find(name)): name for name in snowballstemmer.algorithms() if "porter" not in name
    }
    stemmers["nb"] = stemmers["no"]
    counted = {code: code for code in wordfreq.available_languages("small")}
    counted |= {"no": "nb", "bs": "sh", "hr": "sh", "tl": "fil"}
    lines = ["# Built by tools/lexicons/starters.py."]
    for code in sorted((stemmers.keys() | counted.keys()) - {"sh"}):
        language = Language.get(code)
        facts: dict[str, object] = {"name": language.language_name()}
        facts |= SCRIPTS[language.maximize().script]
        facts |= {"snowball": stemmers.get(code), "wordfreq": counted.get(code)}
        facts["simplemma"] = code in SUPPORTED_LANGUAGES
        lines += ["", f"[{code}]"]
        lines += [f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in facts.items() if v]
    (FOLDER / "starters").mkdir(exist_ok=True)
    (FOLDER / "starters" / "languages.toml").write_text("\n".join(lines) + "\n", encoding="utf-8")
