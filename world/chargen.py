"""From a blank sheet to an approved one."""

from maple_shade.rules import chargen
from maple_shade.rules.money import dollars
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.world import messages, money, recording
from maple_shade.world.community import requests
from maple_shade.world.models import Sheet

_REQUEST = "approval"


def must_be_open(sheet: Sheet) -> None:
    if sheet.approved:
        raise Refusal(f"{sheet.name} is approved, so creation is over. To grow from here: +xp")


def submit(sheet: Sheet) -> None:
    must_be_open(sheet)
    if sheet.submitted:
        raise Refusal("Your sheet is with the storytellers already. +myjobs shows the request.")
    refuse_if_any(chargen.reckon(sheet.character).problems)
    sheet.change(submitted=True)
    name = sheet.name
    how = f"See +sheet {name} and +chargen {name}, then +approve {name} or +reject {name}=<why>."
    requests.open_request(sheet, f"Approve {name}", how, kind=_REQUEST)


def approve(sheet: Sheet, force: bool) -> str:
    """Returns the news of it."""
    problems = [] if sheet.npc or sheet.approved else chargen.reckon(sheet.character).problems
    if problems and not force:
        raise Refusal(*problems, f"To approve it all the same: +approve/force {sheet.name}")
    if problems:
        recording.claim(f"waives the budget: {' '.join(problems).removesuffix('.')}")
    paid = money.approve(sheet)
    sheet.change(submitted=False)
    requests.close_open(sheet, _REQUEST, "Approved.")
    return f"[Sheet] {sheet.name} is approved{f', with {dollars(paid)} to start' * bool(paid)}."


def reject(sheet: Sheet, why: str) -> None:
    must_be_open(sheet)
    if not sheet.submitted:
        raise Refusal(f"{sheet.name} has not submitted a sheet.")
    sheet.change(submitted=False)
    requests.close_open(sheet, _REQUEST, f"Sent back: {why}")
    messages.tell(
        sheet,
        f"[Sheet] Your sheet is sent back: {why}",
        "[Sheet] Change it with +stat, then +chargen/submit again.",
    )
