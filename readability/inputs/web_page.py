"""The prose of an HTML page."""

import re
from collections import Counter

from readability.inputs.markup import Element, Role, paragraphs, parse
from readability.inputs.prose import ends_sentence

_ROLES = {
    tag: role
    for role, tags in {
        Role.SKIPPED: "head title script style noscript template svg math canvas iframe object "
        "audio video map nav menu aside footer dialog button select textarea label rt rp del",
        Role.BLOCK: "address article blockquote body caption center dd details div dl dt fieldset "
        "figcaption figure form header hgroup hr legend li main ol p section summary table tr ul",
        Role.HEADING: "h1 h2 h3 h4 h5 h6",
        Role.CELL: "td th",
        Role.SUPERSCRIPT: "sup",
        Role.LINE_BREAK: "br",
    }.items()
    for tag in tags.split()
}
# Values of ARIA's role and of epub:type.
_NOT_PROSE = re.compile(
    r"\b(?:navigation|banner|contentinfo|complementary|search|(?:alert)?dialog|menu(?:bar)?|toc"
    r"|landmarks|noteref|backlink|(?:foot|end|rear)notes?|pagebreak|index|bibliography|colophon"
    r"|copyright-page|imprint|titlepage|cover)\b"
)
# Words in a class or id. On the bulk of a page ("has-sidebar") they mean nothing.
_FURNITURE = re.compile(
    r"(?<![a-z])(?:nav|navbar|navigation|navbox|menu|breadcrumbs?|sidebar|footer|masthead|toc"
    r"|cookies?[-_]?(?:banner|notice|consent|bar)|consent|advert\w*|ads?|share|social-\w+|related"
    r"|comments|pagination|pagenum|pageno|footnotes?|references|reflist|infobox|editsection"
    r"|headerlink|noprint|sr-only|visually-hidden|skip-link|boilerplate)(?![a-z])|^cookies?$"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-list\s*:\s*ignore")
_CODE = re.compile(r"[{}=<>\\$]|\w\(|\w_\w")
# XHTML may close these at once, which HTML reads as never closing them.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]{0,1000}/>")


def read_page(html: str, name: str) -> list[str]:
    data = _SELF_CLOSED.sub("", html).encode(errors="replace")
    root = parse(data, name, is_html=True)
    sizes = _text_sizes(root)
    main = _main_part(root, sizes)
    bulk = {element for element, size in sizes.items() if size > sizes[main] / 2}
    return paragraphs(main, lambda element: _role(element, element in bulk), name)


def _text_sizes(root: Element) -> Counter[Element]:
    """How much text each element holds, outside links and scripts."""
    sizes: Counter[Element] = Counter()
    for element in reversed(list(root.iter())):  # children first
        is_counted = element.tag != "a" and _ROLES.get(element.tag) is not Role.SKIPPED
        sizes[element] += len((element.text or "").strip())
        parent = element.getparent()
        if parent is not None:
            sizes[parent] += is_counted * sizes[element] + len((element.tail or "").strip())
    return sizes


def _main_part(root: Element, sizes: Counter[Element]) -> Element:
    """The element that the page marks as its content, if there is just one and it has the text."""
    for path in ".//main", ".//*[@role='main']", ".//article":
        found = root.findall(path)
        if len(found) == 1 and sizes[main := found[0]] > sizes[root] / 3:
            title = next(main.itersiblings("h1", preceding=True), None)
            if title is not None:
                title.tail, main.text = main.text, None
                main.insert(0, title)
            return main
    return root


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _role(element: Element, is_bulk: bool) -> Role:
    tag = element.tag
    role = _ROLES.get(tag, Role.INLINE)
    if role is Role.SKIPPED or (element.attrib and _is_furniture(element, role, is_bulk)):
        return Role.SKIPPED
    if tag == "a" and element.get("href") is not None:
        is_note = element.get("href", "").startswith("#") and not _text(element).strip(
            "[]*0123456789"
        )
        return Role.SKIPPED if is_note else Role.LINK
    if tag == "header" and next(element.iterancestors("article", "main", "section"), None) is None:
        is_masthead = element.find(".//h1") is None or element.find(".//nav") is not None
        return Role.SKIPPED if is_masthead else role
    if tag == "pre" and next(element.iterancestors("pre"), None) is None:
        text = _text(element)
        is_code = element.find("code") is not None or len(_CODE.findall(text)) > len(text) / 200
        return (
            Role.SKIPPED if is_code or not any(map(ends_sentence, text.split())) else Role.VERBATIM
        )
    return role


def _is_furniture(element: Element, role: Role, is_bulk: bool) -> bool:
    get = element.get
    if get("hidden") is not None or _HIDDEN.search(get("style", "").lower()):
        return True
    if _NOT_PROSE.search(f"{get('role', '')} {get('epub:type', '')}"):
        return True
    if is_bulk or role is Role.HEADING or element.tag in ("html", "body", "main", "article"):
        return False
    # Ids are often made from a heading's words, so only a short one says what the element is.
    own_id = get("id", "") if len(get("id", "")) < 16 and element.tag != "section" else ""
    return any(_FURNITURE.search(name.lower()) for name in (get("class", ""), own_id))
