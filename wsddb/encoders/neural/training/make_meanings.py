"""Makes the table of meanings with the trained encoder; about ten minutes on one core.

    python make_meanings.py WORDNET TEXTS meanings.npz

TEXTS is a folder of plain English, which says only which words are common. We used the Open
American National Corpus. No count of senses goes into the vectors or their order.
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from sources import WordNet, examples

from wsddb.arrays import unit
from wsddb.encoders.neural.encoder import Definition, NeuralEncoder
from wsddb.encoders.neural.meanings import Label, save_meanings
from wsddb.language.taggers.english.lexicon import usual_tag

LEAST_USES = 3
TAGS = {"NOUN": "NN", "VERB": "VB", "ADJ": "JJ", "ADV": "RB"}
BROADER, RELATED = set("@&"), set("@&~+$^\\")  # WordNet's symbols


def common_words(wordnet: WordNet, counts: Counter[str]) -> dict[tuple[str, str], tuple[str, ...]]:
    """With phrasal verbs and verbal idioms."""
    return {
        (word, pos): senses
        for (word, pos), senses in wordnet.senses.items()
        if senses and counts[word.split()[0] if pos == "VERB" else word] >= LEAST_USES
    }


def labels_of(wordnet: WordNet, name: str, counts: Counter[str]) -> list[Label]:
    """A good label is a common word whose usual meaning is this one."""
    links = wordnet.synsets[name].links
    broader = [other for symbol, other in links if symbol in BROADER]
    found: dict[str, Label] = {}
    for own in name, *broader[: 2 * (len(broader) <= 2)]:
        synset = wordnet.synsets[own]
        for place, word in enumerate(synset.words):
            if re.fullmatch("[a-z][a-z -]+", word) and word not in found:
                senses = wordnet.senses[word, synset.pos]
                uses = min(400, *(counts[part] for part in word.split())) / 10 ** word.count(" ")
                merit = min(math.log10(1 + uses), 2.3) / 2.3 - 0.03 * min(place, 5)
                merit -= 0.3 * math.log(1 + senses.index(own)) + 0.05 * math.log(len(senses))
                if " " not in word and not usual_tag(word).startswith(TAGS[synset.pos]):
                    merit -= 0.25
                if own != name:  # The more kinds a thing has, the less its name says.
                    merit -= 0.07 * math.log(1 + sum(kind in "~&" for kind, _ in synset.links))
                found[word] = Label(word, merit, own != name)
    return list(found.values())


def tabulate(
    wordnet: WordNet,
    counts: Counter[str],
    defined: Mapping[str, np.ndarray],
    used: Mapping[str, list[np.ndarray]],
    path: Path,
) -> None:
    """From the vectors of each synset's definition and of its examples."""
    words = common_words(wordnet, counts)
    names = sorted({name for senses in words.values() for name in senses})
    row_of = {name: row for row, name in enumerate(names)}

    def vector(name: str) -> np.ndarray:
        links = wordnet.synsets[name].links
        related = [defined[other] for kind, other in links if kind in RELATED and other in row_of]
        uses = used.get(name, [])
        weighted = [(uses, 0.5 * min(len(uses), 4) ** 0.5), (related, 0.7)]
        return unit(
            defined[name] + sum(w * unit(np.mean(own, axis=0)) for own, w in weighted if own)
        )

    phrases = {
        word
        for synset in wordnet.synsets.values()
        for word in synset.words
        if re.fullmatch("[a-z]+( [a-z]+){1,2}", word) and all(counts[w] for w in word.split())
    }
    save_meanings(
        np.array([vector(name) for name in names]),
        [wordnet.synsets[name].pos for name in names],
        [labels_of(wordnet, name, counts) for name in names],
        {word: [row_of[name] for name in senses] for word, senses in words.items()},
        sorted(phrases),
        path,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("wordnet", "texts", "output"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    wordnet, encoder, counts = WordNet(arguments.wordnet), NeuralEncoder(), Counter()
    for path in arguments.texts.rglob("*.txt"):
        counts.update(re.findall(r"\b[a-z][a-z-]*\b", path.read_text(errors="replace")))
    names = {name for senses in common_words(wordnet, counts).values() for name in senses}
    synsets = {name: wordnet.synsets[name] for name in names}
    vectors = encoder.encode_definitions(
        [Definition(s.words, s.definition) for s in synsets.values()]
    )
    lines = [(p.text, p.labels[0]) for p in examples(wordnet) if p.labels[0].sense in names]
    spans = [(label.start, label.end) for _, label in lines]
    used = defaultdict(list)
    for (_, label), use in zip(lines, encoder.encode([t for t, _ in lines], spans), strict=True):
        used[label.sense].append(use)
    tabulate(wordnet, counts, dict(zip(synsets, vectors, strict=True)), used, arguments.output)


if __name__ == "__main__":
    main()
