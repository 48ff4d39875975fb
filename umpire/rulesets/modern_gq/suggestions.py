"""Orders for the prompt to offer. They are worked out at every command, so each unit tries only a few targets."""

from collections.abc import Iterator

from ...engine.kit import PLOTTED, Contact, State, System, Unit, geometry, quoted
from .air_combat import free_escorts, longest_shot
from .air_defence import can_reach_aircraft
from .classification import HARMLESS
from .condition import armed_with, fighting_strength, flying, on_deck
from .contacts import bearing_only, gained_on, live_contacts
from .fields import AIR, AMMO, CRIPPLED, FIRED, FIRED_EARLY, SALVO, SHIP, SUBMARINE
from .firing import SUBMARINE_FIRE, SUITED
from .measures import figure, reach_cm

#: A unit tries the contacts that it holds, and its side's nearest of each type: its share of TRIES, or FEWEST.
TRIES, FEWEST = 120, 3


class Shortlist:
    """The contacts worth trying for each unit of one side."""

    def __init__(self, state: State, side: str, units: int) -> None:
        enemies = {other for other in state.sides if state.hostile(side, other)}
        by_type: dict[str, list[Contact]] = {}
        self._held: dict[str, list[Contact]] = {}
        for contact in sorted(live_contacts(state, side), key=lambda c: (c.range is None, c.range or 0)):
            target = state.units[contact.unit]
            hostile = contact.flag in enemies if contact.flag else contact.type not in HARMLESS
            if hostile and not on_deck(target):
                by_type.setdefault(target.type, []).append(contact)
                for holder in contact.holders:
                    self._held.setdefault(holder, []).append(contact)
        self._nearest = [
            contact for contacts in by_type.values() for contact in contacts[: max(FEWEST, TRIES // units)]
        ]

    def of(self, unit: Unit) -> list[Contact]:
        return list({c.track: c for c in self._nearest + self._held.get(unit.id, [])}.values())


def _fighters(state: State, *types: str) -> Iterator[tuple[Unit, list[Contact]]]:
    """Each unit that can fight and its likely targets, the sides taking turns."""
    lists: dict[str, Shortlist] = {}
    rank = dict.fromkeys(state.sides, 0)
    ranked = []
    for unit in state.present(*types):
        if unit.side in rank:
            rank[unit.side] += 1
            ranked.append((rank[unit.side], unit))
    for _, unit in sorted(ranked, key=lambda each: each[0]):
        if flying(unit) and fighting_strength(unit) if unit.type in AIR else not unit[CRIPPLED]:
            if unit.side not in lists:
                lists[unit.side] = Shortlist(state, unit.side, rank[unit.side])
            if contacts := lists[unit.side].of(unit):
                yield unit, contacts


def _words(state: State, unit: Unit, contact: Contact) -> str:
    named = contact.name == state.units[contact.unit].name
    return f"{quoted(unit.name)} {quoted(contact.name) if named else contact.number}"


def possible_chases(state: State) -> Iterator[str]:
    for flight, contacts in _fighters(state, *AIR):
        for contact in contacts:
            kind = state.units[contact.unit].type
            if longest_shot(state.tables, flight) if kind in AIR else armed_with(flight, *SUITED[kind]):
                yield f"chase {_words(state, flight, contact)}"


def possible_attacks(state: State) -> Iterator[str]:
    """For each unit that has one, an order that looks possible at the ranges last reported."""
    early = state.place.step == SUBMARINE_FIRE
    snap_shots = state.option("snap_shots") and not early
    for unit, contacts in _fighters(state, *[SUBMARINE] * early):
        if unit[FIRED_EARLY] == state.turn and not early:
            continue
        if unit.type == SUBMARINE and not snap_shots:
            contacts = [contact for contact in contacts if gained_on(contact) < state.turn]
        loaded = armed_with(unit, *SUITED[SHIP], *SUITED[SUBMARINE])
        weapons = [
            (weapon, reach_cm(state.tables, weapon)) for weapon in loaded if weapon[FIRED] != state.turn
        ]
        orders = (_order(state, unit, weapons, contact) for contact in contacts)
        if order := next(filter(None, orders), ""):
            yield order


def _order(state: State, unit: Unit, weapons: list[tuple[System, float]], contact: Contact) -> str:
    target = state.units[contact.unit]
    cm = contact.range or 0
    if unit[PLOTTED] and target[PLOTTED]:
        cm = geometry.distance(geometry.position(unit), geometry.position(target))
    if target.type in AIR:
        verb = _against_aircraft(state, unit, contact, cm)
        return verb and f"{verb} {_words(state, unit, contact)}"
    reaching = [weapon for weapon, reach in weapons if cm <= reach and weapon.kind in SUITED[target.type]]
    for weapon in sorted(reaching, key=lambda weapon: SUITED[target.type].index(weapon.kind)):
        if weapon.kind != "missile":
            if not bearing_only(contact):
                return f"fire {_words(state, unit, contact)}"
        elif contact.range is None or cm >= figure(state.tables, "missiles", "least_cm"):
            words = _words(state, unit, contact)
            return (
                f"salvo {words} {min(weapon[SALVO], weapon[AMMO])}" if unit.type == SHIP else f"fire {words}"
            )
    return ""


def _against_aircraft(state: State, unit: Unit, contact: Contact, cm: float) -> str:
    target = state.units[contact.unit]
    if unit.type not in AIR:
        able = unit.type == SHIP and not bearing_only(contact) and can_reach_aircraft(state, unit, target, cm)
        return "fire" * able
    reach = longest_shot(state.tables, unit)
    if (
        not reach
        or cm > reach
        or any((a.actor, a.turn) == (unit.id, state.turn) for a in state.attacks.values())
    ):
        return ""
    return "" if free_escorts(state, unit.side, target) else "engage"
