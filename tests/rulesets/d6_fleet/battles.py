"""Small games of the d6 fleet rules, written in a line or two."""

import tomli_w

from tests.table import Table


def unit(name, side, design, **keys):
    return {"name": name, "side": side, "class": design, **keys}


def blue(name, design, **keys):
    return unit(name, "Blue", design, **keys)


def red(name, design, **keys):
    return unit(name, "Red", design, **keys)


def scenario(*units, teams=None, options=None, plotted=False, turns=0, **settings):
    names = dict.fromkeys(["Blue", "Red", *(each["side"] for each in units)])
    return tomli_w.dumps(
        {
            "ruleset": "d6-fleet",
            "bluff": False,
            "plotted": plotted,
            "turns": turns,
            "settings": {"deployment": "as-placed", **settings},
            "options": options or {},
            "sides": [{"name": name, "team": (teams or {}).get(name, "")} for name in names],
            "units": list(units),
        }
    )


def battle(*units, step="shoot", **details):
    """A game with table dice, at that step of Blue's first turn."""
    return Table(scenario(*units, **details), dice="table").until(step)


def broken(table, line):
    """The ids of the rules for which the line is refused."""
    reply = table.refused(line)
    return {word.strip("()[].,:") for word in reply.refusal.split() if "D6-" in word}


def value(table, name, key):
    return next(each for each in table.json()["units"] if each["name"] == name)[key]


def asked(table):
    """The throw that the prompt is waiting for: how many dice, and the score needed."""
    throw = table.prompt.wanted
    return throw.count, throw.needs
