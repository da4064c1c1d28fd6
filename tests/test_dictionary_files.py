"""Dictionaries in, and entries out."""

import gzip
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import wn
from helpers import add, planted, query, write

import wsddb
from wsddb.lexicon.dictionaries import wordnets

LISTED = "SELECT word, pos, sense, definition, examples, synonyms FROM definitions ORDER BY ALL"
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" label="T" language="en" email="a@example.org" license="none" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="bank" partOfSpeech="n"/><Sense id="b1" synset="s1"/><Sense id="b2" synset="s2"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Money House" partOfSpeech="n"/><Sense id="m1" synset="s2"/></LexicalEntry>
<Synset id="s1" ili="" partOfSpeech="n"><Definition>land by a river</Definition><Example>a muddy bank</Example></Synset>
<Synset id="s2" ili="" partOfSpeech="n"><Definition>a firm that lends</Definition></Synset>
</Lexicon></LexicalResource>"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry xml:id="e"><form type="lemma"><orth>Bank</orth></form>
  <entry type="homonymicEntry"><gramGrp><gram type="pos">n.</gram></gramGrp>
    <sense xml:id="b1"><def>land by <hi>a</hi>
      river</def><cit type="example"><quote>a muddy bank</quote></cit></sense>
    <sense xml:id="b2"><def>a firm that lends</def></sense></entry></entry>
<entry><form><orth>of</orth></form><gramGrp><gram type="pos">prep.</gram></gramGrp><sense><def>from</def></sense></entry>
</body></text></TEI>"""
DMLEX = """<lexicographicResource xmlns="http://docs.oasis-open.org/lexidma/ns/dmlex-1.0" langCode="en">
<entry><headword>bank</headword><partOfSpeech tag="noun"/>
<sense id="b1"><definition><text>land by a river</text></definition><example><text>a muddy bank</text></example></sense>
<sense id="b2"><definition><text>a firm that lends</text></definition></sense></entry></lexicographicResource>"""
BANK = [
    ("bank", "NOUN", "b1", "land by a river", ["a muddy bank"]),
    ("bank", "NOUN", "b2", "a firm that lends", []),
]
FILES = {
    "d.csv": "Word;POS;Sense;Definition;Example\nBank;noun;b1;land by a river;a muddy bank\nbank;N;b2;a firm that lends;\n",
    "d.jsonl": "\n".join(
        json.dumps({"word": w, "pos": p, "sense": s, "definition": d, "example": "".join(e)})
        for w, p, s, d, e in BANK
    ),
    "lmf.xml": LMF,
    "lmf.xml.gz": gzip.compress(LMF.encode()),
    "tei.xml": TEI,
    "tei16.xml": ('<?xml version="1.0" encoding="UTF-16"?>' + TEI).encode("utf-16"),
    "dmlex.xml": DMLEX,
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_entry(db, name):
    wsddb.add_dictionary(db, write(name, FILES[name]))
    assert [row[:5] for row in query(db, LISTED) if row[0] != "money house"] == BANK


def test_a_wordnet_folder_is_read_in_the_order_of_its_senses(db):
    write(
        "wn/data.noun",
        '  1 a licence\n00000010 17 n 02 bank 0 river_side 0 000 | land by a river; "a muddy bank"  \n00000020 14 n 01 Bank 1 000 | a firm that lends\n',
    )
    for name in "verb", "adj", "adv":
        write(f"wn/data.{name}", "")
    with pytest.raises(wsddb.UserError, match=r"no index\.sense"):
        wsddb.add_dictionary(db, "wn")
    write("wn/index.sense", "bank%1:14:01:: 00000020 2 0\nbank%1:17:00:: 00000010 1 3\n")
    wsddb.add_dictionary(db, "wn")
    assert query(db, "SELECT sense, definition, examples, synonyms FROM definitions") == [
        ("bank%1:17:00::", "land by a river", ["a muddy bank"], ["river side"]),
        ("bank%1:14:01::", "a firm that lends", [], []),
    ]


def test_wordnet_is_fetched_through_wn(cli, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", Path("wn").absolute())
    write(
        wn.config.get_cache_path(
            wn.config.get_project_info(wordnets.OPEN_ENGLISH_WORDNET)["resource_urls"][0]
        ),
        FILES["lmf.xml.gz"],
    )
    assert cli("dictionary", "add", "wordnet", "--format", "json").rows == [
        {"dictionary": "wordnet", "entries": 2, "senses": 3, "examples": 1}
    ]
    assert "--replace" in cli("dictionary", "add", "wordnet").err
    assert cli("dictionary", "remove", "WordNet").status == 0
    assert cli("dictionary", "list", "--format", "json").rows == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "word,sense,definition\nbank,1,a\nbank,1,b\n", "Row 2.*two senses"),
        ("a.csv", "word,definition\nbank,a\n,b\n", "Row 2.*no `word`"),
        ("a.xml", "<html/>", "not TEI"),
        ("a.xml", TEI[:-9], "not well-formed"),
        ("a.xml", '<!DOCTYPE TEI [<!ENTITY s SYSTEM "secret.txt">]>' + TEI.replace("river", "&s;"), "not well-formed"),
        ("a.json", '{"entries": [{"senses": []}]}', "not DMLex"),
    ],
)  # fmt: skip
def test_a_bad_dictionary_is_refused_whole(db, name, content, message):
    write("secret.txt", "secret")
    with pytest.raises(wsddb.UserError, match=message):
        wsddb.add_dictionary(db, write(name, content))
    assert not wsddb.dictionaries(db)


@pytest.fixture
def finished(db):
    write("m.csv", "file,title,author,year\ntext.txt,Chores & <Tunes>,A. N. Other,1901\n")
    add(db, planted(size=150), metadata="m.csv")
    wsddb.induce(db, ["handle", "sing"])
    wsddb.rename_sense(db, "handle", "1", "=1+1")
    wsddb.define_sense(
        db, "handle", "1", 'to <treat> & "use"', grammar="transitive", register="formal"
    )
    wsddb.move_sense(db, "handle", "3", under="1")
    return db


@pytest.mark.parametrize("name", ["out.xml", "out.json", "out.xlsx"])
def test_exported_entries_are_read_back_the_same(finished, name):
    assert wsddb.export(finished, name, entries=True)[0]["senses"] == 4
    wsddb.add_dictionary(finished, name)
    ours = "SELECT word, pos, 'sense' || sense_id, 'sense' || parent_id, sense, definition, grammar, register, examples FROM senses"
    read = "SELECT word, pos, sense, parent, name, definition, grammar, register, examples FROM definitions"
    assert query(finished, read) == query(finished, ours)


def test_examples_are_cited_with_their_evidence(finished):
    wsddb.export(finished, "out.xml", entries=True, verbs=["handle"])
    sense = ElementTree.parse("out.xml").find(".//{*}sense")
    assert [own.text for own in sense.find("{*}cit/{*}bibl")] == [
        "A. N. Other",
        "Chores & <Tunes>",
        "1901",
    ]
    assert sense.find("{*}cit/{*}quote/{*}ref").text == "handle"
    notes = {own.get("subtype", own.get("type")): own.text for own in sense.findall("{*}note")}
    [first, *_] = wsddb.senses_of(finished, "handle")
    assert notes["frequency"].startswith(f"{first['frequency']} (")
    assert notes["objects"].split(", ") == first["objects"]


def test_trends_take_the_users_periods_and_keep_within_the_data(db):
    for year in 1905, 1950, 1951, 2012:
        write(f"t/{year}.txt", planted(seed=year, size=40))
    wsddb.ingest(
        db, "t", metadata=write("m.csv", "file,year\n1905,1905\n1950,1950\n1951,1951\n2012,2012\n")
    )
    wsddb.induce(db, "handle")

    def totals(**options):
        return {row["group"]: row["total"] for row in wsddb.trends(db, "handle", "year", **options)}

    assert totals(periods="late=1951-, 1910-1950") == {"1910–1950": 40, "late": 80}
    assert totals(bins=2) == {"1905–1999": 120, "2000–2012": 40}
    with pytest.raises(wsddb.UserError, match="overlap"):
        totals(periods=["1900-1950", "1950-"])
