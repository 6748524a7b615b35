"""Taking a word apart, in a script without spaces."""

from collections.abc import Container


def known_parts(word: str, known: Container[str]) -> list[str]:
    """The fewest known words, of two letters or more, that spell it; or none."""
    best: dict[int, list[str]] = {0: []}
    for end in range(2, len(word) + 1):
        cuts = [[*cut, word[at:end]] for at, cut in best.items() if word[at:end] in known]
        if cuts := [cut for cut in cuts if len(cut[-1]) > 1]:
            best[end] = min(cuts, key=len)
    return best.get(len(word), [])
