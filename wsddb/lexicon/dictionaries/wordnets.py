"""Wordnets: WN-LMF files, and the folder of Princeton WordNet."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wsddb.errors import UserError, import_extra
from wsddb.lexicon.dictionaries.meanings import Example, Meaning, spelling, tidy, word_class

OPEN_ENGLISH_WORDNET = "oewn:2024"
_FILES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def fetch() -> Path:
    wn = import_extra("wn", "neural")
    try:
        return Path(wn.download(OPEN_ENGLISH_WORDNET, add=False))
    except wn.Error as error:
        raise UserError(
            f"Open English WordNet could not be fetched ({error}). Download it from en-word.net, "
            "and give `wsddb dictionary add` that file."
        ) from error


def read_lmf(file: Path) -> Iterator[Meaning]:
    wn, lmf = import_extra("wn", "neural"), import_extra("wn.lmf", "neural")
    try:
        for package in import_extra("wn.project", "neural").iterpackages(file):
            for lexicon in lmf.load(package.resource_file(), progress_handler=None)["lexicons"]:
                yield from _of_lexicon(lexicon)
    except wn.Error as error:
        raise UserError(f"{file} is not valid WN-LMF: {error}.") from error


def _of_lexicon(lexicon: dict[str, Any]) -> Iterator[Meaning]:
    entries = [entry for entry in lexicon.get("entries", ()) if not entry.get("external")]
    synsets = {synset["id"]: synset for synset in lexicon.get("synsets", ())}
    members: dict[str, list[tuple[int, str]]] = {}
    for entry in entries:
        for sense in entry.get("senses", ()):
            listed = synsets.get(sense["synset"], {}).get("members") or []
            place = next((i for i, id in enumerate(listed) if id in (entry["id"], sense["id"])), 0)
            members.setdefault(sense["synset"], []).append((place, entry["lemma"]["writtenForm"]))
    ranks: Counter[tuple[str, str]] = Counter()
    # A name comes after the common word that is spelt like it.
    for entry in sorted(entries, key=lambda entry: not entry["lemma"]["writtenForm"].islower()):
        written, pos = entry["lemma"]["writtenForm"], word_class(entry["lemma"]["partOfSpeech"])
        for sense in entry.get("senses", ()):
            synset = synsets.get(sense["synset"], {})
            ranks[spelling(written), pos] += 1
            texts = (*sense.get("examples", ()), *synset.get("examples", ()))
            yield Meaning(
                spelling(written),
                pos,
                sense["id"],
                tidy("; ".join(own["text"] for own in synset.get("definitions", ()))),
                examples=[Example(own["text"]) for own in texts],
                synonyms=[word for _, word in sorted(members[sense["synset"]]) if word != written],
                rank=ranks[spelling(written), pos],
            )


def read_folder(folder: Path) -> Iterator[Meaning]:
    """Senses are known by their keys. NLTK's reader needs files that many copies lack."""
    folder = folder / "dict" if (folder / "dict").is_dir() else folder
    for name in "index.sense", *(f"data.{own}" for own in _FILES.values()):
        if not (folder / name).is_file():
            raise UserError(f"{folder} is not a whole WordNet folder: it has no {name}.")
    synsets = {
        (name, line[:8]): line
        for name in set(_FILES.values())
        for line in (folder / f"data.{name}").read_text("utf-8").splitlines()
    }
    try:
        senses = [line.split() for line in (folder / "index.sense").read_text("utf-8").splitlines()]
        for key, offset, rank, _ in sorted(filter(None, senses), key=lambda sense: int(sense[2])):
            word, _, kind = key.partition("%")
            fields, _, gloss = synsets[_FILES[kind[0]], offset].partition("|")
            _, _, pos, size, rest = fields.split(" ", 4)
            words = rest.split(" ", 2 * int(size, 16))[:-1:2]
            yield Meaning(
                spelling(word),
                word_class(pos),
                key,
                gloss.partition('"')[0].strip(" ;:") or None,
                examples=[Example(text) for text in re.findall('"([^"]+)"', gloss)],
                synonyms=[
                    bare.replace("_", " ")
                    for own in words
                    if (bare := own.partition("(")[0]).lower() != word
                ],
                rank=int(rank),
            )
    except (KeyError, ValueError, IndexError) as error:
        raise UserError(f"The files in {folder} are not those of one WordNet.") from error
