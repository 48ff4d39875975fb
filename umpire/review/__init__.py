"""Looking back: the timeline, causes, luck, verification, reports and printed cards."""
