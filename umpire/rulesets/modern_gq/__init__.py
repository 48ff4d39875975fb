"""Modern General Quarters: ships, submarines and aircraft of the missile age, in five-minute turns."""

from pathlib import Path

from ...engine.kit import RuleSet, State, UnitType, Verdict, last_afloat, on_points
from . import (
    air_combat,
    air_defence,
    bombing,
    decks,
    detection,
    fields,
    firing,
    flight,
    gunnery,
    missiles,
    movement,
    pending,
    underwater,
)
from .calculators import CALCULATORS
from .cards import card
from .damage import settle
from .fitting_out import check, enlist, prepare_flight, prepare_vessel
from .measures import SCALE, figure
from .policy import policy
from .steps import STEPS, hints
from .victory import SAFE_FATES, score

_SHIP_SYSTEMS = fields.systems("gun", "sam", "missile", "torpedo", "asw", "radar", "sonar", "deck")
_SUBMARINE_SYSTEMS = fields.systems("torpedo", "missile", "radar", "sonar")
_AIR_SYSTEMS = fields.systems("missile", "bomb", "asw", "radar", "sonar")


def decide(state: State) -> Verdict | None:
    """The game ends when one side has the sea to itself, but a raid that has gone home may still have won."""
    return on_points(RULESET, state, "The action is over.") if last_afloat(RULESET, state) else None


RULESET: RuleSet = RuleSet(
    name="modern-gq",
    title="Modern General Quarters",
    credit="Based on pages 1 to 3 of Modern General Quarters, from the Naval Wargames Society.",
    folder=Path(__file__).parent,
    scale=SCALE,
    steps=STEPS,
    unit_types=(
        UnitType(fields.SHIP, fields.SHIP_FIELDS, _SHIP_SYSTEMS, prepare_vessel),
        UnitType(fields.SUBMARINE, fields.SUBMARINE_FIELDS, _SUBMARINE_SYSTEMS, prepare_vessel),
        UnitType(fields.HELICOPTER, fields.HELICOPTER_FIELDS, _AIR_SYSTEMS, prepare_flight, fields.AIRCRAFT),
        UnitType(fields.FIXED_WING, fields.FIXED_WING_FIELDS, _AIR_SYSTEMS, prepare_flight, fields.AIRCRAFT),
    ),
    orders=(
        movement.move,
        flight.fly,
        flight.chase,
        flight.home,
        decks.launch,
        decks.recover,
        firing.fire,
        firing.salvo,
        firing.engage,
        firing.strafe,
        air_combat.jettison,
        detection.radar,
        detection.sonar,
        detection.depth,
        movement.withdraw,
    ),
    procedures=(
        gunnery.gunfire,
        missiles.missile_strike,
        underwater.torpedo_run,
        underwater.asw_attack,
        bombing.bomb_run,
        bombing.strafing_run,
        air_defence.flak,
        air_combat.air_attack,
        pending.release,
    ),
    calculators=CALCULATORS,
    card=card,
    disguise=detection.disguise,
    score=score,
    policy=policy,
    enlist=enlist,
    settings=(fields.WIND, fields.VISIBILITY, fields.RESTRICTED),
    safe_fates=SAFE_FATES,
    decide=decide,
    hints=hints,
    check=check,
    settle=settle,
    minutes=lambda tables: figure(tables, "scale", "minutes"),
)
