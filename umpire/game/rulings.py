"""Units that the umpire brings in or takes out, and the umpire's own words for the log."""

from attrs import evolve

from ..engine import limits
from ..engine.arguments import AttackArg, RangeArg, SideArg, UnitArg, attack_number
from ..engine.errors import BadInput
from ..engine.facts import (
    AttackClosed,
    Measured,
    ReminderAdded,
    Ruled,
    Said,
    UnitPut,
)
from ..engine.faults import Faults
from ..engine.fields import Text, Whole
from ..engine.muster import check_name, classes_of, commission, read_design
from ..engine.names import folded, listed, pick
from ..engine.play import pair
from ..engine.running import settle
from ..engine.state import ARRIVES, CLASS, FATE, PHANTOM, Reminder
from . import contact_rulings
from .corrections import take_back
from .doing import Doing
from .line import Command, bind, take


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
    name = Text("name").read(keys.pop("name"))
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
