"""The running game, and the only writer of a log: it takes a line, and gives results and the next prompt."""
