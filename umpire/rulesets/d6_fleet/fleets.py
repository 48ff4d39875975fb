"""Buying a fleet: standard fits, upgrades and their points (D6-12), and the agreed total (D6-3)."""

import re
from collections.abc import Iterator

from attrs import evolve

from ...engine.kit import POINTS, BadKey, ListedShip, Play, State, Unit, Value, Whole, shown
from .fields import (
    AA,
    AFT,
    AIR_GROUP,
    AUXILIARIES,
    AUXILIARY,
    CALIBRES,
    CAPTAIN,
    DIVED,
    HANGAR,
    MAIN,
    PRICE,
    SECONDARIES,
    SECONDARY,
    SHIP_TYPES,
    TUBES,
    WOUNDS,
)
from .ships import Tables, condition, forward_turrets, reader
from .turns import teams

BUDGET = Whole("budget", "the agreed points for each team; 0 for no limit", default=0)

#: How fleet lists write each type. The first that fits is taken.
_SPELLINGS = {
    "carrier": r"carrier|^cv",
    "submarine": r"\bsub|u.?boat|^ss",
    "battleship": r"battle|dreadnought|^b[bc]?$",
    "heavy-cruiser": r"heavy|armou?red|^(ca|acr?)$",
    "cruiser": r"cruiser|^(cl|cg|pc)",
    "destroyer": r"destroyer|frigate|escort|^(dd|de|ff)",
    "gunboat": r"boat|corvette|sloop|patrol|^(pt|mtb|mgb|pg|tb)",
}
_LIGHTER_THAN = {"gunboat": 700, "destroyer": 3_000, "cruiser": 9_500, "heavy-cruiser": 17_000}
_GUNS_UP_TO = {"destroyer": 5.2, "cruiser": 7, "heavy-cruiser": 10.5}


def standard_fit(tables: Tables, ship_type: str) -> dict[str, Value]:
    row = tables["fits"].row(type=ship_type)
    fit = {field.name: row.cell(field.name) for field in (MAIN, AFT, SECONDARY, SECONDARIES, TUBES, AA)}
    if ship_type == "carrier":
        fit |= {
            field.name: tables["planes"].row(role=role).whole("carried") for role, field in HANGAR.items()
        }
    return fit


def _worth(tables: Tables, ship: Unit) -> int:
    items = (
        (ship[MAIN], forward_turrets(reader(tables), ship.type) + ship[AFT]),
        (ship[SECONDARY], ship[SECONDARIES]),
        (ship[AUXILIARY], ship[AUXILIARIES]),
        ("torpedo", ship[TUBES]),
        ("aa", ship[AA]),
        ("plane", ship[AIR_GROUP] or sum(ship[field] for field in HANGAR.values())),
    )
    return sum(_price(tables, item) * count for item, count in items if item != "none")


def _price(tables: Tables, item: str) -> int:
    return tables["prices"].row(item=item).whole("points")


def cost(tables: Tables, ship: Unit) -> int:
    """The type's points, its upgrades and its captain. A lighter fit earns nothing back."""
    standard = evolve(ship, values=standard_fit(tables, ship.type))
    upgrades = max(_worth(tables, ship) - _worth(tables, standard), 0)
    captain = _price(tables, "captain") if ship[CAPTAIN] else 0
    return tables["ships"].row(type=ship.type).whole("points") + upgrades + captain


def fit_out(design: Unit, state: State) -> Unit:
    """Give a ship the standard fit wherever its design is silent, and price it."""
    ship = evolve(design, values={**standard_fit(state.tables, design.type), **design.values})
    _check_turrets(state.tables, ship)
    if ship[AA] and not state.tables["ships"].row(type=ship.type).whole("aa"):
        raise BadKey(f"A {ship.type} has no AA (D6-1).", AA.name)
    if condition(reader(state.tables), ship).destroyed:
        raise BadKey(f"That many wounds would have sunk {ship.name} (D6-1).", WOUNDS.name)
    if ship[DIVED] and condition(reader(state.tables), ship).effect == "cannot dive":
        raise BadKey(f"{ship.name} is wounded, so it cannot dive (D6-1).", DIVED.name)
    price = cost(state.tables, ship)
    derived: dict[str, Value] = {POINTS.name: float(price), PRICE.name: price}
    if ship.type == "carrier":
        derived[AIR_GROUP.name] = sum(ship[field] for field in HANGAR.values())
    return evolve(ship, values={**derived, **ship.values})


def reprice(play: Play, unit: Unit) -> None:
    """After a ruling on a ship's fit. Points that the scenario or the umpire gave are left as they are."""
    if unit.type in SHIP_TYPES and unit[PRICE] and unit[POINTS] == unit[PRICE]:
        price = cost(play.state.tables, unit)
        if price != unit[PRICE]:
            play.update(unit, {POINTS: float(price), PRICE: price})
            play.say(f"{unit} now costs {price} points, not {unit[PRICE]}.", to=unit, rule="D6-12")


def _check_turrets(tables: Tables, ship: Unit) -> None:
    row = tables["turrets"].row(type=ship.type)
    forward, least, most = row.whole("forward"), row.whole("least_aft"), row.whole("most_aft")
    if not least <= ship[AFT] <= most:
        allowed = dict.fromkeys((least, most))
        raise BadKey(f"For a {ship.type}, aft must be {' or '.join(map(str, allowed))} (D6-11).", AFT.name)
    if not forward and ship[MAIN] != "none":
        raise BadKey(f"A {ship.type} has no main turret. Give it secondary guns (D6-11).", MAIN.name)
    for gun, turrets in ((SECONDARY, SECONDARIES), (AUXILIARY, AUXILIARIES)):
        if ship[turrets] % 2:
            raise BadKey(f"{turrets.name} must be even, since half are on each side (D6-11).", turrets.name)
        if ship[turrets] and ship[gun] == "none":
            raise BadKey(
                f"{ship.name} has {turrets.name}, so give their calibre as {gun.name}.", turrets.name
            )
        if ship[gun] != "none" and not ship[turrets]:
            raise BadKey(
                f"{ship.name} has {gun.name} guns, so give their turrets as {turrets.name}.", gun.name
            )


def fleet_points(state: State, *sides: str) -> float:
    return sum(unit[POINTS] for unit in state.roster() if unit.side in sides)


def faults(state: State) -> Iterator[str]:
    most = state.tables["deployment"].row().whole("players")
    if len(state.sides) > most:
        yield f"This game is for up to {most} players, and the scenario has {len(state.sides)} (D6-3)."
    for team, sides in teams(state).items():
        total = fleet_points(state, *sides)
        if 0 < state.mark(BUDGET) < total:
            yield f"The fleet of {team} costs {shown(total)} points, over the budget of {state.mark(BUDGET)} (D6-3)."


def enlist(tables: Tables, listed: ListedShip, matched: Unit | None) -> dict[str, object]:
    """The nearest class, with the listed calibre. Speed and armour come from the type, as the rules have it."""
    ship_type = matched.type if matched and matched.type in SHIP_TYPES else _nearest_type(listed)
    keys: dict[str, object] = {"class": matched.name if matched and matched.type == ship_type else ship_type}
    turrets = tables["turrets"].row(type=ship_type)
    if (inches := listed.calibre_inches) and turrets.whole("forward"):
        keys[MAIN.name] = int(min(CALIBRES, key=lambda calibre: abs(int(calibre) - inches)))
    if listed.guns and turrets.whole("least_aft") < turrets.whole("most_aft"):
        # Six or nine guns usually sit in three turrets.
        keys[AFT.name] = 1 if listed.guns in (3, 6, 9) else 2
    return keys


def _nearest_type(listed: ListedShip) -> str:
    for ship_type, spelling in _SPELLINGS.items():
        if re.search(spelling, listed.type.strip().casefold()):
            return ship_type
    if listed.tons:
        return next((name for name, tons in _LIGHTER_THAN.items() if listed.tons < tons), "battleship")
    if listed.calibre_inches:
        return next(
            (name for name, most in _GUNS_UP_TO.items() if listed.calibre_inches <= most), "battleship"
        )
    return "destroyer"
