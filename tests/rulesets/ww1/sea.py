"""A small sea for the tests: Moltke against her sister, so that every figure is the chart's own."""

from tests.table import Table

AREAS = ("one", "two", "three", "four", "five", "six")


def ship(name, side, design="Moltke", keys=""):
    return f'[[units]]\nname = "{name}"\nside = "{side}"\nclass = "{design}"\n{keys}\n'


def scenario(moltke="", goeben="", more="", plotted=False, **options):
    """Both lie stopped, heading north, unless their keys say otherwise."""
    chosen = "\n".join(f'{name} = "{value}"' for name, value in options.items())
    stopped = ["" if "speed" in keys else "speed = 0\n" for keys in (moltke, goeben)]
    return (
        f'ruleset = "ww1"\nplotted = {str(plotted).lower()}\n[options]\n{chosen}\n'
        '[[sides]]\nname = "Blue"\n[[sides]]\nname = "Red"\n'
        + ship("Moltke", "Blue", keys=stopped[0] + moltke)
        + ship("Goeben", "Red", keys=stopped[1] + goeben)
        + more
    )


def sea(step="declare", **details):
    return Table(scenario(**details), dice="table").until(step)


def land(table, dice, hits=1, inches=12, battery="one", target="Goeben"):
    """Next turn, Moltke scores this many hits, and these are their area and critical dice."""
    table.do("hold Moltke", "skip")
    table.until("declare")
    table.do(f"fire Moltke {target} {battery} {inches} 4", "next")
    if "fire control:" in table.prompt.text:
        table.do("9")
    table.do(f"hits {hits}")
    if "follow-up:" in table.prompt.text:
        table.do(f"hits {hits}")
    return table.do(dice) if dice else ""


def boxes_lost(table, name="Goeben"):
    return [table.unit(name).system(area).values.get("lost", 0) for area in AREAS]


def cross_off(table, name="Goeben", **areas):
    table.do(*(f"set {name} {area} lost {count}" for area, count in areas.items()))
