"""What each side knows of the others (D6-5)."""

from attrs import frozen

from ...engine.kit import COURSE, PLOTTED, Play, State, Unit, geometry, listed, procedure
from .fields import DIVED, ESCORTS, FIRED, FLIGHT, this_turn
from .sea import Point, Sea
from .turns import team_of, teams

ON_THE_TABLE, SIGHT, SONAR = "table", "sight", "sonar"


def behind_island(sea: Sea, first: Unit, second: Unit) -> bool:
    """Between models on the table, that is for the umpire's eye."""
    if not (first[PLOTTED] and second[PLOTTED]) or FLIGHT in (first.type, second.type):
        return False
    return sea.blocked(geometry.position(first), geometry.position(second))


def watchers(state: State, unit: Unit) -> list[str]:
    """The sides that see what happens to a unit: its own team, and whoever holds it as a contact."""
    holding = [c.side for c in state.contacts.values() if c.unit == unit.id and not c.lost]
    return team_of(state, unit.side) + holding


def spot(play: Play, side: str, unit: Unit) -> bool:
    """Give a side its contact on a unit. True if that is news."""
    known = play.state.contact(side, unit)
    beliefs = {
        "sensor": SONAR if unit[DIVED] else SIGHT if unit[PLOTTED] else ON_THE_TABLE,
        "at": geometry.position(unit) if unit[PLOTTED] else None,
        "course": unit[COURSE] if unit[PLOTTED] else None,
    }
    # What the umpire has let the side believe is left as it is.
    settled = known and (known.name or known.type not in ("", unit.type))
    (play.sight if settled else play.identify)(side, unit, **beliefs)
    return not known or known.lost


def show_to_target(play: Play, firer: Unit, target: Unit) -> None:
    """Firing gives a unit away, even a dived submarine."""
    for side in team_of(play.state, target.side):
        if play.state.hostile(side, firer.side):
            spot(play, side, firer)


@frozen
class Lookouts:
    """Where a team's plotted lookouts are, each with whether it flies, and those that are models."""

    plots: frozenset[tuple[Point, bool]]
    models: tuple[Unit, ...]

    @classmethod
    def of(cls, units: list[Unit]) -> "Lookouts":
        plots = frozenset((geometry.position(unit), unit.type == FLIGHT) for unit in units if unit[PLOTTED])
        return cls(plots, tuple(unit for unit in units if not unit[PLOTTED]))

    def see(self, play: Play, sea: Sea, unit: Unit, reach: int) -> bool:
        """Plotted lookouts come first, since a sighting by one of them saves asking for a range."""
        there = geometry.position(unit)
        near = (plot for plot in self.plots if geometry.distance(plot[0], there) <= reach)
        if any(flying or unit.type == FLIGHT or not sea.blocked(here, there) for here, flying in near):
            return True
        return any(play.group_range(model, unit) <= reach for model in self.models)


def _seen(play: Play, sea: Sea, eyes: Lookouts, sonar: Lookouts, unit: Unit, holding: bool) -> bool:
    if unit[DIVED] and holding and this_turn(play.state, unit)[FIRED]:
        return True
    if not unit[PLOTTED]:
        return not unit[DIVED]
    if unit[DIVED]:
        return sonar.see(play, sea, unit, play.table("charges").whole("sonar"))
    return eyes.see(play, sea, unit, play.table("sight").whole("horizon"))


@procedure("d6:look", "D6-5")
def look(play: Play) -> None:
    """Bring every side's contacts up to date."""
    sea, present = Sea.of(play.state), play.state.present()
    for sides in teams(play.state).values():
        own = [unit for unit in present if unit.side in sides]
        eyes, sonar = Lookouts.of(own), Lookouts.of([unit for unit in own if unit.type in ESCORTS])
        held = {c.unit for c in play.state.contacts.values() if c.side in sides and not c.lost}
        others = [unit for unit in present if unit.side not in sides]
        seen = [unit for unit in others if _seen(play, sea, eyes, sonar, unit, unit.id in held)]
        for side in sides:
            _report(play, side, seen)


def _report(play: Play, side: str, seen: list[Unit]) -> None:
    news = [f"{unit}" for unit in seen if spot(play, side, unit) and (unit[PLOTTED] or unit[DIVED])]
    real, in_sight = {unit.id for unit in play.state.roster()}, {unit.id for unit in seen}
    gone = []
    for contact in play.state.contacts_of(side):
        unit = play.unit(contact.unit)
        if contact.lost or unit.id in in_sight:
            continue
        if unit.id not in real:
            # A false contact must not stand out by growing old.
            play.believe(contact, turn=play.state.turn)
        else:
            play.believe(contact, lost=True)
            gone.append(f"{unit}")
    if news:
        play.tell(side, f"You have found {listed(news)}.", rule="D6-5")
    if gone:
        play.tell(side, f"You have lost sight of {listed(gone)}.", rule="D6-5")


def forget(play: Play, unit: Unit) -> None:
    """Those who watch a unit leave the game cross it off."""
    for contact in list(play.state.contacts.values()):
        if contact.unit == unit.id and not contact.lost:
            play.drop(contact)
