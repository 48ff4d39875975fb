"""Reading a side's contacts: what it holds now, and how well."""

from ...engine.kit import Contact, Play, State, Unit, Whole
from .fields import SUBMARINE

EYE, RADAR, ACTIVE_SONAR, PASSIVE_SONAR, LISTENING = "eye", "radar", "active sonar", "passive sonar", "ESM"
#: The best report first.
SENSORS = (EYE, RADAR, ACTIVE_SONAR, PASSIVE_SONAR, LISTENING)
#: What even an unclassified contact is known to be.
SURFACE, SUBMERGED, AIRBORNE = "surface", "submerged", "air"

REGAINED = Whole("regained", "the turn on which a lost contact was last picked up again", default=0)


def held(state: State, side: str, unit: Unit) -> Contact | None:
    contact = state.contact(side, unit)
    return contact if contact and not contact.lost else None


def live_contacts(state: State, side: str = "") -> list[Contact]:
    contacts = [c for c in state.contacts.values() if not c.lost and side in ("", c.side)]
    return [contact for contact in contacts if state.units[contact.unit].present]


def submarine_contacts(state: State, side: str = "") -> list[Contact]:
    return [c for c in live_contacts(state, side) if state.units[c.unit].type == SUBMARINE]


def detected(state: State, submarine: Unit) -> bool:
    return any(held(state, side, submarine) for side in state.sides)


def bearing_only(contact: Contact | None) -> bool:
    return bool(contact and contact.sensor == LISTENING and contact.range is None)


def gained_on(contact: Contact) -> int:
    return max(contact.first_turn, contact[REGAINED])


def report_loss(play: Play, unit: Unit, words: str) -> None:
    """Those who were tracking a unit see it go."""
    for side in play.state.sides:
        if contact := held(play.state, side, unit):
            play.believe(contact, lost=True, note=words, holders=())
            play.tell(side, f"{unit} is {words}.")
