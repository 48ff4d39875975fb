"""The score, and when the game is over. Both are ours."""

from ...engine.kit import ARRIVES, POINTS, State, Unit
from .condition import level_of, worst
from .damage import aircraft_lost
from .fields import ARM_HITS, FLIERS, HIT_BY, PRIZE


def points_lost(state: State, unit: Unit) -> float:
    if unit.type in FLIERS:
        return unit[POINTS] * aircraft_lost(state, unit)
    # A ship that ARMs have wrecked is still afloat, so it counts as no worse than crippled.
    wrecked = ["crippled" if level == "sunk" else level for level in unit[ARM_HITS]]
    level = worst(level_of(state.tables, unit), *wrecked)
    return unit[POINTS] * state.tables["condition"].row(level=level).number("points")


def score(state: State) -> dict[str, float]:
    """Damage to enemies and prizes kept safe, less damage done to neutrals."""
    scores = dict.fromkeys(state.sides, 0.0)
    for unit in state.roster():
        lost = points_lost(state, unit)
        for side in scores:
            if state.hostile(side, unit.side):
                scores[side] += lost
            elif unit.side not in scores and unit[HIT_BY] == side:
                scores[side] -= lost
        if unit.side in scores and level_of(state.tables, unit) not in ("crippled", "sunk"):
            scores[unit.side] += unit[PRIZE]
    return {side: round(points, 2) for side, points in scores.items()}


def is_over(state: State) -> bool:
    """No more than one team has anything left, or still to come."""
    teams = {state.team(side) for side in state.sides}
    left = {state.team(u.side) for u in state.roster() if u.side in state.sides and (u.present or u[ARRIVES])}
    return len(teams) > 1 and len(left) < 2 and not state.attacks
