"""Lessons, drills, the coach, and the progress of each trainee."""
