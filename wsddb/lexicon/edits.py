"""What each edit does to an entry. A sense records what was done to it, whatever it is called."""

from collections.abc import Sequence

from wsddb.errors import UserError
from wsddb.lexicon.entry import RESIDUE, Entry, Group, Rule, Sense


def free_name(entry: Entry, name: str, replacing: Sequence[Sense] = ()) -> str:
    name = " ".join(name.split())
    if not name:
        raise UserError("A sense needs a name.")
    if any(sense.name == name and sense not in replacing for sense in entry.senses):
        raise UserError(
            f"{entry.headword.word} has a sense `{name}` already. "
            "To join them, use `wsddb edit merge`."
        )
    return name


def renamed(entry: Entry, sense: Sense, name: str) -> Entry:
    return entry.with_sense(sense.edited("name", name=free_name(entry, name, [sense])))


def merged(entry: Entry, senses: Sequence[Sense], name: str) -> Entry:
    """The first sense takes in the others, and any description that it lacks."""
    first, gone = senses[0], {sense.id for sense in senses[1:]}
    described = {
        part: "; ".join(dict.fromkeys(filter(None, (getattr(s, part) for s in senses)))) or None
        for part in ("definition", "grammar", "register")
    }
    inside = set().union(*(entry.within(sense.id) for sense in senses))
    kept = first._replace(
        name=free_name(entry, name, senses),
        parent=next(sense.parent for sense in senses if sense.parent not in inside),
        edits=frozenset({"merge"}).union(*(sense.edits for sense in senses)),
        **described,  # type: ignore[arg-type]
    )
    entry = entry.repointed(dict.fromkeys(gone, first.id))
    return entry.with_senses(
        kept if own.id == first.id else own for own in entry.every_sense if own.id not in gone
    )


def moved(entry: Entry, sense: Sense, parent: Sense | None, place: int | None) -> Entry:
    """`place` counts from 1 among the senses with that parent; None is last."""
    parent_id = parent.id if parent else None
    if parent_id in entry.within(sense.id):
        raise UserError(f"`{sense.name}` cannot go under itself or one of its own subsenses.")
    siblings = [own for own in entry.senses if own.parent == parent_id and own != sense]
    if place is not None and not 1 <= place <= len(siblings) + 1:
        raise UserError(f"--to is from 1 to {len(siblings) + 1} there.")
    siblings.insert(len(siblings) if place is None else place - 1, sense._replace(parent=parent_id))
    # An order is a fact about all that it orders, and about what they stand under.
    placed = {own.id: own.edited("move") for own in siblings}
    others = [
        own.edited("move") if own == parent else own
        for own in entry.every_sense
        if own.id not in placed
    ]
    return entry.with_senses([*others, *placed.values()])


def deleted(entry: Entry, sense: Sense) -> Entry:
    """Its subsenses move up, and its labels go with it."""
    if len(entry.senses) == 1:
        raise UserError("An entry needs one sense. `wsddb edit undo` takes back `induce` too.")
    senses = [
        own._replace(parent=sense.parent) if own.parent == sense.id else own
        for own in entry.every_sense
    ]
    return entry.with_senses(
        (own.edited("delete", deleted=True) if own.id == sense.id else own for own in senses),
        marks=[mark for mark in entry.marks if mark.sense != sense.id],
        rules=[rule for rule in entry.rules if rule.sense != sense.id],
    )


def with_new_sense(entry: Entry, name: str) -> tuple[Entry, Sense]:
    """A sense that labels will fill; or the residue, which takes whatever fits no other."""
    sense = Sense(entry.fresh_id(), free_name(entry, name))
    if sense.name == RESIDUE and not entry.groups:
        return entry.with_sense(sense).changed(groups=[Group(sense.id, sense.id, RESIDUE)]), sense
    return entry.with_sense(sense := sense.edited("name")), sense


def with_rule(entry: Entry, rule: Rule) -> Entry:
    return entry.changed(rules=[*(r for r in entry.rules if r.pattern != rule.pattern), rule])


def edited_senses(entry: Entry) -> list[Sense]:
    """Those that hold some of the user's work."""
    taught = {own.sense for own in entry.marks} | {own.sense for own in entry.rules}
    return [sense for sense in entry.every_sense if sense.edits or sense.id in taught]
