"""Hunts, and how long Moral Support lasts."""

from maple_shade.rules.durations import DAY
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.tactics import moral_support
from maple_shade.rules.tactics.team import HuntResult
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import messages, sheets
from maple_shade.world.models import Cell, Hunt
from maple_shade.world.tactics import cells


def under_way(cell: Cell) -> Hunt | None:
    return cell.hunts.filter(ended_at=None).first()


def start(cell: Cell, title: str) -> None:
    if hunt := under_way(cell):
        raise Refusal(
            f"{cell.name} is still on a hunt ({hunt.title}), until a storyteller ends it."
        )
    title = title or f"Hunt {cell.hunts.count() + 1}"
    Hunt(cell=cell, title=title, started_at=recording.now()).save()
    cell.change(support_lapses_at=None)
    cells.tell(cell, f"[Hunt] {cell.name} begins a hunt: {title}.")


def end(cell: Cell, result: HuntResult) -> None:
    if not (hunt := under_way(cell)):
        raise Refusal(f"{cell.name} is not on a hunt.")
    hunt.change(ended_at=recording.now(), result=result.value)
    cells.tell(cell, f"[Hunt] {cell.name}'s hunt ({hunt.title}) ends in {result}.")
    lapse_support(cell)


def support_tried(cell: Cell) -> None:
    now, days = recording.now(), house_rules.book().tactics["Moral Support"].lapse_days
    lapses_at = None if under_way(cell) else now + days * DAY
    cell.change(supported=True, supported_at=now, support_lapses_at=lapses_at)


def lapse_support(cell: Cell) -> None:
    cell.change(supported=False, support_lapses_at=None)
    for sheet in cells.members(cell):
        if sheet.support or sheet.guard:
            messages.tell(sheet, "[Hunt] Your Moral Support points have lapsed.")
        sheets.update(sheet, moral_support.lapsed(sheet.character))
