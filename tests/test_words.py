"""Words and sentences, as text is really printed, typed and posted."""

import os
import subprocess
import sys

import pytest
from helpers import add, query, read, sentences, tokens, write

from wsddb.ingest.readers.tidying import tidied


def lemmas(text, pos=None, **options):
    return [
        lemma
        for _, lemma, own in read(text, view=tokens, **options)
        if own == pos or (not pos and own != "PUNCT")
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The sailors soon re-\npaired the long-\nterm dam-\nage to pre-\nand post-war Anglo-\nSaxon hulls.",
         ["The sailors soon repaired the long-term damage to pre- and post-war Anglo-Saxon hulls."]),
        ("The k-\nras gene.", ["The k-ras gene."]),
        ("They re\u00ad\npaired\u200bit.", ["They repaired it."]),
        ("The sailors who lived by the harbour had to mend\n\n- 7 -\n\fSea Life\n\ntheir nets. Then they\n\fslept.",
         ["The sailors who lived by the harbour had to mend their nets.", "Then they slept."]),
        ("We sailed.[12] Gulls followed.² Nets tore in m² holes.", ["We sailed.", "Gulls followed.", "Nets tore in m² holes."]),
        ("See No. 7 and Art. 12 now. He said no. They left.", ["See No. 7 and Art. 12 now.", "He said no.", "They left."]),
        ("We _never_ use _a torn\nnet._ Call __init__ or a_b_c.", ["We never use a torn net.", "Call __init__ or a_b_c."]),
        ("Mate: So we sailed\nDr. Lee: where to?\n[00:12] Mate: North. (laughter) Far north\nDr. Lee: I see.",
         ["So we sailed", "where to?", "North.", "Far north", "I see."]),
        ("Note: nets tear.\n\nWarning: eels bite.", ["Note: nets tear.", "Warning: eels bite."]),
        ("Cod &amp;amp; eels aren&#39;t R&para<br /><br />We <i>know</i>.", ["Cod &amp; eels aren't R&para", "We know."]),
    ],
)  # fmt: skip
def test_layout_is_not_words(text, expected):
    assert read(text, view=sentences) == expected


def test_a_mention_a_hashtag_or_an_emoji_is_one_token():
    posted = ["@sea_dog", "loves", "#EelDay", "👩🏽‍🚀", "🇩🇰", "☀️", "#", "1"]
    found = read("text\n@sea_dog loves #EelDay 👩🏽‍🚀🇩🇰☀️ #1\n", "t.csv", tokens)
    assert [form for form, *_ in found] == posted
    assert [pos for *_, pos in found[3:6]] == ["SYM"] * 3


@pytest.mark.parametrize("mark", "'’ʼ´`‘")
def test_any_apostrophe(mark):
    assert (
        lemmas(f"We didn{mark}t sail, and she{mark}s here.")
        == "we do not sail and she be here".split()
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He's already sold the boat.", "he have already sell the boat"),
        ("It's been sold, and it's made of oak.", "it have be sell and it be make of oak"),
        ("She'd seen it, so she'd go.", "she have see it so she would go"),
        ("They're gonna sail.", "they be go to sail"),
        (
            "The maſter doth ſay he lov’d her, and he giveth alms.",
            "the master do say he love her and he give alms",
        ),
        ("THEY CAUGHT THE EELS", "they catch the eel"),
        ("The ads ran.", "the ad run"),
    ],
)
def test_lemmas(text, expected):
    assert lemmas(text) == expected.split()


def test_a_verb_has_one_lemma_in_every_form():
    text = "We route calls. We routed mail. She is routing the mail. They programmed it. He is programming it."
    assert lemmas(text, "VERB") == ["route"] * 3 + ["program"] * 2


def test_what_is_no_verb():
    text = "She chose her running mate. Bring a serving dish. Eating habits changed. The drinking water froze. Dogs ' ' bark."
    assert set(lemmas(text, "VERB")) <= {"choose", "bring", "change", "freeze", "bark"}
    assert lemmas("She is running home. He is eating bread.", "VERB") == ["run", "eat"]


def test_up_to_a_number_has_no_particle(db):
    add(db, "They pay up to $90. They hire up to 12 sailors. They walk up to the door.")
    assert query(db, "SELECT lemma, value FROM features WHERE feature = 'particle'") == [
        ("walk", "up")
    ]
    assert ("hire", "sailor") in query(
        db, "SELECT lemma, value FROM features WHERE feature = 'object'"
    )


def test_japanese_verbs_keep_their_own_spelling():
    assert lemmas("金を量った。時間を計った。薬が効いた。話を聞いた。本を読んでいる。", "VERB") == [
        "量る",
        "計る",
        "効く",
        "聞く",
        "読む",
    ]


def test_japanese_beside_an_empty_unidic_package():
    write("shadow/unidic/__init__.py", "DICDIR = 'nowhere'\n")
    code = "from wsddb.language.taggers import tagger; print(len(tagger('builtin', 'ja')(['本を読む'.encode()]).ids))"
    environment = os.environ | {"PYTHONPATH": "shadow"}
    assert (
        subprocess.run(
            [sys.executable, "-c", code], env=environment, capture_output=True
        ).stdout.strip()
        == b"3"
    )


def test_a_word_cut_in_another_language_is_joined():
    assert (
        tidied("Die Brü-\ncke und Ein-\nund Ausgang".encode(), "de").decode()
        == "Die Brücke\nund Ein-\nund Ausgang"
    )
