"""The yardstick: a bare Textual app with an input, four 60-row tables and a log."""

from textual.app import App
from textual.containers import Grid
from textual.widgets import DataTable, Input, RichLog


class Bare(App):
    CSS = "Grid { grid-size: 2; height: 1fr; } RichLog { height: 6; }"

    def compose(self):
        with Grid():
            yield from (DataTable() for _ in range(4))
        yield RichLog()
        yield Input()

    def on_mount(self):
        for table in self.query(DataTable):
            table.add_columns("unit", "state of the unit")
            table.add_rows((f"Unit{number}", "afloat") for number in range(60))
        self.query_one(Input).focus()

    def on_input_submitted(self, event):
        self.query(DataTable).first().update_cell_at((0, 1), f"got{event.value}")
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
