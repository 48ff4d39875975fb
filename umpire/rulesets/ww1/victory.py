"""WW1-12: victory points, and when the action is over."""

from ...engine.kit import FATE, POINTS, RuleSet, State, Unit, Verdict, on_points
from .ships import crippled, share_lost


def score(state: State) -> dict[str, float]:
    ships = state.roster()
    return {
        side: round(
            sum(ship[POINTS] * _share(state, ship) for ship in ships if state.hostile(side, ship.side)), 1
        )
        for side in state.sides
    }


def _share(state: State, ship: Unit) -> float:
    """How much of a ship's points the enemy has won."""
    if ship[FATE] == "withdrawn":
        return max(share_lost(ship), state.tables["crippled"].row().number("percent") / 100)
    return 1.0 if ship[FATE] else share_lost(ship)


def _in_action(state: State, ship: Unit) -> bool:
    return not ship[FATE] and not (state.option("fight_to") == "crippled" and crippled(ship, state.tables))


def decide(ruleset: RuleSet, state: State) -> Verdict | None:
    """The last side with a ship fit to fight wins; if none has one, points decide."""
    teams = {state.team(side) for side in state.sides}
    left = {state.team(ship.side) for ship in state.roster() if _in_action(state, ship)} & teams
    if len(left) > 1 or len(teams) < 2:
        return None
    verdict = on_points(ruleset, state, "No ship is fit to fight on.")
    if not left:
        return verdict
    return Verdict(min(left), f"{min(left)} wins: no enemy ship is fit to fight on.", verdict.scores)
