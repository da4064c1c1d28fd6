"""Other tools' tags, arcs and fields, each as its tool means it."""

import datetime
from pathlib import Path

import conllu as conllu_library
import pyarrow
import pytest
from helpers import add, column, conllu, pairs, query, read, sentences, tokens
from pyarrow import parquet

import wsddb


def relations(db):
    wanted = "feature IN ('object', 'subject', 'indirect', 'prep_object', 'adverb', 'adjective', 'conjunct')"
    return set(
        query(
            db, f"SELECT lemma, coalesce(preposition, feature), value FROM features WHERE {wanted}"
        )
    )


def parsed(*sentences):
    """Each word is `lemma/POS/head/relation`, and maybe `/tag`."""
    rows = ([(*word.split("/"), "_") for word in sentence.split()] for sentence in sentences)
    return "".join(
        conllu(*(f"{n} {w[0]} {w[0]} {w[1]} {w[4]} {w[2]} {w[3]}" for n, w in enumerate(own, 1)))
        for own in rows
    )


def test_tigers_relations():
    text = parsed(
        "Koch/NOUN/2/sb haben/AUX/0/root frisch/ADJ/4/nk Fisch/NOUN/9/oa und/CCONJ/4/cd Reis/NOUN/5/cj in/ADP/9/mo Topf/NOUN/7/nk kochen/VERB/2/oc/VVPP",
        "Boot/NOUN/2/sb sein/AUX/0/root gestern/ADV/4/mo bauen/VERB/5/oc/VVPP werden/AUX/2/oc",
    )  # fmt: skip
    assert read(text, "a.conllu", relations, language="de") == {
        ("kochen", "subject", "koch"), ("kochen", "object", "fisch"), ("kochen", "in", "topf"), ("fisch", "adjective", "frisch"),
        ("fisch", "conjunct", "reis"), ("bauen", "object", "boot"), ("bauen", "adverb", "gestern"),
    }  # fmt: skip


def test_subtypes_obliques_and_datives():
    text = parsed(
        "take/VERB/0/root walk/NOUN/1/obj:lvc",
        "at/ADP/2/case dawn/NOUN/3/obl:tmod sail/VERB/0/root",
        "leave/VERB/0/root monday/NOUN/1/obl for/ADP/4/case bay/NOUN/1/obl:arg",
        "lend/VERB/0/root to/ADP/1/dative crew/NOUN/2/pobj",
        "give/VERB/0/root crew/NOUN/1/dative",
    )
    assert read(text, "a.conllu", relations) == {
        ("take", "object", "walk"), ("sail", "at", "dawn"), ("leave", "for", "bay"), ("lend", "to", "crew"), ("give", "indirect", "crew"),
    }  # fmt: skip


@pytest.mark.parametrize("tags", ["PRP VBD PRP$ NN POS NN", "PNP VVD DPS NN1 POS NN1", "PPIS2 VVD APPGE NN1 GE NN1", "ppis2 vvd appge nn1 ge nn1", "PP VVD PPZ NN POS NN"])  # fmt: skip
def test_a_possessive_is_not_the_object(tags):
    text = " ".join(
        map("_".join, zip("We mended her boat 's sail".split(), tags.split(), strict=True))
    )
    assert read(text, view=relations) == {("mend", "subject", "we"), ("mend", "object", "sail")}


@pytest.mark.parametrize(
    ("row", "token"),
    [
        ("eels\teel\tnn2", ("eels", "eel", "NOUN")), ("front\tfront\tII32", ("front", "front", "ADP")),
        ("re-rigged\tre-rig-v\tVVD", ("re-rigged", "re-rig", "VERB")), ("crew's\tcrew-n\tNNZ", ("crew's", "crew", "NOUN")),
        ("vitamin-d\tvitamin-d\tNN", ("vitamin-d", "vitamin-d", "NOUN")), ("wound\twind|wound\tVVD", ("wound", "wound", "VERB")),
        ("lay\tlie|lye\tVVD", ("lay", "lie", "VERB")), ("fish\tfish\tVVP;NN", ("fish", "fish", "VERB")),
        ("grommets\t\tNNS", ("grommets", "grommet", "NOUN")), ("nets\t\tnet\tNNS", ("nets", "net", "NOUN")),
    ],
)  # fmt: skip
def test_tags_and_lemmas_in_vertical_text(row, token):
    assert (
        read(f"<s>\nSailors\tsailor\tNNS\nsee\tsee\tVVD\n{row}\n</s>\n", "a.vrt", tokens)[-1]
        == token
    )


def test_inner_structures_inherit_from_outer_ones(db):
    words = "<s>\n{0}\tNN\t{0}\n</s>\n".format
    add(db, f'<text id="may" year="1801">\n<article id="a" title="The \\"Eel\\"">\n{words("eel")}</article>\n{words("filler")}<article id="b">\n{words("cod")}</article>\n</text>\n'
        f'<doc id="log">\n<text year="1802">\n{words("net")}</text>\n</doc>\n<text>\n<text_id t9>\n<text_year 1803>\n{words("oar")}</text_year>\n</text_id>\n</text>\n', "a.vrt")  # fmt: skip
    listed = "SELECT text, name, text_id, year, title FROM documents LEFT JOIN sentences USING (document_id) ORDER BY document_id"
    assert query(db, listed) == [
        ("eel", "a", "may", 1801, 'The "Eel"'), ("filler", "may", None, 1801, None), ("cod", "b", "may", 1801, None),
        ("net", "log", None, 1802, None), ("oar", "t9", None, 1803, None),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "columns", ["ID FORM UPOS LEMMA HEAD DEPREL", "FORM LEMMA UPOS DEPREL HEAD PARSEME:MWE"]
)
def test_conllu_plus(columns):
    words = [("1", "Mend", "mend", "VERB", "0", "root"), ("2", "nets", "net", "NOUN", "1", "obj")]
    rows = [
        dict(zip("ID FORM LEMMA UPOS HEAD DEPREL".split(), word, strict=True)) for word in words
    ]
    body = "".join("\t".join(row.get(name, "*") for name in columns.split()) + "\n" for row in rows)
    expected = read(conllu(*(f"{n} {f} {lemma} {p} _ {h} {r}" for n, f, lemma, p, h, r in words)))
    assert read(f"# global.columns = {columns}\n{body}\n") == expected


def test_conllu_is_exported_as_it_came(db):
    text = conllu("# sent_id = bay-7", "# text = Va au port, cannot.", "1 Va aller VERB _ 0 root", "2-3 au _ _", "2 à à ADP _ 4 case", "3 le le DET _ 4 det",
        "4 port port NOUN _ 1 obl SpaceAfter=No", "5 , , PUNCT _ 1 punct", "6-7 cannot _ _ _ _ _ SpaceAfter=No", "6 can can AUX _ 1 dep",
        "7 not not PART _ 1 dep", "8 . . PUNCT _ 1 punct").replace("VERB\t_\t_", "VERB\t_\tMood=Imp|Person=2")  # fmt: skip
    with wsddb.connect("other.db") as other:
        add(other, conllu("1 Go go VERB _ 0 root") + text, "a.conllu")
    wsddb.merge(db, "other.db")
    wsddb.export(db, "out.conllu")
    assert Path("out.conllu").read_text("utf-8").endswith("\n\n" + text)
    assert [
        each.metadata["sent_id"]
        for each in conllu_library.parse(Path("out.conllu").read_text("utf-8"))
    ] == ["s1", "bay-7"]


def test_vertical_export_has_only_the_entities_that_cwb_decodes(db):
    add(db, 'text,title\nCod & <eels>,"Ann\'s ""<log>"" & more"\n', "t.csv")
    wsddb.export(db, "out.vrt")
    exported = Path("out.vrt").read_text("utf-8")
    assert 'title="Ann\'s &quot;&lt;log&gt;&quot; &amp; more"' in exported
    assert read(exported, "a.vrt", sentences) == ["Cod & <eels>"]


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo"])
def test_times_are_instants(db, zone):
    db.connection.execute(f"SET GLOBAL TimeZone = '{zone}'")
    moment = datetime.datetime(2001, 1, 1, 1, 30)
    parquet.write_table(
        pyarrow.table({"text": ["Go."], "sent": [moment.replace(tzinfo=datetime.UTC)]}), "t.parquet"
    )
    wsddb.ingest(db, "t.parquet")
    add(
        db,
        "text,sent\nHi.,2000-12-31T22:30:00-03:00\nHo.,2001-01-01T01:30:00Z\nHa.,2001-01-01 01:30\n",
        "t.csv",
    )
    assert column(db, "SELECT sent FROM documents") == [moment] * 4


def test_bytes_are_decoded(db):
    parquet.write_table(
        pyarrow.table({"text": ["Café\\n\neels.".encode()], "photo": [b"\xff"]}), "t.parquet"
    )
    parquet.write_table(pyarrow.table({"text": [b"Caf\xe9"]}), "bad.parquet")
    wsddb.ingest(db, "t.parquet")
    assert sentences(db) == ["Café\\n eels."]
    with pytest.raises(wsddb.UserError, match=r"bad.parquet, row 1"):
        wsddb.ingest(db, "bad.parquet")


def test_half_an_emoji_does_not_refuse_the_file(db):
    add(db, r'{"text": "We mend nets \ud83d\ude00 \\ud83d \ud83d"}', "t.jsonl")
    assert (sentences(db), pairs(db)["mend", "net"]) == (["We mend nets 😀 \\ud83d"], 1)
