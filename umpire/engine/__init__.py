"""State, facts, dice and procedures. It names no rule set and touches no game file."""
