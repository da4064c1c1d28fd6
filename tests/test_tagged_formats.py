import pytest
from helpers import add, column, conllu, pairs, query, read, sentences, tokens, write
from hypothesis import given
from hypothesis import strategies as st

import wsddb

TEXT = [
    [("She", "she", "PRON", "PRP"), ("has", "have", "AUX", "VBZ"), ("paid", "pay", "VERB", "VBN"),
     ("taxes", "tax", "NOUN", "NNS"), ("to", "to", "ADP", "TO"), ("Rome", "Rome", "PROPN", "NNP"),
     (".", ".", "PUNCT", ".")],
    [("We", "we", "PRON", "PRP"), ("have", "have", "VERB", "VBP"), ("3/4", "3/4", "NUM", "CD"),
     ("to", "to", "PART", "TO"), ("lose", "lose", "VERB", "VB"), ("soon", "soon", "ADV", "RB"),
     (".", ".", "PUNCT", ".")],
]  # fmt: skip


def written(token, between, end, start=""):
    return "".join(start + between.join(token.format(*t) for t in s) + end for s in TEXT)


CONLLU = "".join(conllu(*(f"{i} {' '.join(t)}" for i, t in enumerate(s, 1))) for s in TEXT)


@pytest.mark.parametrize(
    "text",
    [
        written("{0}/{3}", " ", "\n"),
        written("{0}_{3}", "  ", "\n\n"),
        written("{0}/{3}", "\t", "\r\n"),
        written("{0}/{3}", " ", " "),
        written("[ {0}/{3} ]", "\n", "\n\n======\n"),
        written("{0}\t{3}\t{1}", "\n", "\n</s>\n", "<s>\n"),
        written("{0}\t{1}\t{3}", "\n", "\n"),
        written("{0}\t{3}\t<unknown>", "\n", "\n\n"),
        written("{0} {3}", "\n", "\n\n"),
        written("{0}\t{3}\t{1}\t{2}", "\n", "\n"),
    ],
)
def test_every_format_gives_the_same_tokens_and_pairs(text):
    assert read(text) == read(CONLLU)


@pytest.mark.parametrize(
    "text",
    [
        "The/DT dogs/NNS took/VBD bones/NNS quickly/RB ./.",
        "The/at dogs/nns-tl took/vbd bones/nns quickly/rb ./.",
        "The_AT0 dogs_NN2 took_VVD-VVN bones_NN2 quickly_AV0 ._PUN",
        "The_AT dogs_NN2 took_VVD bones_NN2 quickly_RR ._.",
        "The/DT dogs/NNS took/VVD bones/NNS quickly/RB ./SENT",
        "The/ART dogs/NN took/VVFIN bones/NN quickly/ADV ./$.",
        "The/DET dogs/NOUN took/VERB bones/NOUN quickly/ADV ./PUNCT",
    ],
)
def test_tagsets_map_to_universal_pos(text):
    assert [pos for *_, pos in read(text, view=tokens)] == [
        "DET",
        "NOUN",
        "VERB",
        "NOUN",
        "ADV",
        "PUNCT",
    ]


def test_an_unknown_tagset_is_refused_until_it_is_mapped(db):
    french = "Il/PRO:PER mange/VER:pres du/PRP:det pain/NOM ./SENT"
    with pytest.raises(wsddb.UserError, match=r"VER:pres.*--tagset"):
        add(db, french)
    write("tags.csv", "tag,pos\nPRO*,PRON\nVER*,VERB\nPRP*,ADP\nNOM,NOUN\nSENT,PUNCT\n")
    add(db, french, tagset="tags.csv", language="fr")
    assert pairs(db) == {("mange", "pain"): 1}


def test_a_few_untagged_tokens_are_kept_and_counted(db):
    summary = add(db, "We/PRP pay/VBP oops and/or/CC the/DT tax/NN ./.")
    assert summary.notes == ["1 token kept with no known tag."]
    assert tokens(db)[2:4] == [("oops", "oops", "X"), ("and/or", "and/or", "CCONJ")]


def test_conllu_counts_syntactic_words_once_and_keeps_documents(db):
    add(db, conllu(
        "# newdoc id = first", "# meta::year = 1999", "# sent_id = 1",
        "1 Taxes _ NOUN NNS 2 nsubj", "2-3 im _ _ _ _ _ SpaceAfter=No", "2 in in ADP _ 0 root",
        "3 dem der DET _ 2 det", "3.1 ghost ghost VERB", "4 # # SYM _ 2 dep", "5 _ _ PUNCT _ 2 punct",
    ) + conllu("# newdoc id = second", "1 Yes yes INTJ _ 0 root"))  # fmt: skip
    assert tokens(db, "form, lemma, head, relation")[:5] == [
        ("Taxes", "tax", 2, "nsubj"), ("in", "in", 0, "root"), ("dem", "der", 2, "det"),
        ("#", "#", 2, "dep"), ("_", "_", 2, "punct"),
    ]  # fmt: skip
    assert sentences(db) == ["Taxes im# _", "Yes"]
    assert query(db, "SELECT name, year FROM documents ORDER BY 1") == [
        ("first", 1999),
        ("second", None),
    ]


@pytest.mark.parametrize(
    "bad",
    [
        "2 broken line",
        conllu("7 a a NOUN"),
        conllu("1 a a NOUN _ 9 dep"),
        conllu("1 a a NOUN _ x dep"),
    ],
)
def test_one_bad_line_in_a_large_file_is_named_and_nothing_is_loaded(db, bad):
    with pytest.raises(wsddb.UserError, match=f"big.conllu, line {16 * 9000 + 1}: "):
        add(db, CONLLU * 9000 + bad + "\n" + CONLLU, "big.conllu")
    assert column(db, "SELECT count(*) FROM documents") == [0]


def test_vertical_text_is_decoded_once_with_its_attributes(db):
    add(db, """<corpus>
<doc id="d1" year="1990" title='A &amp; B'>
<p>
R&D\tR&D\tNN
<\t<\tSYM
&amp;lt;\t&amp;lt;\tSYM
pays\tpay-v\tVVZ
<g/>
.\t.\tSENT
Yes\tyes\tUH
</p>
</doc>
</corpus>""", "a.vert")  # fmt: skip
    assert sentences(db) == ["R&D < &lt; pays.", "Yes"]
    assert ("pays", "pay", "VERB") in tokens(db)
    assert query(db, "SELECT name, year, title FROM documents") == [("d1", 1990, "A & B")]


def test_vertical_columns_are_asked_for_when_they_cannot_be_found(db):
    text = "VBP\tpay\nNN\ttax\n"
    with pytest.raises(wsddb.UserError, match="--columns"):
        add(db, text, "a.vrt")
    add(db, text, "a.vrt", columns="tag,form")
    assert pairs(db) == {("pay", "tax"): 1}


def test_a_long_file_is_one_document_however_it_is_cut(db):
    add(db, written("{0}/{3}", " ", "\n") * 60_000)
    assert column(db, "SELECT count(*) FROM documents") == [1]
    assert set(pairs(db).values()) == {60_000}


PIECES = ["\t", "\n", "\n\n", " ", "/NN", "_VB", "1", "2", "1-2", "_", "#", "<s>", "<doc>", "<g/>", '"',
          ",", "text", "NOUN", "{", ".", "\t_\t_\t_\t_\t_\t_\t_\t_\t_\n", "# newdoc\n", "&#9;", "を"]  # fmt: skip


@pytest.mark.parametrize(
    "options",
    [
        {"input_format": name}
        for name in (None, "raw", "tagged", "conllu", "vertical", "csv", "tsv", "jsonl")
    ]
    + [{"input_format": "vertical", "columns": "form,tag", "tagset": "penn"}, {"language": "ja"}],
    ids=str,
)
def test_any_text_loads_or_gives_a_users_error(db, options):
    @given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join))
    def check(text):
        before = column(db, "SELECT count(*) FROM sentences")
        try:
            add(db, text, **options)
        except wsddb.UserError:
            assert column(db, "SELECT count(*) FROM sentences") == before
        counted = "SELECT count(*) FROM tokens WHERE pos <> 'PUNCT'"
        assert column(db, counted) == column(db, "SELECT words FROM corpus")

    check()
