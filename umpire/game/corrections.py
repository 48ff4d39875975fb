"""The verbs `amend`, `overrule` and `reroll`: finding what is meant, and what is to change."""

import re
from itertools import takewhile
from typing import Any

from attrs import evolve

from ..engine.arguments import RangeArg, Scope, attack_number
from ..engine.errors import BadInput
from ..engine.facts import Ruled, fold
from ..engine.fields import Field, Flag, Number, Text, Value, Whole
from ..engine.names import matches, pick
from ..engine.state import Amendment, Attack, Call
from .amending import PastRun, amendments_since, attack_chain, is_same, past_runs
from .differences import Difference
from .doing import Doing
from .line import Command, parse, split_modifier


def _attack_of(past: PastRun) -> int:
    return past.call.attack or (past.attacks[0] if len(past.attacks) == 1 else 0)


def _subject(doing: Doing, command: Command, rolled: bool) -> tuple[list[PastRun], int, Command]:
    """The runs that the command's first word names: an attack, an entry, or by default the latest."""
    history, word = doing.history, command.verb
    attack = attack_number(word) or 0
    if attack:
        chain = attack_chain(history, attack)
        if not chain:
            raise BadInput(f"There has been no attack A{attack}.")
        return chain, attack, command.rest()
    entry = word.removeprefix("#")
    by_name = len(command.words) > 1 and bool(command.words[1].name)
    named = entry.isascii() and entry.isdigit() and len(entry) < 10 and (word.startswith("#") or by_name)
    for past in past_runs(history, since=int(entry) if named else 0):
        ordered = past.call.procedure in {order.id for order in doing.ruleset.orders}
        worth = any(answer.by for answer in past.call.answers) or (
            not rolled and (ordered or past.call.answers)
        )
        if worth and (not named or past.entry == int(entry)):
            rest = command.rest() if named else command
            if amends := past.call.amends:
                run = history.entry(amends.entry).runs[amends.run]
                past = PastRun(amends.entry, amends.run, run, run.call or past.call)
            attack = _attack_of(past)
            return (attack and attack_chain(history, attack)) or [past], attack, rest
    raise BadInput(
        f"Entry {entry} ran no rule that still stands."
        if named
        else f"{'No dice have been thrown' if rolled else 'No rule has been run'} yet."
    )


def _queue(doing: Doing, chain: list[PastRun], attack: int, command: Command, **details: Any) -> None:
    amendment = Amendment(chain[0].entry, chain[0].index, attack, why=command.why, **details)
    amendment = evolve(amendment, retyped=bool(command.dice) and not amendment.dropped)
    history, called_off = doing.history, f'"ruling":"A{attack} is called off"'.encode()
    if any(
        called_off in history.lines[n - 1]
        for n in takewhile(lambda n: n > chain[0].entry, history.standing())
    ):
        raise BadInput(f"A{attack} was called off. Give the order afresh.")
    modifier = command.modifier if amendment.retyped else 0
    doing.reopen()
    call = Call("amend", dice=command.dice, modifier=modifier, why=command.why, amends=amendment)
    doing.order(call, typed_dice=bool(command.dice))


def amend(doing: Doing, command: Command) -> None:
    chain, attack, command = _subject(doing, command, rolled=False)
    fields: dict[str, Field[Any]] = {"range": RangeArg()}
    for past in chain:
        for answer in past.call.answers:
            name = answer.key.partition(" ")[0]
            if not answer.by and name not in fields:
                fields[name] = _like(name, answer.value)
        procedure = doing.ruleset.runnable.get(past.call.procedure)
        fields |= {param.name: param for param in (procedure.params if procedure else ())}
    scope = Scope(doing.ruleset, chain[0].before(doing.history), chain[0].call.args)
    text, modifier, why = split_modifier(command.text)
    command = evolve(command, modifier=modifier or command.modifier, why=command.why or why)
    changes: dict[str, Value] = {"mod": command.modifier} if command.modifier or text != command.text else {}
    words = parse(text).words
    plain = [word.text for word in words if not word.name]
    if len(plain) > 1 and all(each.isdigit() for each in plain) and not command.dice:
        raise BadInput(
            f"Dice follow a slash, and a range is one number: `amend A3 / {' '.join(plain)}`, `amend A3 29`."
        )
    named = [(word.name, word.text) for word in words if word.name]
    if plain:
        has_name = len(plain) > 1 and plain[0][:1].isalpha() and matches(plain[0], fields.items())
        named.append((plain[0], " ".join(plain[1:])) if has_name else ("range", " ".join(plain)))
    for name, value in named:
        field = pick(name, fields.items(), "thing to amend called")
        changes[field.name] = field.parse(value, scope)
    if (
        "range" in changes
        and not attack
        and sum(a.key.startswith("range") for a in chain[0].call.answers) > 1
    ):
        raise BadInput(
            "That entry took several ranges. Undo it, or tape the right one with `range` and `goto` the step."
        )
    if (
        "mod" in changes
        and attack in doing.state.attacks
        and not any(a.by for p in chain for a in p.call.answers)
    ):
        raise BadInput(
            f"No die has been thrown for A{attack} yet. Give the modifier then: `resolve A{attack} mod=+1`."
        )
    _queue(doing, chain, attack, command, changes=changes)


def _like(name: str, value: Value) -> Field[Any]:
    if isinstance(value, bool):
        return Flag(name)
    if isinstance(value, int):
        return Whole(name, least=None)
    return Number(name) if isinstance(value, float) else Text(name)


def overrule(doing: Doing, command: Command) -> None:
    chain, attack, command = _subject(doing, command, rolled=True)
    if not (command.text or command.dice):
        raise BadInput("Say what the result is to be, as in `overrule A3 miss because …`.")
    given = (
        command.text if command.verb in ("hits", "result") or not command.text else f"result {command.text}"
    )
    given = re.sub(r"^result (\d+) hits?\b", r"hits \1", given)
    _queue(doing, chain, attack, evolve(command, dice=f"{given} {command.dice}"), kind="overrule")


def reroll(doing: Doing, command: Command) -> None:
    named = attack_number(command.verb) is not None
    why = command.why or (command.rest() if named else command).text
    if not why:
        raise BadInput("A reroll needs a reason, as in `reroll cocked die`.")
    waiting = doing.agenda[0] if doing.agenda and not named else None
    thrown = [index for index, answer in enumerate(waiting.answers) if answer.by] if waiting else []
    if waiting and thrown:
        faces = " ".join(map(str, waiting.answers[thrown[-1]].faces))
        doing.record(
            Ruled("reroll", "The last throw is made again", f"It was {faces or 'given as a result'}.", why)
        )
        again = evolve(waiting, answers=waiting.answers[: thrown[-1]], dice=command.dice)
        doing.reply(again, typed_dice=bool(command.dice))
        return
    chain, attack, _ = _subject(doing, command if named else Command(()), rolled=True)
    keys = [past.prefix + answer.key for past in chain for answer in past.call.answers if answer.by]
    subject = Amendment(chain[0].entry, chain[0].index, attack)
    for past in amendments_since(doing.history, chain[0].entry):
        if past.call.amends and is_same(past.call.amends, subject):
            keys += [answer.key for answer in past.call.answers if answer.by]
    if not keys:
        raise BadInput(f"No dice have been thrown for A{attack} yet.")
    _queue(
        doing,
        chain,
        attack,
        evolve(command, why=why),
        dropped=tuple(keys if named else keys[-1:]),
        kind="reroll",
    )


def take_back(doing: Doing, attack: Attack) -> bool:
    """Give back what declaring an attack cost, such as its ammunition, if nothing has come of it yet."""
    chain = attack_chain(doing.history, attack.number)
    if len(chain) != 1 or _attack_of(chain[0]) != attack.number or attack.turn != doing.state.turn:
        return False
    subject = Amendment(chain[0].entry, chain[0].index, attack.number)
    amended = [
        p
        for p in amendments_since(doing.history, subject.entry)
        if p.call.amends and is_same(p.call.amends, subject)
    ]
    for past in reversed([*chain, *amended]):
        before = past.before(doing.history)
        after = fold(before, past.run.facts)
        doing.record(*Difference(doing.ruleset, after, evolve(after, units=before.units)).facts(doing.state))
    return True
