"""Scenario files: from TOML to the opening state, or to every fault at once."""

import re
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from .. import rulesets
from ..engine import limits
from ..engine.errors import BadInput, UmpireError, Unreadable
from ..engine.facts import ContactPut, UnitPut, fold
from ..engine.fields import Choice, Field, Flag, Text, Whole, Words
from ..engine.muster import Faults, Raw, commission, entry, library, read_classes, read_design
from ..engine.names import exactly, folded, unknown
from ..engine.ruleset import BLUFF, DICE, SECRET_DICE, START, TURNS, RuleSet
from ..engine.state import CONTACT_STATES, PLOTTED, Contact, Place, Reminder, Setup, Side, State, Unit
from . import folders
from .house_file import HouseRules, check_format, read_rules
from .toml_file import Fault, Faulty, TomlFile

FORMAT = 1
_PLAIN: dict[str, Field[Any]] = {
    field.name: field
    for field in (
        Text("title"),
        Text("summary"),
        Flag("teaching"),
        Words("library"),
        PLOTTED,
        TURNS,
        START,
        DICE,
        SECRET_DICE,
        BLUFF,
    )
}
_SECTIONS = ("options", "settings", "tables", "sides", "classes", "units", "contacts", "reminders")
_SIDE: dict[str, Field[Any]] = {
    f.name: f for f in (Text("name"), Text("briefing"), Text("team"), Flag("neutral"))
}


@frozen
class Scenario:
    name: str
    opening: State
    #: It is meant to teach, not to be a fair contest.
    teaching: bool = False

    @property
    def ruleset(self) -> RuleSet:
        return rulesets.load(self.opening.setup.ruleset)


@frozen
class Listing:
    name: str
    ruleset: str
    title: str
    summary: str
    path: Path


def shipped_scenarios() -> list[Listing]:
    """By rule set, each one's teaching scenario first."""
    files = [(path, TomlFile.read(path).content) for path in folders.shipped("scenarios").glob("*.toml")]
    order = list(rulesets.REGISTRY)
    files.sort(key=lambda file: (order.index(file[1]["ruleset"]), not file[1].get("teaching"), file[0].name))
    return [
        Listing(path.stem, raw["ruleset"], raw["title"], " ".join(raw.get("summary", "").split()), path)
        for path, raw in files
    ]


def find_scenario(name: str) -> Path:
    """A path as given, or a shipped scenario by its name."""
    try:
        if Path(name).is_file():
            return Path(name)
    except OSError:
        pass
    shipped = {path.stem: path for path in sorted(folders.shipped("scenarios").glob("*.toml"))}
    for stem, path in shipped.items():
        if folded(name) == folded(stem):
            return path
    if name.lower().endswith(".toml") or re.search(r"[/\\]", name):
        return Path(name)
    raise Unreadable(unknown(name, list(shipped), "scenario") + " `umpire scenarios` lists them.")


def load_scenario(name: str | Path, house: HouseRules | None = None) -> Scenario:
    path = find_scenario(str(name))
    return read_scenario(TomlFile.read(path), path, house)


def blank_state(ruleset: RuleSet) -> State:
    """A game with no units, under the tables and options as shipped."""
    options = {name: option.choices[0] for name, option in ruleset.options.items()}
    return State(Setup(ruleset.name), Place(1, ruleset.steps[0].id), ruleset.tables, options)


def read_scenario(file: TomlFile, path: Path, house: HouseRules | None = None) -> Scenario:
    """`house` is in force while the units are built, since their boxes may come from a table."""
    faults = Faults()
    elsewhere: list[Fault] = []
    given = faults.keys(file.content, ("format", "ruleset", *_PLAIN, *_SECTIONS), ())
    check_format(given, FORMAT, faults)
    plain: dict[str, Any] = faults.values(given, _PLAIN, ())
    ruleset = None
    with faults.at("ruleset"):
        if "ruleset" not in given:
            raise BadInput(f"A scenario must name its ruleset: {', '.join(rulesets.REGISTRY)}.")
        ruleset = rulesets.load(str(given["ruleset"]))
    if ruleset is None:
        raise Faulty(file.locate(faults.found))
    if not re.fullmatch(r"(([01]?[0-9]|2[0-3])[:.]?[0-5][0-9])?", plain.get("start", "")):
        faults.add('start must be a time of day, such as "06:00".', "start")

    own: dict[str, Unit] = {}
    for name in plain.get("library", ()):
        with faults.at("library"):
            own |= _read_library(ruleset, path.parent / name, own, elsewhere)
    own |= read_classes(ruleset, given.get("classes", {}), {**library(ruleset), **own}, faults)

    fields = {field.name: field for field in ruleset.settings}
    settings = faults.keys(given.get("settings", {}), list(fields), ("settings",), "setting")
    marks = {name: value for name, value in plain.items() if name in ruleset.all_settings}
    summary = " ".join(plain.get("summary", "").split())
    state = evolve(
        with_rules(blank_state(ruleset), read_rules(ruleset, given, faults)),
        setup=Setup(
            ruleset.name, plain.get("title") or path.stem, summary, _sides(given, faults), (*own.values(),)
        ),
        marks=marks | faults.values(settings, fields, ("settings",)),
        reminders=_reminders(given, faults),
    )
    state = with_rules(state, house) if house else state
    state = _units(ruleset, state, given, {**library(ruleset), **own}, plain.get("plotted", False), faults)
    state = _contacts(state, given, faults)
    if ruleset.check and not faults.found:
        for message in ruleset.check(state):
            named = [i for i, unit in enumerate(state.units.values()) if message.startswith(unit.name)]
            faults.add(message, *(("units", named[0]) if named else ()))
    if faults.found or elsewhere:
        raise Faulty(file.locate(faults.found) + elsewhere)
    return Scenario(path.stem, state, plain.get("teaching", False))


def with_rules(state: State, house: HouseRules) -> State:
    return evolve(state, tables={**state.tables, **house.tables}, options={**state.options, **house.options})


def read_library(ruleset: RuleSet, path: Path) -> dict[str, Unit]:
    """The umpire's own file of classes."""
    faults: list[Fault] = []
    classes = _read_library(ruleset, path, {}, faults)
    if faults:
        raise Faulty(faults)
    return classes


def _read_library(
    ruleset: RuleSet, path: Path, known: dict[str, Unit], found: list[Fault]
) -> dict[str, Unit]:
    try:
        file, faults = TomlFile.read(path), Faults()
    except Faulty as faulty:
        found += faulty.faults
        return {}
    except UmpireError as error:
        raise BadInput(str(error)) from None
    given = faults.keys(file.content, ("format", "classes"), ())
    check_format(given, FORMAT, faults)
    classes = read_classes(ruleset, given.get("classes", {}), {**library(ruleset), **known}, faults)
    found += file.locate(faults.found)
    return classes


def _sides(given: Raw, faults: Faults) -> tuple[Side, ...]:
    sides: dict[str, Side] = {}
    for path, raw in faults.tables(given.get("sides", []), ("sides",)):
        values: dict[str, Any] = faults.values(faults.keys(raw, list(_SIDE), path), _SIDE, path)
        if not values.get("name"):
            faults.add("A side needs a name.", *path)
        elif folded(values["name"]) in sides:
            faults.add(f"There is already a side called {values['name']}.", *path, "name")
        else:
            sides[folded(values["name"])] = Side(**values)
    if all(side.neutral for side in sides.values()):
        faults.add('A scenario needs a side: add [[sides]] with name = "Blue".', "sides")
    return tuple(sides.values())


def _reminders(given: Raw, faults: Faults) -> tuple[Reminder, ...]:
    reminders = []
    for path, raw in faults.tables(given.get("reminders", []), ("reminders",)):
        keys = faults.keys(raw, ("turn", "text"), path)
        with faults.at(*path):
            if len(keys) < 2:
                raise BadInput("A reminder needs a turn and a text.")
            reminders.append(
                Reminder(Whole("turn", least=1).read(keys["turn"]), Text("text").read(keys["text"]))
            )
    return tuple(reminders)


def _side(state: State, raw: Raw) -> str:
    names = [side.name for side in state.setup.sides]
    if entry(raw, "side") is None:
        raise BadInput(f"Give its side: {', '.join(names)}.")
    return exactly(str(entry(raw, "side")), names, "side")


def _units(
    ruleset: RuleSet, state: State, given: Raw, classes: dict[str, Unit], plotted: bool, faults: Faults
) -> State:
    listed = faults.tables(given.get("units", []), ("units",))
    if not 0 < len(listed) <= limits.UNITS:
        faults.add(f"A scenario needs from 1 to {limits.UNITS} [[units]], and has {len(listed)}.", "units")
        return state
    for path, raw in listed:
        design = read_design(ruleset, raw, classes, faults, path, also=("name", "side"))
        name = side = None
        with faults.at(*path, "name"):
            name = " ".join(Text("name").read(entry(raw, "name") or "").split())
        with faults.at(*path, "side"):
            side = _side(state, raw)
        if design and side and name is not None:
            with faults.at(*path):
                design = evolve(design, values={PLOTTED.name: True, **design.values}) if plotted else design
                state = fold(state, [UnitPut(commission(ruleset, state, design, name, side))])
    return state


def _contacts(state: State, given: Raw, faults: Faults) -> State:
    """Contacts that a side holds from the start."""
    units = {unit.name: unit for unit in state.units.values()}
    for path, raw in faults.tables(given.get("contacts", []), ("contacts",)):
        keys = faults.keys(raw, ("side", "unit", "state"), path)
        with faults.at(*path):
            side = _side(state, raw)
            unit = units[exactly(str(keys.get("unit", "")), units, "unit")]
            level = Choice("state", CONTACT_STATES).read(keys.get("state", CONTACT_STATES[0]))
            contact = Contact(
                side,
                len(state.contacts_of(side)) + 1,
                unit.id,
                level,
                flag=unit.side if level == "identified" else "",
                type=unit.type if level != "detected" else "",
                name=unit.name if level == "identified" else "",
                sensor="briefing",
            )
            state = fold(state, [ContactPut(contact)])
    return state
