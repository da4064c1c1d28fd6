"""FrameNet 1.7 as a small dictionary, framenet-definitions.csv, and its lines, framenet.csv.

FRAMENET is the folder with luIndex.xml. A word's senses are the frames in which it has a
definition. Each has up to 20 of its annotated sentences, drawn at random.
"""

import random
import re
from xml.etree import ElementTree

from tables import paths, write

WORDS = """
absence.n appalling.a appear.v ask.v back.n bad.a bag.n ball.n barrel.n beat.v beg.v book.n
bottle.n bowl.n captain.n century.n certain.a certainty.n characterize.v chest.n child.n
circle.n claim.n class.n common.a control.n cool.a correct.a critical.a cross.v dark.a deep.a
delight.n different.a early.a exercise.v explain.v expression.n face.n family.n file.v fire.n
fly.v follow.v foot.n function.n generate.v glass.n go.v great.a guess.v high.a history.n
horrible.a host.n image.n increase.v influence.n juice.n late.a launch.v leak.v level.n lie.v
lift.v location.n look.v material.n mention.v mine.n modern.a mug.n murder.n name.v new.a
note.v odor.n operation.n pack.n perception.n pick.v play.v player.n pleasant.a plummet.v
plunge.v poor.a predict.v professor.n raise.v range.n rape.n rapid.a rate.n reach.v recall.v
response.n rip.v rise.v risk.n roll.v rotten.a school.n scream.v sense.n shake.v shine.v
show.v sick.a side.n slam.v sleep.v speak.v stay.v strong.a study.n successful.a succession.n
suspicious.a sweet.a system.n tell.v temple.n theft.n threat.n tie.v time.n today.n ton.n
trace.n transfer.v treaty.n true.a understand.v use.n variety.n wake.v warm.a way.n weakness.n
win.v window.n withdrawal.n work.v year.n
""".split()
CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ"}
MOST_LINES = 20


def senses(folder):
    """Word, class and frame; the definition; and each line's offset and sentence."""
    index = ElementTree.parse(folder / "luIndex.xml").findall("{*}lu")
    for name in WORDS:
        word, letter = name.split(".")
        for listed in (own for own in index if own.get("name") == name):
            unit = ElementTree.parse(folder / "lu" / f"lu{listed.get('ID')}.xml")
            # A definition starts with its source: FrameNet, or the Concise Oxford Dictionary.
            definition = " ".join(re.sub("^(FN|COD):", "", unit.findtext("{*}definition")).split())
            if definition:
                sense = word, CLASSES[letter], listed.get("frameName")
                yield sense, definition, list(lines_of(unit))


def lines_of(unit):
    for sentence in unit.findall(".//{*}sentence"):
        target = sentence.find(".//{*}layer[@name='Target']/{*}label")
        if target is not None:
            yield int(target.get("start")), sentence.findtext("{*}text").rstrip()


if __name__ == "__main__":
    folder, output = paths(__doc__, "FRAMENET", "OUTPUT")
    found, draw = list(senses(folder)), random.Random(0)
    definitions = [(*sense, definition) for sense, definition, _ in found]
    write(output / "framenet-definitions.csv", "word pos sense definition", definitions)
    rows = [
        (*sense, *line)
        for sense, _, lines in found
        for line in draw.sample(lines, min(len(lines), MOST_LINES))
    ]
    write(output / "framenet.csv", "word pos sense start sentence", rows)
