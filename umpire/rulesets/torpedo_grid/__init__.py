"""Torpedo attacks on a grid, with the submarines' tracks kept in secret. It has no dice."""

from pathlib import Path

from ...engine.kit import TURNS, Play, RuleSet, Scale, State, Step, Verdict, on_points, procedure
from . import advice, fleet, ships, submarines, torpedoes, tracks, turn
from .audit import audit, vouch
from .board import board
from .chart import SETTINGS, chart_of
from .policy import policy
from .shots import attack
from .sighting import listen
from .vessels import EXPOSED, SHIPS, SUBMARINE


def decide(state: State) -> Verdict | None:
    return on_points(RULESET, state, "No cargo is left at sea.") if turn.played_out(state) else None


@procedure("last_word", "TG-14")
def last_word(play: Play) -> None:
    """If this turn ends the game, say whether the hidden moves were legal."""
    if turn.played_out(play.state) or 0 < play.state.mark(TURNS) <= play.state.turn:
        vouch(play)


def _soviets_idle(state: State) -> bool:
    if chart_of(state):
        return not state.present(*SHIPS)
    return not any(boat[EXPOSED] for boat in state.present(SUBMARINE))


STEPS = (
    Step(
        "weather",
        "Weather",
        "TG-14",
        "Storm levels come first, since they say where torpedoes can run this turn.",
        advice.weather,
        enter=turn.new_turn,
        idle=lambda _: True,
    ),
    Step(
        "nato",
        "NATO moves",
        "TG-14",
        "The submarines move in secret and fire at the ships as they lie, before those can turn away.",
        advice.nato,
        enter=turn.look,
        idle=lambda state: not state.present(SUBMARINE),
        masked=True,
    ),
    Step(
        "soviet",
        "Soviet moves",
        "TG-14",
        "The ships move second, so that a destroyer can answer this turn's datum.",
        advice.soviet,
        enter=listen,
        leave=ships.sail_on,
        idle=_soviets_idle,
    ),
    Step(
        "end",
        "End of turn",
        "TG-14",
        "Cargo and raids count last, once the other side has had its chance to stop them.",
        advice.ending,
        enter=turn.reckon,
        leave=last_word,
        idle=lambda _: True,
    ),
)

RULESET = RuleSet(
    name="torpedo-grid",
    title="Torpedo attacks on a grid",
    credit="The optional torpedo rule for They Come Unseen, by Andy Benford.",
    folder=Path(__file__).parent,
    scale=Scale("squares"),
    steps=STEPS,
    unit_types=fleet.UNIT_TYPES,
    orders=(
        turn.move,
        torpedoes.torpedo,
        submarines.evade,
        submarines.snort,
        submarines.raid,
        ships.sail,
        ships.replenish,
        ships.ram,
        turn.storm,
        audit,
    ),
    procedures=(torpedoes.sinking,),
    calculators=(attack,),
    card=fleet.card,
    score=turn.score,
    policy=policy,
    enlist=fleet.enlist,
    settings=SETTINGS,
    decide=decide,
    board=board,
    wake=tracks.wake,
    hints=advice.hints,
    check=fleet.check,
    settle=fleet.settle,
)
