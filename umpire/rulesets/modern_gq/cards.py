"""Damage cards."""

from ...engine.kit import COURSE, PLOTTED, SPEED, Boxes, Card, System, Unit, X, Y, shown
from .air_combat import attacks_left, full_ratings
from .air_defence import BAND_NAMES
from .condition import armed_with, strike_load, working
from .fields import (
    ACTIVE,
    AD,
    AIR,
    AIR_BANDS,
    AIRCRAFT,
    ALERT,
    AMMO,
    BASE,
    CARRIER,
    CEILING,
    CHASING,
    CRIPPLED,
    DECOYS,
    DEFENCE,
    DEPTH,
    DISPERSED,
    DOWNED,
    ECM,
    ENGINE_HITS,
    EW,
    GUN_CEILING,
    HITS,
    HULL,
    HULL_LOST,
    LENGTH,
    LEVEL,
    LEVELS,
    LIMITED,
    MOUNTS,
    PACE,
    PASSIVE,
    PD,
    RADAR_ON,
    ROLE,
    SONAR_ON,
    STATUS,
    SUBMARINE,
    TOP_SPEED,
    WARHEAD,
    WEAPONS,
    Tables,
)
from .flight import heading_home, performance, top_level
from .measures import cm_text, miles_in_cm, move_cm, reach_cm

Line = tuple[str, str]


#: The last card drawn for each unit id. Most units are untouched from one command to the next.
_drawn: dict[str, tuple[Unit, Tables, Card]] = {}


def card(unit: Unit, tables: Tables) -> Card:
    last = _drawn.get(unit.id)
    if last is None or last[0] is not unit or last[1] is not tables:
        drawn = _flight_card(unit, tables) if unit.type in AIR else _vessel_card(unit, tables)
        last = _drawn[unit.id] = unit, tables, drawn
    return last[2]


def _vessel_card(vessel: Unit, tables: Tables) -> Card:
    cm = move_cm(tables, vessel[TOP_SPEED])
    hits = sum(system[HITS] for system in vessel.systems) + vessel[ENGINE_HITS]
    missiles = sum(missile[AMMO] for missile in armed_with(vessel, "missile"))
    status = [
        "CRIPPLED" * vessel[CRIPPLED],
        # A hidden submarine's ranges are taped from its place on the table.
        f"at {vessel[X]:.0f},{vessel[Y]:.0f}" if vessel.type == SUBMARINE and vessel[PLOTTED] else f"{cm}cm",
        f"{hits} sys" * bool(hits),
        f"{missiles} SSM" * bool(missiles),
        vessel[DEPTH] * (vessel.type == SUBMARINE),
        "silent" * (bool(vessel.fitted("radar")) and not vessel[RADAR_ON]),
        "ping" * vessel[SONAR_ON],
    ]
    size = tables["sizes"].find(hull=vessel[HULL])
    lines = [
        ("Type", _joined(vessel[ROLE], vessel[LENGTH], size.text("size") if size else "")),
        (
            "Top speed",
            _joined(f"{shown(vessel[TOP_SPEED])} kt", f"{cm} cm", "two turns at most" * vessel[LIMITED]),
        ),
        ("Steering", _joined(f"{vessel[COURSE]:03.0f} at {shown(vessel[SPEED])} kt", _position(vessel))),
        ("Engine hits", str(vessel[ENGINE_HITS] or "")),
        *(_system_line(vessel, system, tables) for system in vessel.systems),
        (
            "EW",
            _joined(
                f"{vessel[EW]:+} to classify", f"decoys on {vessel[DECOYS]} or less" * bool(vessel[DECOYS])
            ),
        ),
    ]
    hull = Boxes("Hull", vessel[HULL], min(vessel[HULL_LOST], vessel[HULL]))
    return Card((hull,), " ".join(filter(None, status)), lines=tuple(line for line in lines if line[1]))


def _flight_card(flight: Unit, tables: Tables) -> Card:
    full, top = performance(tables, flight, "cm"), LEVELS[top_level(tables, flight)]
    ratings = full_ratings(tables, flight)
    combat = [
        (
            BAND_NAMES[band],
            f"rating {shown(ratings[band])} each, {attacks_left(tables, flight, band)} attacks left",
        )
        for band in AIR_BANDS
        if ratings[band]
    ]
    lines = [
        ("Type", _joined(flight[ROLE], f"from {flight[BASE]}" * bool(flight[BASE]))),
        ("Full move", f"{full} cm, up to {top}, {performance(tables, flight, 'turn_cm')} cm between turns"),
        ("Flying", _joined(f"{flight[COURSE]:03.0f}, {cm_text(flight[PACE])} a turn", _position(flight))),
        ("Defence", _joined(f"{flight[DEFENCE]:+}", f"ECM {flight[ECM]:+}" * bool(flight[ECM]))),
        *combat,
        *(_system_line(flight, system, tables) for system in flight.systems),
    ]
    boxes = Boxes("Aircraft", max(0, flight[AIRCRAFT]) + flight[DOWNED], flight[DOWNED])
    return Card((boxes,), _flight_status(flight), lines=tuple(line for line in lines if line[1]))


def _flight_status(flight: Unit) -> str:
    if flight[STATUS] != "flying":
        return "deck alert" if flight[ALERT] and flight[STATUS] == "on deck" else flight[STATUS]
    going = "homeward" if heading_home(flight) else f"› {flight[CHASING]}" * bool(flight[CHASING])
    parts = (flight[LEVEL], f"{flight[DISPERSED]} disp" * bool(flight[DISPERSED]), going)
    return " ".join(filter(None, (*parts, "loaded" * bool(strike_load(flight)))))


def _system_line(unit: Unit, system: System, tables: Tables) -> Line:
    if not working(system):
        return system.name, "KNOCKED OUT"
    mounts = f"{working(system)} of {system[MOUNTS]} working" * (system[MOUNTS] > 1)
    if system.kind in WEAPONS:
        return system.name, _joined(mounts, *_weapon_figures(unit, system, tables))
    if system.kind == "radar":
        return system.name, _joined(
            mounts, cm_text(reach_cm(tables, system)), "on" if unit[RADAR_ON] else "off"
        )
    if system.kind == "sonar":
        modes = [
            f"{f.name} {cm_text(miles_in_cm(tables, system[f]))}" for f in (ACTIVE, PASSIVE) if system[f]
        ]
        return system.name, _joined(mounts, *modes, "pinging" * (unit[SONAR_ON] and bool(system[ACTIVE])))
    return system.name, _joined(mounts, "all aircraft" if system[CARRIER] else "helicopters")


def _weapon_figures(unit: Unit, weapon: System, tables: Tables) -> list[str]:
    figures = [] if weapon.kind == "bomb" else [cm_text(reach_cm(tables, weapon))]
    if weapon.kind not in ("gun", "sam"):
        figures.append(f"{weapon[WARHEAD]} warhead")
    elif weapon[AD] or weapon[PD]:
        figures += [f"{rating.name.upper()} {shown(weapon[rating])}" for rating in (AD, PD) if weapon[rating]]
        figures.append(f"up to {weapon[GUN_CEILING if weapon.kind == 'gun' else CEILING]}")
    return [*figures, f"{weapon[AMMO]} left{' each' * (unit.type in AIR)}"]


def _position(unit: Unit) -> str:
    return f"plotted at {unit[X]:.0f},{unit[Y]:.0f}" * unit[PLOTTED]


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
