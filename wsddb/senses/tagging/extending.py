"""After a little text is added, tag only that. Each sense keeps its evidence and examples."""

from collections.abc import Sequence

import numpy as np

from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword
from wsddb.lexicon.loading import entries, headword_table
from wsddb.methods.context.method import Context
from wsddb.methods.interface import Case
from wsddb.senses.tagging.profiles import EXAMPLES
from wsddb.senses.tagging.tagger import add_tags
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


def extend_tags(db: Database, headwords: Sequence[Headword]) -> set[Headword]:
    """Returns the words whose tags are now up to date. The others need tagging afresh."""
    db.check_writable()
    rows = db.rows(SQL.recently_tagged, wanted=headword_table(db, headwords), examples=EXAMPLES)
    if not rows:
        return set()
    current = entries(db, [Headword(word, pos) for word, pos, *_ in rows])
    shares = {lemma: 1.0 for _, _, lemma, *_ in rows}
    added = dict(uses.of_lemmas(db, shares, after=min(row[4] for row in rows)).by_lemma())
    done, cases, known = set(current), [], []
    for word, pos, lemma, revision, last, wanting in rows:
        if (new := added.get(lemma)) and (new := new[new.sentence > last]):
            cases.append(Case(current[Headword(word, pos)], new))
            known.append((revision, wanting))
    learnt, verdicts = Context().judge(db, cases)
    kept = []
    for case, fitted, own, (revision, wanting) in zip(cases, learnt, verdicts, known, strict=True):
        is_marked = own.overrides.labels_found or own.overrides.is_rejected.any()
        if fitted.revision > revision or is_marked or np.isin(own.sense, wanting).any():
            done.remove(case.entry.headword)
        else:
            kept.append((case, own))
    with db.transaction():
        if kept:
            add_tags(db, *zip(*kept, strict=True))
        db.run(SQL.recount, bases=[current[headword].basis for headword in done])
    return done
