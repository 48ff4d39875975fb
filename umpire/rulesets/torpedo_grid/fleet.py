"""The types of vessel: setting one on the board, its card, and keeping it straight after a ruling."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from ...engine.kit import (
    COURSE,
    FATE,
    POINTS,
    BadKey,
    Boxes,
    Card,
    Field,
    ListedShip,
    Play,
    State,
    Table,
    Unit,
    UnitType,
    X,
    Y,
    shown,
)
from .audit import track_lines
from .chart import DEEP_WATER, SHALLOWS, STATION, ZONES, chart_of, zones_of
from .limits import Limits
from .sighting import show
from .squares import COMPASS, Square, heading_of, square
from .tracks import RULING, START, TRACK, Leg, berth, leg_for, legs_of
from .vessels import (
    ANY_SQUARE,
    BATTERY,
    BOUND,
    CONTAINER,
    DEEP,
    DEPTH,
    DESTROYER,
    EXPOSED,
    FIRED,
    FUEL,
    HEADING,
    LOGISTIC,
    PARTIES,
    RAID_ENDS,
    RAID_ON,
    RAIDS,
    REPLENISHED,
    SHIPS,
    SQUARE,
    SUBMARINE,
    SUPPLY,
    UNLOADED,
    is_nato,
    square_of,
)


def prepare(unit: Unit, state: State) -> Unit:
    """Fill the battery or the tanks, and put the vessel in its square."""
    limits = Limits(state.tables)
    full = {SUBMARINE: {BATTERY.name: limits.battery}, DESTROYER: {FUEL.name: limits.fuel}}
    unit = evolve(unit, values={**full.get(unit.type, {}), **unit.values})
    if not chart_of(state):
        return unit
    place = _starting_square(unit, state)
    heading = unit[HEADING] if HEADING.name in unit.values else heading_of(unit[COURSE])
    placed: dict[str, Any] = {field.name: value for field, value in berth(place, heading).items()}
    unit = evolve(unit, values={**unit.values, **placed})
    return evolve(
        unit, values={**unit.values, TRACK.name: (leg_for(unit, state.turn, START, [place]).stored,)}
    )


def _starting_square(unit: Unit, state: State) -> Square:
    """As given, or else the first free water: from the east for NATO, and from the west for the Soviets."""
    chart = chart_of(state)
    if unit[SQUARE] != ANY_SQUARE and (unit[SQUARE] or unit[X] or unit[Y]):
        place = square(unit[SQUARE]) if unit[SQUARE] else square_of(unit)
        if not chart.water(place) and not (unit.type in LOGISTIC and chart.at(place) == STATION):
            key = SQUARE.name if unit[SQUARE] else X.name
            raise BadKey(f"{unit.name} cannot start there: that is {chart.obstacle(place)}.", key)
        return place
    taken = {square_of(other) for other in state.roster() if other.type in SHIPS or other.side == unit.side}
    water = sorted(chart.squares(DEEP_WATER, SHALLOWS), reverse=is_nato(state, unit.side))
    for place in water:
        if place not in taken:
            return place
    raise BadKey(f"The chart has no free water for {unit.name}.", "name")


_PLACED: tuple[Field[Any], ...] = (SQUARE, HEADING, TRACK)
UNIT_TYPES = (
    UnitType(
        SUBMARINE,
        (*_PLACED, DEPTH, BATTERY, FIRED, EXPOSED, PARTIES, RAID_ENDS, RAID_ON, RAIDS),
        prepare=prepare,
    ),
    UnitType(CONTAINER, (*_PLACED, BOUND, UNLOADED), prepare=prepare),
    UnitType(SUPPLY, (*_PLACED, BOUND, UNLOADED), prepare=prepare),
    UnitType(DESTROYER, (*_PLACED, BOUND, FUEL, REPLENISHED), prepare=prepare),
)


def check(state: State) -> Iterator[str]:
    chart = chart_of(state)
    if not chart:
        yield from (
            f"{u.name} has a square, but [settings] has no chart." for u in state.roster() if u[SQUARE]
        )
        return
    for zone in zones_of(state) if state.mark(ZONES) else ():
        if not (chart.at(zone.first) and chart.at(zone.last)):
            yield f"The zone {zone.name} runs off the board, which is from A1 to {chart.corner}."
    berthed: dict[Square, Unit] = {}
    for ship in state.present(*SHIPS):
        first = berthed.setdefault(square_of(ship), ship)
        if first is not ship and chart.water(square_of(ship)):
            yield f"{ship.name} is in the same square as {first.name}."
        if ship[BOUND] and not (chart.water(square(ship[BOUND])) or chart.at(square(ship[BOUND])) == STATION):
            yield f"{ship.name} is bound for {ship[BOUND]}, which is {chart.obstacle(square(ship[BOUND]))}."


def settle(play: Play, unit: Unit) -> None:
    """Whichever of square and x, y was set, the other follows; and the track shows the umpire's hand."""
    legs = legs_of(unit)
    if not chart_of(play.state) or (not legs and not unit[SQUARE]):
        return
    last = legs[-1] if legs else None
    if last and play.call.amends:
        # An amended move does not undo the moves that came after it.
        play.update(unit, berth(last.squares[-1], last.heading))
    else:
        named = square(unit[SQUARE]) if unit[SQUARE][-1:].isdigit() else square_of(unit)
        place = square_of(unit) if last and named == last.squares[-1] else named
        heading = heading_of(unit[COURSE]) if last and unit[HEADING] == last.heading else unit[HEADING]
        unit = play.update(unit, berth(place, heading))
        now = leg_for(unit, play.state.turn, RULING, [place])
        if not last or _left_as(now) != _left_as(last):
            play.set(unit, TRACK, (*unit[TRACK], now.stored))
    if unit.type in SHIPS:
        show(play, unit)


def _left_as(leg: Leg) -> tuple[object, ...]:
    return leg.squares[-1], leg.heading, leg.depth, leg.battery


def card(unit: Unit, tables: Mapping[str, Table]) -> Card:
    limits = Limits(tables)
    return _submarine_card(unit, limits) if unit.type == SUBMARINE else _ship_card(unit, limits)


def _gauge(label: str, left: int, full: int) -> Boxes:
    return Boxes(label, max(full, left), max(full - left, 0))


def _submarine_card(boat: Unit, limits: Limits) -> Card:
    salvo = Boxes("Salvo", limits.salvos, min(boat[FIRED], limits.salvos))
    doing = "EXPOSED" if boat[EXPOSED] else "raiding" if boat[RAID_ENDS] else ""
    armed = boat[FIRED] < limits.salvos
    if not boat[SQUARE]:
        return Card((), doing or ("salvo ready" if armed else "salvo fired"), (salvo,))
    depth = "deep" if boat[DEPTH] == DEEP else "peri"
    status = f"{boat[SQUARE]} {doing or depth} b{boat[BATTERY]}" + " armed" * armed
    raid = f"on {boat[RAID_ON]} until the end of turn {boat[RAID_ENDS]}" if boat[RAID_ENDS] else ""
    lines = (
        ("Move", f"{limits.deep_move} squares; {limits.shallow_move} shallow; {limits.snort_move} snorting"),
        ("Raid", raid or f"parties {boat[PARTIES]}, stations raided {boat[RAIDS]}"),
        ("Points", shown(boat[POINTS])),
        *track_lines(boat),
    )
    return Card((), status, (salvo, _gauge("Battery", boat[BATTERY], limits.battery)), lines)


def _ship_card(ship: Unit, limits: Limits) -> Card:
    afloat = Boxes("Hull", 1, float(bool(ship[FATE])))
    if not ship[SQUARE]:
        return Card((afloat,), "unloaded" if ship[UNLOADED] else ship.type)
    bound = f"for {ship[BOUND]}" if ship[BOUND] else ""
    boxes: tuple[Boxes, ...] = (afloat,)
    if ship.type == DESTROYER:
        doing = f"fuel {ship[FUEL]}" + " RAS" * ship[REPLENISHED]
        boxes += (_gauge("Fuel", ship[FUEL], limits.fuel),)
    else:
        doing = "unloaded" if ship[UNLOADED] else bound or "laden"
    lines = (
        ("Square", f"{ship[SQUARE]}, heading {COMPASS[ship[HEADING]]}{', bound ' * bool(bound)}{bound}"),
        ("Move", f"{limits.ship_move(ship.type)} squares"),
        ("Points", shown(ship[POINTS])),
    )
    return Card((afloat,), f"{ship[SQUARE]} {ship[HEADING]} {doing}", boxes, lines)


_CLASS_WORDS = {
    "Submarine": ("sub", "ss", "u-boat", "uboat"),
    "Supply ship": ("supply", "oiler", "tanker", "replenish", "auxiliary", "ao", "rfa", "tender"),
    "Container ship": (
        "container",
        "cargo",
        "freight",
        "merchant",
        "transport",
        "liner",
        "ak",
        "mv",
        "logistic",
    ),
}


def enlist(ship: ListedShip, matched: Unit | None) -> dict[str, object]:
    name = matched.name if matched else _nearest_class(ship)
    return {"class": name, SQUARE.name: ANY_SQUARE, HEADING.name: "E"}


def _nearest_class(ship: ListedShip) -> str:
    """Every surface warship plays as a destroyer, and a ship with no type and no guns as a container ship."""
    words = ship.type.casefold().split()
    for name, starts in _CLASS_WORDS.items():
        if any(word.startswith(starts) for word in words):
            return name
    return "Destroyer" if words or ship.guns else "Container ship"
