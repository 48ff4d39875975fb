"""A plain automatic player. It sees one side's picture, closes on what looks hostile, and fires when it can."""

from collections.abc import Iterator

from ...engine.kit import COURSE, SPEED, Picture, Track, Unit, geometry, quoted
from .air_combat import longest_shot, rating_now
from .classification import HARMLESS
from .condition import armed_with, fighting_strength, flying, in_order, on_deck, strike_load
from .contacts import AIRBORNE, SUBMERGED, SURFACE
from .decks import ASW_LAUNCH
from .fields import (
    ACTIVE,
    AIR,
    AIR_BANDS,
    ALERT,
    AMMO,
    CARGO,
    CARRIER,
    CHASING,
    CRIPPLED,
    DEPTH,
    ECM,
    ESCORT,
    FIRED_EARLY,
    HOMEWARD,
    LIMITED,
    LOAD,
    SALVO,
    SHIP,
    SONAR_ON,
    SUBMARINE,
    TOP_SPEED,
    VESSELS,
)
from .firing import SUBMARINE_FIRE, WEAPONS_FIRE
from .flight import AIRCRAFT_MOVE
from .measures import reach_cm
from .movement import DETECTED_SUBMARINES, HIDDEN_SUBMARINES, SHIPS

#: How close a ship or a submarine tries to get, and how far out fighters go, in cm.
FIGHTING_RANGE, PATROL_RADIUS = 20, 450
#: A course that is this near the one wanted is left alone.
NEAR_ENOUGH = 15
#: What is attacked first. A track called only "ship" is one that the briefing named.
PRIZES = {"carrier": 2, "ship": 2, "merchant": 1}


def policy(picture: Picture) -> Iterator[str]:
    step = picture.place.step
    for unit in (unit for unit in picture.units if unit.present and not unit[CRIPPLED]):
        if unit.type in VESSELS and step in (
            (SHIPS,) if unit.type == SHIP else (DETECTED_SUBMARINES, HIDDEN_SUBMARINES)
        ):
            yield from _steer(picture, unit)
        elif unit.type in AIR and step == AIRCRAFT_MOVE:
            yield from _fly(picture, unit)
        elif step == ASW_LAUNCH and on_deck(unit) and unit[ALERT] and _targets(picture, unit, SUBMERGED):
            yield f"launch {quoted(unit.name)}"
        elif step == WEAPONS_FIRE or (step == SUBMARINE_FIRE and unit.type == SUBMARINE):
            yield from _fire(picture, unit)


def _distance(unit: Unit, track: Track) -> float:
    return geometry.distance(geometry.position(unit), track.at) if track.at else float("inf")


def _domain(track: Track) -> str:
    return track.note or {SUBMARINE: SUBMERGED, SHIP: SURFACE}.get(
        track.type, AIRBORNE if track.type else SURFACE
    )


def _looks_hostile(picture: Picture, track: Track) -> bool:
    if track.flag:
        return track.flag in picture.enemies
    return track.type not in HARMLESS if track.type else _domain(track) == SUBMERGED


def _held(picture: Picture, unit: Unit, domain: str) -> list[Track]:
    """Tracks not known to be friends or neutrals, the nearest first."""
    tracks = [
        t for t in picture.tracks if not t.lost and _domain(t) == domain and t.flag in ("", *picture.enemies)
    ]
    return sorted(tracks, key=lambda track: _distance(unit, track))


def _targets(picture: Picture, unit: Unit, domain: str) -> list[Track]:
    return [track for track in _held(picture, unit, domain) if _looks_hostile(picture, track)]


def _prizes_first(tracks: list[Track]) -> list[Track]:
    return sorted(tracks, key=lambda track: -PRIZES.get(track.type, 0))


def _is_escort(picture: Picture) -> bool:
    return any(u.present and (u[CARGO] or any(d[CARRIER] for d in u.fitted("deck"))) for u in picture.units)


def _steer(picture: Picture, vessel: Unit) -> Iterator[str]:
    name = quoted(vessel.name)
    if vessel.type == SHIP and _is_escort(picture):
        if not vessel[SONAR_ON] and any(sonar[ACTIVE] for sonar in in_order(vessel, "sonar")):
            yield f"sonar {name} on"
        return
    tracks = _held(picture, vessel, SURFACE)
    if vessel.type == SUBMARINE:
        wanted = "periscope" if any(not track.flag for track in tracks) else "deep"
        yield from [f"depth {name} {wanted}"] * (vessel[DEPTH] != wanted)
    if not tracks or vessel[LIMITED] or _distance(vessel, tracks[0]) < FIGHTING_RANGE:
        return
    course = geometry.bearing(geometry.position(vessel), tracks[0].at) if tracks[0].at else tracks[0].bearing
    knots = vessel[TOP_SPEED] if vessel.type == SHIP else vessel[SPEED]
    if course is not None and (
        geometry.turn_between(course, vessel[COURSE]) > NEAR_ENOUGH or knots != vessel[SPEED]
    ):
        yield f"move {name} {course:.0f} {knots:g}"


def _has_missiles_for_aircraft(picture: Picture, flight: Unit) -> bool:
    return any(rating_now(picture.tables, flight, band) > 1 for band in AIR_BANDS)


def _quarry(picture: Picture, flight: Unit) -> list[Track]:
    if flight[ESCORT] or flight[ECM] > 0 or strike_load(flight):
        return _prizes_first(_targets(picture, flight, SURFACE))
    if armed_with(flight, "asw"):
        return _targets(picture, flight, SUBMERGED)
    if _has_missiles_for_aircraft(picture, flight):
        return [t for t in _targets(picture, flight, AIRBORNE) if _distance(flight, t) <= PATROL_RADIUS]
    return []


def _fly(picture: Picture, flight: Unit) -> Iterator[str]:
    name, quarry = quoted(flight.name), _quarry(picture, flight)
    if on_deck(flight):
        yield from [f"launch {name}"] * bool(quarry)
    elif not flying(flight) or flight[HOMEWARD] or not fighting_strength(flight):
        return
    elif _mission_over(picture, flight):
        yield f"home {name}"
    elif quarry and flight[CHASING] != quarry[0].number:
        yield f"chase {name} {quarry[0].number}"
        if flight.fitted("sonar") and not flight[SONAR_ON]:
            yield f"sonar {name} on"


def _mission_over(picture: Picture, flight: Unit) -> bool:
    if flight[ESCORT] or flight[ECM]:
        return not any(u.type in AIR and fighting_strength(u) and strike_load(u) for u in picture.units)
    stores = [weapon for weapon in flight.fitted("missile", "bomb", "asw") if weapon[LOAD]]
    return bool(stores) and not any(weapon[AMMO] for weapon in stores)


def _fire(picture: Picture, unit: Unit) -> Iterator[str]:
    if unit[FIRED_EARLY] == picture.place.turn or (
        unit.type in AIR and not (flying(unit) and fighting_strength(unit))
    ):
        return
    yield from _fire_at_aircraft(picture, unit)
    for domain, kinds in ((SURFACE, ("missile", "torpedo", "bomb", "gun")), (SUBMERGED, ("asw", "torpedo"))):
        tracks = _targets(picture, unit, domain)
        for weapon in armed_with(unit, *kinds):
            reach = reach_cm(picture.tables, weapon)
            near = [track for track in tracks if _distance(unit, track) <= reach]
            if weapon.kind in ("missile", "torpedo"):
                near = [
                    track
                    for track in _prizes_first(near)
                    if unit.type in AIR or not _under_fire(picture, track)
                ]
            for track in near[:1]:
                count = (
                    f" count={weapon[AMMO]}"
                    if unit.type in AIR and weapon[AMMO] > weapon[SALVO] and domain == SURFACE
                    else ""
                )
                yield f"fire {quoted(unit.name)} {track.number} weapon={quoted(weapon.name)}{count}"


def _under_fire(picture: Picture, track: Track) -> bool:
    return any(p.own and not p.ready and p.target.split()[0] == track.number for p in picture.pending)


def _fire_at_aircraft(picture: Picture, unit: Unit) -> Iterator[str]:
    tracks, tables = _targets(picture, unit, AIRBORNE), picture.tables
    if unit.type == SHIP:
        reach = max((reach_cm(tables, weapon) for weapon in armed_with(unit, "sam")), default=0)
        yield from [f"fire {quoted(unit.name)} {t.number}" for t in tracks if _distance(unit, t) <= reach][:1]
    elif unit.type in AIR:
        reach = longest_shot(tables, unit) or -1
        near = [track for track in tracks if _distance(unit, track) <= reach]
        # Escorts must be engaged first, so one attack goes on a fighter and the next on the nearest of the rest.
        fighters = [track for track in near if track.type == "fighter"]
        others = [track for track in near if track not in fighters]
        yield from (f"engage {quoted(unit.name)} {track.number}" for track in fighters[:1] + others[:1])
