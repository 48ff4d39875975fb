"""The umpire's own changes to units, values and tables. Each is logged beside what stood before."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from ..engine import limits
from ..engine.arguments import AttackArg, RangeArg, Scope, SideArg, SystemArg, UnitArg, attack_number
from ..engine.errors import BadInput
from ..engine.facts import (
    AttackClosed,
    Measured,
    OptionSet,
    ReminderAdded,
    Ruled,
    Said,
    Stepped,
    TablePut,
    UnitPut,
)
from ..engine.faults import Faults
from ..engine.fields import Choice, Field, Flag, Text, Value, Whole, shown
from ..engine.muster import check_name, classes_of, commission, read_design
from ..engine.names import Ambiguous, folded, listed, matches, pick, quoted
from ..engine.play import Play, pair
from ..engine.running import settle
from ..engine.state import ARRIVES, CLASS, FATE, GROUP, PHANTOM, Reminder, System, Unit
from ..storage.house_file import HouseRules, read_house_file
from . import contact_rulings
from .corrections import take_back
from .doing import Doing
from .line import Command, Word, bind, take, unquoted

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


def add(doing: Doing, command: Command) -> None:
    ruleset, state = doing.ruleset, doing.state
    classes = classes_of(ruleset, state)
    keys: dict[str, object] = {word.name.casefold(): word.text for word in command.words if word.name}
    plain = [word.text for word in command.words if not word.name]
    sides = [(side.name, side.name) for side in state.setup.sides]
    # The side stands between the name and the class, which may each be several words.
    named = [n for n, word in enumerate(plain) if n and folded(word) in (folded(side) for side, _ in sides)]
    if named and not keys.keys() & {"name", "side"}:
        plain = [" ".join(plain[: named[0]]), *plain[named[0] :]]
    for name in ("name", "side", "class"):
        if name not in keys and plain:
            keys[name], plain = (" ".join(plain), []) if name == "class" else (plain[0], plain[1:])
    if plain or "name" not in keys or "side" not in keys:
        raise BadInput(
            'Give a name, a side and a class, as in `add "New Name" SIDE CLASS`. `classes` lists them.'
        )
    if len(state.units) >= limits.UNITS:
        raise BadInput(f"The limit is {limits.UNITS} units.")
    side = str(SideArg("side").parse(str(keys.pop("side")), doing.scope))
    name = _NAME.read(keys.pop("name"))
    if "class" in keys:
        keys["class"] = pick(str(keys["class"]), [(each, each) for each in classes], "class")
    faults = Faults()
    design = read_design(ruleset, keys, classes, faults, ())
    if faults.found or not design:
        raise BadInput(" ".join(map(str, faults.found)))
    due = design[ARRIVES] if design[ARRIVES] > state.turn else 0
    unit = commission(ruleset, state, evolve(design, values={**design.values, ARRIVES.name: due}), name, side)
    joins = f"{name} ({unit[CLASS] or unit.type}) joins {side}" + f" on turn {due}" * bool(due)
    doing.record(
        UnitPut(unit),
        Ruled("add", joins, "It was not in the game.", command.why, (unit.id,)),
    )


def split(doing: Doing, command: Command) -> None:
    params = (UnitArg(), Whole("number", least=1, default=1), Text("name", optional=True))
    args = bind(command.words, params, doing.scope)
    if "unit" not in args:
        raise BadInput("Say which unit, how many leave it, and their name, as in `split UNIT 2 Bravo`.")
    unit, number = doing.state.units[str(args["unit"])], params[1].of({**args})
    strength = doing.ruleset.types[unit.type].strength
    if strength and number >= unit[strength]:
        raise BadInput(f"{unit.name} is only {unit[strength]} strong, so {number} cannot leave it.")
    taken = {other.name for other in doing.state.units.values()}
    name = str(
        args.get("name")
        or next(f"{unit.name} {n}" for n in range(2, 10**6) if f"{unit.name} {n}" not in taken)
    )
    check_name(doing.state, name)
    with doing.ruling() as play:
        part = play.enter(unit, name, unit.type, {})
        play.emit(UnitPut(evolve(unit, id=part.id, name=name)))
        if strength:
            play.set(unit, strength, unit[strength] - number)
            play.set(part, strength, number)
        for half in (unit, part):
            settle(play, half)
        play.emit(
            Ruled(
                "split",
                f"{name} is split from {unit.name}",
                "They were one unit.",
                command.why,
                (unit.id, part.id),
            )
        )


def remove(doing: Doing, command: Command) -> None:
    scope = doing.scope
    if attack_number(command.verb):
        attack = AttackArg("attack").load(AttackArg("attack").parse(command.verb, scope), scope)
        spent = "What it cost is given back." if take_back(doing, attack) else "What it cost stays spent."
        ruled = Ruled(
            "remove", f"{attack.label} is called off", f"It was {attack.stage}. {spent}", command.why
        )
        doing.record(AttackClosed(attack.number), ruled)
        return
    with doing.ruling() as play:
        if held := contact_rulings.named_contact(scope, command.words):
            play.drop(held[0])
            play.emit(Ruled("remove", f"{held[0].side} loses {held[0].number}", "It was held.", command.why))
        else:
            unit_id, rest = take(command.words, UnitArg(help="a unit, an attack or a track"), scope)
            unit = play.unit(str(unit_id))
            play.update(unit, {FATE: "removed", PHANTOM: True})
            for attack in [a for a in play.state.attacks.values() if unit.id in (a.actor, a.target)]:
                play.close(attack)
            for contact in [c for c in play.state.contacts.values() if c.unit == unit.id]:
                play.drop(contact)
            why = command.why or " ".join(word.text for word in rest)
            play.emit(Ruled("remove", f"{unit.name} is taken out of the game", "It was in.", why, (unit.id,)))


def tape(doing: Doing, command: Command) -> None:
    params = (UnitArg("from", groups=True), UnitArg("to", groups=True), RangeArg())
    args = bind(command.words, params, doing.scope)
    distance = args.get("range")
    if len(args) < 3 or not isinstance(distance, float):
        raise BadInput("Give two units or groups and the range, as in `range UNIT UNIT 40`.")
    units = doing.state.units
    ends = [(ids if isinstance(ids, tuple) else (ids,)) for ids in (args["from"], args["to"])]
    names = " to ".join(listed([units[str(unit)].name for unit in end], most=3) for end in ends)
    taped = [Measured(pair(str(a), str(b)), distance) for a in ends[0] for b in ends[1] if a != b]
    doing.record(*taped, Said(f"{names}: {doing.ruleset.scale.show(distance)}."))


def note(doing: Doing, command: Command) -> None:
    if not command.whole:
        raise BadInput("Give the note's text, as in `note Red asked about smoke`.")
    doing.record(Said(command.whole, kind="note"))


def tell(doing: Doing, command: Command) -> None:
    if not command.rest().whole:
        raise BadInput("Give a side, or `all`, and what it is told.")
    sides = (
        doing.state.sides
        if command.verb == "all"
        else [str(SideArg("side").parse(command.verb, doing.scope))]
    )
    doing.record(Said(command.rest().whole, told=dict.fromkeys(sides, ""), kind="aloud"))


def remind(doing: Doing, command: Command) -> None:
    text = command.rest().whole
    if not text:
        raise BadInput("Give the turn and the text, as in `remind 5 The fog lifts`.")
    turn = Whole("turn", least=doing.state.turn + 1).read(command.verb)
    doing.record(ReminderAdded(Reminder(turn, text)), Said(f"On turn {turn} you will be reminded: {text}"))


def house(doing: Doing, command: Command) -> None:
    ruleset, state, words = doing.ruleset, doing.state, command.words
    path = unquoted(command.whole.partition(" because ")[0].strip())
    if not path:
        raise BadInput("Give a house file, a table and `ask` or `ours`, or an option and its value.")
    first = words[0] if words else Word("")
    name, value = (first.name, first.text) if first.name else (first.text, words[-1].text if words else "")
    if len(words) == 1 and not first.name and folded(name) in map(folded, ruleset.tables):
        raise BadInput(f"Say `house {name} ask` to read it from your chart, or `house {name} ours`.")
    if path.lower().endswith(".toml") or (len(words) < 2 and not first.name):
        rules = read_house_file(ruleset, Path(os.path.expanduser(path)))
    elif folded(value) in ("ask", "ours") and not any(
        folded(name) == folded(each) for each in ruleset.options
    ):
        table = pick(name, ruleset.tables.items(), "table")
        asked = Choice("how", ("ask", "ours")).read(value) == "ask"
        rules = HouseRules({table.id: evolve(state.tables[table.id], ask=True) if asked else table}, {})
    else:
        option = pick(name, ruleset.options.items(), "option")
        rules = HouseRules({}, {option.name: option.field.parse(value, doing.scope)})
    for table in rules.tables.values():
        if table != state.tables.get(table.id):
            how = "read from your chart" if table.ask else "replaced" if table.replaced else "ours again"
            old = state.tables[table.id]
            was = f"{table.rule}: it was {'read from your chart' if old.ask else f'a {old.standing} table'}."
            doing.record(TablePut(table), Ruled("house", f"Table {table.id} is {how}", was, command.why))
    for name, choice in rules.options.items():
        if choice != state.options.get(name):
            was = f"{ruleset.options[name].rule}: it was {shown(state.options.get(name))}."
            doing.record(
                OptionSet(name, choice), Ruled("house", f"Option {name} is {shown(choice)}", was, command.why)
            )
    if not doing.runs:
        doing.remark("Those house rules are already in force.")
