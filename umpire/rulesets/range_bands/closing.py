"""The start of a combat turn: every raid comes a band nearer (RB-1), and may be detected (RB-9, RB-13)."""

from collections.abc import Iterator

from ...engine.kit import Attack, Play, Unit, procedure
from .bands import band_of, combat_turn, consult_bands, nearer, within
from .charts import look_up
from .condition import is_radiating
from .detection import HELD
from .fields import AEW, INFRARED, SHIP, VERY_SHORT, Entries
from .links import nets
from .raids import (
    AIR_RAID,
    RELEASE,
    SALVO,
    SPOTTERS,
    STEPPED,
    WARNED,
    defenders,
    described,
    height,
    in_company,
    raids,
    relabel,
    rung,
    search_range,
    strength,
)
from .sensors import EYES, IR, PASSIVE, Search, by_radar, in_sight, radar_roll


def _searches(play: Play, raid: Attack, unit: Unit) -> Iterator[Search]:
    state, target = play.state, play.unit(raid.target)
    if unit.type != SHIP and not unit[AEW]:
        return
    infrared = unit[INFRARED] and raid.procedure == SALVO
    lookout = raid.procedure == AIR_RAID and in_company(unit, target)
    if not (is_radiating(unit) or infrared or lookout):
        return
    distance = search_range(play, raid, unit)
    if lookout and (rung(raid) == VERY_SHORT or in_sight(state, unit, distance)):
        yield Search(unit, EYES, distance)
    if search := by_radar(play, unit, height(state, raid), distance):
        yield search
    if infrared and within(band_of(state.tables, distance), look_up(play, "turning").text("infrared")):
        yield radar_roll(play, unit, distance, IR)


def _is_tracked(play: Play, raid: Attack, unit: Unit) -> bool:
    """The flight was already a contact of this unit's when it turned in."""
    contact = play.state.contact(unit.side, play.unit(raid.actor)) if raid.procedure == AIR_RAID else None
    located = contact and contact[HELD] == play.state.turn and contact.sensor != PASSIVE
    return bool(contact and located and unit.id in contact.holders)


def _finder(play: Play, raid: Attack, net: list[Unit]) -> Unit | None:
    if tracker := next((unit for unit in net if _is_tracked(play, raid, unit)), None):
        return tracker
    chances = sorted((s for unit in net for s in _searches(play, raid, unit)), key=lambda search: search.rank)
    return next((search.searcher for search in chances if search.finds(play, None, "watch")), None)


def _spot(play: Play, raid: Attack) -> None:
    ours = {unit.id for unit in defenders(play.state, raid)}
    early = not within(rung(raid), nearer(look_up(play, "turning").text("warned_by")))
    for net in nets(play.state):
        members = [unit for unit in net if unit.id in ours]
        if all(unit.id in raid[SPOTTERS] for unit in members):
            continue
        if finder := _finder(play, raid, members):
            ids = tuple(unit.id for unit in members)
            told = play.hearers([play.unit(spotter) for spotter in raid[SPOTTERS]])
            news = [side for side in play.hearers(members) if side not in told]
            values: Entries = {SPOTTERS: raid[SPOTTERS] + ids, WARNED: raid[WARNED] + (ids if early else ())}
            raid = play.revise(raid, values, known_to=tuple(play.hearers([*raid.known_to, *news])))
            seen = f"{described(play.state, raid)} at {rung(raid).title()}, closing {play.unit(raid.target)}"
            for side in news:
                play.tell(side, f"{finder} detects {seen}.", rule="RB-13")
            if not news:
                play.say(f"{finder} also detects {seen}.", to=members, rule="RB-13", detail=True)


def _close(play: Play, raid: Attack) -> Attack:
    band = nearer(rung(raid)) if raid[STEPPED] else rung(raid)
    there = within(band, raid[RELEASE])
    stage = "closing" if not there else "striking" if raid[RELEASE] == VERY_SHORT else "launching"
    raid = play.revise(raid, {STEPPED: combat_turn(play.state)}, band=band, ready=there, stage=stage)
    play.say(f"{raid.label}, {raid.what} for {play.unit(raid.target)}, is at {band.title()}.", detail=True)
    return raid


@procedure("close-raids", "RB-1")
def close_raids(play: Play) -> None:
    consult_bands(play)
    for raid in raids(play.state):
        if not strength(play.state, raid):
            play.close(raid)
        elif not play.unit(raid.target).present:
            play.say(
                f"{play.unit(raid.actor)}: the target of {raid.what} has gone.", to=play.unit(raid.actor)
            )
            play.close(raid)
        elif raid[STEPPED] != combat_turn(play.state):
            relabel(play, raid)
            _spot(play, _close(play, raid))
