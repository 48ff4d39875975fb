"""WW1-12: plotting and moving. With tape the models move on the table, and the console keeps only the plots."""

from ...engine.kit import (
    COURSE,
    DEGREES,
    EVERYONE,
    KNOTS,
    PLOTTED,
    SPEED,
    Choice,
    Flag,
    Number,
    Play,
    Unit,
    UnitArg,
    counted,
    geometry,
    listed,
    procedure,
    quoted,
    shown,
)
from .hitting import version_of
from .ships import EVASIVE, HELM, JAMMED, LOOSE, MOVED_IN, SMOKING, TURNED, Reader, best_speed, reader
from .sighting import keep_watch, strike_off

#: Plots written on paper are often typed only as they are read out, in the move.
PLOTTING = ("plot", "move")
SHIPS = UnitArg(help="a ship, a group or a side", groups=True)
_ON = Flag("on", "no to stop", default=True)


def inches_moved(knots: float, read: Reader) -> float:
    return round(knots * read("movement").number("inches_per_knot"), 2)


def helm_words(degrees: float) -> str:
    return f"{shown(abs(degrees))}° to {'port' if degrees < 0 else 'starboard'}" if degrees else "straight"


@procedure(
    "turn",
    "WW1-12",
    SHIPS,
    Choice("way", ("port", "starboard", "straight"), "which way"),
    Number("degrees", "how many degrees", most=360, units=DEGREES, optional=True),
    steps=PLOTTING,
    example="turn Moltke port 45",
)
def turn(play: Play, ship: Unit, way: str, degrees: float | None) -> None:
    """Plot a turn. A ship with no turn plotted goes straight."""
    if way != "straight" and degrees is None:
        degrees = play.ask(Number("degrees", most=360, units=DEGREES), f"How many degrees does {ship} turn")
    _put_helm(play, ship, {"port": -1, "starboard": 1, "straight": 0}[way] * (degrees or 0.0))


@procedure(
    "steer",
    "WW1-12",
    SHIPS,
    Number("course", "degrees clockwise from north", most=360, units=DEGREES),
    steps=PLOTTING,
    example="steer Moltke 270",
)
def steer(play: Play, ship: Unit, course: float) -> None:
    """Plot a turn to a compass course, by the shorter way."""
    _put_helm(play, ship, round((course - ship[COURSE] + 180) % 360 - 180, 2))


def _put_helm(play: Play, ship: Unit, degrees: float) -> None:
    if degrees:
        _need_steering(play, ship)
    play.set(ship, HELM, degrees + 0.0)
    # Only a reminder: the move itself consults the table.
    most = reader(play.state.tables)("movement").number("most_degrees")
    slowly = f", at most {shown(most)}° a move" if abs(degrees) > most else ""
    play.say(f"{ship} plots {helm_words(degrees)}{slowly}.", to=ship)


def _need_steering(play: Play, ship: Unit) -> None:
    play.require(not ship[JAMMED], "WW1-9", f"{ship} cannot steer for {counted(ship[JAMMED], 'more move')}.")
    # An order that is forced frees the rudder, or the move would ignore it.
    play.set(ship, JAMMED, 0)


@procedure(
    "speed",
    "WW1-12",
    SHIPS,
    Number("knots", "the speed in knots; full speed if left off", units=KNOTS, optional=True),
    steps=PLOTTING,
    example="speed Moltke 20",
)
def speed(play: Play, ship: Unit, knots: float | None) -> None:
    """Plot a speed, which stands until changed. At 0 the ship is stationary."""
    best = best_speed(ship, play.table)
    if knots is not None and knots > best:
        card = f"`set {quoted(ship.name)} knots N` changes her card"
        play.impossible("WW1-12", f"{ship} can make only {shown(best)} knots; {card}.")
    ship = play.set(ship, SPEED, best if knots is None else knots)
    inches = inches_moved(ship[SPEED], reader(play.state.tables))
    play.say(f"{ship} plots {shown(ship[SPEED])} knots: {shown(inches)} inches a move.", to=ship)


@procedure("evade", "WW1-2", SHIPS, _ON, steps=PLOTTING, example="evade Moltke")
def evade(play: Play, ship: Unit, on: bool) -> None:
    """Steer evasively until told `no`: harder to hit, and much worse at hitting. Chart 1.2 only."""
    if on:
        _need_later_chart(play, "evasion")
        _need_steering(play, ship)
    play.set(ship, EVASIVE, on)
    play.say(f"{ship} {'steers evasively' if on else 'stops evading'}.", to=ship)


@procedure("smoke", "WW1-2", SHIPS, _ON, steps=PLOTTING, example="smoke Moltke")
def smoke(play: Play, ship: Unit, on: bool) -> None:
    """Make smoke until told `no`. It spoils fire at the ship and from it. Chart 1.2 only."""
    if on:
        _need_later_chart(play, "smoke")
    play.set(ship, SMOKING, on)
    play.say(f"{ship} {'makes smoke' if on else 'stops making smoke'}.", to=ship)


@procedure("detach", "WW1-2", SHIPS, _ON, steps=(*PLOTTING, "declare"), example="detach Moltke")
def detach(play: Play, ship: Unit, on: bool) -> None:
    """Mark a ship as out of formation until told `no`. Chart 1.2 only."""
    if on:
        _need_later_chart(play, "formation")
    play.set(ship, LOOSE, on)
    play.say(f"{ship} is {'out of' if on else 'in'} formation.", to=ship)


def _need_later_chart(play: Play, what: str) -> None:
    play.require(version_of(play) == "1.2", "WW1-2", f"Chart 1.0 takes no account of {what}.")


@procedure("withdraw", "WW1-12", SHIPS, steps=PLOTTING, example="withdraw Moltke")
def withdraw(play: Play, ship: Unit) -> None:
    """Take a ship that has left the action off the table. The enemy scores her as crippled."""
    play.say(f"{ship} withdraws from the action.", to=EVERYONE)
    strike_off(play, ship, "withdrawn")


@procedure("open-plots", "WW1-12")
def open_plots(play: Play) -> None:
    for ship in play.state.present():
        if ship[MOVED_IN] != play.state.turn:
            play.set(ship, TURNED, 0.0)
    keep_watch(play)


def _plotted_move(play: Play, ship: Unit) -> tuple[float, float]:
    """The knots and the degrees of turn that the ship can manage of what is plotted."""
    knots = min(ship[SPEED], best_speed(ship, play.table))
    turning = ship[HELM] and knots and not ship[JAMMED]
    spare = play.table("movement").number("most_degrees") - ship[TURNED] if turning else 0.0
    return knots, max(min(ship[HELM], spare), -spare) if spare > 0 else 0.0


@procedure("read-plots", "WW1-12")
def read_plots(play: Play) -> None:
    # A side's ships that move alike share a line, so that a squadron's moves fit the log panel.
    alike: dict[tuple[str, str], list[str]] = {}
    for ship in play.state.present():
        if not ship[PLOTTED] and ship[MOVED_IN] != play.state.turn:
            alike.setdefault((ship.side, _move_words(play, ship)), []).append(str(ship))
    for (side, move), ships in alike.items():
        play.say(f"Move {listed(ships, most=len(ships))}: {move}.", to=side)


def _move_words(play: Play, ship: Unit) -> str:
    knots, degrees = _plotted_move(play, ship)
    run = f"{helm_words(degrees)}, {shown(inches_moved(knots, play.table))} in"
    conduct = ", evading" * (ship[EVASIVE] and not ship[JAMMED]) + ", making smoke" * ship[SMOKING]
    return (run if knots else "stationary") + conduct


@procedure("move-ships", "WW1-12")
def move_ships(play: Play) -> None:
    for ship in play.state.present():
        knots, degrees = _plotted_move(play, ship)
        course = round(ship[COURSE] + degrees, 2) % 360
        ship = play.update(
            ship, {COURSE: course, HELM: ship[HELM] - degrees, TURNED: ship[TURNED] + abs(degrees)}
        )
        # If the step is played again, a late turn counts but nobody sails twice.
        if ship[MOVED_IN] != play.state.turn:
            _sail(play, ship, knots)
    play.moved()


def _sail(play: Play, ship: Unit, knots: float) -> None:
    evasive = ship[EVASIVE] and not ship[JAMMED]
    play.update(
        ship, {SPEED: knots, MOVED_IN: play.state.turn, JAMMED: max(ship[JAMMED] - 1, 0), EVASIVE: evasive}
    )
    if ship[PLOTTED]:
        inches = inches_moved(knots, play.table)
        x, y = geometry.advanced(geometry.position(ship), ship[COURSE], inches)
        play.place(ship, (x, y))
        where = f"on {ship[COURSE]:03.0f}° to {x:.1f}, {y:.1f}"
        play.say(f"{ship} moves {shown(inches)} in {where}.", to=ship, detail=True)
