"""The turn: weather, whose move it is, unloading and raids, and who wins."""

from collections.abc import Sequence

from ...engine.kit import (
    EVERYONE,
    FATE,
    POINTS,
    Play,
    Scope,
    State,
    Text,
    Unit,
    UnitArg,
    Whole,
    pick,
    procedure,
)
from .chart import CALMEST, RAIDED, STATION, STORMS, WILDEST, chart_of, weather_of, zones_of
from .limits import Limits
from .ships import move_ship
from .sighting import age_contacts, show_ships
from .squares import RouteArg
from .submarines import NEW_DEPTH, move_submarine, require_grid
from .vessels import (
    BOUND,
    LOGISTIC,
    RAID_ENDS,
    RAID_ON,
    RAIDS,
    SUBMARINE,
    UNLOADED,
    is_nato,
    square_of,
)

#: What the umpire has read from the printed chart, where the raid table is set to `ask`.
_RAID_POINTS = Whole("raid_points", optional=True, secret=True)


def _set_storms(play: Play, levels: dict[str, int]) -> None:
    now = {zone.name: level for zone, level in weather_of(play.state).levels} | levels
    play.mark(STORMS, tuple(f"{name} {level}" for name, level in now.items()))
    weather, worst = weather_of(play.state), Limits(play.state.tables).worst_storm
    wild = [zone.name for zone, level in weather.levels if level > worst]
    warning = f" No torpedoes in {' or '.join(wild)}." if wild else ""
    play.say(f"Storm levels: {weather}.{warning}", to=EVERYONE, rule="TG-7")


@procedure("new_turn", "TG-14")
def new_turn(play: Play) -> None:
    """Take up the datums, and read the weather from the forecast."""
    age_contacts(play)
    show_ships(play)
    state = play.state
    if chart_of(state) and play.option("weather"):
        zones = [zone for zone in zones_of(state) if state.turn <= len(zone.forecast)]
        _set_storms(play, {zone.name: zone.forecast[state.turn - 1] for zone in zones})


class _ZoneArg(Text):
    most_words = 3

    def parse(self, text: str, scope: Scope) -> str:
        return pick(text, [(name, name) for name in self.offer(scope)], "weather zone")

    def offer(self, scope: Scope) -> Sequence[str]:
        return [zone.name for zone in zones_of(scope.state)]


@procedure(
    "storm",
    "TG-7",
    _ZoneArg("zone", "the weather zone; by default all of them", optional=True),
    Whole("level", "the storm level, from 1 to 6", least=CALMEST, most=WILDEST),
    example="storm west 4",
)
def storm(play: Play, zone: str | None, level: int) -> None:
    """Change a zone's storm level, until the forecast next gives one."""
    if not chart_of(play.state):
        play.impossible("TG-7", "No grid is kept in this game: the checklist asks about the storm.")
    if not play.option("weather"):
        play.impossible("TG-7", "Weather is not being played. `house weather yes` brings it in.")
    _set_storms(play, {each.name: level for each in zones_of(play.state) if zone in (None, each.name)})


@procedure("look", "TG-14")
def look(play: Play) -> None:
    """Catch up with ships that a ruling has added or taken away."""
    show_ships(play)


@procedure(
    "move",
    "TG-14",
    UnitArg(help="the submarine, ship or group", groups=True),
    RouteArg(),
    NEW_DEPTH,
    steps=["nato", "soviet"],
    example="move onyx G4 G7 periscope",
)
def move(play: Play, unit: Unit, route: str, depth: str | None) -> None:
    """Move to a square by the shortest way, or by the squares given. With no route it stays where it is."""
    require_grid(play)
    step, own = play.state.place.step, "nato" if is_nato(play.state, unit.side) else "soviet"
    if step in ("nato", "soviet"):
        play.require(step == own, "TG-14", f"{unit} moves in step {play.ruleset.step(own).title}.")
    if unit.type == SUBMARINE:
        move_submarine(play, unit, route, depth)
    elif depth:
        play.impossible("TG-14", f"{unit} is a ship, and has no depth.")
    else:
        move_ship(play, unit, route)


@procedure("reckon", "TG-14")
def reckon(play: Play) -> None:
    """Ships in a station unload, and raids that have lasted long enough succeed."""
    state = play.state
    for ship in state.present(*LOGISTIC):
        if not ship[UNLOADED] and chart_of(state).at(square_of(ship)) == STATION:
            play.update(ship, {UNLOADED: True, BOUND: ""})
            play.say(f"{ship} unloads at {square_of(ship)}.", to=EVERYONE)
    for boat in state.present(SUBMARINE):
        if 0 < boat[RAID_ENDS] <= state.turn:
            play.update(boat, {RAID_ENDS: 0, RAID_ON: "", RAIDS: boat[RAIDS] + 1})
            if state.tables["raid"].ask:
                play.mark(_RAID_POINTS, Limits(play).raid_points)
            if boat[RAID_ON]:
                play.mark(RAIDED, (*play.state.mark(RAIDED), boat[RAID_ON]))
                play.say(f"The raid on the ice station at {boat[RAID_ON]} succeeds.", to=EVERYONE)


def score(state: State) -> dict[str, float]:
    charted = state.tables["raid"].ask and state.mark(_RAID_POINTS) is not None
    raid_points = state.mark(_RAID_POINTS) if charted else Limits(state.tables).raid_points

    def worth(unit: Unit, side: str) -> float:
        if unit.side == side:
            return unit[POINTS] * unit[UNLOADED] + raid_points * unit[RAIDS]
        return unit[POINTS] * bool(state.hostile(side, unit.side) and unit[FATE] and not unit[UNLOADED])

    return {side: sum(worth(unit, side) for unit in state.roster()) for side in state.sides}


def played_out(state: State) -> bool:
    """No cargo is left at sea, and no raid is under way. With no grid, the boxed game says when it is over."""
    cargoes = [ship for ship in state.roster() if ship.type in LOGISTIC]
    at_sea = any(not (ship[FATE] or ship[UNLOADED]) for ship in cargoes)
    raiding = any(boat[RAID_ENDS] for boat in state.present(SUBMARINE))
    return bool(chart_of(state) and cargoes) and not (at_sea or raiding)
