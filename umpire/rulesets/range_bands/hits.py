"""Resolving attacks on a unit: salvos, air raids, guns, torpedoes and ASW (RB-3, RB-6, RB-16)."""

from collections.abc import Mapping

from ...engine.kit import Attack, Flag, Play, Unit, Whole, counted, procedure
from .bands import band_of, combat_turn, successes, working
from .charts import look_up
from .condition import is_radiating
from .damage import lose_aircraft, strike_vessel, strike_with_arms, write_off
from .fields import AMMO, BANDS, DECOYS, FLIERS, GONE_HOME, SHIP, STRENGTH, Entries
from .raids import AIR_RAID, BEARING, MISSILES, SALVO, SPOTTERS, STEPPED, labels, rung, strength
from .weapons import Weapon, rated, weapons_of

SHOTS_FIRED = Whole("shots", default=1)
OLD_CONTACT = Flag("old_contact", default=False)


def torpedo_modifier(play: Play, band: str) -> int:
    """RB-6. A torpedo that is forced beyond the last row takes that row."""
    table = play.state.tables["torpedo_range"]
    rows = [each for each in BANDS if table.find(band=each)]
    return look_up(play, "torpedo_range", band=band if band in rows else rows[-1], logged=True).whole(
        "modifier"
    )


def _weapon(play: Play, attack: Attack) -> Weapon:
    return rated(play.state.tables, play.unit(attack.actor).system(attack.weapon))


def _is_too_late(play: Play, attack: Attack) -> bool:
    target = play.unit(attack.target)
    if not target.present:
        play.outcome(False, damage="none")
        play.say(f"{play.unit(attack.actor)}: {target} has already gone.", to=play.unit(attack.actor))
    return not target.present


def _attack_vessel(play: Play, attack: Attack, shots: int, modifiers: Mapping[str, int], rule: str) -> None:
    attacker, target, weapon = play.unit(attack.actor), play.unit(attack.target), _weapon(play, attack)
    old = look_up(play, "attack_modifiers").whole("old_contact") if attack[OLD_CONTACT] else 0
    score, note = working(weapon.attack, {**modifiers, "old contact": old})
    hits = successes(play, weapon.system.name, shots, score, rule, note=note)
    scored = counted(hits, "hit") if hits else "no hits"
    play.say(f"{attacker}, {weapon}: {scored} on {target}.", to=attacker, rule=rule, detail=True)
    if target.side != attacker.side and target.side in play.state.sides:
        what = {"gun": "gunfire", "asw": "torpedo", "arm": "missile", "sam": "missile"}.get(
            weapon.kind, weapon.kind
        )
        play.tell(target, f"{target} is under {what} attack: {scored}.")
    # The damage is the target's own secret.
    play.rolling(attacker, attack.weapon, target, to=target)
    if weapon.kind == "arm" and target.type == SHIP:
        strike_with_arms(play, attacker, target, hits)
    else:
        strike_vessel(play, attacker, target, weapon.damage, hits)


def shoot_down(play: Play, flight: Unit, hits: int) -> None:
    lost = lose_aircraft(play, flight, hits)
    left = play.unit(flight)[STRENGTH]
    if lost:
        play.say(f"{flight}: {lost} lost, {left or 'none'} left.", to=flight, rule="RB-2")
    if not left:
        write_off(play, flight, "shot down")


@procedure("direct-fire", "RB-16")
def direct_fire(play: Play, attack: Attack) -> None:
    """Fire that does not go by the ladder: guns, torpedoes, ASW, and any shot at a flight that is not raiding."""
    if _is_too_late(play, attack):
        return
    shooter, target, weapon = play.unit(attack.actor), play.unit(attack.target), _weapon(play, attack)
    if target.type in FLIERS:
        hits = min(successes(play, str(weapon), attack[SHOTS_FIRED], weapon.aa, "RB-16"), target[STRENGTH])
        play.outcome(hits > 0, shot_down=hits)
        play.say(f"{shooter} shoots down {hits or 'none'} of {target}.", to=shooter)
        shoot_down(play, target, hits)
    elif weapon.kind == "torpedo" and target.type == SHIP:
        band = band_of(play.state.tables, attack.range or 0)
        _attack_vessel(
            play, attack, attack[SHOTS_FIRED], {f"at {band.title()}": torpedo_modifier(play, band)}, "RB-6"
        )
    else:
        _attack_vessel(play, attack, attack[SHOTS_FIRED], {}, "RB-16")


@procedure(SALVO, "RB-16")
def salvo(play: Play, raid: Attack) -> None:
    if _is_too_late(play, raid):
        return
    target = play.unit(raid.target)
    seduced = target[DECOYS] and target.id in raid[SPOTTERS] and _weapon(play, raid).kind != "arm"
    decoys = look_up(play, "attack_modifiers").whole("decoys") if seduced else 0
    _attack_vessel(play, raid, raid[MISSILES], {"decoys": decoys}, "RB-16")


def _launch(play: Play, raid: Attack, weapon: Weapon, count: int) -> None:
    """The flight's missiles take its place on the ladder."""
    flight, target = play.unit(raid.actor), play.unit(raid.target)
    values: Entries = {
        MISSILES: count,
        STEPPED: combat_turn(play.state),
        BEARING: raid[BEARING],
        OLD_CONTACT: raid[OLD_CONTACT],
    }
    names = labels(SALVO, count, str(weapon))
    play.outcome(True, missiles=count)
    play.declare(
        salvo,
        flight,
        target,
        names["what"],
        weapon=weapon.system,
        values=values,
        seen_as=names["seen_as"],
        range=raid.range,
        band=rung(raid),
        stage="closing",
        ready=False,
    )
    play.say(f"{flight}: {names['what']} launched at {target} from {rung(raid).title()}.", to=flight)


def _go_home(play: Play, flight: Unit) -> None:
    flight = play.unit(flight)
    if flight.present and all(weapon.ammo == 0 for weapon in weapons_of(play.state.tables, flight)):
        play.lose(flight, GONE_HOME)
        play.say(f"{flight}: turning for home.", to=flight, detail=True)


@procedure(AIR_RAID, "RB-16")
def air_raid(play: Play, raid: Attack) -> None:
    """The flight has come as near as it needs: it drops its bombs, or launches its missiles."""
    flight, target, weapon = play.unit(raid.actor), play.unit(raid.target), _weapon(play, raid)
    count = strength(play.state, raid) * raid[SHOTS_FIRED]
    if not count or _is_too_late(play, raid):
        return
    if weapon.kind == "arm" and not is_radiating(target):
        play.outcome(False, missiles=0)
        play.say(f"{flight} cannot launch: {target} has no radar on.", to=flight, rule="RB-3")
        return
    if weapon.ammo is not None:
        play.set(flight, AMMO, max(weapon.ammo - raid[SHOTS_FIRED], 0), weapon.system)
    if weapon.kind == "bomb":
        _attack_vessel(play, raid, count, {}, "RB-16")
    else:
        _launch(play, raid, weapon, count)
    _go_home(play, flight)
