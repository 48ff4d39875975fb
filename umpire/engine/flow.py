"""The phase state machine, and the few other procedures that every rule set shares."""

from .asking import EVERYONE
from .facts import Ended, Said, Stepped
from .fields import Flag, Text, Whole, shown
from .play import Play
from .procedures import procedure
from .ruleset import BLUFF, DICE, TURNS, RuleSet
from .sequence import following
from .state import ARRIVES, Attack, Place, State, Verdict
from .throws import Throw

#: How many more idle steps `pass` may go through; it never runs on for more than a turn.
PASSING = Whole("passing", default=0)


def ready_attacks(state: State) -> list[Attack]:
    return [attack for attack in state.attacks.values() if attack.ready]


def is_idle(ruleset: RuleSet, state: State) -> bool:
    step = ruleset.step(state.place.step)
    if (step.masked and state.mark(BLUFF)) or (step.resolves and ready_attacks(state)):
        return False
    return step.idle(state) if step.idle else step.resolves


def on_points(ruleset: RuleSet, state: State, why: str) -> Verdict:
    """The result as the score stands."""
    scores = {side: float(score) for side, score in ruleset.score(state).items()}
    teams: dict[str, float] = {}
    for side, score in scores.items():
        teams[state.team(side)] = teams.get(state.team(side), 0) + score
    leaders = [team for team, score in teams.items() if score == max(teams.values())]
    winner = leaders[0] if len(leaders) == 1 else ""
    tally = ", ".join(f"{team} {shown(score)}" for team, score in teams.items())
    return Verdict(winner, f"{why} {f'{winner} wins' if winner else 'A draw'}: {tally}.", scores)


def last_afloat(ruleset: RuleSet, state: State) -> Verdict | None:
    """A result if no more than one team has a unit left, and nothing is still in the air."""
    teams = {state.team(side) for side in state.sides}
    left = {state.team(u.side) for u in state.roster() if u.side in state.sides and (u.present or u[ARRIVES])}
    if len(left) > 1 or len(teams) < 2 or (state.attacks and left):
        return None
    verdict = on_points(ruleset, state, "Nobody is left.")
    if not left:
        return verdict
    return Verdict(min(left), f"{min(left)} wins: no enemy is left.", verdict.scores)


def finish(play: Play, verdict: Verdict) -> None:
    play.emit(Ended(verdict))
    play.say(f"Game over. {verdict.text}", to=EVERYONE, rule="")


def go(play: Play, place: Place, passing: int = 0) -> None:
    """Move to a place, and queue what happens on arriving there."""
    new_turn = place.turn != play.state.turn
    play.emit(Stepped(place))
    if new_turn:
        _open_turn(play)
    _enter(play, passing)


def _enter(play: Play, passing: int) -> None:
    step = play.ruleset.step(play.state.place.step)
    if step.enter:
        play.then(step.enter)
    if step.resolves or passing:
        play.then(arrive, passing=passing)


def _open_turn(play: Play) -> None:
    state = play.state
    for unit in state.roster():
        if 0 < unit[ARRIVES] <= state.turn:
            play.set(unit, ARRIVES, 0)
            play.emit(
                Said(
                    f"Reinforcement for {unit.side}: {unit.name}.",
                    "",
                    {unit.side: ""},
                    (unit.id,),
                    "reminder",
                )
            )
    for reminder in state.reminders:
        if reminder.turn == state.turn:
            play.emit(Said(f"Reminder: {reminder.text}", kind="reminder"))


@procedure("game:open", "")
def open_game(play: Play) -> None:
    _open_turn(play)
    _enter(play, 0)


@procedure("game:leave", "", PASSING)
def leave(play: Play, passing: int) -> None:
    step = play.ruleset.step(play.state.place.step)
    if step.resolves and ready_attacks(play.state):
        play.resolve(ready_attacks(play.state))
        if passing:
            # The results are to be read out before the turn moves on.
            return
    if step.leave:
        play.then(step.leave)
    play.then(advance, passing=passing)


@procedure("game:advance", "", PASSING)
def advance(play: Play, passing: int) -> None:
    state, ruleset = play.state, play.ruleset
    if state.verdict:
        return
    place = following(ruleset.steps, state)
    if place.turn != state.turn:
        verdict = ruleset.decide(state) if ruleset.decide else last_afloat(ruleset, state)
        if verdict is None and 0 < state.mark(TURNS) <= state.turn:
            verdict = on_points(ruleset, state, f"Turn {state.turn} was the last.")
        if verdict:
            finish(play, verdict)
            return
    go(play, place, passing)


@procedure("game:arrive", "", PASSING)
def arrive(play: Play, passing: int) -> None:
    state = play.state
    if play.ruleset.step(state.place.step).resolves:
        # With table dice the prompt leads straight to the first throw; the console's own wait for a word.
        typed = [attack for attack in ready_attacks(state) if attack.held and attack.held.dice]
        others = [attack for attack in ready_attacks(state) if attack not in typed]
        play.resolve(typed + others if state.mark(DICE) == "table" else typed)
    if passing > 1 and not state.verdict and is_idle(play.ruleset, state):
        play.then(leave, passing=passing - 1)


@procedure(
    "game:roll",
    "",
    Whole("count", default=1),
    Whole("sides", default=6),
    Whole("plus", default=0),
    Text("purpose", default=""),
    Flag("secret", default=False),
)
def free_roll(play: Play, count: int, sides: int, plus: int, purpose: str, secret: bool) -> None:
    throw = Throw("roll", "free", sides, count, note=purpose, secret=secret, summed=True)
    total = throw.total(play.throw(throw))
    if plus:
        play.say(f"{total} {plus:+} = {total + plus}.", rule="")


@procedure("game:dummy", "", Whole("count", default=1), Whole("sides", default=10))
def dummy_rolls(play: Play, count: int, sides: int) -> None:
    play.total("dummy roll", count, sides, rule="dummy", secret=True)
    play.say("That roll means nothing.", rule="", detail=True)


FLOW = {each.id: each for each in (open_game, leave, advance, arrive, free_roll, dummy_rolls)}
