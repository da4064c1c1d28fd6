"""Tagsets, which map a corpus's own tags to Universal POS. Each is a data file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from pathlib import Path

from wsddb.errors import UserError
from wsddb.language.tokens import Memo

UNIVERSAL_POS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
BUILT_IN = ("penn", "universal", "brown", "claws", "stts")  # A tie goes to the earlier.
GOOD_FIT = 0.85
_LINE = re.compile(r'(.+?)[\t ,;]+"?(\w+)"?[\t ,;]*')
_FIRST_OF_SEVERAL = re.compile(r"(?<=.)[-+|:*;_@%].*")
_DITTO = re.compile(r"(?<=..)[2-9][1-9]$")  # CLAWS numbers the words of an idiom: II31, II32, II33.


@dataclass(frozen=True)
class Tagset:
    name: str
    language: str | None
    entries: tuple[tuple[str, str], ...]

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Tagset, (self.name, self.language, self.entries)

    @cached_property
    def pos(self) -> Memo[str, str | None]:
        """Each tag's Universal POS, or None."""
        table = {tag.upper(): pos for tag, pos in self.entries} | dict(self.entries)

        def look_up(tag: str) -> str | None:
            first = _FIRST_OF_SEVERAL.sub("", tag.upper())
            exact = [tag, tag.upper(), first, _DITTO.sub("", first)]
            sizes = range(min(len(tag), 20), 0, -1)
            starts = [spelt[:size] + "*" for spelt in exact[:2] for size in sizes]
            return next((table[key] for key in exact + starts if key in table), None)

        return Memo(look_up)

    def fit(self, tags: Counter[str]) -> float:
        """The share of these tags that it knows."""
        return sum(compress(tags.values(), self.pos.each(tags))) / max(tags.total(), 1)


def load(name: str) -> Tagset:
    """A built-in tagset by its name, or the user's by its path."""
    if name in BUILT_IN:
        return _built_in(name)
    if not Path(name).is_file():
        raise UserError(f"--tagset is a file or one of {', '.join(BUILT_IN)}; {name} is neither.")
    try:
        return _parse(name, Path(name).read_text("utf-8-sig"))
    except UnicodeError as error:
        raise UserError(f"{name} is not UTF-8. Save the tagset as UTF-8.") from error


@cache
def _built_in(name: str) -> Tagset:
    return _parse(name, Path(__file__).with_name(f"{name}.txt").read_text("utf-8"))


def _parse(name: str, text: str) -> Tagset:
    entries: list[tuple[str, str]] = []
    for number, line in enumerate(text.splitlines(), 1):
        match = _LINE.fullmatch(line.strip())
        if match and match[2].upper() in UNIVERSAL_POS and not re.match(r"# \S+ ", line):
            tags = (re.sub(r'^"(.+)"$', r"\1", tag) for tag in match[1].split())
            entries += [(tag, match[2].upper()) for tag in tags]
        elif entries and line.strip(" \t,;") and not line.startswith("#"):  # Else it is a heading.
            raise UserError(
                f"{name}, line {number}: expected a tag and then one of "
                f"{', '.join(sorted(UNIVERSAL_POS))}."
            )
    if not entries:
        raise UserError(f"{name} maps no tag. Give a line such as `NOM NOUN` for each.")
    language = re.search(r"^# language: (\w+)", text, re.MULTILINE)
    return Tagset(name, language[1] if language else None, tuple(entries))


def best_fit(tags: Sequence[str], given: Tagset | None = None) -> tuple[Tagset, float]:
    counts = Counter(tags)
    if given:
        return given, given.fit(counts)
    best = _built_in(BUILT_IN[0]), 0.0
    for tagset in map(_built_in, BUILT_IN):
        fit = tagset.fit(counts)
        best = (tagset, fit) if fit > best[1] else best
        if fit == 1:
            break
    return best


def misfit(name: str, tags: Sequence[str], nearest: Tagset) -> UserError:
    unknown = Counter(tag for tag in tags if nearest.pos[tag] is None)
    examples = ", ".join(tag[:20] for tag, _ in unknown.most_common(6))
    return UserError(
        f"{name} has tags that fit no known tagset, such as {examples}. Map them with "
        "--tagset FILE, which has a tag and its Universal POS on each line (`NOM NOUN`)."
    )
