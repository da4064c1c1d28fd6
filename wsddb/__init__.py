"""Find, inspect, correct and tag word senses in your own corpus, in one DuckDB file.

Each name is imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

_HOMES = {
    "store.database": "Database",
    "store.opening": "connect",
    "errors": "UserError",
    "results": "Result",
    "ingest.adding": "ingest",
    "senses.removal": "remove",
    "ingest.repeats": "dedupe",
    "ingest.merging": "merge",
    "corpus.inspecting.ad_hoc": "sql",
    "corpus.inspecting.info": "info",
    "search.concordance": "context",
    "senses.browsing.collocation": "collocates",
    "senses.browsing.lists": "frequency keywords",
    "senses.browsing.lines": "kwic sample",
    "senses.browsing.by_relation": "sketch",
    "senses.finding.anchoring": "cluster",
    "senses.finding.inducing": "induce",
    "senses.overview": "senses_of",
    "senses.applying": "tag",
    "senses.disambiguation": "disambiguate",
    "senses.comparing.trends": "trends",
    "thesaurus.learning.training": "train_thesaurus",
    "thesaurus.trees.likeliest": "thesaurus_tree train_exact_thesaurus",
    "senses.editing.structure": "define_sense delete_sense history merge_senses move_sense "
    "rename_sense split_sense undo",
    "lexicon.dictionaries.shelf": "add_dictionary dictionaries remove_dictionary",
    "senses.editing.labelling": "choose_examples exclude_lines label",
    "thesaurus.browsing": "thesaurus_classes",
    "thesaurus.preference": "thesaurus_fit",
    "senses.similarity": "similar",
    "thesaurus.segments": "segment",
    "evaluation.senses": "evaluate_senses",
    "evaluation.pseudowords": "evaluate_pseudowords",
    "senses.dictionaries.entering": "adopt_sense use_dictionary",
    "senses.dictionaries.checking": "check_dictionary",
    "senses.comparing.change": "change",
    "evaluation.change": "evaluate_change",
    "evaluation.dictionary": "evaluate_dictionary",
    "evaluation.induction": "evaluate_induction",
    "evaluation.thesaurus.preference": "evaluate_preference",
    "evaluation.thesaurus.similarity": "evaluate_similarity",
    "evaluation.thesaurus.segmentation": "evaluate_segmentation",
    "reports.pages": "report",
    "reports.export": "export",
    "senses.editing.importing": "import_inventories",
    "reports.files": "write_csv",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

if TYPE_CHECKING:
    from wsddb.corpus.inspecting.ad_hoc import sql
    from wsddb.corpus.inspecting.info import info
    from wsddb.errors import UserError
    from wsddb.evaluation.change import evaluate_change
    from wsddb.evaluation.dictionary import evaluate_dictionary
    from wsddb.evaluation.induction import evaluate_induction
    from wsddb.evaluation.pseudowords import evaluate_pseudowords
    from wsddb.evaluation.senses import evaluate_senses
    from wsddb.evaluation.thesaurus.preference import evaluate_preference
    from wsddb.evaluation.thesaurus.segmentation import evaluate_segmentation
    from wsddb.evaluation.thesaurus.similarity import evaluate_similarity
    from wsddb.ingest.adding import ingest
    from wsddb.ingest.merging import merge
    from wsddb.ingest.repeats import dedupe
    from wsddb.lexicon.dictionaries.shelf import add_dictionary, dictionaries, remove_dictionary
    from wsddb.reports.export import export
    from wsddb.reports.files import write_csv
    from wsddb.reports.pages import report
    from wsddb.results import Result
    from wsddb.search.concordance import context
    from wsddb.senses.applying import tag
    from wsddb.senses.browsing.by_relation import sketch
    from wsddb.senses.browsing.collocation import collocates
    from wsddb.senses.browsing.lines import kwic, sample
    from wsddb.senses.browsing.lists import frequency, keywords
    from wsddb.senses.comparing.change import change
    from wsddb.senses.comparing.trends import trends
    from wsddb.senses.dictionaries.checking import check_dictionary
    from wsddb.senses.dictionaries.entering import adopt_sense, use_dictionary
    from wsddb.senses.disambiguation import disambiguate
    from wsddb.senses.editing.importing import import_inventories
    from wsddb.senses.editing.labelling import choose_examples, exclude_lines, label
    from wsddb.senses.editing.structure import (
        define_sense,
        delete_sense,
        history,
        merge_senses,
        move_sense,
        rename_sense,
        split_sense,
        undo,
    )
    from wsddb.senses.finding.anchoring import cluster
    from wsddb.senses.finding.inducing import induce
    from wsddb.senses.overview import senses_of
    from wsddb.senses.removal import remove
    from wsddb.senses.similarity import similar
    from wsddb.store.database import Database
    from wsddb.store.opening import connect
    from wsddb.thesaurus.browsing import thesaurus_classes
    from wsddb.thesaurus.learning.training import train_thesaurus
    from wsddb.thesaurus.preference import thesaurus_fit
    from wsddb.thesaurus.segments import segment
    from wsddb.thesaurus.trees.likeliest import thesaurus_tree, train_exact_thesaurus
else:
    __all__ = sorted(_HOME_OF)
    # `wsddb.ingest` is the function. Python binds a package's name only as it first loads it.
    import_module("wsddb.ingest")
    del globals()["ingest"]

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module 'wsddb' has no attribute '{name}'")
        return getattr(import_module(f"wsddb.{_HOME_OF[name]}"), name)

    def __dir__():
        return __all__
