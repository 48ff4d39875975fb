"""A console for the umpire of a naval wargame."""
