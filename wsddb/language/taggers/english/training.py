"""Make `weights.npz`, by teaching the network to tag raw text as spaCy's small model does.

python -m wsddb.language.taggers.english.training label PARAGRAPHS.txt LABELLED.tsv
python -m wsddb.language.taggers.english.training fit LABELLED.tsv
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse, special

from wsddb.arrays import Ints
from wsddb.language.spelling import plain
from wsddb.language.taggers.english.network import (
    NEIGHBOURS,
    WEIGHTS_FILE,
    Network,
    clues,
    numbered,
)
from wsddb.language.taggers.english.tokenizer import tokenize

WORDS, KINDS, ENDINGS, HIDDEN = 5000, 500, 800, 64
EPOCHS, BATCH, RATE = 6, 2048, 0.01
ALWAYS_AUXILIARY = frozenset("be been being am 'm m 're re r s ve ai".split())
AUXILIARIES = ALWAYS_AUXILIARY | frozenset(
    "is are was were 's have has had having 've 'd do does did get gets got getting".split()
)


def label(paragraphs: str, labelled: str) -> None:
    """Write `form<TAB>tag pos` lines, with a blank line after each sentence."""
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    lines = Path(paragraphs).read_text("utf-8").splitlines()
    # Half keep spaCy's tokens, so that text with its hyphens split off is tagged well too.
    texts = (
        line if i % 2 else Doc(nlp.vocab, [t for c in line.split() for t in tokenize(c)])
        for i, line in enumerate(lines)
    )
    with open(labelled, "w", encoding="utf-8") as out:
        for document in nlp.pipe(texts, batch_size=64):
            for sentence in document.sents:
                out.writelines(f"{t.text}\t{t.tag_} {t.pos_}\n" for t in sentence if not t.is_space)
                out.write("\n")


def _corrected(form: str, answer: str) -> str:
    """The teacher takes AUX from its parse, and so gives it to words that are never auxiliaries."""
    word = form.lower().replace("’", "'")
    if answer.startswith("VB") and answer.endswith("AUX") and word not in AUXILIARIES:
        return answer.replace("AUX", "VERB")
    if answer.startswith("VB") and word in ALWAYS_AUXILIARY:
        return answer.replace("VERB", "AUX")
    return answer


def fit(labelled: str) -> None:
    blocks = Path(labelled).read_text("utf-8").split("\n\n")
    sentences = [block.strip().split("\n") for block in blocks if block.strip()]
    forms, answers = zip(*(line.split("\t") for s in sentences for line in s), strict=True)
    answers = tuple(map(_corrected, forms, answers))
    starts = np.cumsum([0, *map(len, sentences)])
    frequency = Counter(forms)
    form_clues = [clues(plain(form) or form) for form in frequency]

    def commonest(column: int, size: int, cap: int) -> list[str]:
        totals: Counter[str] = Counter()
        for found, count in zip(form_clues, frequency.values(), strict=True):
            totals[found[column]] += min(count, cap)
        return [name for name, _ in totals.most_common(size)]

    shapes = sorted({kind.split()[0] for _, kind, _ in form_clues})
    labels = [name for name, count in Counter(answers).most_common() if count >= 300]
    words, endings = commonest(0, WORDS, len(forms)), commonest(2, ENDINGS, 20)
    names = [labels, words, shapes + commonest(1, KINDS, 200), endings]
    empty = np.zeros(0, np.float32)
    network = Network(labels, *map(numbered, names[1:]), np.zeros(0, int), empty, empty)  # type: ignore[arg-type, call-arg]

    form_number, label_number = numbered(list(frequency)), numbered(labels)
    tokens = np.array([form_number[form] - 1 for form in forms])
    gold = np.array([label_number.get(answer, 0) - 1 for answer in answers])
    codes = np.array([network.encode(found) for found in form_clues])
    seen = np.zeros((WORDS + 1, 2, len(labels)))
    spelling = codes[tokens, 0], codes[tokens, 4]
    np.add.at(seen, (*spelling, gold), gold >= 0)
    # The teacher slips too, so a word counts as certain a little short of always.
    sure = seen.max(axis=2) >= 0.99 * (seen.sum(axis=2) + 0.5)
    certain = np.where(sure, seen.argmax(axis=2), -1).astype(np.int32)

    chosen = np.flatnonzero((gold >= 0) & ~sure[spelling])
    print(f"{len(chosen) / len(gold):.0%} of the tokens need the network")
    rows = np.stack(network.input_rows(codes, tokens, starts, chosen), axis=1)
    network = _descend(network, rows, gold[chosen])
    scale = np.abs(network.inputs).max(axis=1, keepdims=True) / 127
    np.savez(
        WEIGHTS_FILE,
        names=np.frombuffer("\n\n".join(map("\n".join, names)).encode(), np.uint8),
        certain=certain,
        inputs=np.round(network.inputs / scale).astype(np.int8),
        scale=scale,
        outputs=network.outputs,
    )


def _descend(network: Network, rows: Ints, gold: Ints) -> Network:
    """Minimise cross-entropy with RMSprop."""
    random = np.random.default_rng(0)
    size = network.own_rows + len(NEIGHBOURS) * network.contexts
    inputs = random.standard_normal((size, HIDDEN), np.float32) * 0.05
    outputs = random.standard_normal((HIDDEN, len(network.labels)), np.float32) * 0.1
    network = replace(network, inputs=inputs, outputs=outputs)
    squares = [np.ones_like(inputs), np.ones_like(outputs)]
    order = np.concatenate([random.permutation(len(gold)) for _ in range(EPOCHS)])
    for at in range(0, len(order), BATCH):
        batch = order[at : at + BATCH]
        active = rows[batch]
        active[random.random(len(batch)) < 0.15, 0] = 0  # So that rare words are tagged well.
        hidden = network.hidden(list(active.T))
        error = special.softmax(hidden @ outputs, axis=1)
        error[np.arange(len(batch)), gold[batch]] -= 1
        spread = sparse.csc_array(
            (np.ones(active.size, np.float32), active.ravel(), np.arange(0, active.size + 1, 9)),
            shape=(size, len(batch)),
        )
        gradients = spread @ ((error @ outputs.T) * (hidden > 0)), hidden.T @ error
        rate = RATE * (1 - at / len(order))
        for weights, gradient, square in zip((inputs, outputs), gradients, squares, strict=True):
            square += 0.01 * (gradient**2 - square)
            weights -= rate * (gradient / (np.sqrt(square) + 0.05) + 0.02 * weights)
    return network


if __name__ == "__main__":
    if sys.argv[1] == "label":
        label(*sys.argv[2:])
    else:
        fit(*sys.argv[2:])
