"""What a unit can still do, read from its card."""

from ...engine.kit import State, System, Unit
from .fields import (
    AIR,
    AIRCRAFT,
    AMMO,
    BASE,
    BASE_ID,
    DEPTH,
    DISPERSED,
    HITS,
    LEVEL,
    LEVELS,
    MOUNTS,
    RADAR_ON,
    SHIP,
    STATUS,
    SUBMARINE,
)


def working(system: System) -> int:
    return max(0, system[MOUNTS] - system[HITS])


def in_order(unit: Unit, *kinds: str) -> list[System]:
    return [system for system in unit.fitted(*kinds) if working(system)]


def armed_with(unit: Unit, *kinds: str) -> list[System]:
    """Its weapons of these kinds that work and have something to fire."""
    return [system for system in in_order(unit, *kinds) if system[AMMO]]


def is_deep(unit: Unit) -> bool:
    return unit.type == SUBMARINE and unit[DEPTH] == "deep"


def radiating(unit: Unit) -> bool:
    return unit[RADAR_ON] and not is_deep(unit) and bool(in_order(unit, "radar"))


def level_of(flight: Unit) -> int:
    return LEVELS.index(flight[LEVEL])


def on_deck(unit: Unit) -> bool:
    return unit.type in AIR and unit[STATUS] == "on deck"


def flying(unit: Unit) -> bool:
    """In the air and clear of the deck."""
    return unit.type in AIR and unit.present and unit[STATUS] == "flying"


def fighting_strength(flight: Unit) -> int:
    """The aircraft of a formation that have not been dispersed."""
    return max(0, flight[AIRCRAFT] - flight[DISPERSED]) if flight.present else 0


def strike_load(flight: Unit) -> list[System]:
    return armed_with(flight, "missile", "bomb")


def base_of(state: State, flight: Unit) -> Unit | None:
    if not flight[BASE]:
        return None
    ships = [unit for unit in state.roster() if unit.type == SHIP]
    named = [ship for ship in ships if ship.name.casefold() == flight[BASE].casefold()]
    return next(iter(named or [ship for ship in ships if ship.id == flight[BASE_ID]]), None)
