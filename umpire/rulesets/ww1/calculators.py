"""What `umpire resolve ww1` offers."""

from typing import Any

from ...engine.kit import (
    DEGREES,
    BadInput,
    Choice,
    Flag,
    Number,
    Play,
    Result,
    Whole,
    listed,
    procedure,
    shown,
)
from .arcs import bears
from .control import HISTORIES, Solution, modifiers, throw_for_control
from .damage import throw_critical
from .hitting import CANNOT_FIRE, CONTROL_NAMES, VERSIONS, penetration_modifier, throw_to_hit
from .notation import ARCS
from .ships import AREAS, RATINGS
from .sinking import sinks

_VERSION = Choice("version", VERSIONS, "the chart: 1.2 or 1.0", default="1.2")
_INCHES = {"in": 1.0, "inch": 1.0, "inches": 1.0, '"': 1.0}
#: The names that only one chart has. They have no default, so that giving one to the other can be told.
_ONLY_IN = {
    "1.0": (
        Number("target_turn", "1.0: degrees that the target turned", units=DEGREES, optional=True),
        Number("target_move", "1.0: inches that the target moved", units=_INCHES, optional=True),
        Number("firer_turn", "1.0: degrees that the firer turned", units=DEGREES, optional=True),
        Number("firer_move", "1.0: inches that the firer moved", units=_INCHES, optional=True),
    ),
    "1.2": (
        Whole("ships", "1.2: ships firing at the target; 1 if left off", least=1, optional=True),
        Flag("target_straight", "1.2: the target plotted straight", optional=True),
        Flag("target_loose", "1.2: the target is out of formation", optional=True),
        Flag("target_evasive", "1.2: the target is evading", optional=True),
        Flag("firer_straight", "1.2: the firer plotted straight", optional=True),
        Flag("firer_evasive", "1.2: the firer is evading", optional=True),
        Flag("smoke", "1.2: smoke is in the way", optional=True),
    ),
}
_PARTICULARS = (*_ONLY_IN["1.0"], *_ONLY_IN["1.2"])


@procedure(
    "to-hit",
    "WW1-1",
    _VERSION,
    Number("inches", "the range", units=_INCHES),
    Choice("control", tuple(CONTROL_NAMES), "fc for fire control, lc for local control"),
    Whole("guns", "guns firing", least=1, default=1),
    Flag("rake", "1.0: within 22° of the target's bow or stern", optional=True),
)
def to_hit(play: Play, version: str, inches: float, control: str, guns: int, rake: bool | None) -> Result:
    """One salvo on the to-hit chart."""
    if rake is not None and version != "1.0":
        raise BadInput(f"Version {version} has no rake.")
    row = play.find("to-hit", version=version, under=inches)
    if row is None:
        play.impossible("WW1-1", f"The chart allows no fire at {shown(inches)} in.")
    needs, how = row.text(control), f"{CONTROL_NAMES[control]} at {shown(inches)} in"
    if needs == CANNOT_FIRE:
        play.impossible("WW1-3", f"There is no fire under {how}.")
    modifier = penetration_modifier(play, inches)
    hits = throw_to_hit(play, needs, guns, bool(rake), how)
    return {"needs": needs, "pen_mod": "sp" if modifier is None else modifier, "hits": hits}


@procedure(
    "fire-control",
    "WW1-2",
    _VERSION,
    Choice("history", tuple(HISTORIES), "new target, same target, or on target before"),
    Whole("guns", "guns firing in this battery", least=1),
    Whole("batteries", "batteries firing at the target", least=1, default=1),
    Flag("stationary", "the target is stationary", default=False),
    *_PARTICULARS,
)
def fire_control(
    play: Play, version: str, history: str, guns: int, batteries: int, stationary: bool, *particulars: Any
) -> Result:
    """Whether a battery is on target."""
    given = {f.name: value for f, value in zip(_PARTICULARS, particulars, strict=True) if value is not None}
    allowed = [field.name for field in _ONLY_IN[version]]
    if strays := [name for name in given if name not in allowed]:
        raise BadInput(f"Version {version} has no {listed(strays, 'or')}. It takes {listed(allowed)}.")
    added = modifiers(play.table, version, Solution(history, guns, batteries, stationary, **given))
    return {"modifier": sum(added.values()), "on_target": throw_for_control(play, added)}


@procedure("critical", "WW1-9", _VERSION, Whole("area", "the area struck, 1 to 6", least=1, most=6))
def critical(play: Play, version: str, area: int) -> Result:
    """The critical die for a hit that has penetrated."""
    return {"effect": throw_critical(play, version, AREAS[area - 1])[0]}


@procedure(
    "save",
    "WW1-10",
    Choice("class", RATINGS, "the ship's rating, such as BC"),
    Flag("top_wrecked", "areas one to four are all used up", default=False),
)
def save(play: Play, rating: str, wrecked: bool) -> Result:
    """One save against sinking."""
    return {"sunk": sinks(play, rating, wrecked)}


@procedure(
    "arc",
    "WW1-11",
    Choice("arc", ARCS, "the mount's arc, such as f or sp"),
    Number("bearing", "degrees clockwise from the bow", most=360, units=DEGREES),
)
def arc(play: Play, name: str, bearing: float) -> Result:
    """Whether a mount bears."""
    return {"bears": bears(play.state.tables, name, bearing)}


CALCULATORS = (to_hit, fire_control, critical, save, arc)
