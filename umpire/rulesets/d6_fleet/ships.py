"""A ship as it stands: what its wounds have cost it (D6-1), and which weapons bear (D6-11)."""

from collections.abc import Callable, Mapping

from attrs import frozen

from ...engine.kit import Play, Row, Table, Unit, geometry
from .fields import (
    AFT,
    AUXILIARIES,
    AUXILIARY,
    CAPTAIN,
    DIVED,
    FLIGHT,
    MAIN,
    ROLE,
    SECONDARIES,
    SECONDARY,
    TUBES,
    WOUNDS,
)

Tables = Mapping[str, Table]
#: Looks up a table's row: `Play.table` or `asker(play)`, which obey `ask`, or `reader(tables)`, which never asks.
Reader = Callable[..., Row]

ARCS = ("broadside", "ahead", "astern")


def reader(tables: Tables) -> Reader:
    return lambda name, **keys: tables[name].row(**keys)


def asker(play: Play) -> Reader:
    """Obeys `ask` as `Play.table` does, but logs no row of ours: one order looks at a ship many times."""
    tables = play.state.tables
    return lambda name, **keys: play.table(name, **keys) if tables[name].ask else tables[name].row(**keys)


@frozen
class Condition:
    """A type of ship with so many wounds. Each figure is looked up only when it is wanted."""

    read: Reader
    built: Row
    losses: Row | None
    wounds: int

    @classmethod
    def of(cls, read: Reader, ship_type: str, wounds: int) -> "Condition":
        built = read("ships", type=ship_type)
        return cls(read, built, read("wounds", type=ship_type, wounds=wounds) if wounds else None, wounds)

    @property
    def speed(self) -> int:
        return max(self.built.whole("speed") - (self.losses.whole("speed_lost") if self.losses else 0), 0)

    @property
    def turrets_lost(self) -> int:
        return self.losses.whole("turrets_lost") if self.losses else 0

    @property
    def armour(self) -> int:
        lost = self.turrets_lost and self.turrets_lost * self.read("limits").whole("armour_per_turret")
        return self.built.whole("armour") - lost

    @property
    def effect(self) -> str:
        return self.losses.text("effect") if self.losses else "none"

    @property
    def wounds_left(self) -> int:
        return self.built.whole("wounds") - self.wounds

    @property
    def destroyed(self) -> bool:
        return self.wounds_left <= 0


def condition(read: Reader, ship: Unit) -> Condition:
    return Condition.of(read, ship.type, ship[WOUNDS])


def top_speed(read: Reader, unit: Unit) -> int:
    if unit.type == FLIGHT:
        return read("planes", role=unit[ROLE]).whole("speed")
    return read("limits").whole("dived_speed") if unit[DIVED] else condition(read, unit).speed


def deck_limit(read: Reader, carrier: Unit) -> int | None:
    """The most planes that it can launch and recover in a turn, if its wounds set a limit."""
    if condition(read, carrier).effect != "deck limit":
        return None
    return read("limits").whole("deck_with_captain" if carrier[CAPTAIN] else "deck")


@frozen
class Battery:
    name: str
    #: Its row in the table of guns.
    gun: str
    turrets: int

    def __str__(self) -> str:
        return f"{self.turrets}×{self.gun}" + ("" if self.gun == "torpedo" else '"')


def forward_turrets(read: Reader, ship_type: str) -> int:
    return read("turrets", type=ship_type).whole("forward")


def main_turrets(read: Reader, ship: Unit) -> tuple[int, int]:
    """How many are left forward, and how many aft."""
    if ship[MAIN] == "none":
        return 0, 0
    forward = forward_turrets(read, ship.type)
    left = max(forward + ship[AFT] - condition(read, ship).turrets_lost, 0)
    return min(forward, left), max(left - forward, 0)


def batteries(read: Reader, ship: Unit, arc: str = "broadside") -> list[Battery]:
    """Each battery that the ship was built with, and how many of its turrets bear now."""
    forward, aft = main_turrets(read, ship)
    main = {"broadside": forward + aft, "ahead": forward, "astern": aft}[arc]
    fitted = (
        (Battery("main", ship[MAIN], main), True),
        (Battery("secondary", ship[SECONDARY], ship[SECONDARIES] // 2), ship[SECONDARIES]),
        (Battery("auxiliary", ship[AUXILIARY], ship[AUXILIARIES] // 2), ship[AUXILIARIES]),
        (Battery("torpedoes", "torpedo", ship[TUBES]), ship[TUBES]),
    )
    return [battery for battery, built in fitted if built and battery.gun != "none"]


def arc_to(read: Reader, course: float, start: geometry.Point, end: geometry.Point) -> str:
    off_the_bow = geometry.turn_between(course, geometry.bearing(start, end))
    end_on = read("arcs").whole("end_on")
    return "ahead" if off_the_bow <= end_on else "astern" if off_the_bow >= 180 - end_on else "broadside"
