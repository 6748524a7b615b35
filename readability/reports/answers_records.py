"""A study of answers as plain data, from which the other reports are made too."""

from dataclasses import asdict
from typing import Any

import numpy as np

from readability.answers.study import ItemStudy, Study
from readability.inputs import Corpus

Record = dict[str, Any]

COLUMNS = ("id", "item", "label", "type", "flags", "leans_on_source", "text")
FLAGS = {
    "copies": "Copies the source",
    "one_source": "Leans on one source",
    "off_topic": "May be off topic",
    "blank": "Blank",
}
MEASURES = {
    "words": "Words",
    "lsaf_1": "Likeness to all sources, by words (LSAF)",
    "lsaf_2": "Likeness to all sources, by word pairs",
    "balance": "Balance across sources",
    "reused_words": "Words from the sources",
    "reused_stems": "Stems from the sources",
    "reused_bigrams": "Word pairs from the sources",
    "reused_trigrams": "Word triples from the sources",
    "copied_share": "Copied share",
    "source_cosine": "Cosine with the sources",
    "source_coverage": "Share of the sources covered",
    "question_stems": "Stems from the question",
    "reference_stems": "Stems from the references",
    "reference_coverage": "Share of a reference covered",
    "reference_cosine": "Cosine with a reference",
    "pec": "Things said (PEC)",
    "micro_share": "Micropropositions",
    "relevant_share": "Relevant propositions",
}


def measure_title(name: str) -> str:
    return MEASURES.get(name, name.replace("_", " ").capitalize())


def study_record(study: Study, corpus: Corpus) -> Record:
    names = np.empty(len(corpus), object)
    for one in study.items:
        names[one.rows] = names[one.blank] = one.item.name
    measures = np.column_stack(list(study.measures.values())).round(4)
    answers = [
        {
            "id": corpus.ids[row],
            "item": names[row],
            "label": corpus.labels[row],
            "type": int(study.types[row]) + 1 or None,
            "flags": study.flags(row),
            "leans_on_source": int(study.leaning[row]) or None,
            "text": corpus.texts[row],
            "measures": {
                name: value if value == value else None
                for name, value in zip(study.measures, values.tolist(), strict=True)
            },
        }
        for row, values in enumerate(measures)
    ]
    record: Record = {
        "name": corpus.name,
        "language": study.rows.pack.code,
        "notes": study.notes,
        "items": [_item_record(study, one, answers) for one in study.items],
        "answers": answers,
    }
    if groups := study.groups:
        is_blank = study.rows.word_counts == 0
        members = [groups.values == group for group in range(len(groups.names))]
        record["contrast"] = {
            "column": groups.column,
            "groups": [
                {"name": name, "answers": int(own.sum()), "blank": int(is_blank[own].sum())}
                for name, own in zip(groups.names, members, strict=True)
            ],
            "controlled_for": ["item"] * (len(study.items) > 1) + ["mark"] * bool(study.marks),
            "comparisons": list(map(asdict, study.contrasts)),
        }
    return record


def _item_record(study: Study, one: ItemStudy, answers: list[Record]) -> Record:
    own = [answers[row] for row in sorted([*one.rows.tolist(), *one.blank.tolist()])]
    types = list(map(asdict, one.types))
    for kind in types:
        kind["typical"] = [
            {key: answers[row][key] for key in ("id", "text")} for row in kind["typical"]
        ]
    return {
        "item": one.item.name,
        "question": one.item.question,
        "answers": len(own),
        "without_type": len(one.rows) - sum(kind.size for kind in one.types),
        "flagged": {flag: [it["id"] for it in own if flag in it["flags"]] for flag in FLAGS},
        "space": _space(study, one),
        "micro_share": one.micro_share,
        "types": types,
        "agreement": one.agreement and asdict(one.agreement),
        "levels": one.levels,
        "anova": sorted(map(asdict, one.anova), key=lambda test: -test["eta_squared"]),
    }


def _space(study: Study, one: ItemStudy) -> str:
    semantics = study.choices.semantics
    if semantics.kind == "embeddings":
        return f"embeddings from {study.rows.pack.embedding_model}"
    if semantics.background:
        made = (
            f"all answers and sources, and {counted(len(semantics.background), 'background text')}"
        )
    else:
        made = counted(len(one.rows), "answer")
        made += f" and {counted(len(one.item.sources), 'source')}" * bool(one.item.sources)
    return f"LSA with {counted(one.dimensions, 'dimension')}, made from {made}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def agreement_sentence(agreement: Record) -> str:
    accuracy = agreement["accuracy"]
    exact = "" if accuracy is None else f", and the very same mark for {accuracy:.0%}"
    return (
        "Marking each answer like the others of its type agrees with your "
        f"{agreement['answers']:,} marks at kappa {agreement['kappa']:z.2f}{exact}."
    )


def comparison_title(comparison: Record) -> str:
    if comparison["between"] == "groups":
        return f"{comparison['group']} against {comparison['others']}"
    return f"Types specific to {comparison['group']} against those of {comparison['others']}"


def control_sentence(contrast: Record) -> str:
    held = contrast["controlled_for"]
    same = f"Answers are compared with others of the same {' and '.join(held)}. " * bool(held)
    unmarked = "There are no marks, so correctness is not controlled. " * ("mark" not in held)
    return f"{same}{unmarked}One 95% interval in twenty misses 0 by chance alone."


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
