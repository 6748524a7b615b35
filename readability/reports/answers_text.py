"""A study of answers, for the terminal."""

from readability.reports import answers_records as records
from readability.reports.answers_records import Record, counted, measure_title
from readability.reports.terminal import hanging, plain, shortened, table

NAMES_SHOWN = 10
MEASURES_SHOWN = 5


def study_text(record: Record) -> str:
    lines = [line for item in record["items"] for line in _item_lines(item)]
    if "contrast" in record:
        lines += _contrast_lines(record["contrast"])
    lines.append("--format csv lists each answer's measures, and --html FILE writes a full report.")
    return "\n".join(lines)


def _item_lines(item: Record) -> list[str]:
    name = f"Item {plain(item['item'])}: " * bool(item["item"])
    lines = [f"{name}{counted(item['answers'], 'answer')}"]
    lines += [hanging("", shortened(plain(item["question"]), 200))] * bool(item["question"])
    lines.append("")
    for kind in item["types"]:
        notes = [counted(kind["size"], "answer")]
        if kind["marks"]:
            notes.append("marks " + ", ".join(f"{m} ({n})" for m, n in kind["marks"].items()))
        notes += [f"specific to {one['group']}" for one in kind["groups"] if one["specific"]]
        about = f"{', '.join(kind['key_words'])}  [{'; '.join(notes)}]"
        lines.append(hanging(f"  Type {kind['number']}: ", plain(about)))
        lines.append(hanging("      ", f'"{shortened(plain(kind["typical"][0]["text"]), 180)}"'))
    lines.append("")
    if item["without_type"]:
        lines.append(f"Like no other answer, so of no type: {item['without_type']:,}")
    for flag, names in item["flagged"].items():
        listed = ", ".join(map(plain, names[:NAMES_SHOWN])) + ", ..." * (len(names) > NAMES_SHOWN)
        lines += [hanging(f"{records.FLAGS[flag]} ({len(names):,}): ", listed)] * bool(names)
    if item["agreement"]:
        lines.append(hanging("", records.agreement_sentence(item["agreement"])))
    if item["anova"]:
        rows = [
            [measure_title(one["measure"]), f"{one['eta_squared']:z.0%}", records.p_value(one["p"])]
            for one in item["anova"][:MEASURES_SHOWN]
        ]
        heads = ["Differs most between marks", "explained", "p"]
        lines += ["", table([heads, *rows], right=[1, 2]), ""]
    return [*lines, *[f"Space: {item['space']}."] * bool(item["types"]), ""]


def _contrast_lines(contrast: Record) -> list[str]:
    sizes = (
        f"{one['name']} {one['answers']:,} ({one['blank']} blank)" for one in contrast["groups"]
    )
    lines = [plain(f"By {contrast['column']}: {', '.join(sizes)}")]
    lines += [hanging("", records.control_sentence(contrast)), ""]
    for comparison in contrast["comparisons"]:
        rows = [
            [
                measure_title(one["measure"]),
                f"{one['difference']:+z.2f}",
                f"{one['low']:+z.2f} to {one['high']:+z.2f}",
                "*" * (one["low"] > 0 or one["high"] < 0),
            ]
            for one in comparison["differences"]
        ]
        heads = [records.comparison_title(comparison), "difference", "95% interval", ""]
        lines += [table([heads, *rows], right=[1, 2]), ""]
    return lines if contrast["comparisons"] else [*lines, "Too few answers can be compared.", ""]
