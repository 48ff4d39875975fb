"""Small scenarios for the tests, written as a line for each unit."""

import tomli_w

from tests.table import Table, resolve


def unit(name, side, design, **keys):
    return {"name": name, "side": side, "class": design, **keys}


def blue(name, design, **keys):
    return unit(name, "Blue", design, **keys)


def red(name, design, **keys):
    return unit(name, "Red", design, **keys)


def sea(*units, known=True, dice="table", seed=1, **top):
    """A game in which, if `known`, each side starts with every other unit identified."""
    contacts = [
        {"side": side, "unit": each["name"], "state": "identified"}
        for side in ("Blue", "Red")
        for each in units
        if known and each["side"] != side
    ]
    sides = [{"name": "Blue"}, {"name": "Red"}, {"name": "Neutral", "neutral": True}]
    scenario = {"ruleset": "modern-gq", "sides": sides, "units": list(units), "contacts": contacts, **top}
    return Table(tomli_w.dumps(scenario), seed=seed, dice=dice)


def firing(*units, **top):
    """A game at step 8, with detection passed over."""
    table = sea(*units, **top)
    table.do("goto 8")
    return table


def calculate(procedure, values="", faces=""):
    return resolve("modern-gq", procedure, values, faces)


def value(table, name, key, system=None):
    shown = next(each for each in table.json()["units"] if each["name"] == name)
    return next(each for each in shown["systems"] if each["name"] == system)[key] if system else shown[key]


def breaks(table, line):
    return list(table.refused(line).rules)


def pending(table):
    return list(table.state.attacks.values())
