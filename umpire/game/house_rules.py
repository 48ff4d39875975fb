"""The verb `house`: tables and options changed in mid-game."""

import os
from pathlib import Path

from attrs import evolve

from ..engine.errors import BadInput
from ..engine.facts import (
    OptionSet,
    Ruled,
    TablePut,
)
from ..engine.fields import Choice, shown
from ..engine.names import folded, pick
from ..storage.house_file import HouseRules, read_house_file
from .doing import Doing
from .line import Command, Word, unquoted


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
