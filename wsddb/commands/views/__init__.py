"""How each kind of result is laid out in a terminal."""

from wsddb.commands.render import table
from wsddb.commands.views.of_evaluations import induction, scores
from wsddb.commands.views.of_queries import pages
from wsddb.commands.views.of_senses import changes, decisions, pvn, senses, shares, trends
from wsddb.commands.views.of_thesaurus import segments, tree
from wsddb.commands.views.of_words import collocates, concordance, context, counts, sketch

__all__ = [
    "changes",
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
]
