"""Scoring a game. The source has no victory rule, so this one is ours."""

from ...engine.kit import FATE, POINTS, State, Unit
from .damage import share_lost
from .fields import AIR, AIRCRAFT, CARGO, DOWNED, HARMED_BY
from .flight import GONE_HOME
from .movement import WITHDRAWN

SAFE_FATES = (WITHDRAWN, GONE_HOME, "arrived")


def _destroyed(unit: Unit) -> bool:
    return bool(unit[FATE]) and unit[FATE] not in SAFE_FATES


def points_lost(unit: Unit) -> float:
    """A vessel's points go with its hull boxes. A formation's points are for each aircraft."""
    if unit.type in AIR:
        return unit[POINTS] * (unit[DOWNED] + max(0, unit[AIRCRAFT]) * _destroyed(unit))
    return unit[POINTS] * (1 if _destroyed(unit) else share_lost(unit))


def _worth_to(state: State, side: str, unit: Unit) -> float:
    if state.hostile(side, unit.side):
        return points_lost(unit)
    if unit.side not in state.sides:
        return -points_lost(unit) if unit[HARMED_BY] == side else 0
    delivered = unit.side == side and unit[CARGO] and not _destroyed(unit)
    return unit[CARGO] * (1 - share_lost(unit)) if delivered else 0


def score(state: State) -> dict[str, float]:
    return {
        side: round(sum(_worth_to(state, side, unit) for unit in state.roster()), 1) for side in state.sides
    }
