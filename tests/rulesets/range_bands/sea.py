"""Small games for the tests of range-bands, with table dice."""

import tomli_w

from tests.table import Table

#: A radar that cannot fail, so that no test hangs on a secret roll.
SURE_RADAR = {"name": "Radar", "rating": 3}


def unit(name, side, design, *systems, **keys):
    return {"name": name, "side": side, "class": design, "systems": list(systems), **keys}


def sea(*units, known=True, dice="table", seed=1, **top):
    """With `known`, each side is briefed on every unit of another."""
    sides = [{"name": "Blue"}, {"name": "Red"}, {"name": "Neutral", "neutral": True}]
    briefed = [
        {"side": side, "unit": each["name"], "state": "identified"}
        for side in ("Blue", "Red")
        for each in units
        if known and each["side"] != side
    ]
    scenario = {"ruleset": "range-bands", "sides": sides, "units": list(units), "contacts": briefed, **top}
    return Table(tomli_w.dumps(scenario), seed=seed, dice=dice)


def attack(table, *orders):
    table.do("goto launch", *orders)
    return table


def defend_at(table, band):
    """Go on to the Defend step of the combat turn in which a raid is at this band."""
    for _ in range(30):
        if table.state.place.step == "defend" and any(a.band == band for a in table.state.attacks.values()):
            return table
        table.do("next")
    raise AssertionError(f"no raid came to {band}")


def strike(table, order, dice):
    """Make one attack that nobody fires on, and give what its dice did."""
    attack(table, order)
    while not any(each.ready for each in table.state.attacks.values()) or table.state.place.step != "hits":
        table.do("next")
    return table.do(dice)


def value(table, name, key, system=None):
    found = table.unit(name)
    holder = next(each for each in found.systems if each.name == system) if system else found
    return holder.values.get(key)


def destroyed(table, name):
    return [system.name for system in table.unit(name).systems if system.values.get("destroyed")]


def boxes(table, name):
    """Light, Light, Heavy, Crippled, with an x for each that is crossed off."""
    card = table.game.ruleset.card(table.unit(name), table.state.tables)
    return "".join("x" if mark else "-" for mark in card.summary[0].marks())
