"""The damage card: six areas of boxes, as on the chart."""

from collections.abc import Iterator

from ...engine.kit import COURSE, POINTS, SPEED, Boxes, Card, Unit, counted, shown
from .movement import helm_words
from .ships import (
    AREAS,
    EVASIVE,
    FIRED_IN,
    FULL_SPEED,
    HELM,
    HULL,
    JAMMED,
    LOOSE,
    ON_TARGET,
    RATING,
    SMOKING,
    Tables,
    area,
    best_speed,
    crippled,
    guns_left,
    has_fire_control,
    lost,
    reader,
    saves_owed,
    size,
    top_wrecked,
    working_batteries,
)


def card(ship: Unit, tables: Tables) -> Card:
    hull = [*_crossed(ship, "five"), *(size(ship, "five") + box for box in _crossed(ship, "six"))]
    summary = (Boxes("Hull", size(ship, *HULL), len(hull), crossed=tuple(hull)),)
    boxes = tuple(_area_boxes(ship, name) for name in AREAS)
    return Card(summary, " ".join(_status(ship, tables)), boxes, tuple(_lines(ship, tables)))


def _crossed(ship: Unit, name: str) -> tuple[int, ...]:
    return tuple(range(lost(ship, name)))


def _area_boxes(ship: Unit, name: str) -> Boxes:
    printed = area(ship, name)
    guns = f" [{printed.reach}:{printed.penetration}]" if printed.mounts else ""
    guns = guns if printed.boxes else " (empty)"
    armour = f" armour {printed.armour}" if printed.armour else ""
    return Boxes(
        f"{name}{guns}{armour}", size(ship, name), lost(ship, name), printed.boxes, _crossed(ship, name)
    )


def _speed(ship: Unit, tables: Tables) -> str:
    return shown(min(ship[SPEED], best_speed(ship, reader(tables))))


def _status(ship: Unit, tables: Tables) -> Iterator[str]:
    if saves_owed(ship):
        yield "SAVE"
    if crippled(ship, tables):
        yield "crippled"
    if not has_fire_control(ship):
        yield "LC"
    if ship[JAMMED]:
        yield "jammed"
    yield counted(guns_left(ship, "one"), "gun")
    yield f"{_speed(ship, tables)} kt"


def _lines(ship: Unit, tables: Tables) -> Iterator[tuple[str, str]]:
    yield "Rating", f"{ship[RATING]}, {shown(ship[FULL_SPEED])} knots, {shown(ship[POINTS])} points"
    states = (
        (crippled(ship, tables), "crippled"),
        (top_wrecked(ship), "top wrecked"),
        (not has_fire_control(ship), "local control"),
        (
            best_speed(ship, reader(tables)) < ship[FULL_SPEED],
            f"{shown(best_speed(ship, reader(tables)))} knots at best",
        ),
        (ship[JAMMED], f"steering jammed for {counted(ship[JAMMED], 'move')}"),
        (saves_owed(ship), f"owes {counted(saves_owed(ship), 'save')}"),
    )
    boxes = f"{lost(ship, *AREAS)} of {size(ship, *AREAS)} boxes"
    yield "Damage", ", ".join([boxes, *(words for applies, words in states if applies)])
    plot = [f"{_speed(ship, tables)} knots on {ship[COURSE]:03.0f}°", helm_words(ship[HELM])]
    conduct = ((EVASIVE, "evasive"), (SMOKING, "making smoke"), (LOOSE, "out of formation"))
    yield "Plot", ", ".join([*plot, *(words for flag, words in conduct if ship[flag])])
    for battery in working_batteries(ship):
        result = f"{'on' if battery[ON_TARGET] else 'not on'} target in turn {battery[FIRED_IN]}"
        guns = counted(guns_left(ship, battery.id), "gun")
        yield f"Battery {battery}", f"{guns}, {result if battery[FIRED_IN] else 'has not fired'}"
