"""The ships' moves, which are made in the open: sailing, replenishing and ramming."""

from collections.abc import Mapping
from functools import lru_cache
from math import inf

from ...engine.kit import EVERYONE, Parsed, Play, State, Unit, UnitArg, counted, procedure
from .chart import STATION, Chart, chart_of
from .limits import Limits
from .sighting import locate, show
from .squares import (
    COMPASS,
    Path,
    RouteArg,
    Square,
    corners,
    follow,
    shortest_paths,
    square,
    square_name,
    straight,
)
from .submarines import require_grid
from .tracks import MOVE, RAM, REPLENISH, SoFar, add_leg
from .vessels import (
    BOUND,
    DEPTH,
    DESTROYER,
    EXPOSED,
    FUEL,
    HEADING,
    LOGISTIC,
    PERISCOPE,
    REPLENISHED,
    SHIPS,
    SUBMARINE,
    SUPPLY,
    square_of,
)

ESCORT = UnitArg(help="the destroyer", types=[DESTROYER], groups=True)


@lru_cache(maxsize=64)
def surface_paths(chart: Chart, kind: str, start: Square, most: float = inf) -> Mapping[Square, Path]:
    """Only a logistic ship may put in to an ice station."""
    return shortest_paths(start, chart.water, chart.squares(STATION) if kind in LOGISTIC else (), most)


def squares_left(ship: Unit, turn: int, limits: Limits) -> int:
    so_far = SoFar.of(ship, turn)
    left = limits.ship_move(ship.type) - so_far.moved
    if ship.type == DESTROYER and ship[FUEL] < left:
        left = max(ship[FUEL], limits.dry_move - so_far.moved)
    return 0 if so_far.did(RAM, REPLENISH) else max(left, 0)


def _in_the_way(state: State, ship: Unit, place: Square) -> Unit | None:
    """A station has room for every ship."""
    others = (other for other in state.present(*SHIPS) if other.id != ship.id and square_of(other) == place)
    return None if chart_of(state).at(place) == STATION else next(others, None)


def _plot_path(play: Play, ship: Unit, route: str) -> Path:
    chart = chart_of(play.state)

    def way(start: Square, end: Square) -> Path:
        return surface_paths(chart, ship.type, start).get(end, straight(start, end))

    return follow(square_of(ship), route, way)


def _steam(play: Play, ship: Unit, kind: str, path: Path, heading: str = "") -> Unit:
    """Check a path and make the move."""
    chart, left = chart_of(play.state), squares_left(ship, play.state.turn, Limits(play))
    if path and not chart.at(path[-1]):
        play.impossible("TG-14", f"That ends {chart.obstacle(path[-1])}.")
    putting_in = bool(path) and ship.type in LOGISTIC and chart.at(path[-1]) == STATION
    if aground := next((each for each in (path[:-1] if putting_in else path) if not chart.water(each)), None):
        play.require(False, "TG-14", f"{aground} is {chart.obstacle(aground)}.")
    too_far = f"That is {counted(len(path), 'square')}, and {ship} has {left} left this turn."
    play.require(len(path) <= left, "TG-14", too_far)
    if path and (other := _in_the_way(play.state, ship, path[-1])):
        play.require(False, "TG-14", f"{other} is in {path[-1]}.")
    if ship.type == DESTROYER and path:
        play.update(ship, {FUEL: max(ship[FUEL] - len(path), 0), REPLENISHED: False})
    if path and str(path[-1]) == ship[BOUND]:
        play.set(ship, BOUND, "")
    moved = add_leg(play, ship, kind, path, heading=heading, allowed=left)
    if path:
        how = "into the ice station" if putting_in else f"heading {COMPASS[moved[HEADING]]}"
        play.say(f"{ship} moves {corners(square_of(ship), path)}, {how}.", to=EVERYONE, rule="TG-14")
    show(play, moved)
    return moved


def move_ship(play: Play, ship: Unit, route: str) -> None:
    path = _plot_path(play, ship, route)
    _steam(play, ship, MOVE, path)
    if not path:
        play.say(f"{ship} stays at {square_of(ship)} this turn.", to=EVERYONE)


@procedure(
    "sail",
    "TG-14",
    UnitArg(help="the ship or group", types=SHIPS, groups=True),
    Parsed(
        "square", lambda text: "" if text.casefold() == "none" else square_name(text), "where to, or none"
    ),
    example="sail convoy V9",
)
def sail(play: Play, ship: Unit, bound: str) -> None:
    """Give a standing order: whenever it is not moved, the ship sails on for this square."""
    require_grid(play)
    if bound and square(bound) not in surface_paths(chart_of(play.state), ship.type, square_of(ship)):
        play.impossible("TG-14", f"{ship} has no way to {bound}.")
    play.set(ship, BOUND, bound)
    play.say(f"{ship} is bound for {bound}." if bound else f"{ship} waits for orders.", to=ship)


def _passage(state: State, ship: Unit) -> Path:
    paths = surface_paths(chart_of(state), ship.type, square_of(ship))
    return paths.get(square(ship[BOUND]), ())


@procedure("sail_on", "TG-14")
def sail_on(play: Play) -> None:
    """Ships that have not been moved follow their standing orders, the leaders first."""
    state = play.state
    waiting = [ship for ship in state.present(*SHIPS) if ship[BOUND] and not SoFar.of(ship, state.turn).legs]
    for ship in sorted(waiting, key=lambda ship: len(_passage(state, ship))):
        path = _passage(state, ship)[: squares_left(ship, state.turn, Limits(play))]
        while path and _in_the_way(play.state, ship, path[-1]):
            path = path[:-1]
        if path:
            _steam(play, ship, MOVE, path)


@procedure(
    "replenish",
    "TG-8",
    ESCORT,
    RouteArg(help="the square on the supply ship's beam; by default the nearer free one"),
    steps=["soviet"],
    example="replenish bodry",
)
def replenish(play: Play, escort: Unit, route: str) -> None:
    """Bring a destroyer alongside the supply ship to refuel. That ends the move of both, so move it first."""
    require_grid(play)
    state, start = play.state, square_of(escort)
    supply = min(
        state.present(SUPPLY, side=escort.side), key=lambda s: start.steps_to(square_of(s)), default=None
    )
    if supply is None:
        play.impossible("TG-14", f"{escort.side} has no supply ship.")
    beams = square_of(supply).beams(supply[HEADING])
    paths = surface_paths(chart_of(state), DESTROYER, start)
    free = [paths[place] for place in beams if place in paths and not _in_the_way(state, escort, place)]
    if not (route or free):
        play.impossible("TG-14", f"There is no room on either beam of {supply}.")
    path = _plot_path(play, escort, route) if route else min(free, key=len)
    play.require((start, *path)[-1] in beams, "TG-14", f"{supply}'s beam is at {beams[0]} and {beams[1]}.")
    _steam(play, escort, REPLENISH, path, supply[HEADING])
    play.update(escort, {FUEL: Limits(play).fuel, REPLENISHED: True})
    add_leg(play, supply, REPLENISH)
    alongside = [s for s in play.state.present(DESTROYER) if s[REPLENISHED] and square_of(s) in beams]
    cover = "is flanked, and safe" if len(alongside) >= len(beams) else "is still open on its other side"
    play.say(f"{escort} replenishes. {supply} {cover}.", to=EVERYONE)


@procedure(
    "ram",
    "TG-14",
    UnitArg(help="the destroyer", types=[DESTROYER]),
    RouteArg(help="the square to ram"),
    steps=["soviet"],
    example="ram bodry G7",
)
def ram(play: Play, escort: Unit, route: str) -> None:
    """Run a destroyer into a square, and sink any submarine at periscope depth there. That ends its move."""
    state = play.state
    boats = [boat for boat in state.present(SUBMARINE) if state.hostile(escort.side, boat.side)]
    if route:
        require_grid(play)
    if chart_of(state):
        path = _plot_path(play, escort, route)
        if not path:
            play.impossible("TG-14", f"Say which square {escort} runs into, as in `ram {escort} G7`.")
        _steam(play, escort, RAM, path)
        caught = [boat for boat in boats if square_of(boat) == path[-1] and boat[DEPTH] == PERISCOPE]
    else:
        caught = [boat for boat in boats if boat[EXPOSED]][:1]
    if not caught:
        play.tell(escort, f"{escort} rams, and hits nothing.", rule="TG-14")
    for boat in caught:
        _run_down(play, escort, boat)


def _run_down(play: Play, escort: Unit, boat: Unit) -> None:
    locate(play, boat, "rammed")
    play.lose(boat, "rammed")
    if contact := play.state.contact(escort.side, boat):
        play.believe(contact, lost=True)
    play.say(f"{escort} rams {boat}, and sinks it.", to=EVERYONE)
