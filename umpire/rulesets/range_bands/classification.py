"""The classification step (RB-10): what each side makes of its contacts."""

from ...engine.kit import Contact, Flag, Play, State, Unit, Whole, procedure
from .charts import look_up
from .detection import CLASSIFIER, HELD
from .fields import D10, ROLE, SHIP
from .sensors import EYES

STATES = ("detected", "classified", "identified")
TRIED = Whole("tried", default=0)
MISTAKEN = Flag("mistaken", default=False)


def classify(play: Play, rating: int, visual: bool) -> str:
    if visual:
        return "identified"
    chart = look_up(play, "classification")
    least = {
        "detected": -D10,
        "classified": chart.whole("classified"),
        "identified": chart.whole("identified"),
    }
    certain = {max((s for s in STATES if face + rating >= least[s]), key=STATES.index) for face in (1, D10)}
    if len(certain) == 1:
        return certain.pop()
    rolled = play.handful("classify", 1, D10, least, rule="RB-10", modifiers={"rating": rating}, secret=True)
    return next(iter(rolled))


def outline(unit: Unit) -> str:
    """What classifying tells. An auxiliary's hull and engines are a merchant ship's."""
    if unit.type != SHIP:
        return unit.type
    return "warship" if unit[ROLE] == "warship" else "merchant"


def _look_alike(state: State, side: str, unit: Unit) -> Unit | None:
    """A unit that it would be worst to take this one for: an enemy for anything else, and the reverse."""
    enemy = state.hostile(side, unit.side)
    others = [u for u in state.roster() if u.type == unit.type and u.side != side]
    others = [u for u in others if state.hostile(side, u.side) != enemy]
    return min(others, key=lambda other: outline(other) != outline(unit), default=None)


def _taken_for(play: Play, contact: Contact, unit: Unit) -> Unit:
    double = _look_alike(play.state, contact.side, unit) if play.option("misidentification") else None
    if double is None or contact.sensor != EYES:
        return unit
    least, words = look_up(play, "classification").whole("mistaken"), ("mistaken", "right")
    wrong = play.hits("recognition", 1, D10, at_least=least, words=words, secret=True)
    return double if wrong else unit


def _try(play: Play, contact: Contact) -> None:
    unit = play.unit(contact.unit)
    play.rolling(None, contact.side, unit)
    state = classify(play, contact[CLASSIFIER], contact.sensor == EYES)
    values = {**contact.values, TRIED.name: play.state.turn}
    if state == "identified":
        seen = _taken_for(play, contact, unit)
        kind = {"repair": "auxiliary"}.get(seen[ROLE], seen[ROLE]) if seen.type == SHIP else seen.type
        values[MISTAKEN.name] = seen is not unit
        play.believe(contact, state=state, flag=seen.side, type=kind, name=seen.name, values=values)
        if seen is not unit:
            play.say(f"{contact.side} mistakes {unit} for {seen}.")
        if seen.name != contact.name:
            text = f"{contact.number} is identified: {seen.name}, {seen.side} {kind}."
            play.tell(contact.side, text, rule="RB-10")
    elif state == "classified" and contact.state == "detected":
        play.believe(contact, state=state, type=outline(unit), values=values)
        play.tell(contact.side, f"{contact.number} is classified: {outline(unit)}.", rule="RB-10")
    else:
        play.believe(contact, values=values)


@procedure("classify-contacts", "RB-10")
def classify_contacts(play: Play) -> None:
    turn = play.state.turn
    for contact in list(play.state.contacts.values()):
        # A mistake is put right only by another look.
        in_doubt = contact.state != "identified" or (contact[MISTAKEN] and contact.sensor == EYES)
        if in_doubt and contact[HELD] == turn and contact[TRIED] != turn:
            _try(play, contact)
