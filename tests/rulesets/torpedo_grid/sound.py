"""The small board of the lessons, set out for a test.

Kola is at E5 and Dvina at C5, heading east, with Bodry at C6 and Silny at B4. Onyx is at G9 and Walrus at H1.
The shallows begin at I7, I8 and I9, and the ice station is at M5.
"""

from tests.table import ROOT, Table

SOUND = (ROOT / "umpire/rulesets/torpedo_grid/lessons/scenarios/sound.toml").read_text("utf-8")


def sound(*rulings, step="nato", scenario=SOUND):
    table = Table(scenario)
    table.do(*rulings)
    return table.until(step)


def value(table, name, key):
    return next(unit for unit in table.json()["units"] if unit["name"] == name)[key]


def heard(table, side):
    return "\n".join(message["text"] for message in table.json(side)["messages"])
