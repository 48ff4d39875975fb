"""Verbs that only tell the umpire something, and leave no entry in the log."""

from collections.abc import Iterator
from itertools import islice

from ..engine.arguments import AttackArg, SideArg, UnitArg, attack_number
from ..engine.errors import BadInput
from ..engine.facts import Rolled, Said
from ..engine.fields import shown
from ..engine.flow import ready_attacks
from ..engine.muster import classes_of
from ..engine.names import folded, pick
from ..engine.odds import Odds, attack_odds, percent
from ..engine.pictures import pending, picture
from ..engine.ruleset import Rule, RuleSet
from ..engine.state import State
from ..engine.tables import Table, describe
from .amending import attack_chain
from .doing import Doing
from .line import Command, take
from .prompts import prompt_for
from .wording import card_lines, fact_line, pending_text, picture_lines, step_name


def rule_lines(ruleset: RuleSet, rule: Rule, state: State) -> Iterator[str]:
    yield f"{rule.id} {rule.title} ({ruleset.standing(rule.id, state.tables)}): {rule.text}"
    if rule.reading:
        yield f"  Our reading: {rule.reading}"
    if rule.house:
        yield f"  House: {rule.house}"
    for option in ruleset.options.values():
        if option.rule == rule.id:
            yield f"  Option {option.name} is {shown(state.options.get(option.name))}: {option.text}"
    for table in state.tables.values():
        if table.rule == rule.id:
            yield f"  Table {table.id} ({'your chart' if table.ask else table.standing}): {table.text}"
            yield from (f"    {line}" for line in table_lines(table))


def table_lines(table: Table) -> list[str]:
    rows = [table.columns, *([shown(cell) for cell in row] for row in table.rows)]
    if not table.keys and len(table.rows) == 1:
        rows = [list(pair) for pair in zip(*rows, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    ]


def why(doing: Doing, command: Command) -> list[str]:
    """With no word: the rule behind the prompt, then the working of the last result."""
    ruleset, state = doing.ruleset, doing.state
    if attack := attack_number(command.verb):
        facts = [fact for past in attack_chain(doing.history, attack) for fact in past.run.facts]
        if not facts:
            raise BadInput(f"There has been no attack A{attack}.")
        return [_worked(doing, fact) for fact in facts if isinstance(fact, Said | Rolled)]
    if command.text:
        rules = [(name, rule) for rule in ruleset.rules.values() for name in (rule.id, rule.title)]
        rules += [(table.id, ruleset.rules[table.rule]) for table in ruleset.tables.values()]
        return list(rule_lines(ruleset, pick(command.text, rules, "rule"), state))
    step = ruleset.step(state.place.step)
    lines = [f"Step {step_name(ruleset, step.id)}: {step.why}"]
    cited = [prompt_for(doing.history).rule]
    for entry in map(doing.history.entry, islice(doing.history.standing(), 20)):
        worded = [fact for fact in entry.facts if isinstance(fact, Said | Rolled) and fact.rule]
        if worded:
            lines += [
                "",
                f"The last result, entry {entry.n}:",
                *(f"  {_worked(doing, f)}" for f in worded[-40:]),
            ]
            cited += [fact.rule for fact in worded]
            break
    for rule in dict.fromkeys(cited):
        lines += ["", *rule_lines(ruleset, ruleset.rules[rule], state)] if rule in ruleset.rules else []
    return lines


def _worked(doing: Doing, fact: Said | Rolled) -> str:
    return str(fact_line(doing.ruleset, doing.state.tables, fact) or fact.text)


def odds_lines(odds: Odds) -> Iterator[str]:
    def order(value: object) -> tuple[float, str]:
        return (value, "") if isinstance(value, int | float) else (0, str(value))

    for chance in sorted(
        odds.chances, key=lambda chance: (chance.success, [order(value) for value in chance.result.values()])
    ):
        what = f"stops at a question: {chance.stopped}" if chance.stopped else describe(chance.result)
        fails = "  fails" * (not chance.success and not chance.stopped and odds.success > 0)
        exact = str(chance.probability)
        yield (
            f"{percent(chance.probability):>5}  {what}" + (f"  ({exact})" if len(exact) < 24 else "") + fails
        )


def odds(doing: Doing, command: Command) -> list[str]:
    state, scope = doing.state, doing.scope
    attacks = [
        AttackArg("attack").load(AttackArg("attack").parse(w.text, scope), scope) for w in command.words
    ]
    waiting = state.attacks.get(state.agenda[0].attack) if state.agenda else None
    lines = []
    for attack in attacks or ([waiting] if waiting else ready_attacks(state) or state.attacks.values()):
        found = attack_odds(doing.ruleset, state, attack)
        chance = "" if found.stopped else f": {percent(found.success)} to succeed"
        lines.append(f"{attack.label} {pending_text(doing.ruleset, pending(state, attack, None))}{chance}")
        lines += odds_lines(found)
    return lines or [
        "No attack is pending. `odds` and an order, as in `odds fire …`, shows what that would do."
    ]


def card(doing: Doing, command: Command) -> list[str]:
    named, _ = take(command.words, UnitArg(help="a unit's name", groups=True), doing.scope)
    units = [doing.state.units[str(unit)] for unit in (named if isinstance(named, tuple) else (named,))]
    return [line for unit in units for line in card_lines(doing.ruleset, doing.state.tables, unit)]


def view(doing: Doing, command: Command) -> list[str]:
    whole = folded(command.text) in ("", "umpire")
    side = None if whole else str(take(command.words, SideArg("side"), doing.scope)[0])
    return picture_lines(doing.ruleset, picture(doing.ruleset, doing.state, side))


def briefing(doing: Doing, command: Command) -> list[str]:
    setup = doing.state.setup
    wanted = take(command.words, SideArg("side"), doing.scope)[0] if command.words else None
    lines = [] if wanted else [f"{setup.title}. {setup.summary}"]
    for side in setup.sides:
        if wanted in (None, side.name) and side.briefing:
            lines += ["", f"{side.name}: {' '.join(side.briefing.split())}"]
    return lines or [f"{wanted} has no briefing."]


def classes(doing: Doing, command: Command) -> list[str]:
    return [f"{name} ({design.type})" for name, design in classes_of(doing.ruleset, doing.state).items()]


def score(doing: Doing, command: Command) -> list[str]:
    return [describe(doing.ruleset.score(doing.state)) + "."]
