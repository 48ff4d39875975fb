"""Rowing boats: the smallest whole rule set. It proves that a sixth one needs no change to the engine."""

from pathlib import Path

from umpire.engine.kit import (
    EVERYONE,
    FATE,
    Boxes,
    Card,
    Flag,
    RangeArg,
    RuleSet,
    Scale,
    Step,
    TargetArg,
    UnitArg,
    UnitType,
    Whole,
    procedure,
    quoted,
)

PLANKS = Whole("planks", "planks when new", least=1)
HOLES = Whole("holes", "planks stove in", default=0)
CREW = Whole("crew", "rowers, who each throw one stone", least=1, default=2)
HIDDEN = Flag("hidden", "it lies in the reeds", default=False)


def stones(play, crew, paces):
    """Shared by the game and the calculator."""
    needs = play.table("throwing", paces=paces).whole("needs")
    hits = play.hits("stones", crew, 6, at_least=needs, rule="TOY-2")
    return play.hits("holes", hits, 6, at_least=4, rule="TOY-3", words=("hole", "bounce"))


def settle(play, boat):
    if boat[HOLES] >= boat[PLANKS] and boat.present:
        play.lose(boat, "sunk")
        play.say(f"{boat} sinks.", to=EVERYONE)


@procedure("stones", "TOY-2")
def land(play, attack):
    holes = stones(play, play.unit(attack.actor)[CREW], attack.range)
    play.outcome(holes > 0, holes=holes)
    target = play.unit(attack.target)
    play.say(f"{target} takes {holes} holes.", to=target)
    settle(play, play.set(target, HOLES, target[HOLES] + holes))


@procedure("throw", "TOY-2", UnitArg(groups=True), TargetArg(), RangeArg(), steps=["throw"], attack=True)
def throw(play, boat, target, taped):
    """Throw stones at a boat that has been seen."""
    play.require(play.state.contact(boat.side, target), "TOY-1", f"{boat.side} has not seen {target}.")
    paces = play.range(boat, target, taped)
    if not play.find("throwing", paces=paces):
        play.impossible("TOY-2", f"{target} is out of range.")
    attack = play.declare(land, boat, target, "stones", range=paces)
    play.say(f"{attack.label}: {boat} throws at {target}.")


@procedure("look", "TOY-1")
def look(play):
    for side in play.state.sides:
        for boat in play.state.present():
            if play.state.hostile(side, boat.side) and not play.state.contact(side, boat):
                play.rolling(None, side, boat)
                spotting = play.option("reeds") != "thick"
                if not boat[HIDDEN] or (spotting and play.hits("look", 1, 6, at_least=6, secret=True)):
                    play.identify(side, boat, sensor="eye")
                    play.tell(side, f"You see {boat}.")


@procedure("volley", "TOY-2", Whole("crew", least=1), Whole("paces"))
def volley(play, crew, paces):
    """One boat's stones."""
    return {"holes": stones(play, crew, paces)}


def policy(picture):
    if picture.place.step == "throw" and picture.tracks:
        for boat in picture.units:
            yield from (f"throw {quoted(boat.name)} {track.number}" for track in picture.tracks[:1])


def card(boat, tables):
    return Card((Boxes("Planks", boat[PLANKS], boat[HOLES]),), f"{boat[CREW]} crew")


def score(state):
    sunk = [boat for boat in state.roster() if boat[FATE]]
    return {side: sum(state.hostile(side, boat.side) for boat in sunk) for side in state.sides}


RULESET = RuleSet(
    name="toy",
    title="Rowing boats",
    credit="Our own.",
    folder=Path(__file__).parent,
    scale=Scale("paces"),
    steps=(
        Step(
            "look",
            "Look",
            "TOY-1",
            "Boats must be seen first.",
            lambda _: "Read out the sightings.",
            enter=look,
            idle=lambda _: True,
        ),
        Step(
            "throw", "Throw", "TOY-2", "All throw together.", lambda _: "Order throws: `throw BOAT TARGET`."
        ),
        Step(
            "land",
            "Stones land",
            "TOY-3",
            "Damage comes last.",
            lambda _: "Resolve the throws.",
            resolves=True,
        ),
    ),
    unit_types=(UnitType("boat", (PLANKS, HOLES, CREW, HIDDEN), strength=CREW),),
    orders=(throw,),
    procedures=(land,),
    calculators=(volley,),
    card=card,
    score=score,
    policy=policy,
    enlist=lambda ship, matched: {"class": matched.name if matched else "skiff"},
    settle=settle,
)
