"""Time wsddb beside its peers, on the demo corpus and on a larger one.

The larger corpus is the demo's with whatever --corpus adds. A peer that lacks its data (spaCy's
model, WordNet) is reported and passed over.
"""

import argparse
import compileall
import json
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from commands import commands, demo
from editing import editing
from encoding import encoding
from ingesting import ingest, raw, scale
from inputs import SOTU
from searching import search
from spreading import dask
from timing import IMPORT, run, wsddb
from training import training
from workbench import workbench

import wsddb as api

SECTIONS = {
    section.__name__: section
    for section in (
        ingest,
        raw,
        dask,
        training,
        encoding,
        commands,
        editing,
        search,
        workbench,
        demo,
        scale,
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", nargs="*", default=[], help="raw English to add to the demo's")
    parser.add_argument("--only", nargs="*", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--no-small", action="store_true", help="leave out the demo corpus alone")
    options = parser.parse_args()
    compileall.compile_dir(Path(api.__file__).parent, quiet=1)  # as pip does on installing
    print(f"The import takes {statistics.median(run(*IMPORT).seconds for _ in range(5)):.2f} s.")
    for extra in [[]] * (not options.no_small) + [options.corpus] * bool(options.corpus):
        with TemporaryDirectory() as folder:
            db = Path(folder) / "corpus.duckdb"
            built = wsddb(
                db, "ingest", *extra, SOTU / "speeches", "--metadata", SOTU / "metadata.csv"
            )
            print(
                f"\n# {json.loads(built.output)[0]['words']:,} words, ingested in {built.seconds:.1f} s"
            )
            for name in options.only:
                SECTIONS[name](Path(folder), db)


if __name__ == "__main__":
    main()
