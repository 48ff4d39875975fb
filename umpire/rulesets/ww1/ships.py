"""A ship: the six areas of its card, and what follows from the boxes that it has lost."""

import math
from collections.abc import Callable, Mapping

from attrs import evolve

from ...engine.kit import (
    DEGREES,
    KNOTS,
    POINTS,
    SPEED,
    Choice,
    Flag,
    Number,
    Parsed,
    Row,
    State,
    System,
    Table,
    Text,
    Unit,
    UnitType,
    Whole,
)
from .notation import Area, Mount, gun_area, hull_area, read_area, top_area

Tables = Mapping[str, Table]
#: Looks up a table's row: `Play.table`, which obeys `ask`, or `reader(tables)`, which never asks.
Reader = Callable[..., Row]

AREAS = ("one", "two", "three", "four", "five", "six")
BATTERIES, TOP, HULL = AREAS[:3], AREAS[:4], AREAS[4:]
RATINGS = ("DN", "BC", "BB", "AC", "CL", "SC", "DD", "TB")
HEAVY = RATINGS[:4]

RATING = Choice("rating", RATINGS, "its line on the sinking chart, such as BC")
FULL_SPEED = Number("knots", "full speed when undamaged", most=100, units=KNOTS)
NOTATION = {
    "one": Parsed("one", gun_area, "the main battery, such as [55:9] 2f 2a, armour 7", default=""),
    "two": Parsed("two", gun_area, "the second battery", default=""),
    "three": Parsed("three", gun_area, "the third battery", default=""),
    "four": Parsed("four", top_area, "superstructure and fire control, such as SSFSS", default=""),
    "five": Parsed("five", hull_area, "the ends of the hull, such as HHHHH, armour 3"),
    "six": Parsed("six", hull_area, "the hull behind the belt, such as HHHHH, armour 8"),
}

HELM = Number("helm", "degrees still to turn, negative to port", least=-360, most=360, default=0.0)
TURNED = Number("turned", "degrees turned in this turn's move", most=360, units=DEGREES, default=0.0)
MOVED_IN = Whole("moved_in", "the turn of its last move", default=0)
EVASIVE = Flag("evasive", "it is steering evasively", default=False)
LOOSE = Flag("loose", "it is out of formation", default=False)
SMOKING = Flag("smoking", "it is making smoke", default=False)

CONTROL_HIT = Flag("control_hit", "a critical hit has taken its fire control", default=False)
SLOWED = Whole("slowed", "knots lost to critical hits", default=0)
JAMMED = Whole("jammed", "moves for which its steering is still jammed", default=0)
FLOODS = Whole("floods", "hull hits taken since area six was used up", most=99, default=0)
SAVES = Whole("saves", "saves against sinking that it has thrown", default=0)
SAVED_IN = Whole("saved_in", "the turn of its last save against sinking", default=0)
FOUNDERED = Flag("foundered", "it failed a save against sinking", default=False)

LOST = Whole("lost", "boxes crossed off, from the left", most=99, default=0)
ORDERED_AT = Text("ordered_at", "the target of its standing order", default="", secret=True)
DECLARED_IN = Whole("declared_in", "the turn in which its fire was last declared", default=0)
BORE = Whole("bore", "guns that bore when it was last declared", default=0)
HAD = Whole("had", "guns that it had left then", default=0)
FIRED_AT = Text("fired_at", "the target of its last salvo", default="", secret=True)
FIRED_IN = Whole("fired_in", "the turn of its last salvo", default=0)
ON_TARGET = Flag("on_target", "its last salvo was on target", default=False)
HITS = Whole("hits", "the hits that its last salvo scored", default=0)


def reader(tables: Tables) -> Reader:
    return lambda name, **keys: tables[name].row(**keys)


def area(ship: Unit, name: str) -> Area:
    return read_area(ship[NOTATION[name]])


def size(ship: Unit, *names: str) -> int:
    return sum(len(area(ship, name).boxes) for name in names)


def lost(ship: Unit, *names: str) -> int:
    crossed = (system for system in ship.systems if system.id in names and system[LOST])
    return sum(min(system[LOST], len(area(ship, system.id).boxes)) for system in crossed)


def used_up(ship: Unit, *names: str) -> bool:
    return lost(ship, *names) == size(ship, *names)


def mounts_left(ship: Unit, battery: str) -> tuple[Mount, ...]:
    return area(ship, battery).mounts[lost(ship, battery) :]


def guns_left(ship: Unit, battery: str) -> int:
    return sum(mount.guns for mount in mounts_left(ship, battery))


def working_batteries(ship: Unit) -> list[System]:
    return [ship.system(name) for name in BATTERIES if mounts_left(ship, name)]


def has_fire_control(ship: Unit) -> bool:
    return "F" in area(ship, "four").boxes[lost(ship, "four") :] and not ship[CONTROL_HIT]


def top_wrecked(ship: Unit) -> bool:
    return used_up(ship, *TOP)


def saves_owed(ship: Unit) -> int:
    """One for using up area six, and one for each hull hit after."""
    return max(1 + ship[FLOODS] - ship[SAVES], 0) if used_up(ship, "six") else 0


def share_lost(ship: Unit) -> float:
    return lost(ship, *AREAS) / size(ship, *AREAS)


def crippled(ship: Unit, tables: Tables) -> bool:
    return 100 * lost(ship, *AREAS) >= tables["crippled"].row().number("percent") * size(ship, *AREAS)


def best_speed(ship: Unit, read: Reader) -> float:
    flooded = lost(ship, *HULL) / size(ship, *HULL)
    drag = flooded and ship[FULL_SPEED] * flooded * read("movement").number("percent_lost_with_hull") / 100
    return max(ship[FULL_SPEED] - math.floor(round(drag, 6)) - ship[SLOWED], 0.0)


def prepare(ship: Unit, state: State) -> Unit:
    """Give it a system for each area, its points, and full speed unless the scenario says otherwise."""
    given = {system.id: system.values for system in ship.systems}
    systems = tuple(
        System(name, name, "battery" if name in BATTERIES else "area", given.get(name, {})) for name in AREAS
    )
    points = state.tables["points"].row(rating=ship[RATING]).number("points")
    values = {SPEED.name: ship[FULL_SPEED], POINTS.name: points, **ship.values}
    return evolve(ship, values=values, systems=systems)


SHIP = UnitType(
    "ship",
    (
        RATING,
        FULL_SPEED,
        *NOTATION.values(),
        *(HELM, TURNED, MOVED_IN, EVASIVE, LOOSE, SMOKING),
        *(CONTROL_HIT, SLOWED, JAMMED, FLOODS, SAVES, SAVED_IN, FOUNDERED),
    ),
    {
        "battery": (LOST, ORDERED_AT, DECLARED_IN, BORE, HAD, FIRED_AT, FIRED_IN, ON_TARGET, HITS),
        "area": (LOST,),
    },
    prepare,
)
