"""Corrections: running a finished rule again with its recorded dice, and carrying the difference to today."""

from collections.abc import Iterator
from itertools import takewhile

from attrs import evolve, frozen

from ..engine.asking import Question, Waiting
from ..engine.errors import BadInput
from ..engine.facts import AttackPut, Fact, Rolled, Ruled, Run, Said, fold
from ..engine.fields import Values
from ..engine.names import listed
from ..engine.play import Play
from ..engine.running import find_procedure, perform, settle
from ..engine.state import Amendment, Answer, Call, State
from ..engine.tables import describe
from .differences import Difference
from .history import History
from .oracles import AtTheTable, Nobody


@frozen
class PastRun:
    entry: int
    index: int
    run: Run
    call: Call

    @property
    def prefix(self) -> str:
        """An amendment stores its own answers under this, as it may span several runs."""
        return f"{self.entry}.{self.index} "

    def before(self, history: History) -> State:
        earlier = history.entry(self.entry).runs[: self.index]
        return fold(history.state_at(history.before(self.entry)), [f for run in earlier for f in run.facts])

    def declares(self, attack: int) -> bool:
        return any(isinstance(fact, AttackPut) and fact.attack.number == attack for fact in self.run.facts)


def past_runs(
    history: History, holding: tuple[bytes, ...] = (b'"call"',), since: int = 0
) -> Iterator[PastRun]:
    """Finished runs that stand, the latest first. Only lines that hold one of the given texts are read."""
    for number in takewhile(lambda number: number >= since, history.standing()):
        if any(text in history.lines[number - 1] for text in holding):
            for index, run in reversed(list(enumerate(history.entry(number).runs))):
                if run.done and run.call:
                    yield PastRun(number, index, run, run.call)


def attack_chain(history: History, attack: int) -> list[PastRun]:
    """The order that declared an attack, and each run that has resolved it since."""
    chain = []
    for past in past_runs(history, (b'"number":%d' % attack, b'"attack":%d' % attack)):
        if past.call.attack == attack and not past.call.amends:
            chain.append(past)
        elif past.declares(attack) and past.before(history).counters.get("attack", 0) < attack:
            return [past, *reversed(chain)]
    return chain[::-1]


def chain_of(history: History, amendment: Amendment) -> list[PastRun]:
    if amendment.attack:
        return attack_chain(history, amendment.attack)
    run = history.entry(amendment.entry).runs[amendment.run]
    assert run.call
    return [PastRun(amendment.entry, amendment.run, run, run.call)]


def amendments_since(history: History, entry: int) -> list[PastRun]:
    """The earliest first."""
    return [past for past in past_runs(history, (b'"amends"',), entry) if past.call.amends][::-1]


def amend(history: History, today: Play, oracle: Nobody) -> None:
    """Leaves the new rolls, the difference and the ruling in `today`."""
    amendment, ruleset = today.call.amends, today.ruleset
    assert amendment
    chain = chain_of(history, amendment)
    if not chain:
        raise BadInput("What was to be amended has been undone.")
    earlier = amendments_since(history, chain[0].entry)
    same = [past.call for past in earlier if past.call.amends and is_same(past.call.amends, amendment)]
    changes: Values = {
        k: v for call in (*same, today.call) if call.amends for k, v in call.amends.changes.items()
    }
    # Corrections made since are part of what the game now takes to have happened then.
    since = [(past, _made(history, past)) for past in earlier if past.entry > chain[-1].entry]
    prior = [(p, d) for p, d in since if p.call.amends and p.call.amends.entry <= amendment.entry]
    carried = [made for past, made in prior if past.call not in same]
    words: list[Fact] = []
    for past in chain:
        then = past.before(history)
        was = fold(then, past.run.facts)
        for difference in carried:
            then = difference.applied(then)
        play = _run_again(past, then, today, oracle, same, changes)
        words += [fact for fact in play.facts if isinstance(fact, Said | Rolled | Ruled)]
        carried = [Difference(ruleset, was, play.state)]
    for _, made in prior:
        was = made.applied(was)
    _conclude(history, today, amendment, chain, Difference(ruleset, was, play.state), words)


def is_same(first: Amendment, second: Amendment) -> bool:
    return first.attack == second.attack and (
        first.attack > 0 or (first.entry, first.run) == (second.entry, second.run)
    )


def _made(history: History, past: PastRun) -> Difference:
    before = past.before(history)
    return Difference(history.ruleset, before, fold(before, past.run.facts))


def _run_again(
    past: PastRun, then: State, today: Play, oracle: Nobody, same: list[Call], changes: Values
) -> Play:
    def its(answers: tuple[Answer, ...]) -> dict[str, Answer]:
        mine = [answer for answer in answers if answer.key.startswith(past.prefix)]
        return {a.key.removeprefix(past.prefix): evolve(a, key=a.key.removeprefix(past.prefix)) for a in mine}

    amendment = today.call.amends
    assert amendment
    recorded = {answer.key: answer for answer in past.call.answers}
    for call in (*same, evolve(today.call, answers=())):
        dropped = call.amends.dropped if call.amends else ()
        recorded = {key: answer for key, answer in recorded.items() if past.prefix + key not in dropped}
        recorded |= its(call.answers)
    for key, answer in recorded.items():
        name = key.partition(" ")[0]
        recorded[key] = evolve(answer, value=changes[name]) if name in changes and not answer.by else answer
    first = next((answer for answer in recorded.values() if answer.by), None)
    if first and isinstance(modifier := changes.get("mod"), int):
        recorded[first.key] = evolve(first, modifier=modifier, why=amendment.why)
    own = its(today.call.answers)

    procedure = find_procedure(today.ruleset, past.call.procedure)
    args = {**past.call.args, **{p.name: changes[p.name] for p in procedure.params if p.name in changes}}
    call = evolve(
        past.call, args=args, answers=(*(recorded | own).values(),), forced=amendment.why or "amended"
    )
    # New dice are keyed to today, or a reroll would draw the very same faces.
    now = today.state
    then = evolve(then, thrown=now.thrown, counters={**then.counters, "turn": now.counters.get("turn", 0)})
    play = Play(today.ruleset, then, oracle, call, procedure.rule)
    if isinstance(taped := changes.get("range"), int | float):
        play.amended_range = taped
        if call.attack in then.attacks:
            play.emit(AttackPut(evolve(then.attacks[call.attack], range=taped)))
    if isinstance(oracle, AtTheTable) and amendment.retyped:
        play.retyped = lambda throw, name: (
            bool(oracle.typed) and name not in own and not oracle.is_secret(throw)
        )
    try:
        perform(play, procedure)
    except Waiting as waiting:
        if isinstance(waiting.wanted, Question):
            waiting.wanted = evolve(waiting.wanted, key=past.prefix + waiting.wanted.key)
        raise
    finally:
        new = [
            answer for answer in play.answers if answer.key in own or recorded.get(answer.key) is not answer
        ]
        today.answers += [evolve(answer, key=past.prefix + answer.key) for answer in new]
        today.facts += [fact for fact in play.facts if isinstance(fact, Rolled)]
    return play


def _conclude(
    history: History,
    today: Play,
    amendment: Amendment,
    chain: list[PastRun],
    difference: Difference,
    words: list[Fact],
) -> None:
    # Only the new rolls have been noted so far; they go back in among their sentences.
    today.restart()
    for fact in words:
        today.emit(evolve(fact, kind="") if isinstance(fact, Said) and fact.kind == "recalled" else fact)
    for fact in difference.facts(today.state):
        today.emit(fact)
    changed = [unit for unit in difference.units() if unit in today.state.units]
    for unit in changed:
        settle(today, today.unit(unit))
    subject = f"A{amendment.attack}" if amendment.attack else f"entry {amendment.entry}"
    how = {"amend": "amended", "reroll": "rolled again", "overrule": "overruled"}[amendment.kind]
    units = today.state.units
    given = {name: units[str(v)].name if v in units else v for name, v in amendment.changes.items()}
    effect = "; ".join(difference.sentences()) or "no change to any unit"
    said = [
        f.text
        for f in chain[-1].run.facts
        if isinstance(f, Rolled) or (isinstance(f, Said) and f.kind != "row")
    ]
    ruling = f"{subject} {how}{f' ({describe(given)})' if given else ''}: {effect}"
    today.emit(
        Ruled(
            amendment.kind,
            ruling,
            ("It was: " if amendment.kind == "reroll" else "") + " ".join(said),
            amendment.why,
            tuple(changed),
        )
    )
    later = list(_touching(history, chain[-1], set(changed)))
    if later:
        today.say(
            f"These came later and touch the same units. They stand unless you amend them: {listed(later)}.",
            rule="",
        )


def _touching(history: History, last: PastRun, units: set[str]) -> Iterator[str]:
    names = tuple(f'"{unit}"'.encode() for unit in units)
    found: dict[str, None] = {}
    for past in reversed(list(past_runs(history, names, last.entry))):
        named = {unit for fact in past.run.facts for unit in getattr(fact, "units", ())}
        if (past.entry, past.index) > (last.entry, last.index) and named & units and not past.call.amends:
            declared = [fact.attack.number for fact in past.run.facts if isinstance(fact, AttackPut)]
            attack = past.call.attack or (declared[0] if declared else 0)
            found[f"A{attack}" if attack else f"entry {past.entry}"] = None
    yield from found
