"""Contacts. Every model on the table is in plain sight; only cards and plots are kept from the enemy."""

from ...engine.kit import COURSE, FATE, PLOTTED, Contact, Play, Unit, geometry, procedure


@procedure("look-out", "WW1-12")
def look_out(play: Play) -> None:
    keep_watch(play)


def keep_watch(play: Play) -> None:
    for side in play.state.sides:
        for ship in play.state.present():
            notice(play, side, ship)
        watchers = [geometry.position(own) for own in play.state.present(side=side) if own[PLOTTED]]
        for contact in play.state.contacts_of(side):
            _renew(play, contact, watchers)


def notice(play: Play, side: str, ship: Unit) -> None:
    """A contact that the side already holds is left as it is: the umpire may have made it wrong on purpose."""
    state = play.state
    if ship.present and state.team(side) != state.team(ship.side) and not state.contact(side, ship):
        play.identify(side, ship, sensor="visual")
        play.say(f"{side} sights {ship}.", to=side, rule="", detail=True)


def _renew(play: Play, contact: Contact, watchers: list[geometry.Point]) -> None:
    ship = play.unit(contact.unit)
    if ship[FATE]:
        play.believe(contact, lost=True, note=ship[FATE])
        return
    if contact.lost and contact.note in ("sunk", "blown up", "withdrawn"):
        # A ruling has brought it back.
        contact = play.believe(contact, lost=False, note="")
    if contact.lost or not ship.present:
        return
    play.believe(contact, turn=play.state.turn)
    if ship[PLOTTED] and watchers:
        there = geometry.position(ship)
        here = min(watchers, key=lambda point: geometry.distance(point, there))
        bearing, inches = geometry.bearing(here, there), geometry.distance(here, there)
        play.believe(contact, at=there, course=ship[COURSE], bearing=bearing, range=inches)


def strike_off(play: Play, ship: Unit, fate: str) -> None:
    """Take a ship out of the game, in sight of all."""
    play.lose(ship, fate)
    for side in play.state.sides:
        if contact := play.state.contact(side, ship):
            play.believe(contact, lost=True, note=fate)
