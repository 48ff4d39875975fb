"""A card for a ship on a club's fleet list: the nearest class, with the list's own guns, belt and speed."""

import re

from attrs import evolve

from ...engine.kit import ListedShip, RuleSet, Unit, library
from .notation import MOST_BOXES, Mount
from .ships import FULL_SPEED, HEAVY, RATING, Tables, area

#: How lists write each rating. The first that fits is taken.
_TYPES = {
    "BC": r"^(bc|cc|cb)$|battle ?cruiser",
    "BB": r"^(b|pd|pdn|obb)$|pre ?dread|coast",
    "DN": r"^(dn|sdn)$|dreadnought",
    "AC": r"^(ac|ca|acr)$|(armou?red|heavy) cruiser",
    "SC": r"^(sc|cs)$|scout",
    "TB": r"^tb$|torpedo ?boat$",
    "DD": r"^(dd|dl|tbd)$|destroyer|leader",
    "CL": r"^(cl|lc|pc|cp)$|cruiser",
}
#: The most tons for each rating, where a list gives no type that we know.
_TONS = ((600, "TB"), (2_000, "DD"), (3_300, "SC"), (8_000, "CL"), (15_000, "AC"), (17_500, "BB"))
#: The same by calibre in inches, where it gives no tons either.
_CALIBRES = ((4.0, "DD"), (6.1, "CL"), (10.0, "AC"))
_CLASSES = {
    "DN": "Iron Duke",
    "BC": "Indefatigable",
    "BB": "King Edward VII",
    "AC": "Warrior",
    "CL": "Town",
    "SC": "Scout",
    "DD": "Beagle",
    "TB": "Torpedo boat",
}


def enlist(ruleset: RuleSet, ship: ListedShip, matched: Unit | None) -> dict[str, object]:
    design = matched or library(ruleset)[_CLASSES[_rating(ship)]]
    keys: dict[str, object] = {"class": design.name}
    if ship.knots and 0 < ship.knots <= FULL_SPEED.most:
        keys[FULL_SPEED.name] = ship.knots
    if (ship.guns or ship.calibre_inches) and (battery := _main_battery(ruleset.tables, ship, design)):
        keys["one"] = battery
    if ship.belt_inches is not None:
        armour = ship.belt_inches * ruleset.tables["belts"].row().number("armour_per_inch")
        keys["six"] = str(evolve(area(design, "six"), armour=min(max(int(armour + 0.5), 0), 99)))
    return keys


def _rating(ship: ListedShip) -> str:
    kind = " ".join(re.findall(r"[a-z]+", ship.type.lower()))
    named = next((rating for rating, pattern in _TYPES.items() if re.search(pattern, kind)), None)
    if named:
        return named
    if kind in ("bb", "battleship"):
        # Lists use BB for any battleship, and the chart for the older kind alone.
        return "BB" if ship.tons and ship.tons <= _TONS[-1][0] else "DN"
    big = "BC" if (ship.knots or 0) >= 25 else "DN"
    for value, limits in ((ship.tons, _TONS), (ship.calibre_inches, _CALIBRES)):
        if value:
            return next((rating for most, rating in limits if value <= most), big)
    return "CL"


def _main_battery(tables: Tables, ship: ListedShip, design: Unit) -> str:
    battery = area(design, "one")
    row = tables["calibres"].find(inches=ship.calibre_inches) if ship.calibre_inches else None
    if row:
        battery = evolve(battery, reach=row.whole("range"), penetration=row.whole("penetration"))
    if ship.guns and ship.guns > 0 and ship.guns != sum(mount.guns for mount in battery.mounts):
        battery = evolve(battery, mounts=_mounts(ship.guns, design[RATING] in HEAVY))
    return str(battery) if battery.reach and battery.mounts else ""


def _mounts(guns: int, turrets: bool) -> tuple[Mount, ...]:
    """Turrets go fore and aft by turns. Single guns go one at each end, and the rest along the sides."""
    if turrets:
        sizes = [2] * (min(guns, 2 * MOST_BOXES) // 2) + [1] * (guns % 2)
        return tuple(Mount(size, "fa"[index % 2]) for index, size in enumerate(sizes[:MOST_BOXES]))
    arcs = ["f", "a", *["p+", "s+"] * MOST_BOXES]
    return tuple(Mount(1, arc) for arc in arcs[: min(guns, MOST_BOXES)])
