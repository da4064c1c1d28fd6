import random
import re
from itertools import count

import pytest
from helpers import add, conllu

import wsddb
from wsddb.corpus.text.new_text import analyse
from wsddb.search.finding import find
from wsddb.search.matching import stretches

WORDS = {"a": "DET", "b": "NOUN", "B": "NOUN", "c": "VERB", "d": "VERB"}


def spans(matches):
    return list(
        zip(*(own.tolist() for own in (matches.sentence, matches.first, matches.last)), strict=True)
    )


def found(db, query, **options):
    return wsddb.kwic(db, query, limit=0, **options).column("word")


def random_token(chance):
    word, pos = chance.choice(list(WORDS)), chance.choice(list(WORDS.values()))
    return chance.choice(
        [
            ("[]", lambda w: True),
            (f'"{word}"', lambda w: w == word),
            (f'"{word}"%c', lambda w: w.lower() == word.lower()),
            (f'"[{word}d]"', lambda w: w in (word, "d")),
            (f'[pos="{pos}"]', lambda w: WORDS[w] == pos),
            (f'[pos="{pos}" & word!="{word}"]', lambda w: WORDS[w] == pos and w != word),
            (f'[!(pos="{pos}" | word="{word}")]', lambda w: WORDS[w] != pos and w != word),
        ]
    )


def random_pattern(chance, depth, labels):
    """CQL, and a naive matcher: from a set of (place, labelled places) to those after a match."""
    kind = chance.choice(
        ["token"] * 3 + ["edge"] + ["series", "series", "choice", "repeat"] * depth
    )
    if kind == "token":
        text, test = random_token(chance)
        label = labels.pop() if labels and chance.random() < 0.7 else None
        mark = lambda i: ((label, i),) if label else ()  # noqa: E731
        return f"{label}:" * bool(label) + text, lambda s, at: {
            (i + 1, marks + mark(i)) for i, marks in at if i < len(s) and test(s[i])
        }
    if kind == "edge":
        opens = chance.random() < 0.5
        return "<s>" if opens else "</s>", lambda s, at: {
            own for own in at if own[0] == (0 if opens else len(s))
        }
    if kind == "repeat":
        text, part = random_pattern(chance, depth - 1, [])
        sign, least, most = chance.choice(
            [("?", 0, 1), ("*", 0, 9), ("+", 1, 9), ("{2}", 2, 2), ("{1,3}", 1, 3), ("{2,}", 2, 9)]
        )

        def repeated(s, at):
            reached = set()
            for times in range(most + 1):
                reached |= at if times >= least else set()
                at = part(s, at)
            return reached

        return f"({text}){sign}", repeated
    (left, first), (right, second) = (random_pattern(chance, depth - 1, labels) for _ in "12")
    if kind == "choice":
        return f"({left} | {right})", lambda s, at: first(s, at) | second(s, at)
    return f"{left} {right}", lambda s, at: second(s, first(s, at))


def naive(sentences, match, is_allowed):
    for number, words in enumerate(sentences, 1):
        furthest = 0
        for start in range(len(words)):
            ends = [
                end for end, marks in match(words, {(start, ())}) if is_allowed(words, dict(marks))
            ]
            if ends and min(ends) > furthest:
                furthest = min(ends)
                yield number, start + 1, furthest


@pytest.mark.parametrize("reads_before_keeping", [0, 1000])
def test_matches_equal_those_of_a_naive_matcher(db, monkeypatch, reads_before_keeping):
    monkeypatch.setattr(stretches, "READS_BEFORE_KEEPING", reads_before_keeping)
    monkeypatch.setattr(stretches, "SENTENCES_IN_A_READ", 25)
    monkeypatch.setattr(stretches, "SENTENCES_IN_A_STRETCH", 10)
    monkeypatch.setattr("wsddb.search.rare_words.RARE", 0.3)
    chance = random.Random(reads_before_keeping)
    sentences = [chance.choices(list(WORDS), k=chance.randint(1, 8)) for _ in range(40)]
    rows = ([f"{i} {w} {w} {WORDS[w]}" for i, w in enumerate(own, 1)] for own in sentences)
    add(db, "".join(conllu(*own) for own in rows), "a.conllu")
    tried = count()
    while next(tried) < 100:
        labels = ["x", "y"] if chance.random() < 0.4 else [None]
        query, match = random_pattern(chance, 3, labels)
        agrees = "x:" in query and "y:" in query
        query += " :: x.pos = y.pos" * agrees

        def is_allowed(words, at, agrees=agrees):
            return not agrees or (len(at) == 2 and WORDS[words[at["x"]]] == WORDS[words[at["y"]]])

        if match([], {(0, ())}):
            with pytest.raises(wsddb.UserError):
                find(db, query)
        else:
            expected = list(naive(sentences, match, is_allowed))
            assert spans(find(db, query)) == expected, query
            page = wsddb.kwic(db, query, offset=8, limit=5)
            assert page.column("line") == [f"s{own}w{first}" for own, first, _ in expected[8:13]]
            assert page.total == len(expected)


@pytest.fixture
def small(db):
    add(
        db,
        "We/PRP took/VBD it/PRP into/IN account/NN ./.\nThe/DT Café/NN is/VBZ unusable/JJ ?/.",
        "1990/a.txt",
    )
    add(
        db,
        "They/PRP take/VBP into/IN account/NN what/WP we/PRP do/VBP n't/RB take/VB",
        "1991/b.txt",
    )
    return db


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("take into account", ["take into account"]),
        ("Took * into", ["took it into"]),
        ("take.v it", ["took it"]),
        ("un*able", ["unusable"]),
        ("t??k", ["took"]),
        ("is unusable?", ["is unusable?"]),
        ("?", ["?"]),
        ("don't", ["don't"]),
        ('"cafe"', []),
        ('"cafe"%cd', ["Café"]),
        ('"Caf.?e"%d', ["Café"]),
        ('"?"%l', ["?"]),
        ('[word=="."]', ["."]),
        ("""'n''t' | "n't" []""", ["n't"]),
        ('[lc="we"]', ["We", "we"]),
        ('[lempos="take-v" & tag="VB."]', ["took", "take"]),
        ('"into" within <doc folder="1990"/>', ["into"]),
        ('"into" within <doc folder="199." & name!=".*a.txt"/> within s;', ["into"]),
        ('"into" within <doc folder="1990" name=".*b.txt"/>', []),
        ('1:[pos="VERB"] []* 2:[] & 1.lemma = 2.lemma & match.word = "take"', ["take into account what we don't take"]),
    ],
)  # fmt: skip
def test_what_a_query_finds(small, query, words):
    assert [re.sub(r" (?=\?|n't)", "", own) for own in found(small, query)] == words


@pytest.mark.parametrize(
    ("query", "character", "message"),
    [
        ('[lemma="take" [pos="X"]', 15, "Expected ]"),
        ('[lemma="take"', 14, "Expected ]"),
        ("[lemma=take]", 8, "string"),
        ('[lemma="take]', 8, "not closed"),
        ("[lemma=“take”]", 8, "straight"),
        ('[lema="take"]', 2, "no attribute `lema`"),
        ('"a" @"b"', 5, "not supported"),
        ('"a" containing "b"', 5, "Only `within`"),
        ('"a" within p', 12, "Only `within s`"),
        ('"a" []{3,1}', 7, "smaller"),
        ("a:[] [] :: a.lc = b.lc", 19, "labelled"),
        ("a:[] [lc = a.lc]", 7, "only after `::`"),
        ("(a:[])+", 7, "cannot be repeated"),
    ],
)
def test_a_bad_query_is_pointed_at(small, query, character, message):
    with pytest.raises(wsddb.UserError, match=message) as caught:
        wsddb.kwic(small, query)
    assert f"character {character}." in str(caught.value)
    assert str(caught.value).endswith("\n" + " " * (character + 1) + "^")


def test_nothing_hangs_a_search(db):
    add(db, f"{'a' * 60}/NN " + "a/DT b/NN a/DT " * 600)
    assert found(db, '"(a+)+b"') == found(db, '(([]*)*)* ([]?){50} "c"') == []
    assert len(found(db, "[]+ </s>")) == 1
    for query in (
        "(([]{99}){99}){99}",
        "[]{1,99999999999999999999}",
        "(" * 500 + "[]" + ")+" * 500,
        "a:[] []* b:[] []* c:[] []* d:[] :: a.lc = d.pos",
        '"((a{999}){999}){999}"',
        '"(a)\\1"',
        "[]*",
    ):
        with pytest.raises(wsddb.UserError):
            find(db, query)


def test_kept_text_follows_the_corpus(small):
    for _ in range(4):
        assert len(find(small, '"into"')) == 2
    add(small, "into/IN", "c.txt")
    wsddb.remove(small, ["1990/a.txt"])
    for _ in range(4):
        assert spans(find(small, '"into"')) == [(3, 3, 3), (4, 1, 1)]


def test_a_query_applies_to_new_text(small):
    origin = analyse(small, ["Nothing here.", "She takes zebras into account."]).origin(small)
    assert spans(find(small, '[lemma="take"] "zebras" "into"', origin)) == [(1, 2, 4)]
    assert spans(find(small, "zebra", origin)) == [(1, 3, 3)]
