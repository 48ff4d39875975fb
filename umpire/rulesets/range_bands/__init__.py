"""Range bands: modern naval combat by optional rules for Shipwreck!, with a base game of our own under them."""

from pathlib import Path

from ...engine.kit import RuleSet, State, Verdict, on_points
from .arcs import turn
from .bands import SCALE, minutes
from .calculators import CALCULATORS
from .cards import card, ladder
from .damage import settle
from .defence import anti_air, defend, engage, fire_if_able, intercept_if_able
from .detection import disguise
from .fields import GONE_HOME, VISIBILITY, WATER
from .goalkeeping import goalkeep, release
from .hits import air_raid, direct_fire, salvo
from .interception import dogfight, intercept
from .launching import fire
from .movement import cap, fly, move, radar
from .policy import policy
from .repair import assist, repair_ship
from .steps import STEPS, hints
from .units import UNIT_TYPES, check, enlist
from .victory import is_over, score


def decide(state: State) -> Verdict | None:
    """A raid that has struck and gone home has not lost by leaving, so the points always decide."""
    return on_points(RULESET, state, "The action is over.") if is_over(state) else None


RULESET: RuleSet = RuleSet(
    name="range-bands",
    title="Range bands",
    credit="Optional rules for Shipwreck!, whose base game is Martin Bourne's.",
    folder=Path(__file__).parent,
    scale=SCALE,
    steps=STEPS,
    unit_types=UNIT_TYPES,
    orders=(move, radar, fly, cap, goalkeep, assist, release, fire, defend, engage, intercept, turn),
    procedures=(
        direct_fire,
        salvo,
        air_raid,
        anti_air,
        dogfight,
        fire_if_able,
        intercept_if_able,
        repair_ship,
    ),
    calculators=CALCULATORS,
    card=card,
    score=score,
    policy=policy,
    enlist=enlist,
    settings=(WATER, VISIBILITY),
    safe_fates=(GONE_HOME,),
    decide=decide,
    board=ladder,
    disguise=disguise,
    hints=hints,
    check=check,
    settle=settle,
    minutes=minutes,
)
