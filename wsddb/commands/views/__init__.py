"""How each kind of result is laid out in a terminal."""

from wsddb.commands.render import table
from wsddb.commands.views.of_dictionaries import change, verdicts
from wsddb.commands.views.of_evaluations import induction, scores
from wsddb.commands.views.of_queries import pages
from wsddb.commands.views.of_senses import by_headword, decisions, pvn, senses, shares, trends
from wsddb.commands.views.of_thesaurus import segments, tree
from wsddb.commands.views.of_words import collocates, concordance, context, counts, sketch

__all__ = [
    "by_headword",
    "change",
    "collocates",
    "concordance",
    "context",
    "counts",
    "decisions",
    "induction",
    "pages",
    "pvn",
    "scores",
    "segments",
    "senses",
    "shares",
    "sketch",
    "table",
    "tree",
    "trends",
    "verdicts",
]
