"""The verb `set`, and those that are short for it. Each change is logged beside what stood before."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from ..engine.arguments import AttackArg, RangeArg, Scope, SideArg, SystemArg, UnitArg, attack_number
from ..engine.errors import BadInput
from ..engine.facts import (
    Ruled,
    Stepped,
    UnitPut,
)
from ..engine.fields import Field, Flag, Text, Value, Whole, shown
from ..engine.muster import check_name
from ..engine.names import Ambiguous, folded, listed, matches, pick, quoted
from ..engine.play import Play
from ..engine.running import settle
from ..engine.state import FATE, GROUP, System, Unit
from . import contact_rulings
from .doing import Doing
from .house_rules import house
from .line import Command, Word, take

TURN = Whole("turn", least=1)
_NAME = Text("name")


def assignments(
    words: Sequence[Word], fields: Mapping[str, Field[Any]], scope: Scope
) -> Iterator[tuple[Field[Any], Value]]:
    """Read `hull 2`, or any number of `name=value`."""
    plain = [word.text for word in words if not word.name]
    found = [field for _, field in matches(plain[0], fields.items())] if len(plain) == 1 else []
    if len(found) == 1 and isinstance(found[0], Flag):
        plain.append("yes")
    elif len(found) == 1:
        raise BadInput(f"Give a value for {found[0].name}: {found[0].help}.")
    elif len(plain) == 1 or not words:
        raise BadInput(f"Give a field and its value. The fields are {listed(list(fields), most=30)}.")
    given = [(word.name, word.text) for word in words if word.name]
    for name, text in [(plain[0], " ".join(plain[1:])), *given] if plain else given:
        field = pick(name, fields.items(), "value called")
        yield field, "" if isinstance(field, Text) and folded(text) == "none" else field.parse(text, scope)


def set_value(doing: Doing, command: Command) -> None:
    words, scope = command.words, doing.scope
    if not words:
        raise BadInput("Say what to set, as in `set UNIT FIELD VALUE` or `set dice table`.")
    settings: dict[str, Field[Any]] = {**doing.ruleset.all_settings, TURN.name: TURN}
    first = folded(words[0].name or words[0].text)
    is_unit = any(folded(unit.name) == first for unit in doing.state.roster())
    if first in map(folded, doing.ruleset.options) and not is_unit:
        house(doing, command)
        return
    with doing.ruling() as play:
        if first in map(folded, settings) and not is_unit:
            for field, value in assignments(words, settings, scope):
                _set_setting(play, field, value, command.why)
        elif attack_number(command.verb) and not is_unit:
            _set_attack(play, scope, command)
        elif held := contact_rulings.named_contact(scope, words):
            contact, rest = held
            contact_rulings.set_contact(
                play, contact, dict(assignments(rest, contact_rulings.FIELDS, scope)), command.why
            )
        else:
            named, rest = take(words, UnitArg(groups=True), scope)
            for unit_id in named if isinstance(named, tuple) else (named,):
                _set_unit(play, play.unit(str(unit_id)), rest, command.why)


def _set_setting(play: Play, field: Field[Any], value: Value, why: str) -> None:
    was = play.state.turn if field is TURN else play.state.mark(field)
    play.emit(Ruled("set", f"{field.name} is {shown(value)}", f"It was {shown(was)}.", why))
    if field is TURN and isinstance(value, int):
        play.emit(Stepped(evolve(play.state.place, turn=value)))
    else:
        play.mark(field, value)


def _set_attack(play: Play, scope: Scope, command: Command) -> None:
    attack = AttackArg("attack").load(AttackArg("attack").parse(command.verb, scope), scope)
    fields: dict[str, Field[Any]] = {
        f.name: f for f in (RangeArg(), Flag("ready"), Text("stage"), Text("band"))
    }
    for field, value in assignments(command.words[1:], fields, scope):
        was = f"It was {shown(getattr(attack, field.name))}."
        play.emit(Ruled("set", f"{attack.label} {field.name} is {shown(value)}", was, command.why))
        play.revise(attack, **{field.name: value})  # type: ignore[arg-type]


def _set_unit(play: Play, unit: Unit, words: Sequence[Word], why: str) -> None:
    kind = play.ruleset.types[unit.type]
    scope = Scope(play.ruleset, play.state, {"unit": unit.id})
    fields: dict[str, Field[Any]] = {**kind.all_fields, "name": _NAME, "side": SideArg("side")}
    system, words = _system_meant(scope, unit, words, fields)
    fields = {field.name: field for field in kind.systems[system.kind]} if system else fields
    if len(words) == 1 and not words[0].name and not system and not matches(words[0].text, fields.items()):
        raise BadInput(
            f"Give a field and its value, as in `set {quoted(unit.name)} fate sunk`. Tab lists the fields."
        )
    given = dict(assignments(words, fields, scope))
    for field, value in given.items():
        now = play.unit(unit)
        whose = f"{now.name} {system.name}" if system else now.name
        if field is _NAME or isinstance(field, SideArg):
            was = getattr(now, field.name)
            if field is _NAME and str(value).casefold() != now.name.casefold():
                check_name(play.state, str(value))
            play.emit(UnitPut(evolve(now, **{field.name: value})))  # type: ignore[arg-type]
        else:
            was = (now.system(system.id) if system else now)[field]
            play.set(now, field, value, system)
        # Saying what the field means shows at once if the wrong one was set.
        meaning = (
            f" ({field.help})" if field.help != field.name.replace("_", " ") and field is not FATE else ""
        )
        play.emit(
            Ruled(
                "set",
                f"{whose} {field.name} is {shown(value)}",
                f"It was {shown(was)}{meaning}.",
                why,
                (unit.id,),
            )
        )
    settle(play, unit, derive=FATE not in given)


def _system_meant(
    scope: Scope, unit: Unit, words: Sequence[Word], fields: Mapping[str, Field[Any]]
) -> tuple[System | None, Sequence[Word]]:
    """The system that the first words name, and the words that are left."""
    first = words[0].name or words[0].text if words else ""
    own = folded(first) in map(folded, fields)
    if len(words) > 1 and not words[0].name and (len(words) > 2 or not own):
        try:
            system_id, rest = take(words[:-1], SystemArg("system"), scope)
            return unit.system(str(system_id)), [*rest, words[-1]]
        except BadInput as fault:
            if isinstance(fault, Ambiguous) and not matches(first, fields.items()):
                raise
    kinds = scope.ruleset.types[unit.type].systems
    having = [s for s in unit.systems if not own and folded(first) in (folded(f.name) for f in kinds[s.kind])]
    if len(having) > 1:
        raise BadInput(f"Say whose {first}, after the unit's name: {listed([s.name for s in having], 'or')}.")
    return (having[0] if having else None), words


def rename(doing: Doing, command: Command) -> None:
    if len(command.words) < 2:
        raise BadInput("Give the unit and its new name, as in `rename UNIT NAME`.")
    unit, rest = take(command.words[:-1], UnitArg(), doing.scope)
    name = " ".join(word.text for word in (*rest, command.words[-1]))
    with doing.ruling() as play:
        _set_unit(play, play.unit(str(unit)), [Word(name, "name")], command.why)


def group(doing: Doing, command: Command) -> None:
    if len(command.words) < 2:
        raise BadInput("Name the group and its units, as in `group Screen UNIT UNIT`.")
    words: Sequence[Word] = command.words[1:]
    with doing.ruling() as play:
        while words:
            named, words = take(words, UnitArg(groups=True), doing.scope)
            for unit_id in named if isinstance(named, tuple) else (named,):
                _set_unit(
                    play, play.unit(str(unit_id)), [Word(command.words[0].text, GROUP.name)], command.why
                )
