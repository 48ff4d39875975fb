"""What is drawn: each unit's card, and the ladder."""

from collections.abc import Iterator

from ...engine.kit import COURSE, GROUP, SPEED, Boxes, Card, Ladder, Pending, Picture, System, Unit, shown
from .charts import Tables, kept
from .condition import (
    best_speed,
    box_count,
    crossed,
    is_crippled,
    is_on_deck,
    is_radiating,
    is_stopped,
    size_of,
)
from .damage import hit_numbers
from .fields import (
    ADVANCED,
    AEW,
    ARC,
    ARM_HITS,
    ASSISTS,
    BANDS,
    BASE,
    DECOYS,
    DESTROYED,
    DISPLACEMENT,
    DOGFIGHT,
    EW,
    FLIERS,
    GUARDS,
    HEIGHT,
    INFRARED,
    LINKS,
    NOISY,
    ON_CAP,
    ON_DECK,
    QUIET,
    RATING,
    RECON,
    RESULTS,
    STRENGTH,
    TRAINED,
)
from .movement import heading
from .weapons import WEAPON_KINDS, arm_limit, rated, weapons_of


def _system_line(tables: Tables, unit: Unit, system: System) -> str:
    if system[DESTROYED]:
        return "DESTROYED"
    if system.kind in WEAPON_KINDS:
        weapon = rated(tables, system)
        parts = [
            f"hits on {weapon.attack} ({weapon.damage})" if weapon.attack else "",
            f"AA {weapon.aa}" if weapon.aa else "",
            f"to {weapon.band.title()}",
            f"{weapon.rate} a turn",
            system[ARC] if system[ARC] != "all" else "",
            "" if weapon.ammo is None else f"{weapon.ammo} {'each' if unit.type in FLIERS else 'left'}",
        ]
    else:
        off = system.kind == "radar" and not is_radiating(unit)
        parts = [f"{system[RATING]:+}", "convergence zones" * system[ADVANCED], "off" * off]
    numbers = hit_numbers(tables, system) if unit.type not in FLIERS else range(0)
    hit = "–".join(map(str, sorted({numbers[0], numbers[-1]}))) if numbers else ""
    return ", ".join(filter(None, [*parts, f"hit no. {hit}" if hit else ""]))


def _lines(tables: Tables, unit: Unit) -> Iterator[tuple[str, str]]:
    speeds = f"{shown(unit[SPEED])} of {shown(best_speed(tables, unit))} knots"
    yield "Course", f"{heading(unit[COURSE])} at {speeds}"
    flags = {"passive IR": INFRARED, "decoys": DECOYS, "trained": TRAINED, "noisy": NOISY, "AEW": AEW}
    ratings = [
        f"EW {unit[EW]:+}",
        f"quiet {unit[QUIET]}" if unit[QUIET] else "",
        f"dogfight {unit[DOGFIGHT]}" if unit[DOGFIGHT] else "",
        unit[RECON] if unit[RECON] != "none" else "",
        *(name for name, flag in flags.items() if unit[flag]),
    ]
    yield "Ratings", ", ".join(filter(None, ratings))
    extras = {
        "Group": unit[GROUP],
        "Links": ", ".join(unit[LINKS]),
        "Guards": unit[GUARDS],
        "Assists": unit[ASSISTS],
        "Base": unit[BASE],
        "On deck": f"{unit[ON_DECK]} aircraft" if unit[ON_DECK] else "",
        "ARM hits": ", ".join(unit[ARM_HITS]),
    }
    yield from ((label, text) for label, text in extras.items() if text)
    yield from ((system.name, _system_line(tables, unit, system)) for system in unit.systems)


def _vessel_status(tables: Tables, vessel: Unit) -> str:
    if is_stopped(tables, vessel):
        return "crippled, stopped"
    limit, lost = arm_limit(tables, vessel), sum(system[DESTROYED] for system in vessel.systems)
    notes = [
        "crippled, moving" * is_crippled(tables, vessel),
        {"any": "", "none": "cannot fight"}.get(limit, f"to {limit.title()}"),
        f"{lost} out" if lost else "",
        "assisting" * bool(vessel[ASSISTS]),
        "goalkeeper" * bool(vessel[GUARDS]),
        "silent" * (bool(vessel.fitted("radar")) and not is_radiating(vessel)),
    ]
    return ", ".join(list(filter(None, notes))[:2]) or f"{shown(vessel[SPEED])} kt"


def _flight_status(tables: Tables, flight: Unit) -> str:
    load = next((str(weapon) for weapon in weapons_of(tables, flight) if weapon.ammo != 0), "")
    where = "on deck" if is_on_deck(flight) else flight[HEIGHT].removeprefix("sea-")
    return ", ".join(filter(None, (f"×{flight[STRENGTH]} {where}", "CAP" if flight[ON_CAP] else load)))


def card(unit: Unit, tables: Tables) -> Card:
    return _card(tables, unit)


@kept
def _card(tables: Tables, unit: Unit) -> Card:
    lines = tuple(_lines(tables, unit))
    if unit.type in FLIERS:
        return Card((), _flight_status(tables, unit), (Boxes("Aircraft", unit[STRENGTH]),), lines)
    taken = crossed(tables, unit)
    row = [(level[0].upper(), n < taken[level]) for level in RESULTS for n in range(box_count(tables, level))]
    marked = tuple(index for index, (_, gone) in enumerate(row) if gone)
    summary = Boxes("Damage", len(row), len(marked), crossed=marked)
    full = Boxes("Damage", len(row), len(marked), tuple(caption for caption, _ in row), marked)
    size = ("Size", f"class {size_of(tables, unit)}, {unit[DISPLACEMENT]:,.0f} tons")
    return Card((summary,), _vessel_status(tables, unit), (full,), (size, *lines))


def _on_rung(raids: list[Pending]) -> tuple[str, ...]:
    """Raids on one target share its name, and leave their loads to the list of attacks: the panel is narrow."""
    by_target: dict[str, list[str]] = {}
    for raid in raids:
        label = f"A{raid.number} " if raid.number else ""
        by_target.setdefault(raid.target, []).append(label + raid.what.partition(" (")[0])
    return tuple(f"{', '.join(names)} › {target}" for target, names in by_target.items())


def ladder(picture: Picture) -> Ladder | None:
    """Every raid that the picture knows of, on its band. The far rungs are drawn only while they are in use."""
    rungs = {band: _on_rung([p for p in picture.pending if p.band.casefold() == band]) for band in BANDS}
    used = [index for index, band in enumerate(BANDS) if rungs[band]]
    if not used:
        return None
    # The count would tell a side how long a raid had been coming before it was detected.
    title = f"Combat turn {picture.place.round}" if picture.place.round and not picture.side else "Raids"
    drawn = reversed(BANDS[: used[-1] + 1])
    return Ladder(title, tuple((band.title().replace("Very", "V"), rungs[band]) for band in drawn))
