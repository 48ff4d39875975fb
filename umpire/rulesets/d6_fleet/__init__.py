"""A Second World War fleet game for plastic ships and buckets of six-sided dice."""

from pathlib import Path
from typing import Any

from ...engine.kit import RuleSet, Scale, UnitType
from . import attacks, calculators, carriers, damage, deployment, firing, fleets, movement, sighting, victory
from .cards import card
from .fields import AIR_GROUP, DIVED, FLIGHT, FLIGHT_FIELDS, HANGAR, HELD, PLANES, SHIP_FIELDS, SHIP_TYPES
from .player import policy
from .sea import BOARD, ISLANDS
from .steps import STEPS, hints

_OWN_FIELDS: dict[str, tuple[Any, ...]] = {
    "gunboat": (HELD,),
    "submarine": (HELD, DIVED),
    "carrier": (*HANGAR.values(), AIR_GROUP),
}

RULESET: RuleSet = RuleSet(
    name="d6-fleet",
    title="WW2 fleet game with d6s",
    credit="After an untitled Second World War fleet game for plastic ships, posted on a forum by its author.",
    folder=Path(__file__).parent,
    scale=Scale("in", lambda _: {"ft": 12.0, "cm": 1 / 2.54}),
    steps=STEPS,
    unit_types=(
        *(
            UnitType(name, SHIP_FIELDS + _OWN_FIELDS.get(name, ()), prepare=fleets.fit_out)
            for name in SHIP_TYPES
        ),
        UnitType(FLIGHT, FLIGHT_FIELDS, strength=PLANES),
    ),
    orders=(
        deployment.first,
        deployment.hold,
        deployment.deploy,
        movement.move,
        movement.dive,
        movement.surface,
        carriers.launch,
        carriers.recover,
        firing.intercept,
        firing.fire,
    ),
    procedures=(
        sighting.look,
        firing.next_battery,
        attacks.throw_dice,
        attacks.carry_on,
        attacks.roll_attack,
        damage.mark_damage,
    ),
    calculators=(calculators.shoot, calculators.damage),
    card=card,
    score=victory.score,
    policy=policy,
    enlist=lambda ship, matched: fleets.enlist(RULESET.tables, ship, matched),
    settings=(fleets.BUDGET, BOARD, ISLANDS, deployment.DEPLOYMENT),
    safe_fates=(carriers.LANDED,),
    decide=victory.decide,
    hints=hints,
    check=fleets.faults,
    settle=damage.settle,
)
