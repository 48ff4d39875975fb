"""The grid on the screen. It is drawn from a picture, so a secret track shows only to those who know it."""

from collections.abc import Iterator

from ...engine.kit import FATE, Grid, Picture, Unit
from .chart import DATUMS, LAND, RAIDED, STATION
from .sea import Sea
from .sighting import EXPOSED_SENSOR
from .squares import Square, heading_of, letters, square
from .tracks import legs_of
from .vessels import DEEP, DEPTH, HEADING, SHIPS, SUBMARINE, square_of

_BOWS = {"N": "^", "E": ">", "S": "v", "W": "<"}
_WAKE, _SHOT, _DATUM, _CONTACT, _WRECK, _STORM = "•", "+", "*", "?", "x", "/"

KEY = (
    "On the grid: . deep  ~ shallow  # land  @ ice station (@x raided)  / too stormy for torpedoes",
    "  K> a ship, by its initial and bow  o! a submarine at periscope depth  o_ a deep one  • its track",
    "  + a square to fire from  * a datum  ? a sonar contact  x a wreck",
)

Marks = Iterator[tuple[Square, str]]


def board(picture: Picture) -> Grid | None:
    sea = Sea.seen_in(picture)
    if not sea.chart:
        return None
    # Later marks cover earlier ones.
    marks = dict((*_wakes(picture), *_reports(picture), *_shots(picture, sea), *_vessels(picture)))
    raided = {square(name) for name in picture.mark(RAIDED)}
    worst, corner = sea.limits.worst_storm, sea.chart.corner

    def cell(place: Square) -> str:
        ground, mark = sea.chart.at(place), marks.get(place, "")
        if ground == STATION:
            return STATION + (mark[:1] if mark[:1].isupper() else _WRECK * (place in raided))
        if len(mark) > 1 or ground == LAND:
            return mark or LAND * 2
        return (mark or ground) + _STORM * (sea.weather.storm(place) > worst)

    columns = range(1, corner.x + 1)
    return Grid(
        f"Storm: {sea.weather}" if sea.weather.levels else "Grid",
        tuple(map(letters, columns)),
        tuple((str(y), tuple(cell(Square(x, y)) for x in columns)) for y in range(corner.y, 0, -1)),
        "~shallow @station /storm *datum +shot",
    )


def _boats(picture: Picture) -> list[Unit]:
    return [unit for unit in picture.units if unit.type == SUBMARINE]


def _wakes(picture: Picture) -> Marks:
    """This turn's and last turn's; the whole track once the game is over."""
    since = 0 if picture.result else picture.place.turn - 1
    for boat in _boats(picture):
        yield from ((place, _WAKE) for leg in legs_of(boat) if leg.turn >= since for place in leg.squares)


def _reports(picture: Picture) -> Marks:
    yield from ((square_of(unit), _WRECK) for unit in picture.units if unit[FATE])
    for track in picture.tracks:
        if track.at and track.lost and (track.type in SHIPS or track.sensor == "rammed"):
            yield Square(*map(round, track.at)), _WRECK
        elif track.at and not track.lost and track.type not in SHIPS:
            yield Square(*map(round, track.at)), "s!" if track.sensor == EXPOSED_SENSOR else _CONTACT
    yield from ((square(name), _DATUM) for name in picture.mark(DATUMS))


def _shots(picture: Picture, sea: Sea) -> Marks:
    if picture.place.step == "nato" and not picture.result:
        yield from ((chance.square, _SHOT) for b in _boats(picture) if b.present for chance in sea.chances(b))


def _vessels(picture: Picture) -> Marks:
    for boat in _boats(picture):
        if boat.present:
            yield square_of(boat), _initial(boat.name).lower()[:1] + ("_" if boat[DEPTH] == DEEP else "!")
    for track in picture.tracks if picture.side else ():
        if track.at and track.type in SHIPS and not track.lost:
            bow = _BOWS[heading_of(track.course or 0)]
            yield Square(*map(round, track.at)), _initial(track.name or track.type) + bow
    for ship in picture.units:
        if ship.present and ship.type in SHIPS:
            yield square_of(ship), _initial(ship.name) + _BOWS[ship[HEADING]]


def _initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), "S").upper()[:1]
