"""Verbs that move the game on: a rule set's orders, answers, ending a step, and rolling."""

import re

from attrs import evolve

from ..engine import flow, limits
from ..engine.arguments import AttackArg, Scope, SideArg, UnitArg
from ..engine.asking import Question
from ..engine.errors import BadInput, Breach, Refused
from ..engine.facts import Ended, Marked, Ruled, Said
from ..engine.fields import Value, Whole
from ..engine.names import counted, pick
from ..engine.play import RANGES_STAND
from ..engine.procedures import Procedure
from ..engine.running import find_procedure
from ..engine.state import Answer, Call, Place, Verdict
from .doing import Doing
from .line import Command, bind, split_modifier, take
from .repeats import LAST_ATTACK
from .wording import step_name

_ROLL = re.compile(r"([0-9]*)d([0-9]+|%)\s*(?:([+-])\s*([0-9]{1,9}))?(?!\S)", re.IGNORECASE)


def _calls(procedure: str, args: dict[str, Value], command: Command) -> list[Call]:
    """One call, or one for each unit of a group. Typed dice go with the first."""
    members = args.get("unit")
    each = [{**args, "unit": unit} for unit in members] if isinstance(members, tuple) else [args]
    calls = [
        Call(procedure, a, forced=command.reason, modifier=command.modifier, why=command.why) for a in each
    ]
    return [evolve(calls[0], dice=command.dice), *calls[1:]]


def give(procedure: Procedure, doing: Doing, command: Command) -> None:
    args = bind(command.words, procedure.params, doing.scope)
    doing.order(*_calls(procedure.id, args, command), typed_dice=bool(command.dice))


def answer(doing: Doing, command: Command, question: Question) -> None:
    call = doing.agenda[0]
    scope = Scope(doing.ruleset, doing.state, call.args)
    if question.argument:
        args = bind(command.words, find_procedure(doing.ruleset, call.procedure).params, scope)
        merged = evolve(
            command,
            dice=command.dice or call.dice,
            modifier=command.modifier or call.modifier,
            why=call.forced or command.why or call.why,
            forced=command.forced or bool(call.forced),
        )
        del doing.agenda[0]
        doing.order(*_calls(call.procedure, args, merged), typed_dice=bool(command.dice))
        return
    text = command.text.removeprefix(f"{question.field.name}=")
    if text in ("", "=", "==", "same"):
        if question.default is None:
            raise BadInput("There is no earlier answer to reuse.")
        value: Value = question.default
        if text in ("==", "same"):
            doing.record(
                Marked(RANGES_STAND, doing.state.spell),
                Said("Nothing has changed since it was last asked.", kind="detail"),
            )
    else:
        attack = doing.state.attacks.get(call.attack)
        scope = evolve(scope, args={"unit": attack.actor}) if attack else scope
        value = question.field.parse(command.words[0].text if len(command.words) == 1 else text, scope)
    call = evolve(call, answers=(*call.answers, Answer(question.key, value)))
    doing.reply(_with_dice(call, command), typed_dice=bool(command.dice))


def throw(doing: Doing, command: Command) -> None:
    """Faces, or a free modifier, typed at a prompt for dice."""
    dice, modifier, why = split_modifier(f"{command.text} {command.dice}")
    command = evolve(command, dice=dice, modifier=modifier + command.modifier, why=command.why or why)
    call = doing.agenda[0]
    call = evolve(call, amends=evolve(call.amends, retyped=False)) if call.amends else call
    doing.reply(_with_dice(call, command), typed_dice=bool(dice))


def _with_dice(call: Call, command: Command) -> Call:
    return evolve(
        call,
        dice=command.dice or call.dice,
        modifier=call.modifier + command.modifier,
        why=command.why or call.why,
        forced=command.reason or call.forced,
    )


def again(doing: Doing, command: Command) -> None:
    marks, words = doing.state.marks, command.words
    if command.verb == "all":
        keys, words = [f"{LAST_ATTACK}/{unit.id}" for unit in doing.state.present()], words[1:]
    elif words and not words[0].name and not words[0].text[:1].isdigit():
        named, rest = take(words, UnitArg(groups=True), doing.scope)
        keys = [f"{LAST_ATTACK}/{unit}" for unit in (named if isinstance(named, tuple) else (named,))]
        words = tuple(rest)
    else:
        keys = [LAST_ATTACK]
    calls: list[Call] = []
    for order in (marks[key] for key in keys if key in marks):
        assert isinstance(order, tuple)
        procedure = find_procedure(doing.ruleset, str(order[0]))
        args = {str(arg[0]): arg[1] for arg in order[1:] if isinstance(arg, tuple)}
        args = bind(words, procedure.params, Scope(doing.ruleset, doing.state, args))
        calls += _calls(procedure.id, args, evolve(command, dice="") if calls else command)
    if not calls:
        raise BadInput("There is no earlier attack to repeat.")
    doing.order(*calls, typed_dice=bool(command.dice))


def resolve(doing: Doing, command: Command) -> None:
    state, ruleset = doing.state, doing.ruleset
    words = [word.text for word in command.words if word.text.casefold() != "all"]
    attacks = [
        AttackArg("attack").load(AttackArg("attack").parse(w, doing.scope), doing.scope) for w in words
    ]
    attacks = attacks or flow.ready_attacks(state)
    if not attacks:
        raise BadInput("No attack is ready to be resolved.")
    breaches = [Breach("", f"{a.label} is not ready: it is {a.stage}.") for a in attacks if not a.ready]
    if not ruleset.step(state.place.step).resolves:
        steps = [step for step in ruleset.steps if step.resolves]
        where = " or ".join(step_name(ruleset, step.id) for step in steps)
        breaches += [Breach(steps[0].rule, f"Attacks are resolved in step {where}.")] if steps else []
    if breaches and not command.forced:
        raise Refused(*breaches)
    if breaches:
        doing.record(Ruled("force", "Attacks resolved now", " ".join(map(str, breaches)), command.why))
    begun = {call.attack: call for call in doing.agenda if call.attack}
    calls = [begun.get(attack.number) or Call(attack.procedure, attack=attack.number) for attack in attacks]
    doing.agenda = [call for call in doing.agenda if call not in calls]
    doing.order(_with_dice(calls[0], command), typed_dice=bool(command.dice))
    doing.agenda[1:1] = calls[1:]


def roll(doing: Doing, command: Command) -> None:
    if command.verb in ("", "all") or re.fullmatch(r"a[0-9]+", command.verb):
        # `roll all` hands every pending attack to the console, table dice or not.
        doing.hurry = command.verb == "all"
        resolve(doing, command)
        return
    found = _ROLL.match(command.text)
    if not found:
        raise BadInput("Say which dice, as in `roll 2d6+1 weather`.")
    count, sides = found[1] or "1", found[2].replace("%", "100")
    if len(count) > 9 or not 1 <= int(count) <= limits.DICE_IN_A_ROLL:
        raise BadInput(f"A roll takes from 1 to {limits.DICE_IN_A_ROLL} dice: that is the limit.")
    if len(sides) > 9 or not 2 <= int(sides) <= limits.SIDES_OF_A_DIE:
        raise BadInput(f"A die has from 2 to {limits.SIDES_OF_A_DIE} sides: that is the limit.")
    purpose = command.text[found.end() :].strip() or command.why
    # A finished game has no prompt at which to ask for faces.
    doing.hurry = bool(doing.state.verdict)
    plus = int(found[3] + found[4]) if found[3] else 0
    secret = purpose.casefold().split()[:1] == ["secret"]
    args: dict[str, Value] = {
        "count": int(count),
        "sides": int(sides),
        "plus": plus,
        "purpose": purpose,
        "secret": secret,
    }
    doing.order(*_calls(flow.free_roll.id, args, command), typed_dice=bool(command.dice))


def dummy(doing: Doing, command: Command) -> None:
    args = bind(command.words, (Whole("count", least=1, most=limits.DICE_IN_A_ROLL, default=1),), doing.scope)
    doing.order(Call(flow.dummy_rolls.id, args))


def next_step(doing: Doing, command: Command) -> None:
    bind(command.words, (), doing.scope)
    place = doing.state.place
    doing.hurry = True
    doing.run_agenda()
    doing.hurry = False
    if doing.state.place == place:
        doing.agenda.append(Call(flow.leave.id))


def pass_steps(doing: Doing, command: Command) -> None:
    bind(command.words, (), doing.scope)
    if doing.agenda:
        raise BadInput("Answer this first. Or type `next` to take the defaults and go on, or `cancel`.")
    doing.agenda.append(Call(flow.leave.id, {"passing": len(doing.ruleset.steps)}))


def _stay(doing: Doing) -> None:
    """A step that was being ended stays open after all."""
    doing.agenda = [call for call in doing.agenda if call.procedure not in (flow.advance.id, flow.arrive.id)]


def park(doing: Doing, command: Command) -> None:
    if not doing.agenda or not doing.agenda[0].attack:
        raise BadInput("No attack is being resolved.")
    call = doing.agenda.pop(0)
    doing.shelve(call)
    _stay(doing)
    doing.remark(f"A{call.attack} is parked. `resolve A{call.attack}` takes it up again.")


def cancel(doing: Doing, command: Command) -> None:
    if command.words:
        raise BadInput(
            f"`cancel` drops the open question. To call off an attack, type `remove {command.text}`."
        )
    if not doing.agenda:
        raise BadInput("Nothing is waiting for an answer.")
    if doing.agenda[0].attack:
        park(doing, command)
        return
    call = doing.agenda.pop(0)
    _stay(doing)
    if call.amends or call.procedure in (flow.free_roll.id, *(order.id for order in doing.ruleset.orders)):
        doing.remark(f"Cancelled: {call.procedure.removeprefix('game:')}.")
    else:
        doing.record(
            Ruled("skip", f"{call.procedure} is left undone", "It is part of this step.", command.why)
        )


def skip(doing: Doing, command: Command) -> None:
    state = doing.state
    ready = flow.ready_attacks(state) if doing.ruleset.step(state.place.step).resolves else []
    left = f" {counted(len(ready), 'attack')} left pending." if ready else ""
    name = step_name(doing.ruleset, state.place.step)
    doing.record(
        Ruled("skip", f"Step {name} is skipped", f"It comes now.{left}", command.why or command.text)
    )
    doing.clear_agenda()
    doing.lenient = True
    doing.agenda.append(Call(flow.advance.id))


def goto(doing: Doing, command: Command) -> None:
    ruleset, place = doing.ruleset, doing.state.place
    names = [
        (name, s.id) for s in ruleset.steps for name in (s.id, s.title, ruleset.step_number(s.id)) if name
    ]
    text = " ".join(word.text for word in command.words if not word.name)
    if not text:
        raise BadInput("Say which step, by its number or name, as in `goto 2`.")
    step = ruleset.step(pick(text, names, "step"))
    given = bind([w for w in command.words if w.name], (SideArg("side"), Whole("turn", least=1)), doing.scope)
    turn = given.get("turn", place.turn)
    assert isinstance(turn, int)
    there = Place(
        turn, step.id, str(given.get("side", place.side)), max(place.round, 1) if step.nested else 0
    )
    was = f"The game was at step {step_name(ruleset, place.step)} of turn {place.turn}."
    doing.record(Ruled("goto", f"Go to step {step_name(ruleset, step.id)} of turn {turn}", was, command.why))
    doing.clear_agenda()
    doing.lenient = True
    with doing.ruling() as play:
        if play.state.verdict:
            play.emit(Ended())
        flow.go(play, there)


def end(doing: Doing, command: Command) -> None:
    verdict = flow.on_points(doing.ruleset, doing.state, f"Ended in turn {doing.state.turn}.")
    if command.words:
        side, _ = take(command.words, SideArg("winner"), doing.scope)
        winner = doing.state.team(str(side))
        doing.record(Ruled("end", f"{winner} wins", verdict.text, command.why))
        verdict = Verdict(winner, f"{winner} wins, by the umpire's ruling.", verdict.scores)
    with doing.ruling() as play:
        flow.finish(play, verdict)
