"""The prose of a Markdown file."""

import re

from markdown_it import MarkdownIt

from readability.inputs import limits
from readability.inputs.web_page import read_page

# Common additions that CommonMark would take for text.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=]|#)(?:.*\n){1,200}?(?:\1|\.\.\.) *$", re.M
)
_ADDITIONS = re.compile(
    r"""
    ^\[\^[^\]\s]{1,40}\]:.*(?>\n(?!\[\^).+)*+  # a footnote
    | \[\^[^\]\s]{1,40}\]                      # its mark
    | \$\$[^$]{1,2000}\$\$                     # a formula
    | ^:::.*                                   # the fence around a box
    | \{\#[\w-]{1,100}\}$                      # a heading's id
    | (?<=[-*>]\ )\[(?:[ xX]|![A-Z]+)\](?=\s)  # a tick box, or the kind of an alert
    """,
    re.MULTILINE | re.VERBOSE,
)


def read_markdown(text: str, name: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _ADDITIONS.sub("", _FRONT_MATTER.sub("", text))
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": limits.MARKDOWN_NESTING})
    tokens = parser.parse(text)
    # At its limit the parser drops the text without a word.
    if any(token.level >= limits.MARKDOWN_NESTING - 1 for token in tokens):
        raise limits.too_deep(name, limits.MARKDOWN_NESTING)
    return read_page(parser.renderer.render(tokens, parser.options, {}), name)
