"""The verbs of SemEval-2010 task 14: semeval2010.csv, and its training text, semeval2010-train.jsonl.

TEST and TRAINING are the task's folders with a file for each word, such as bow.v.xml, and KEY is
unsup_eval/keys/all.key. Only an instance's target sentence is kept. The task does not mark the verb
there, so its first form is taken.
"""

import html
import json
import re

from lemminflect import getAllInflections
from tables import paths, write

# The reference corpus does without this verb's text.
NOT_IN_THE_CORPUS = "happen"
# Forms that LemmInflect lacks.
ODD_FORMS = {"figure": ("figger", "figgered"), "lie": ("lah", "lain")}


def instances(folder):
    """Each instance's id, its verb, and the markup within it."""
    for path in sorted(folder.rglob("*.v.xml")):
        yield from re.findall(r"<((\w+)\.v\.\d+)>(.*?)</\1>", path.read_text("utf-8"), re.DOTALL)


def start_of(verb, sentence):
    """None if no form is found, which leaves the search to wsddb."""
    usual = [form for forms in getAllInflections(verb, "VERB").values() for form in forms]
    for forms in usual, ODD_FORMS.get(verb, [verb]):
        if found := re.search(rf"\b({'|'.join(forms)})\b", sentence, re.IGNORECASE):
            return found.start()
    return None


def rows(folder, key):
    senses = dict(line.split()[1:3] for line in key.read_text("utf-8").splitlines() if line)
    for id, verb, markup in instances(folder):
        [target] = re.findall("<TargetSentence>(.*?)</TargetSentence>", markup, re.DOTALL)
        sentence = html.unescape(target).strip()
        yield verb, senses[id], start_of(verb, sentence), sentence


if __name__ == "__main__":
    test, key, training, output = paths(__doc__, "TEST", "KEY", "TRAINING", "OUTPUT")
    write(output / "semeval2010.csv", "verb sense start sentence", rows(test, key))
    with (output / "semeval2010-train.jsonl").open("w", encoding="utf-8") as file:
        for id, verb, markup in instances(training):
            if verb != NOT_IN_THE_CORPUS:
                print(json.dumps({"id": id, "text": html.unescape(markup).strip()}), file=file)
