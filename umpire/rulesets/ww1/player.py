"""The automatic player: it fights the nearest enemy broadside on, at a range that suits its guns."""

from collections.abc import Iterator

from ...engine.kit import COURSE, Picture, Unit, geometry, quoted
from .ships import DECLARED_IN, HEAVY, JAMMED, RATING, area, has_fire_control, working_batteries

#: Inside this range the lighter guns hit often enough to be worth their harm to the spotting.
_CLOSE = 15
#: A smaller change of course is not worth the loss of a straight run.
_SLIGHT = 15
_OUT_OF_REACH = 60


def policy(picture: Picture) -> Iterator[str]:
    enemies = {t.number: t.at for t in picture.tracks if t.at and not t.lost and t.flag in picture.enemies}
    for ship in picture.units:
        if not (ship.present and enemies):
            continue
        here = geometry.position(ship)
        inches, track = min((geometry.distance(here, there), number) for number, there in enemies.items())
        if picture.place.step == "plot" and not ship[JAMMED]:
            course = _course(
                ship, geometry.bearing(here, enemies[track]), inches - _best_range(picture, ship)
            )
            if geometry.turn_between(ship[COURSE], course) > _SLIGHT:
                yield f"steer {quoted(ship.name)} {course:.0f}"
        elif picture.place.step == "declare" and working_batteries(ship):
            if inches < _CLOSE:
                yield f"broadside {quoted(ship.name)} {track}"
            else:
                lighter = [battery for battery in working_batteries(ship)[1:] if battery[DECLARED_IN]]
                if any(battery[DECLARED_IN] >= picture.place.turn - 1 for battery in lighter):
                    yield f"hold {quoted(ship.name)}"
                yield f"fire {quoted(ship.name)} {track}"


def _best_range(picture: Picture, ship: Unit) -> float:
    """Half its guns' reach; less under local control, and more if it is outnumbered."""
    batteries = working_batteries(ship)
    heavy = [own for own in picture.units if own.present and own[RATING] in HEAVY]
    if not batteries or (heavy and ship not in heavy):
        return _OUT_OF_REACH
    reach = area(ship, batteries[0].id).reach
    enemies = sum(not track.lost and track.flag in picture.enemies for track in picture.tracks)
    if heavy and enemies > 2 * len(heavy):
        return reach * 0.8 if has_fire_control(ship) else _OUT_OF_REACH
    return reach / 2 if has_fire_control(ship) else reach / 3


def _course(ship: Unit, bearing: float, too_far: float) -> float:
    """Put the enemy abeam, edging in or out by how many inches too far away he is."""
    off_bow = min(max(90 - 2 * too_far, 45), 150)
    courses = ((bearing + off_bow) % 360, (bearing - off_bow) % 360)
    return min(courses, key=lambda course: geometry.turn_between(ship[COURSE], course))
