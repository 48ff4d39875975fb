"""Victory by points sunk (D6-12)."""

from ...engine.kit import FATE, POINTS, State, Verdict
from .fields import SHIP_TYPES, SUNK_BY
from .turns import teams


def score(state: State) -> dict[str, float]:
    """A ship counts for the side that sank it. One sunk by a ruling is shared among its enemies."""
    scores = dict.fromkeys(state.sides, 0.0)
    for ship in state.roster():
        if ship.type in SHIP_TYPES and ship[FATE]:
            enemies = [side for side in state.sides if state.hostile(side, ship.side)]
            credited = [ship[SUNK_BY]] if ship[SUNK_BY] in enemies else enemies
            for side in credited:
                scores[side] += ship[POINTS] / len(credited)
    return scores


def decide(state: State) -> Verdict | None:
    """Planes alone do not keep a team in the game."""
    ships = [unit for unit in state.roster() if unit.type in SHIP_TYPES and unit.side in state.sides]
    afloat = {state.team(ship.side) for ship in ships if not ship[FATE]}
    if len(afloat) > 1 or len(teams(state)) < 2:
        return None
    if not afloat:
        return Verdict("", "A draw: no ship is left.", score(state))
    return Verdict(min(afloat), f"{min(afloat)} wins: no enemy ship is left.", score(state))
