"""The detection step (RB-13): each net searches for every unit of another side, and old contacts fade."""

from collections.abc import Iterator

from attrs import evolve

from ...engine.kit import COURSE, SPEED, Contact, Play, State, Unit, Whole, geometry, listed, procedure, shown
from .bands import band_of, consult_bands
from .charts import look_up
from .condition import at_large, consult_condition
from .fields import SUBMARINE
from .links import nets
from .sensors import (
    EYES,
    PASSIVE,
    RADAR,
    SONAR,
    Search,
    bearing_between,
    could_find,
    in_sight,
    searches,
    signature,
)

#: What the best of the sensors that hold a contact adds to classify it, and the turn in which they did.
CLASSIFIER = Whole("classifier", least=None, default=0)
HELD = Whole("held", default=0)

Find = tuple[Search, list[Unit]]
Chances = dict[object, list[Search]]


def _is_tracking(state: State, search: Search, target: Unit) -> bool:
    """Radar keeps what its net had last turn."""
    contact = state.contact(search.searcher.side, target)
    if not contact or search.sensor != RADAR or contact.sensor == PASSIVE:
        return False
    return search.searcher.id in contact.holders and contact.turn >= state.turn - 1


def _chances(play: Play, net: list[Unit], target: Unit, known: Chances) -> Iterator[tuple[Search, float]]:
    """Each sensor's chance, with the range. One that `known` has for a like target in the band is used again."""
    state, looks = play.state, signature(target)
    for unit in net:
        if not could_find(unit, target):
            continue
        distance = play.group_range(unit, target)
        if target.type != SUBMARINE and in_sight(state, unit, distance):
            yield Search(unit, EYES, distance), distance
            continue
        heard_at = target[SPEED] if SUBMARINE in (unit.type, target.type) else 0
        like = unit.id, looks, heard_at, band_of(state.tables, distance)
        if like not in known:
            known[like] = list(searches(play, unit, target, distance))
        yield from ((search, distance) for search in known[like])


def _search(play: Play, net: list[Unit], target: Unit, known: Chances) -> Search | None:
    """The first of a net's sensors to find the target, the most telling first."""
    for search, distance in sorted(_chances(play, net, target, known), key=lambda chance: chance[0].rank):
        if _is_tracking(play.state, search, target) or search.finds(play, target):
            return evolve(search, distance=distance)
    return None


def _is_known_neutral(play: Play, net: list[Unit], target: Unit) -> bool:
    """Nobody wants to tape the range, turn after turn, to a model that is known to be harmless."""
    contact = play.state.contact(net[0].side, target)
    known = contact and not contact.lost and contact.state == "identified" and contact.flag == target.side
    return bool(known) and target.side not in play.state.sides and not play.plotted(target, *net)


def _report(play: Play, side: str, target: Unit, finds: list[Find]) -> str:
    """Renew a side's contact, and give what is to be said of it if that is news."""
    best = min((search for search, _ in finds), key=lambda search: search.rank)
    before = play.state.contact(side, target)
    located, plotted = best.sensor != PASSIVE, play.plotted(best.searcher, target)
    rating = max(search.rating for search, _ in finds)
    contact = play.sight(
        side,
        target,
        sensor=best.sensor,
        range=best.distance if located else None,
        bearing=bearing_between(best.searcher, target) if plotted else None,
        at=geometry.position(target) if located and plotted else None,
        course=target[COURSE] if located and plotted else None,
        holders=tuple(unit.id for _, net in finds for unit in net if unit.side == side),
        values={**(before.values if before else {}), CLASSIFIER.name: rating, HELD.name: play.state.turn},
    )
    if not before or before.lost or (located and before.range is None):
        return f"{best.searcher} has {_where(play, contact)}"
    return ""


def disguise(play: Play, contact: Contact) -> None:
    submerged = play.unit(contact.unit).type == SUBMARINE
    sensor = (
        SONAR if submerged else PASSIVE if contact.range is None and contact.bearing is not None else RADAR
    )
    holders = play.state.present(side=contact.side)[:1]
    contact = play.believe(
        contact, sensor=contact.sensor or sensor, holders=tuple(unit.id for unit in holders)
    )
    who = f"{holders[0]} has " if holders else ""
    play.tell(contact.side, f"{contact.number}: {who}{_where(play, contact)}.", rule="RB-13")


def _where(play: Play, contact: Contact) -> str:
    parts = [f"{contact.sensor} contact"]
    if contact.bearing is not None:
        parts.append(f"bearing {round(contact.bearing) % 360:03}")
    if contact.range is not None:
        band = band_of(play.state.tables, contact.range)
        parts.append(f"{shown(round(contact.range, 1))} nm ({band.title()})")
    return ", ".join(parts)


def _fade(play: Play) -> None:
    chart = look_up(play, "detection")
    for contact in list(play.state.contacts.values()):
        age = play.state.turn - contact.turn
        if age and contact.lost and age >= chart.whole("forgotten_after"):
            play.drop(contact)
        elif age and not contact.lost and age >= chart.whole("lost_after"):
            play.believe(contact, lost=True)
            play.tell(contact.side, f"{contact.number} is lost.", rule="RB-13")


@procedure("detect", "RB-13")
def detect(play: Play) -> None:
    consult_bands(play)
    for unit in at_large(play.state):
        consult_condition(play, unit)
    every_net = [(net, dict.fromkeys(unit.side for unit in net)) for net in nets(play.state)]
    known: Chances = {}
    news: dict[tuple[str, str], list[str]] = {}
    for target in at_large(play.state):
        finds: dict[str, list[Find]] = {}
        for net, sides in every_net:
            if target.side in sides:
                continue
            if _is_known_neutral(play, net, target):
                play.sight(net[0].side, target, range=None, bearing=None, at=None, holders=())
            elif search := _search(play, net, target, known):
                for side in sides:
                    finds.setdefault(side, []).append((search, net))
        for side, found in finds.items():
            if report := _report(play, side, target, found):
                news.setdefault((side, report), []).append(play.state.contacts[side, target.id].number)
    for (side, report), tracks in sorted(news.items(), key=lambda item: (item[0][0], min(item[1]))):
        play.tell(side, f"{listed(sorted(tracks))}: {report}.", rule="RB-13")
    _fade(play)
