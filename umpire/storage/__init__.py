"""Files: logs, scenarios, house rules and fleet lists."""
