"""The movement step (RB-1): standing orders for course, speed, height and radar, and the plot."""

from ...engine.kit import (
    COURSE,
    DEGREES,
    KNOTS,
    PLOTTED,
    SPEED,
    Choice,
    Number,
    Play,
    Unit,
    UnitArg,
    Whole,
    geometry,
    procedure,
    shown,
)
from .bands import minutes
from .charts import consult
from .condition import (
    at_large,
    best_speed,
    consult_condition,
    is_on_deck,
    is_stopped,
    note_ties,
    tied,
    tied_to,
    working_systems,
)
from .damage import count_losses
from .fields import AIRCRAFT, ASSISTS, BASE, DECK, DOGFIGHT, FLIERS, GUARDS, HEIGHT, ON_CAP, RADAR_ON, SHIP

NEW_COURSE = Number("course", "degrees clockwise from north", most=360, units=DEGREES, optional=True)
_PLOTTED_TURN = Whole("plotted_turn", default=0, secret=True)
MINUTES_IN_AN_HOUR = 60


def heading(course: float) -> str:
    return f"{round(course) % 360:03}"


def can_steer(play: Play, ship: Unit) -> bool:
    return not is_stopped(play.state.tables, ship) and not tied(play.state, ship, ASSISTS)


@procedure(
    "move",
    "RB-1",
    UnitArg(groups=True),
    NEW_COURSE,
    Number("speed", "knots", units=KNOTS, optional=True),
    steps=["move"],
    example="move Invincible 270 20",
)
def move(play: Play, unit: Unit, course: float | None, speed: float | None) -> None:
    """Set a course and speed, which stand until changed. A goalkeeper conforms to the ship that it guards."""
    if course is None and speed is None:
        course = play.ask(NEW_COURSE, f"Course for {unit}", unit[COURSE], hint="as now")
    consult_condition(play, unit)
    best = best_speed(play.state.tables, unit)
    if is_stopped(play.state.tables, unit):
        play.require(False, "RB-14", f"{unit} is crippled, and cannot move until it is repaired.")
    else:
        play.require((speed or 0) <= best, "RB-2", f"{unit} can make only {shown(best)} knots.")
    if tied(play.state, unit, ASSISTS):
        play.require(not speed, "RB-14", f"{unit} is hove to while it assists. `release` it first.")
    course = unit[COURSE] if course is None else course % 360
    unit = play.update(unit, {COURSE: course, SPEED: unit[SPEED] if speed is None else speed})
    play.say(f"{unit} steers {heading(course)} at {shown(unit[SPEED])} knots.", to=unit)
    for keeper in tied_to(play.state, unit, GUARDS):
        if can_steer(play, keeper):
            play.update(
                keeper, {COURSE: course, SPEED: min(unit[SPEED], best_speed(play.state.tables, keeper))}
            )
            play.say(f"{keeper} conforms.", to=keeper, rule="RB-15", detail=True)


@procedure(
    "radar",
    "RB-13",
    UnitArg(types=(SHIP, *FLIERS), groups=True),
    Choice("switch", ("on", "off"), "on or off", optional=True),
    steps=["move"],
    example="radar Glasgow off",
)
def radar(play: Play, unit: Unit, switch: str | None) -> None:
    """Switch a radar on or off. One that is off finds nothing, but ESM and ARMs cannot find it either."""
    on = switch == "on" if switch else not unit[RADAR_ON]
    play.require(working_systems(unit, "radar") or not on, "RB-13", f"{unit} has no working radar.")
    play.set(unit, RADAR_ON, on)
    play.say(f"{unit} has its radar {'on' if on else 'off'}.", to=unit)


def _take_off(play: Play, flight: Unit, height: str) -> None:
    ship = tied(play.state, flight, BASE)
    if ship and DECK in (height, flight[HEIGHT]):
        play.require(
            not is_stopped(play.state.tables, ship), "RB-14", f"{ship} is crippled: its deck is shut."
        )
        play.place(flight, geometry.position(ship))
    play.set(flight, HEIGHT, height)


@procedure(
    "fly",
    "RB-13",
    UnitArg(types=FLIERS, groups=True),
    Choice("height", HEIGHT.choices, "sea-skimming, low, high or deck"),
    steps=["move"],
    example="fly Skyhawks sea-skimming",
)
def fly(play: Play, flight: Unit, height: str) -> None:
    """Set a flight's height. From the deck it takes off, and `deck` lands it on its ship."""
    if height == DECK:
        play.require(tied(play.state, flight, BASE), "RB-1", f"{flight} has no ship to land on.")
        play.update(flight, {ON_CAP: False, SPEED: 0.0})
    _take_off(play, flight, height)
    play.say(f"{flight}: {'on deck' if height == DECK else f'flying {height}'}.", to=flight)


@procedure("cap", "RB-7", UnitArg(types=[AIRCRAFT], groups=True), steps=["move"], example="cap Harriers")
def cap(play: Play, flight: Unit) -> None:
    """Put fighters on combat air patrol, where they stay until released. From the deck they take off."""
    play.require(flight[DOGFIGHT], "RB-7", f"{flight} has no dogfight rating.")
    if is_on_deck(flight):
        _take_off(play, flight, "high")
    play.set(flight, ON_CAP, True)
    play.say(f"{flight}: on CAP.", to=flight)


@procedure("open-turn", "RB-1")
def open_turn(play: Play) -> None:
    for unit in play.state.roster():
        note_ties(play, unit)
        if unit.type in FLIERS:
            # Starting the count at 0 lets an amendment take back one loss and keep the later ones.
            count_losses(play, unit, 0)


@procedure("plot", "RB-1")
def plot(play: Play) -> None:
    """Move the plotted units: once a turn, however often the step is reopened."""
    state = play.state
    if state.mark(_PLOTTED_TURN) == state.turn:
        return
    play.mark(_PLOTTED_TURN, state.turn)
    consult(play, "scale")
    hours = minutes(play.state.tables) / MINUTES_IN_AN_HOUR
    for unit in at_large(state):
        if unit[PLOTTED] and unit[SPEED]:
            play.place(unit, geometry.advanced(geometry.position(unit), unit[COURSE], unit[SPEED] * hours))
