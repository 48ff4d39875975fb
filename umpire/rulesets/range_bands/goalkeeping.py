"""Goalkeeping (RB-15): a close escort that fires as if it were the target."""

from collections.abc import Iterator

from ...engine.kit import COURSE, SPEED, Play, RangeArg, State, Unit, UnitArg, geometry, procedure, shown
from .charts import look_up
from .condition import best_speed, measured, size_of, tie_up, tied_to
from .fields import ASSISTS, FLIERS, GUARDS, ON_CAP, SHIP, TRAINED
from .movement import can_steer, heading
from .weapons import Bar, forbid


def unfit_to_guard(state: State, keeper: Unit, ward: Unit) -> Iterator[Bar]:
    if not keeper[TRAINED]:
        yield "RB-15", f"{keeper} is not trained to keep goal."
    if state.team(keeper.side) != state.team(ward.side):
        yield "RB-15", f"{keeper} and {ward} are not on the same side."
    own, other = size_of(state.tables, keeper), size_of(state.tables, ward)
    as_written = state.option("goalkeeper_size") == "as-written"
    if own < other if as_written else own > other:
        size = "smaller" if as_written else "larger"
        yield "RB-15", f"{keeper} (size {own}) is {size} than {ward} (size {other})."
    for rival in tied_to(state, ward, GUARDS):
        if rival.id != keeper.id:
            yield "RB-15", f"{ward} already has a goalkeeper, {rival}."


def _too_far(play: Play, keeper: Unit, ward: Unit, distance: float) -> Iterator[Bar]:
    limit = look_up(play, "goalkeeping").number("nm")
    if distance > limit:
        yield "RB-15", f"{keeper} is {shown(distance)} nm from {ward}, and must be within {shown(limit)}."


def off_station(play: Play, keeper: Unit, ward: Unit) -> Iterator[Bar]:
    """Taped ships of one group are taken to have kept their station."""
    if geometry.turn_between(keeper[COURSE], ward[COURSE]):
        yield "RB-15", f"{keeper} is not on the same heading as {ward}."
    else:
        yield from _too_far(play, keeper, ward, play.group_range(keeper, ward))


def keeps_goal(keeper: Unit, ship: Unit) -> bool:
    return keeper[GUARDS].casefold() == ship.name.casefold() and keeper.id != ship.id


@procedure(
    "goalkeep",
    "RB-15",
    UnitArg(help="the goalkeeper", types=[SHIP]),
    UnitArg("ward", "the ship to be guarded", types=[SHIP]),
    RangeArg(),
    steps=["move"],
    example="goalkeep Broadsword Invincible 2",
)
def goalkeep(play: Play, keeper: Unit, ward: Unit, taped: float | None) -> None:
    """Make one ship the goalkeeper of another. It takes that ship's course and speed."""
    if keeper.id == ward.id:
        play.impossible("RB-15", f"{keeper} cannot keep goal for itself.")
    keeper, ward = measured(play, keeper), measured(play, ward)
    forbid(play, unfit_to_guard(play.state, keeper, ward))
    play.require(can_steer(play, keeper), "RB-14", f"{keeper} is stopped, and cannot keep station.")
    forbid(play, _too_far(play, keeper, ward, play.range(keeper, ward, taped)))
    play.update(
        keeper, {COURSE: ward[COURSE], SPEED: min(ward[SPEED], best_speed(play.state.tables, keeper))}
    )
    tie_up(play, keeper, GUARDS, ward)
    play.say(f"{keeper} keeps goal for {ward}, heading {heading(ward[COURSE])}.", to=keeper)


@procedure(
    "release",
    "RB-15",
    UnitArg(types=(SHIP, *FLIERS), groups=True),
    steps=["move"],
    example="release Broadsword",
)
def release(play: Play, unit: Unit) -> None:
    """Take a unit off goalkeeping, assisting or CAP."""
    duties = {"goalkeeping": unit[GUARDS], "assisting": unit[ASSISTS], "CAP": unit[ON_CAP]}
    held = [duty for duty, given in duties.items() if given]
    if not held:
        play.impossible("RB-15", f"{unit} is not goalkeeping, assisting or on CAP.")
    tie_up(play, unit, GUARDS, None)
    tie_up(play, unit, ASSISTS, None)
    play.set(unit, ON_CAP, False)
    play.say(f"{unit} is released from {' and '.join(held)}.", to=unit, rule="")
