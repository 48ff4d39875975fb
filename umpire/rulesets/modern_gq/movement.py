"""Steps 1 to 3: ships and submarines keep their course and speed until ordered otherwise."""

import math
from collections.abc import Iterable

from ...engine.kit import (
    COURSE,
    DEGREES,
    KNOTS,
    PLOTTED,
    SPEED,
    Number,
    Play,
    State,
    Unit,
    UnitArg,
    counted,
    geometry,
    procedure,
    shown,
)
from .contacts import detected, report_loss
from .fields import COURSE_WAS, LIMITED, MOVED, SHIP, TOP_SPEED, VESSELS, Tables
from .measures import charts, figure, move_cm

DETECTED_SUBMARINES, SHIPS, HIDDEN_SUBMARINES = "move-detected", "move-ships", "move-undetected"
WITHDRAWN = "withdrawn"
NEW_COURSE = Number("course", "the new course, in degrees", most=360, units=DEGREES, optional=True)


def step_of(state: State, vessel: Unit) -> str:
    if vessel.type == SHIP:
        return SHIPS
    return DETECTED_SUBMARINES if detected(state, vessel) else HIDDEN_SUBMARINES


def movers(state: State, step: str) -> list[Unit]:
    return [vessel for vessel in state.present(*VESSELS) if step_of(state, vessel) == step]


def course_before(unit: Unit) -> float:
    """Its course as the turn began, however many orders it has had since."""
    return unit[COURSE] if unit.values.get(COURSE_WAS.name) is None else unit[COURSE_WAS]


def turns_needed(tables: Tables, course: float, wanted: float) -> int:
    angle = round(geometry.turn_between(course, wanted), 2)
    return math.ceil(angle / figure(tables, "movement", "turn_degrees"))


def after_turning(tables: Tables, knots: float, turns: int) -> int:
    return move_cm(tables, knots) - math.ceil(turns * figure(tables, "movement", "turn_cm"))


def allowed_move(play: Play, knots: float, turns: int, limited: bool) -> int:
    """MGQ-4 and MGQ-5: the cm left to sail after the turns are paid for."""
    tables = charts(play)
    most, cm = int(figure(tables, "movement", "limited_turns")), after_turning(tables, knots, turns)
    play.require(
        not limited or turns <= most, "MGQ-5", f"A CVN or merchant turns {most} times at most, not {turns}."
    )
    full = f"{shown(knots)} kt is only {move_cm(tables, knots)} cm"
    play.require(cm >= 0, "MGQ-5", f"{full}, too little for {counted(turns, 'turn')}.")
    return max(0, cm)


@procedure(
    "move",
    "MGQ-4",
    UnitArg(types=VESSELS, groups=True),
    NEW_COURSE,
    Number("speed", "the new speed, in knots", units=KNOTS, optional=True),
    steps=[DETECTED_SUBMARINES, SHIPS, HIDDEN_SUBMARINES],
    example="move glasgow 090 25",
)
def move(play: Play, vessel: Unit, course: float | None, speed: float | None) -> None:
    """Give a ship or submarine a course and speed, which stand until changed, and see how far it moves."""
    _check_step(play, vessel)
    before = course_before(vessel)
    course = vessel[COURSE] if course is None else course % 360
    knots = vessel[SPEED] if speed is None else speed
    play.require(
        knots <= vessel[TOP_SPEED], "MGQ-4", f"{vessel} can make {shown(vessel[TOP_SPEED])} kt at most."
    )
    turns = turns_needed(charts(play), before, course)
    cm = allowed_move(play, knots, turns, vessel[LIMITED])
    play.update(vessel, {COURSE: course, SPEED: knots, COURSE_WAS: before})
    cost = f" ({move_cm(charts(play), knots)} less {counted(turns, 'turn')})" if turns else ""
    play.say(f"{vessel} steers {course:03.0f} at {shown(knots)} kt: {cm} cm{cost}.", to=vessel)


def _check_step(play: Play, vessel: Unit) -> None:
    now, its_own = play.state.place.step, step_of(play.state, vessel)
    if now in (DETECTED_SUBMARINES, SHIPS, HIDDEN_SUBMARINES):
        what = {DETECTED_SUBMARINES: "detected", SHIPS: "a surface ship", HIDDEN_SUBMARINES: "undetected"}
        number = play.ruleset.step_number(its_own)
        play.require(now == its_own, "MGQ-2", f"{vessel} is {what[its_own]}, so it moves in step {number}.")


@procedure("sail", "MGQ-4")
def sail(play: Play) -> None:
    """As a step ends, the console moves its plotted vessels. The players have moved the rest."""
    state = play.state
    for vessel in _not_yet_moved(state, movers(state, state.place.step)):
        if vessel[PLOTTED]:
            turns = turns_needed(charts(play), course_before(vessel), vessel[COURSE])
            cm = max(0, after_turning(charts(play), vessel[SPEED], turns))
            x, y = geometry.advanced(geometry.position(vessel), vessel[COURSE], cm)
            play.place(play.set(vessel, MOVED, state.turn), (x, y))
            # A submarine has no model, so the umpire needs to read where it is.
            play.say(f"{vessel} moves {cm} cm to {x:.0f},{y:.0f}.", detail=vessel.type == SHIP)
        play.update(vessel, {COURSE_WAS: None})


def _not_yet_moved(state: State, vessels: Iterable[Unit]) -> list[Unit]:
    """A step that is reopened moves nothing twice."""
    return [vessel for vessel in vessels if vessel[MOVED] != state.turn]


@procedure("withdraw", "MGQ-22", UnitArg(groups=True), example="withdraw krivak")
def withdraw(play: Play, unit: Unit) -> None:
    """Take a unit that has left the table out of the game. It does not count as lost."""
    play.lose(unit, WITHDRAWN)
    play.say(f"{unit} leaves the game.", to=unit)
    report_loss(play, unit, "gone")
