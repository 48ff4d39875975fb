"""From a scenario's keys, or a row of a fleet list, to a unit that is ready to play."""

from collections.abc import Iterator

from attrs import evolve

from ...engine.kit import SPEED, BadKey, ListedShip, State, Unit, Value, X, Y
from .condition import base_of, level_of
from .damage import share_lost, speed_left
from .fields import (
    AIR,
    AIRCRAFT,
    AMMO,
    BASE,
    BASE_ID,
    BUILD,
    COUNTED_FOR,
    CRIPPLED,
    FULL_SPEED,
    HOME_X,
    HOME_Y,
    HULL,
    LENGTH,
    LEVEL,
    LEVELS,
    LOAD,
    PACE,
    STATUS,
    TOP_SPEED,
    WEAPONS,
)
from .flight import cruising_pace, top_level
from .measures import defence_value, figure, hull_boxes

#: The library class for a listed type: by its letters, or by a word in it.
_BY_TYPE = (
    ("Victor III", ("ssn", "ssgn", "ssbn"), ("nuclear sub",)),
    ("Kilo", ("ss", "ssk", "sub"), ("submarine", "u-boat")),
    ("Nimitz", ("cvn", "cv"), ()),
    ("Invincible", ("cvs", "cvl", "cvh"), ("carrier",)),
    ("Merchant", ("ao", "aor", "ak", "mv"), ("merchant", "tanker", "freighter", "transport", "auxiliary")),
    ("Ticonderoga", ("cg", "cgn", "ca", "cl", "bb", "bc"), ("cruiser", "battleship")),
    ("Type 42", ("dd", "ddg"), ("destroyer",)),
    ("Type 21", ("ff", "ffg", "de"), ("frigate",)),
    ("Nanuchka", ("fs", "fac", "pc", "pt"), ("corvette", "patrol", "boat")),
)
_BY_TONS = ((1500, "Nanuchka"), (3800, "Type 21"), (7000, "Type 42"), (float("inf"), "Ticonderoga"))


def _with_defaults(unit: Unit, defaults: dict[str, Value]) -> Unit:
    """Fill in what the scenario left out, and note each weapon's full load."""
    systems = tuple(
        evolve(system, values={LOAD.name: system[AMMO], **system.values})
        if system.kind in WEAPONS
        else system
        for system in unit.systems
    )
    return evolve(unit, values={**defaults, **unit.values}, systems=systems)


def prepare_vessel(vessel: Unit, state: State) -> Unit:
    length, unit = vessel[LENGTH].split()
    value = defence_value(state.tables, float(length), "metres" if unit == "m" else "feet", vessel[BUILD])
    vessel = _with_defaults(vessel, {HULL.name: hull_boxes(value)})
    if share_lost(vessel) >= 1:
        raise BadKey(
            f"{vessel.name} has only {vessel[HULL]} hull boxes, so it would start sunk.", "hull_lost"
        )
    if vessel[SPEED] > vessel[FULL_SPEED]:
        raise BadKey(f"{vessel.name} can make {vessel[FULL_SPEED]:g} knots at most.", "speed")
    row = state.tables["hull_damage"].find(percent_lost=round(100 * share_lost(vessel), 1))
    top = speed_left(state.tables, vessel, row)
    speed = vessel[SPEED] if SPEED.name in vessel.values else figure(state.tables, "cruising", vessel.type)
    derived = {
        TOP_SPEED.name: top,
        SPEED.name: min(speed, top),
        CRIPPLED.name: bool(row and row.flag("crippled")),
    }
    return evolve(vessel, values={**vessel.values, **derived})


def prepare_flight(flight: Unit, state: State) -> Unit:
    top = top_level(state.tables, flight)
    if level_of(flight) > top:
        raise BadKey(f"{flight.name} flies no higher than {LEVELS[top]}.", LEVEL.name)
    if not flight[AIRCRAFT]:
        raise BadKey(f"{flight.name} needs at least one aircraft.", AIRCRAFT.name)
    base = base_of(state, flight)
    defaults: dict[str, Value] = {
        COUNTED_FOR.name: flight.id,
        HOME_X.name: flight[X],
        HOME_Y.name: flight[Y],
        STATUS.name: "on deck" if flight[BASE] else "flying",
        PACE.name: 0.0 if flight[BASE] else cruising_pace(state.tables, flight),
        BASE_ID.name: base.id if base else "",
    }
    return _with_defaults(flight, defaults)


def check(state: State) -> Iterator[str]:
    for flight in (unit for unit in state.roster() if unit.type in AIR):
        base = base_of(state, flight)
        if flight[BASE] and not base:
            yield f"{flight.name} is based on {flight[BASE]}, but there is no ship of that name."
        elif base and not base.fitted("deck"):
            yield f"{flight.name} is based on {base.name}, which has no deck."
        elif not base and flight[STATUS] != "flying":
            yield f"{flight.name} is {flight[STATUS]}, so it needs a base."


def _nearest_class(ship: ListedShip) -> str:
    kind = ship.type.casefold().strip()
    for name, letters, words in _BY_TYPE:
        if kind in letters or any(word in kind for word in words):
            return name
    return next(name for most, name in _BY_TONS if ship.tons <= most) if ship.tons else "Type 21"


def enlist(ship: ListedShip, matched: Unit | None) -> dict[str, object]:
    name = matched.name if matched else _nearest_class(ship)
    keys: dict[str, object] = {"class": name}
    if matched and matched.type in AIR:
        return keys
    if ship.length:
        keys[LENGTH.name] = ship.length
    if ship.knots:
        keys[FULL_SPEED.name] = ship.knots
    # A list counts barrels, and the rules count mounts: take them as twins.
    if ship.guns and not matched and name in ("Nanuchka", "Type 21", "Type 42", "Ticonderoga"):
        keys["systems"] = [{"name": "Gun", "mounts": min(99, (ship.guns + 1) // 2)}]
    return keys
