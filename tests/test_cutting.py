"""How a text is cut into parts, and how parts fall into batches, must not change what is read."""

import gzip
import random
from itertools import pairwise

import pytest
from helpers import add, column, conllu, contents, read, tokens, write

import wsddb
from wsddb.ingest.formats import cutting, parts
from wsddb.ingest.readers.raw import RawReader
from wsddb.ingest.readers.tagged import TaggedReader
from wsddb.ingest.readers.vertical import Columns, VerticalReader
from wsddb.language import tagsets

SENTENCE = conllu("1 Zoë Zoë PROPN _ 2 nsubj", "2 pays pay VERB _ 0 root", "3 tax tax NOUN _ 2 obj")


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 500)
    monkeypatch.setattr(cutting, "_REACH", 300)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text[:3000] + text[3000:].replace("\n\n", "\n\n\ufeff"),
        lambda text: text.replace("\n", "\r\n"),
    ],
)
def test_stretches_and_streams_give_what_one_piece_does(saved, monkeypatch):
    text = saved(SENTENCE * 200).encode()
    cut = read(text, "a.conllu"), read(gzip.compress(text), "a.conllu.gz")
    monkeypatch.setattr(parts, "PART_BYTES", 1 << 20)
    assert cut == (read(SENTENCE * 200, "a.conllu"),) * 2
    assert len(cut[0][0]) == 600


def test_windows_line_ends_may_start_far_into_a_file(db, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 50_000)
    text = SENTENCE * 15_000 + SENTENCE.replace("\n", "\r\n") * 3000
    assert add(db, text, "a.conllu")[0]["sentences"] == 18_000
    assert column(db, "SELECT frequency FROM pairs") == [18_000]


@pytest.mark.parametrize(("name", "pack"), [("a.conllu", bytes), ("a.conllu.gz", gzip.compress)])
def test_a_fault_far_into_a_file_has_its_own_line_number(db, name, pack):
    with pytest.raises(wsddb.UserError, match=f"{name}, line 801: .* ten fields"):
        add(db, pack((SENTENCE * 200 + "1 broken\n\n" + SENTENCE * 20).encode()), name)


def test_a_byte_that_is_not_utf8_far_into_a_file_is_refused(db, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 200_000)
    with pytest.raises(wsddb.UserError, match=r"a.conllu, line 60001: a byte is not UTF-8"):
        add(db, (SENTENCE * 15_000).encode() + SENTENCE.encode("latin-1"), "a.conllu")
    assert contents(db) == ([], [], [])


def test_a_file_that_changes_while_it_is_read_is_refused(db, monkeypatch):
    def then_change(*given):
        found = list(cutting.stretches(*given))
        write("a.conllu", SENTENCE * 201)
        return found

    monkeypatch.setattr(parts, "stretches", then_change)
    with pytest.raises(wsddb.UserError, match="changed while it was being read"):
        add(db, SENTENCE * 200, "a.conllu")


def test_documents_with_no_name_are_numbered_through_the_file(db):
    add(db, ("# newdoc\n" + SENTENCE) * 50, "a.conllu")
    names = column(db, "SELECT name FROM documents ORDER BY document_id")
    assert names == [f"a.conllu#{number}" for number in range(1, 51)]


def test_numbers_of_any_length_are_read(db, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 1 << 20)
    add(db, conllu(*(f"{n} w w NOUN _ {n - 1} dep" for n in range(1, 1201))), "a.conllu")
    assert tokens(db, "position, head") == [(n, n - 1) for n in range(1, 1201)]


WORDS = [("We", "PRP"), ("have", "VBP"), ("paid", "VBN"), ("to", "TO"), ("pay", "VB"), ("taxes", "NNS"),
         (".", "."), ("!", "."), (")", "-RRB-"), ("incomprehensibilities" * 4, "NNS")]  # fmt: skip
PENN = tagsets.load("penn")


@pytest.mark.parametrize(
    ("reader", "spelling", "gaps"),
    [
        (RawReader("builtin", "en"), "{0}", [" "] * 4 + ["\n", "\n\n"]),
        (TaggedReader("/", PENN, "en"), "{0}/{1}", [" "] * 4 + ["\n", "\n\n"]),
        (VerticalReader(Columns(0, 1), PENN, "en"), "{0}\t{1}", ["\n"] * 9 + ["\n\n", "\n<g/>\n"]),
    ],
)  # fmt: skip
def test_a_text_is_read_the_same_whatever_shares_its_batch(reader, spelling, gaps):
    def sentences(texts):
        found = reader(texts)
        return [[found.types[i] for i in found.ids[a:b]] for a, b in pairwise(found.starts)]

    chance = random.Random(0)
    texts = [
        "".join(spelling.format(*word) + chance.choice(gaps) for word in chance.choices(WORDS, k=size)).encode()
        for size in chance.choices(range(15), k=400)
    ]  # fmt: skip
    assert sentences(texts) == [sentence for text in texts for sentence in sentences([text])]
