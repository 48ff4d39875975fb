"""The full-screen console. No rule lives here."""
