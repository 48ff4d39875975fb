"""Putting a type and then a name to a contact (MGQ-26)."""

from ...engine.kit import Contact, Play, Unit
from .fields import AIR, ROLE, SUBMARINE

MISTAKEN = "mistaken"
#: Roles that nobody should fire on unidentified.
HARMLESS = ("merchant", "trawler", "airliner", "whale")


def role_of(unit: Unit) -> str:
    return unit[ROLE] or unit.type


def classification_roll(play: Play, ew: int) -> str:
    """One try: "detected", "classified", "identified" or, under the option, "mistaken"."""
    scores = play.table("classifying")
    classes = {"detected": -99, **{state: scores.whole(state) for state in ("classified", "identified")}}
    natural = {scores.whole("mistaken"): MISTAKEN} if play.option("misidentification") else None
    modifiers = {"EW": ew}
    return next(
        iter(
            play.handful(
                "classification",
                1,
                10,
                classes,
                rule="MGQ-26",
                modifiers=modifiers,
                natural=natural,
                secret=True,
            )
        )
    )


def mistaken_for(unit: Unit) -> str:
    """The harmless look dangerous, and the dangerous harmless."""
    if unit.type == SUBMARINE:
        return "whale"
    if unit.type in AIR:
        return "bomber" if role_of(unit) in HARMLESS else "airliner"
    return "frigate" if role_of(unit) in HARMLESS else "merchant"


def classify(play: Play, was: Contact | None, unit: Unit, ew: int, seen: bool) -> dict[str, str]:
    """What this turn's try adds. What a side has been told of a name stands, so that a ruling is not undone."""
    if was and was.state == "identified":
        briefed = (was.name, was.type) == (unit.name, unit.type)
        return {"type": role_of(unit)} if briefed else {}
    result = "identified" if seen or not play.option("classification") else classification_roll(play, ew)
    if result == "identified":
        return {"state": result, "type": role_of(unit), "flag": unit.side, "name": unit.name}
    if result == "classified":
        return {"state": result, "type": role_of(unit)}
    if result == MISTAKEN and (was is None or was.state == "detected"):
        return {"state": "classified", "type": mistaken_for(unit)}
    return {}
