"""The thesaurus's classes as an outline: all of them, or those that one noun belongs to."""

from dataclasses import dataclass, field

from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries
from wsddb.thesaurus.model import Thesaurus

SQL = Queries(__name__)

_LEAST_MEMBERSHIP, _LEAST_PARENT = 0.015, 0.15


@dataclass
class Branch:
    number: int
    name: str
    words: list[str]
    probability: float = 1  # given its likeliest parent
    parents: list[tuple[int, float]] = field(default_factory=list)  # with P(parent | this)
    other_parents: list[str] = field(default_factory=list)
    children: list["Branch"] = field(default_factory=list)


def _branches(thesaurus: Thesaurus) -> dict[int, Branch]:
    db = thesaurus.db
    branches = {
        number: Branch(number, name, words or [])
        for number, name, words in db.rows(SQL.class_words)
    }
    for parent, child, down, up in db.rows(SQL.arcs_by_strength):
        branch = branches[child]
        if not branch.parents:
            branch.probability = down
            branches[parent].children.append(branch)
        elif up >= _LEAST_PARENT:
            branch.other_parents.append(branches[parent].name)
        branch.parents.append((parent, up))
    for branch in branches.values():
        branch.children.sort(key=lambda child: (-child.probability, child.number))
    return branches


def class_outline(db: Database) -> list[Branch]:
    """The classes below the root, each under its likeliest parent."""
    branches = _branches(Thesaurus(db))
    return branches[max(branches)].children


def thesaurus_classes(db: Database, word: str | None = None, *, depth: int = 2) -> Result:
    """Rows in outline order. With a noun: its classes, and under each the classes above that."""
    rows: list[tuple[int, int, str, float, str | None]] = []
    columns = ["depth", "class", "name", "probability", "note"]

    def add_below(branch: Branch, level: int) -> None:
        also = "also under " + "; ".join(branch.other_parents) if branch.other_parents else None
        rows.append((level, branch.number, branch.name, branch.probability, also))
        for child in branch.children if level + 1 < depth else ():
            add_below(child, level + 1)

    def add_above(branch: Branch, chance: float, level: int) -> None:
        rows.append((level, branch.number, branch.name, chance, None))
        for rank, (parent, up) in enumerate(branch.parents if level < depth else ()):
            if branches[parent].parents and (not rank or up >= _LEAST_PARENT):
                add_above(branches[parent], up, level + 1)

    if word is None:
        for top in class_outline(db):
            add_below(top, 0)
        return Result(columns, rows).described(
            "Classes, with P(class | parent)", "A greater --depth shows more."
        )
    thesaurus = Thesaurus(db)
    [noun], branches = thesaurus.nouns([word]), _branches(thesaurus)
    for number, chance in db.rows(SQL.classes_of_word, word=noun.id, least=_LEAST_MEMBERSHIP):
        add_above(branches[number], chance, 0)
    return Result(columns, rows, f"{noun.text}: P(class | word), and under each, P(parent | class)")
