"""Keeping each unique item to one holder."""

from collections.abc import Iterable, Sequence

from maple_shade.rules.phrases import listed
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import house_rules
from maple_shade.world.models import Change, Sheet


def holders() -> dict[str, list[str]]:
    """For each unique item, a name for each copy. An item made unique later can have several."""
    found: dict[str, list[str]] = {
        name: [] for name, row in house_rules.book().gear.items() if row.unique
    }
    carrying = Sheet.objects.filter(retired=False).exclude(gear=[]).order_by("folded")
    for holder, gear in carrying.values_list("name", "gear") if found else ():
        for item in gear:
            if item["name"] in found:
                found[item["name"]].append(holder)
    return found


def refuse_holder(sheet: Sheet, name: str) -> None:
    if sheet.scene_id and house_rules.book().gear[name].unique:
        raise Refusal(f"{sheet.name} is a scene runner's NPC, and cannot hold unique gear.")


def refuse_second(names: Iterable[str]) -> None:
    """Ask before these items are made."""
    if unique := [name for name in names if house_rules.book().gear[name].unique]:
        held = holders()
        refuse_if_any(
            f"There is only one {name}, and {held[name][0]} has it. "
            f"To pass it on: +gear/move {held[name][0]}/{name}=<name>"
            for name in unique
            if held[name]
        )


def after_undo(changes: Sequence[Change]) -> None:
    """An undo can bring back an item, or the NPC who held it, after another has been given."""
    restored: set[str] = set()
    taken_back: set[str] = set()
    for change in changes:
        if change.table == Sheet.table() and change.before and change.after:
            before, after = (_names(one.get("gear", ())) for one in (change.before, change.after))
            if change.after.get("retired"):
                before |= _names(Sheet.objects.get(pk=change.row_id).gear)
            restored |= before - after
            taken_back |= after - before
    if brought_back := restored - taken_back:
        refuse_if_any(
            f"That would make a second {name}, for {listed(held)} would each have it. "
            "First take one away with +gear/take."
            for name, held in holders().items()
            if name in brought_back and held[1:]
        )


def _names(gear: Iterable[dict[str, str]]) -> set[str]:
    return {item["name"] for item in gear}
