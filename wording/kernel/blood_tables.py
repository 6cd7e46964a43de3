"""The tables of the rule pages on blood and frenzy."""

from maple_shade.rules.book import Rulebook
from maple_shade.rules.character import Character
from maple_shade.rules.creatures import a_turn
from maple_shade.rules.phrases import counted, listed
from maple_shade.wording.blocks import Table


def blood_pools(book: Rulebook) -> Table:
    """For each creature whose blood grows with a trait."""
    rows = []
    for name, creature in book.creatures.items():
        pool = creature.feeding.pool or creature.boost.pool
        if not (scale := creature.maxima.get(pool)):
            continue
        titles = book.traits[scale.by].titles
        for dots in range(len(scale.table)):
            who = Character(book, creature=name, ratings={scale.by: dots})
            title = f" ({titles[dots]})" if dots < len(titles) else ""
            limit = a_turn(who, pool)
            most = "any" if limit is None else str(limit)
            rows.append((name, f"{scale.by} {dots}{title}", str(who.rating(pool)), most))
    return Table(("Creature", "Dots", "Pool", "Points a turn"), rows)


def frenzies(book: Rulebook) -> Table:
    rows = []
    for name, creature in book.creatures.items():
        row = creature.frenzy
        enough = counted(row.successes, "success")
        when = f"a roll with none, before {enough} in all" if row.resisted else f"{enough} or more"
        for trait, against in ((row.roll, ""), (row.fear, " against fear")):
            if row.roll and trait:
                caps = listed(row.at_most.get(trait, ())) or "no limit"
                rows.append((name, trait + against, caps, when))
    return Table(("Creature", "Rolls", "Dice at most", "Frenzies on"), rows)
