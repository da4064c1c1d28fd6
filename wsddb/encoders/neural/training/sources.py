"""The training text: SemCor's labelled sentences, and WordNet's definitions and examples."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from lemminflect import getAllInflections, getAllInflectionsOOV

FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
POS_OF_KEY = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}
POS_OF_POINTER = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}


@dataclass(frozen=True)
class Synset:
    pos: str
    topic: int  # The lexicographer's file, such as verbs of motion.
    words: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    links: tuple[tuple[str, str], ...]  # WordNet's symbol for the relation, and the other synset.


@dataclass(frozen=True)
class Label:
    start: int
    end: int
    word: str
    sense: str
    rivals: tuple[str, ...]  # All the synsets of the word.


@dataclass(frozen=True)
class Passage:
    text: str
    labels: tuple[Label, ...]


class WordNet:
    """WordNet 3.0's files. A synset is named by its part of speech and offset."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {
            pos + line[:8]: _synset(pos, line)
            for pos, name in FILES.items()
            for line in (folder / f"data.{name}").read_text().splitlines()
            if not line.startswith(" ")
        }
        self.keys: dict[str, str] = {}
        self.senses: dict[tuple[str, str], tuple[str, ...]] = defaultdict(tuple)
        rows = map(str.split, (folder / "index.sense").read_text().splitlines())
        for key, offset, _, _ in sorted(rows, key=lambda row: int(row[2])):
            word, kind = key.replace("_", " ").split("%")
            self.keys[key] = POS_OF_KEY[kind[0]] + offset
            self.senses[word, POS_OF_KEY[kind[0]]] += (self.keys[key],)


def _synset(pos: str, line: str) -> Synset:
    head, gloss = line.split("|", 1)
    fields = head.split()
    end = 4 + 2 * int(fields[3], 16)
    pointers = [fields[end + 1 + 4 * n :][:3] for n in range(int(fields[end]))]
    return Synset(
        pos,
        int(fields[1]),
        tuple(re.sub(r"\(.*", "", word).replace("_", " ") for word in fields[4:end:2]),
        gloss.split('"')[0].strip(" ;:"),
        tuple(re.findall('"([^"]+)"', gloss)),
        tuple((symbol, POS_OF_POINTER[kind] + offset) for symbol, offset, kind in pointers),
    )


def words_of(path: Path) -> list[str]:
    """The words of a table of labelled sentences, in alphabetical order."""
    with path.open(newline="", encoding="utf-8") as file:
        words = {row.get("word") or row["verb"] for row in csv.DictReader(file)}
    return sorted({word.lower().replace("_", " ") for word in words})


def semcor(folder: Path, wordnet: WordNet, excluded: set[str]) -> Iterator[Passage]:
    """SemCor's sentences, without the labels of names and of the `excluded` words."""
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text, labels = "", []
            for token in sentence:
                form = re.sub("``|''", '"', token.text or "").replace("_", " ")
                lemma = token.get("lemma", "").lower()
                word = lemma.replace("_", " ")
                sense = wordnet.keys.get(f"{lemma}%{token.get('lexsn', '').split(';')[0]}")
                if sense and word not in excluded and not token.get("pn"):
                    rivals = wordnet.senses[word, wordnet.synsets[sense].pos]
                    labels.append(Label(len(text), len(text) + len(form), word, sense, rivals))
                text += form + " "
            if labels:
                yield Passage(text.rstrip(), tuple(labels))


def examples(wordnet: WordNet) -> Iterator[Passage]:
    """WordNet's examples of the words that have several senses."""
    for name, synset in wordnet.synsets.items():
        for text in synset.examples:
            for word in map(str.lower, synset.words):
                forms = "|".join(map(re.escape, _forms(word, synset.pos)))
                if found := re.search(rf"\b(?:{forms})\b", text, re.IGNORECASE):
                    rivals = wordnet.senses[word, synset.pos]
                    if len(rivals) > 1:
                        yield Passage(text, (Label(*found.span(), word, name, rivals),))
                    break


def _forms(word: str, pos: str) -> Iterable[str]:
    first, *rest = word.split()
    table = getAllInflections(first, pos) or getAllInflectionsOOV(first, pos)
    forms = {first, *(form for forms in table.values() for form in forms)}
    return sorted(" ".join([form, *rest]) for form in forms)
