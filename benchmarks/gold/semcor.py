"""SemCor's verbs, with an anchor from WordNet for each sense: semcor-test.csv and semcor-tune.csv.

SEMCOR is SemCor 3.0 in XML and WORDNET is WordNet 3.0's folder, both as NLTK distributes them.

1. A sense's anchor is one of its synonyms, or else a word of its hypernym. It is a single word, and
   no light verb. That meaning is its first or second, and SemCor has it so at least 5 times. Of
   several such words, the one that SemCor has most often with that meaning is taken.
2. Senses with the same anchor are one. Lines with no anchor, or two senses, are left out.
3. A verb keeps its 4 commonest anchors that have 11 lines or more, and needs two.
4. Of more than 200 lines, 200 are drawn at random.
"""

import random
from collections import Counter, defaultdict
from xml.etree import ElementTree

from tables import marked_tokens, paths, write

from wsddb.encoders.neural.training.sources import WordNet

# The neural encoder was trained on no SemCor label of the test's verbs.
VERBS = {
    "test": """
accept add admit afford announce apply argue believe bring call cause combine commit
contribute cut defend demand direct divide drop encourage face fall feel fill form govern grow
hear help hit hope ignore improve include indicate let listen locate miss offer pass persuade
plan prefer propose put read reject replace report represent resist result search send serve
settle shift shoot start threaten
""".split(),
    "tune": """
allow ask bear carry close come conduct cover expect follow force gain go handle hang involve
issue maintain mark mention play proceed provide raise reach receive regard rise roll set
share show speak state stay suppose tell turn visit wait work
""".split(),
}
LIGHT_VERBS = {"be", "do", "give", "have", "make", "take"}
LEAST_USES_OF_AN_ANCHOR, MOST_ANCHORS, MOST_LINES = 5, 4, 200
LEAST_LINES = 11  # ten labels, and a line to test them on


def lines_by_verb(folder, wordnet):
    """Each line's synset, offset and sentence."""
    lines = defaultdict(list)
    for path in sorted(folder.glob("*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            for token, start, text in marked_tokens(sentence):
                verb = token.get("lemma")
                synset = wordnet.keys.get(f"{verb}%{token.get('lexsn')}", "")
                if synset.startswith("VERB"):
                    lines[verb].append((synset, start, text))
    return lines


def anchor_of(verb, synset, wordnet, uses):
    hypernyms = [other for symbol, other in wordnet.synsets[synset].links if symbol == "@"]
    for meanings in [synset], hypernyms:
        counts = {
            word: uses[word, meaning]
            for meaning in meanings
            for word in wordnet.synsets[meaning].words
            if word.isalpha() and word != verb and word not in LIGHT_VERBS
            if meaning in wordnet.senses[word, "VERB"][:2]
            if uses[word, meaning] >= LEAST_USES_OF_AN_ANCHOR
        }
        if counts:
            return max(counts, key=counts.get)
    return None


def rows(verbs, lines, wordnet):
    uses = Counter((verb, line[0]) for verb, own in lines.items() for line in own)
    for verb in verbs:
        named = [(anchor_of(verb, synset, wordnet, uses), *rest) for synset, *rest in lines[verb]]
        commonest = Counter(line[0] for line in named if line[0]).most_common(MOST_ANCHORS)
        anchors = [anchor for anchor, count in commonest if count >= LEAST_LINES]
        if len(anchors) > 1:
            kept = [line for line in named if line[0] in anchors]
            for line in random.Random(0).sample(kept, min(len(kept), MOST_LINES)):
                yield verb, " ".join(anchors), *line


if __name__ == "__main__":
    semcor, folder, output = paths(__doc__, "SEMCOR", "WORDNET", "OUTPUT")
    wordnet = WordNet(folder)
    lines = lines_by_verb(semcor, wordnet)
    for part, verbs in VERBS.items():
        table = rows(verbs, lines, wordnet)
        write(output / f"semcor-{part}.csv", "verb anchors sense start sentence", table)
