"""The figures of maneuvers and called shots, and the odds of first aid."""

from maple_shade.rules.book import Rulebook
from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import Context
from maple_shade.rules.combat.forecast import Forecast
from maple_shade.rules.combat.state import Kind
from maple_shade.wording.blocks import Block, Fields, Heading, Table
from maple_shade.wording.rolls.lines import Sight, plan_rows


def figures_table(book: Rulebook) -> Table:
    rows = [
        (
            name if name in Kind else f"called shot: {name}",
            *(
                f"{figure:+}" if figure else "0"
                for figure in (row.difficulty, row.dice, row.damage)
            ),
        )
        for name, row in book.maneuvers.items()
    ]
    return Table(("Maneuver", "Difficulty", "Dice", "Damage dice"), rows)


def first_aid_odds(forecast: Forecast, context: Context) -> list[Block]:
    rows = [*plan_rows(forecast.plan, Sight.ROLLER), ("It works", f"{forecast.odds.success:.1%}")]
    return [Heading(f"Odds of {describe(forecast.action, context.name)}"), Fields(rows)]
