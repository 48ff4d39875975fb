"""Automatic play. Each rule set supplies the player; this package only deals the commands."""
