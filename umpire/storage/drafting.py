"""Writing a scenario for the umpire to edit, from fleet lists."""

from collections.abc import Mapping, Sequence

import tomli_w

from ..engine.geometry import advanced, position
from ..engine.names import folded, matches
from ..engine.ruleset import RuleSet
from ..engine.state import COURSE, State, Unit
from .fleet_file import FleetRow
from .house_file import comment, toml_value
from .scenario_file import FORMAT, load_scenario
from .text import read_text
from .toml_file import TomlFile

#: How far apart the ships of a side are set up, in the rule set's unit.
_SPACING = 3
_FROM_TEMPLATE = ("turns", "start", "plotted", "settings")


def template(ruleset: RuleSet, library: str = "") -> str:
    named = f"library = {toml_value([library])}\n" if library else ""
    return named + read_text(ruleset.folder / "template.toml")


def _matching_class(row: FleetRow, classes: Mapping[str, Unit]) -> Unit | None:
    for text in (row.class_name, row.ship.type, row.ship.name):
        wanted = folded(text).removesuffix("class")
        found = [
            design
            for name, design in matches(wanted, classes.items())
            if text == row.class_name or folded(name) == wanted
        ]
        # "Krivak I" and "Type 42, batch 1" say more than the class's name does.
        found = found or [
            design
            for name, design in classes.items()
            if text == row.class_name and wanted.startswith(folded(name))
        ]
        if len(found) == 1:
            return found[0]
    return None


def _set_up(
    example: State, written: Sequence[Mapping[str, object]], side: int, place: int
) -> dict[str, object]:
    """In line astern of where the template's side of the same rank starts, if the template gives positions."""
    sides = [name for name in example.sides if example.roster(name)]
    leader = example.roster(sides[side % len(sides)])[0]
    if not any("x" in unit for unit in written):
        return {}
    x, y = advanced(position(leader), leader[COURSE] + 180, _SPACING * place)
    x, y = advanced((x, y), leader[COURSE] + 90, 4 * _SPACING * (side // len(sides)))
    return {"x": x + 0, "y": y + 0, "course": leader[COURSE]}


def draft(
    ruleset: RuleSet, title: str, rows: Sequence[FleetRow], classes: Mapping[str, Unit], library: str = ""
) -> tuple[str, list[str]]:
    """The scenario's text, and a remark on everything that the lists did not give."""
    path = ruleset.folder / "template.toml"
    example, raw = load_scenario(path).opening, TomlFile.read(path).content
    head = {
        "format": FORMAT,
        "title": title,
        "ruleset": ruleset.name,
        **({"library": [library]} if library else {}),
    }
    head |= {key: raw[key] for key in _FROM_TEMPLATE if key in raw}
    lines = comment(
        f"Made from fleet lists. What is marked 'default' was not in them. `umpire classes {ruleset.name}` lists the classes, and `umpire check` finds any slip."
    )
    lines.append(tomli_w.dumps(head))
    sides = {folded(row.side): row.side for row in reversed(rows)}
    order = list(dict.fromkeys(folded(row.side) for row in rows))
    for side in order:
        lines += ["[[sides]]", tomli_w.dumps({"name": sides[side], "briefing": ""})]
    remarks = ["There is only one side. Add another to the file, or give a second --fleet."] * (
        len(order) == 1
    )
    names: set[str] = set()
    placed = dict.fromkeys(order, 0)
    for row in rows:
        side, name = folded(row.side), row.ship.name
        name = next(
            each
            for n in range(1, len(rows) + 2)
            if (each := f"{name} {n}" if n > 1 else name).casefold() not in names
        )
        names.add(name.casefold())
        remarks += [f"{row.ship.name} is listed twice; the second is called {name}."] * (
            name != row.ship.name
        )
        matched = _matching_class(row, classes)
        keys = {"name": name, "side": sides[side], **ruleset.enlist(row.ship, matched), **row.keys}
        defaults = {
            key: value
            for key, value in _set_up(example, raw["units"], order.index(side), placed[side]).items()
            if key not in keys
        }
        placed[side] += 1
        if not matched:
            remarks.append(
                f"{name} matches no class, so what the list lacks is a default from {keys['class']}."
            )
        lines.append("[[units]]")
        for key, value in {**keys, **defaults}.items():
            mark = "  # default" if key in defaults or (key == "class" and not matched) else ""
            lines.append(f"{key} = {toml_value(value)}{mark}")
        lines.append("")
    return "\n".join(lines), remarks
