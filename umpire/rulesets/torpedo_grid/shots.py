"""The torpedo rule itself: what makes an attack illegal, and how far the submarine may then evade."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from ...engine.kit import Choice, Flag, Parsed, Play, Result, Value, Whole, counted, listed, procedure
from .chart import CALMEST, WILDEST
from .limits import Limits
from .squares import COMPASS, Square, between, heading_name, square, square_name
from .vessels import CONTAINER, LOGISTIC, SHIPS, SUPPLY

#: A rule's id, and how it is broken.
Fault = tuple[str, str]


@frozen(kw_only=True)
class Shot:
    sub: Square
    target: Square
    heading: str
    kind: str
    periscope: bool = True
    salvo: bool = True
    #: What stands in the squares that are not clear.
    blocked: Mapping[Square, str]
    storm_sub: int = CALMEST
    storm_target: int = CALMEST
    flanked: bool = False
    in_station: bool = False
    snorted: bool = False
    raiding: bool = False


#: The faults that need no figures to explain them, by the words that the checklist uses.
PLAIN_FAULTS: dict[str, Fault] = {
    "warship": ("TG-1", "The target is a warship."),
    "salvo": ("TG-2", "The submarine has no salvo left."),
    "depth": ("TG-3", "The submarine is not at periscope depth."),
    "flanked": ("TG-8", "Both destroyers flank the supply ship after replenishing."),
    "station": ("TG-9", "The target is in an ice station."),
    "snort": ("TG-10", "The submarine has snorted this turn."),
    "raid": ("TG-11", "The submarine is raiding an ice station."),
}


def faults(shot: Shot, limits: Limits, options: Mapping[str, Value]) -> list[Fault]:
    """Every reason why the attack is illegal, in the order of the rules."""
    broken = {
        "warship": shot.kind not in LOGISTIC,
        "salvo": not shot.salvo,
        "depth": not shot.periscope,
        "flanked": shot.flanked and shot.kind == SUPPLY,
        "station": shot.in_station,
        "snort": shot.snorted,
        "raid": shot.raiding,
    }
    found = [PLAIN_FAULTS[word] for word in broken if broken[word]]
    found += _position_faults(shot, limits.firing_distance, bool(options["rows_only"]))
    found += _storm_faults(shot, limits.worst_storm) if options["weather"] else ()
    return in_rule_order(found)


def in_rule_order(found: list[Fault]) -> list[Fault]:
    return sorted(found, key=lambda fault: int(fault[0].removeprefix("TG-")))


def _position_faults(shot: Shot, distance: int, rows_only: bool) -> Iterator[Fault]:
    sub, target = shot.sub, shot.target
    if sub.y != target.y and (rows_only or sub.x != target.x):
        yield "TG-4", f"{sub} is not in the same row{'' if rows_only else ' or column'} as {target}."
    if sub.in_line(target) and sub.steps_to(target) != distance:
        yield "TG-4", f"{sub} is {counted(sub.steps_to(target), 'square')} from {target}, not {distance}."
    if sub not in target.beams(shot.heading, sub.steps_to(target)):
        yield "TG-5", f"{sub} is not on the beam of a ship at {target} heading {COMPASS[shot.heading]}."
    in_the_way = [
        f"{shot.blocked[place]} at {place}" for place in between(sub, target) if place in shot.blocked
    ]
    if in_the_way:
        yield "TG-6", f"The line is blocked by {listed(in_the_way)}."


def _storm_faults(shot: Shot, worst: int) -> Iterator[Fault]:
    for who, level in (("submarine", shot.storm_sub), ("target", shot.storm_target)):
        if level > worst:
            yield "TG-7", f"The {who} is in storm level {level}; {worst} is the most."


def refuse(play: Play, found: list[Fault]) -> None:
    for rule, reason in found:
        play.require(False, rule, reason)


@frozen
class Escape:
    squares: int
    exposed: bool
    #: How the squares were worked out, where it is not simply the usual number.
    working: str = ""


def escape(limits: Limits, shallow: bool, moved: int) -> Escape:
    """How far a submarine may evade, having moved this far before it fired."""
    if not shallow:
        return Escape(limits.evasion, exposed=False)
    left = max(limits.shallow_move - moved, 0)
    working = f" (shallow: {limits.shallow_move} − {moved} moved)" if left < limits.evasion else ""
    return Escape(min(limits.evasion, left), exposed=left == 0, working=working)


def shallow_faults(limits: Limits, shallow: bool, moved: int) -> list[Fault]:
    if shallow and moved > limits.shallow_move:
        return [
            ("TG-12", f"That makes {moved} squares, and in shallow water the most is {limits.shallow_move}.")
        ]
    return []


@procedure(
    "attack",
    "TG-12",
    Parsed("sub", square_name, "the submarine's square, such as G21"),
    Parsed("target", square_name, "the target's square"),
    Parsed("heading", heading_name, "the target's heading: N, E, S or W"),
    Choice("kind", SHIPS, "what the target is", default=CONTAINER),
    Flag("periscope", "the submarine is at periscope depth", default=True),
    Flag("salvo", "it still has its salvo", default=True),
    Parsed("blocked", square_name, "a square that is not clear", optional=True),
    Whole("storm_sub", "the storm level at the submarine", least=CALMEST, most=WILDEST, default=CALMEST),
    Whole("storm_target", "the storm level at the target", least=CALMEST, most=WILDEST, default=CALMEST),
    Flag("weather", "storm levels are played", default=True),
    Flag("flanked", "both destroyers flank the supply ship after replenishing", default=False),
    Flag("in_station", "the target is in an ice station", default=False),
    Flag("snorted", "the submarine has snorted this turn", default=False),
    Flag("station_attack", "the submarine is raiding an ice station", default=False),
    Flag("shallow", "its move is in shallow water", default=False),
    Whole("moved", "squares that it has moved this turn", default=0),
)
def attack(
    play: Play,
    sub: str,
    target: str,
    heading: str,
    kind: str,
    periscope: bool,
    salvo: bool,
    blocked: str | None,
    storm_sub: int,
    storm_target: int,
    weather: bool,
    flanked: bool,
    in_station: bool,
    snorted: bool,
    station_attack: bool,
    shallow: bool,
    moved: int,
) -> Result:
    """Whether a torpedo attack is legal, and how far the submarine may then evade."""
    shot = Shot(
        sub=square(sub),
        target=square(target),
        heading=heading,
        kind=kind,
        periscope=periscope,
        salvo=salvo,
        blocked={square(blocked): "something"} if blocked else {},
        storm_sub=storm_sub,
        storm_target=storm_target,
        flanked=flanked,
        in_station=in_station,
        snorted=snorted,
        raiding=station_attack,
    )
    limits = Limits(play)
    options = {**play.state.options, "weather": weather and play.option("weather")}
    refuse(play, faults(shot, limits, options) + shallow_faults(limits, shallow, moved))
    way_out = escape(limits, shallow, moved)
    play.say(f"The attack from {sub} is legal: the ship at {target} sinks with its cargo.")
    if way_out.exposed:
        play.say(f"The submarine cannot evade{way_out.working}, and is exposed to ramming.")
    else:
        play.say(f"The submarine may evade {counted(way_out.squares, 'square')}{way_out.working}.")
    return {"sunk": True, "evade": way_out.squares, "exposed": way_out.exposed}
