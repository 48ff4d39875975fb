"""Damage cards."""

from collections.abc import Iterator

from attrs import evolve

from ...engine.kit import POINTS, Boxes, Card, Unit, counted, shown
from .fields import (
    AA,
    ARMED,
    CAPTAIN,
    DIVED,
    DOWNED,
    DUE,
    ESCORTS,
    FLIGHT,
    HANGAR,
    PLANES,
    ROLE,
    WOUNDS,
)
from .ships import (
    Battery,
    Condition,
    Reader,
    Tables,
    batteries,
    condition,
    deck_limit,
    main_turrets,
    reader,
    top_speed,
)


def card(unit: Unit, tables: Tables) -> Card:
    return (_flight_card if unit.type == FLIGHT else _ship_card)(unit, reader(tables))


def _status(unit: Unit, *words: str) -> str:
    return " ".join(filter(None, (f"+{unit[DUE]} due" if unit[DUE] else "", *words)))


def _flight_card(flight: Unit, read: Reader) -> Card:
    row = read("planes", role=flight[ROLE])
    load = "CAP" if flight[ROLE] == "fighters" else "armed" if flight[ARMED] else "empty"
    attack = (
        f"{counted(row.whole('dice'), 'die', 'dice')} a plane, hits on {row.whole('hit')}+, "
        f"strength {row.whole('strength')}, to {row.whole('range')} in"
    )
    return Card(
        (Boxes("Planes", flight[PLANES] + flight[DOWNED], flight[DOWNED]),),
        _status(flight, f"spd{row.whole('speed')}", load),
        lines=(("Role", flight[ROLE]), ("Attack", attack), ("Armour", f"{row.whole('armour')}, no save")),
    )


def _ship_card(ship: Unit, read: Reader) -> Card:
    now = condition(read, ship)
    total = now.built.whole("wounds")
    wounds = Boxes("Wounds", total, min(ship[WOUNDS], total))
    if ship.type == "carrier":
        punch = counted(sum(ship[field] for field in HANGAR.values()), "plane")
    else:
        punch = "dived" if ship[DIVED] else next((str(each) for each in batteries(read, ship)), "")
    captions = tuple(_wound_caption(read, ship, wound) for wound in range(1, total + 1))
    return Card(
        (wounds,),
        _status(ship, f"spd{top_speed(read, ship)}", f"arm{now.armour}", punch),
        (evolve(wounds, captions=captions),),
        tuple(_ship_lines(read, ship, now)),
    )


def _wound_caption(read: Reader, ship: Unit, wound: int) -> str:
    before, after = (Condition.of(read, ship.type, count) for count in (wound - 1, wound))
    if after.destroyed:
        return "sunk"
    turrets = after.turrets_lost - before.turrets_lost
    changes = (
        f"−{before.speed - after.speed} speed" if after.speed != before.speed else "",
        f"−{counted(turrets, 'turret')}" if turrets else "",
        after.effect if after.effect != before.effect else "",
    )
    return ", ".join(filter(None, changes)) or "no effect"


def _ship_lines(read: Reader, ship: Unit, now: Condition) -> Iterator[tuple[str, str]]:
    dived = f", {read('limits').whole('dived_speed')} dived" if ship.type == "submarine" else ""
    yield "Speed", f"{now.speed} in{dived}"
    yield "Armour", f"{now.armour}, saves on {now.built.whole('save')}+"
    for battery in batteries(read, ship):
        yield battery.name.capitalize(), _battery_text(read, ship, battery)
    if ship[AA]:
        reach = read("guns", gun="aa").whole("range")
        yield "AA", f"{counted(ship[AA], 'gun')}, hits on {now.built.whole('aa')}+, to {reach} in"
    if ship.type in ESCORTS:
        yield "Charges", f"at a dived submarine, to {read('charges').whole('range')} in"
    if ship.type == "carrier":
        limit = deck_limit(read, ship)
        aboard = ", ".join(f"{role} {ship[field]}" for role, field in HANGAR.items())
        yield "Hangar", aboard + ("" if limit is None else f"; handles {limit} a turn")
    yield "Points", shown(ship[POINTS]) + (", with a captain" if ship[CAPTAIN] else "")


def _battery_text(read: Reader, ship: Unit, battery: Battery) -> str:
    row = read("guns", gun=battery.gun)
    forward, aft = main_turrets(read, ship)
    where = {"main": f" ({forward} forward, {aft} aft)", "torpedoes": ""}.get(battery.name, " a side")
    harder = {"never": "", "always": ", save −1", "sixes": f", save −1 on {row.whole('sixes')} sixes"}
    return f"{battery}{where}, strength {row.whole('strength')}, to {row.whole('range')} in{harder[row.text('harder_save')]}"
