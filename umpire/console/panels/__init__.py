"""What each panel shows, as rows of plain text."""
