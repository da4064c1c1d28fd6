"""The likeliest tree over a few nouns, from the layered model or from an exact one of their own."""

from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Floats
from wsddb.corpus.vocabulary import Lemma, find_lemmas
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.thesaurus.model import Thesaurus
from wsddb.thesaurus.settings import SETTINGS
from wsddb.thesaurus.space import words_of_classes
from wsddb.thesaurus.trees import inside_outside
from wsddb.thesaurus.trees.grammars import DenseRules, FactoredRules
from wsddb.thesaurus.trees.inside_outside import MAX_WORDS, Grammar, Node

EXACT = models.Model("exact thesaurus")


def _check_size(words: Sequence[str]) -> None:
    if not 2 <= len(words) <= MAX_WORDS:
        raise UserError(
            f"Give from 2 to {MAX_WORDS} words, not {len(words)}: the work grows as 3^n."
        )


def _distinct(lemmas: list[Lemma]) -> list[Lemma]:
    if len(set(lemmas)) < len(lemmas):
        raise UserError("Give each word only once.")
    return lemmas


def layered_grammar(arcs: Floats, leaves: Floats) -> Grammar:
    """`arcs` is U, as `space.arcs` gives it; `leaves` is Phi0 for some words."""
    reach = SETTINGS.staying * np.linalg.inv(np.eye(len(arcs)) - (1 - SETTINGS.staying) * arcs)
    words = words_of_classes(arcs, leaves)
    start, potential = np.eye(len(arcs))[-1], np.ones(1 << leaves.shape[1])
    return Grammar(
        FactoredRules(reach, SETTINGS.branching), (1 - SETTINGS.branching) * words, start, potential
    )


def train_exact_thesaurus(db: Database, words: Sequence[str], *, seed: int = 0) -> Result:
    """Learn A and B for these nouns alone. `thesaurus_tree` then uses it for the same nouns."""
    from wsddb.thesaurus.learning.counts import slot_counts
    from wsddb.thesaurus.trees import exact

    _check_size(words)
    lemmas = _distinct(find_lemmas(db, words, "NOUN"))
    with db.transaction():
        found = slot_counts(db, words=[lemma.id for lemma in lemmas])
        row_of = {id: row for row, id in enumerate(found.words.tolist())}
        for lemma in lemmas:
            if lemma.id not in row_of:
                raise UserError(
                    f"`{lemma.text}` is never in a grammatical relation. Add more text."
                )
        counts = found.cells[[row_of[lemma.id] for lemma in lemmas]].log1p().toarray().astype(float)
        with db.progress("Training", None):
            fit = exact.train(exact.pretrain(counts, seed))
        grammar = fit.grammar
        assert isinstance(grammar.rules, DenseRules)
        arrays = {
            "rules": grammar.rules.table,
            "leaves": grammar.leaves,
            "potential": grammar.potential,
        }
        models.save(db, EXACT, {"words": [lemma.text for lemma in lemmas], "seed": seed}, arrays)
    tree = thesaurus_tree(db, [lemma.text for lemma in lemmas])
    outcome = "converged" if fit.converged else "had not converged"
    return tree.described(
        tree.title,
        f"EM {outcome} after {len(fit.objective)} steps; "
        f"its objective rose from {fit.objective[0]:.2f} to {fit.objective[-1]:.2f}.",
    )


def _exact_grammar(db: Database) -> Grammar:
    stored = models.load(db, EXACT)
    start = np.eye(len(stored["rules"]))[0]
    return Grammar(DenseRules(stored["rules"]), stored["leaves"], start, stored["potential"])


def thesaurus_tree(
    db: Database,
    words: Sequence[str],
    *,
    together: Sequence[Sequence[str]] = (),
    viterbi: bool = False,
) -> Result:
    """The tree's nodes in outline order, each with the probability that its words form a node.

    Each list in `together` is evidence that those words form one; `details` then has the tree
    `before` it.
    """
    _check_size(words)
    groups = [[lemma.text for lemma in find_lemmas(db, group, "NOUN")] for group in together]
    given = [lemma.text for lemma in _distinct(find_lemmas(db, words, "NOUN"))]
    names = list(dict.fromkeys([*given, *(word for group in groups for word in group)]))
    _check_size(names)
    is_current, settings = models.state(db, EXACT)
    classes: dict[int, str] = {}
    if set(settings.get("words", ())) == set(names):
        names, title = settings["words"], "Exact model"
        grammar = models.read_or_build(
            is_current, lambda: _exact_grammar(db), lambda: train_exact_thesaurus(db, **settings)
        )
    else:
        thesaurus, title = Thesaurus(db), "Layered model"
        span = thesaurus.runs.spans[0]
        prior, ids = thesaurus.runs.prior[span], [noun.id for noun in thesaurus.nouns(names)]
        # A lift differs from P(word | class) by one factor for each word, which no posterior sees.
        # Squaring takes back the blur that tempering left.
        lifts = np.square(thesaurus.memberships(ids)[:, span] / prior, dtype=float)
        grammar = layered_grammar(thesaurus["arcs"].astype(float), lifts.T / (lifts @ prior) + 1e-3)
        classes = thesaurus.class_names()
    plain = _outline(grammar, names, classes, viterbi, title)
    if not groups:
        return plain
    if any(len(set(group)) < 2 for group in groups):
        raise UserError(
            "--together takes two or more different words, as in --together pen,pencil."
        )
    evidence = grammar.given(sum(1 << names.index(word) for word in set(group)) for group in groups)
    title += ", given " + " and ".join("{" + ", ".join(group) + "}" for group in groups)
    return _outline(evidence, names, classes, viterbi, title).described(title, before=plain)


def _outline(
    grammar: Grammar, names: Sequence[str], classes: dict[int, str], viterbi: bool, title: str
) -> Result:
    chart = inside_outside.parse(grammar)
    if not chart.total > 0:
        raise UserError(
            "No tree has all of those nodes: two of them overlap, and neither holds the other."
        )
    chances = chart.node_probabilities
    rows: list[tuple[int, str, float | None, str | None, list[str]]] = []

    def add(node: Node, depth: int) -> None:
        members = [name for bit, name in enumerate(names) if node.words >> bit & 1]
        if node.children:
            rows.append(
                (
                    depth,
                    "{" + ", ".join(members) + "}",
                    float(chances[node.words]),
                    classes.get(node.word_class) if depth else None,
                    members,
                )
            )
        else:
            rows.append((depth, members[0], None, None, members))
        for child in node.children:
            add(child, depth + 1)

    add(inside_outside.viterbi(grammar)[0] if viterbi else inside_outside.consensus(chart), 0)
    return Result(["depth", "name", "probability", "note", "words"], rows, title)
