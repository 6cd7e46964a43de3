"""A cell's membership, and the Tactics that it learns."""

from collections.abc import Sequence
from dataclasses import replace

from maple_shade.rules.durations import MONTH
from maple_shade.rules.names import fold, told_apart
from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.rules.tactics import moral_support
from maple_shade.rules.tactics.team import CellRecord, HuntResult, Loss
from maple_shade.wording.blocks import Block
from maple_shade.wording.names import unfit_name
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import alts, messages, mutes, sheets
from maple_shade.world.kernel.actors import Actor, unapproved
from maple_shade.world.models import Cell, Change, Membership, Sheet
from maple_shade.world.models.statements import Prepared

_membership = Prepared(
    lambda sheet_id: Membership.objects.filter(sheet_id=sheet_id, left_at=None).order_by("id")
)


def membership_of(sheet: Sheet) -> Membership | None:
    return _membership.first(sheet.pk)


def cell_of(sheet: Sheet) -> Cell | None:
    membership = membership_of(sheet)
    return membership.cell if membership else None


def inviting(sheet: Sheet) -> list[Cell]:
    return Cell.linked_to(sheet.pk, Cell.invited)


def known_to(actor: Actor) -> dict[str, Cell]:
    """By the names that they can type. For a player: their own, and those that invite them."""
    if actor.is_storyteller:
        known = list(Cell.objects.order_by("id"))
    else:
        known = [*filter(None, [cell_of(actor.sheet)]), *inviting(actor.sheet)]
    return told_apart((cell.name, cell) for cell in known)


def must_belong(sheet: Sheet) -> Membership:
    if membership := membership_of(sheet):
        return membership
    raise Refusal(f"{sheet.name} is in no cell. See help +cell.")


def standing(cell: Cell) -> list[Membership]:
    return list(cell.memberships.filter(left_at=None).select_related("sheet").order_by("id"))


def members(cell: Cell) -> list[Sheet]:
    return [membership.sheet for membership in standing(cell)]


def tell(cell: Cell, *blocks: Block, also: Sheet | None = None) -> None:
    """The members, now or at login, and whoever is acting."""
    typist = recording.current().sheet_id
    others = [*filter(None, [also]), *([sheets.by_id(typist)] if typist else [])]
    messages.tell([*members(cell), *others], *blocks)


def record(cell: Cell) -> CellRecord:
    present = standing(cell)
    last_hunt = cell.hunts.exclude(result="").order_by("-id").first()
    lost = cell.memberships.exclude(died_at=None, betrayed_at=None).order_by("id")
    losses = {
        one.sheet_id: Loss(
            one.sheet.name, max(one.died_at or 0, one.betrayed_at or 0), bool(one.betrayed_at)
        )
        for one in lost
    }
    return CellRecord(
        cell.name,
        tuple(membership.sheet.character for membership in present),
        {membership.sheet_id: membership.joined_at for membership in present},
        cell.tactics,
        cell.leader_id,
        HuntResult(last_hunt.result) if last_hunt else None,
        tuple(losses.values()),
        cell.supported,
        cell.supported_at,
    )


def _cannot_join(sheet: Sheet) -> list[str]:
    cell = cell_of(sheet)
    return [f"{sheet.name} is already in {cell.name}."] if cell else unapproved(sheet)


def found(founder: Sheet, name: str) -> None:
    mutes.refuse(founder.puppet, "name a cell")
    refuse_if_any([*unfit_name(name), *_cannot_join(founder)])
    cell = Cell(name=name, folded=fold(name), leader=founder)
    cell.save()
    Membership(cell=cell, sheet=founder, joined_at=recording.now()).save()
    tell(cell, f"[Cell] {founder.name} founds {name}, and leads it. Next: +cell/invite <name>")


def invite(cell: Cell, host: Sheet, guest: Sheet) -> None:
    """Even someone who is in another cell, since a refusal would tell the host so."""
    refuse_if_any(_cannot_join(guest) if cell_of(guest) == cell else unapproved(guest))
    cell.change(invited=sorted({*cell.invited, guest.pk}))
    invited = f"{guest.name} is invited to {cell.name} by {host.name}"
    tell(cell, f"[Cell] {invited}, and can type: +cell/join {cell.name}", also=guest)


def admit(cell: Cell, newcomers: list[Sheet]) -> None:
    refuse_if_any(reason for sheet in newcomers for reason in _cannot_join(sheet))
    for sheet in newcomers:
        _refuse_if_mate_within(cell, sheet)
        Membership(cell=cell, sheet=sheet, joined_at=recording.now()).save()
        cell.change(invited=[guest for guest in cell.invited if guest != sheet.pk])
        tell(cell, f"[Cell] {sheet.name} joins {cell.name}.")


def _refuse_if_mate_within(cell: Cell, sheet: Sheet) -> None:
    """Not on inviting, when the one who is told would learn of the link."""
    if mate := next((one for one in alts.others_of(sheet) if one in members(cell)), None):
        raise Refusal(f"{sheet.name} and {mate.name} have one player, so cannot share a cell.")


def refuse_if_mates_again(undone: Sequence[Change]) -> None:
    """Another of that player's characters may have joined since one left."""
    for change in undone:
        left = change.table == Membership.table() and (change.after or {}).get("left_at")
        if left and (stay := Membership.fetch(change.row_id)):
            _refuse_if_mate_within(stay.cell, stay.sheet)


def depart(membership: Membership) -> None:
    """Their pledges come back to them, and their Moral Support points lapse."""
    sheet, cell = membership.sheet, membership.cell
    for tactic in list(membership.pledges):
        withdraw_pledge(membership, tactic)
    sheets.update(sheet, moral_support.lapsed(sheet.character))
    membership.change(left_at=recording.now())
    if cell.leader_id == sheet.pk:
        cell.change(leader=None)
        tell(cell, f"[Cell] {cell.name} has no leader. Any member can type: +cell/leader <name>")


def _recent_stays(sheet: Sheet) -> list[Membership]:
    """Their latest in each cell that they have been in during the last IC month."""
    since = recording.now() - MONTH
    stays = sheet.memberships.order_by("id")
    recent = (one for one in stays if one.left_at is None or one.left_at >= since)
    return list({one.cell_id: one for one in recent}.values())


def is_missed(sheet: Sheet) -> bool:
    """Whether their death would be a new loss to any cell."""
    return any(not stay.died_at for stay in _recent_stays(sheet))


def record_loss(sheet: Sheet, betrayed: bool) -> None:
    if not (stays := _recent_stays(sheet)):
        when = (
            "been in no cell for an IC month"
            if sheet.memberships.exists()
            else "never been in a cell"
        )
        raise Refusal(f"{sheet.name} has {when}.")
    field, deed = ("betrayed_at", "has betrayed") if betrayed else ("died_at", "has died, lost to")
    if not (unrecorded := [stay for stay in stays if not getattr(stay, field)]):
        raise Refusal(f"That is already on {stays[-1].cell.name}'s record.")
    for stay in unrecorded:
        stay.change(**{field: recording.now()})
        tell(stay.cell, f"[Cell] {sheet.name} {deed} {stay.cell.name}.")
        if stay.left_at is None:
            depart(stay)


def pledged(cell: Cell, tactic: str) -> int:
    return sum(membership.pledges.get(tactic, 0) for membership in standing(cell))


def pledge(membership: Membership, tactic: str, amount: int | None) -> None:
    """With no amount, as much as is still wanted, or as they have."""
    cell, sheet = membership.cell, membership.sheet
    _must_not_know(cell, tactic)
    wanted = max(0, house_rules.book().settings.tactic_cost - pledged(cell, tactic))
    amount = min(wanted, max(1, sheet.experience) if amount is None else amount)
    if amount > sheet.experience:
        raise Refusal(
            f"{sheet.name} has {sheet.experience} experience, so cannot pledge {amount}. "
            f"{tactic} still needs {wanted}, which the members can share."
        )
    poorer = replace(sheet.character, experience=sheet.experience - amount)
    sheets.update(sheet, poorer, f"Pledged toward {tactic}")
    so_far = membership.pledges.get(tactic, 0)
    membership.change(pledges={**membership.pledges, tactic: so_far + amount})
    rest = f" It needs {wanted - amount} more: +tactic/buy {tactic}" if amount < wanted else ""
    tell(cell, f"[Cell] {sheet.name} pledges {amount} experience toward {tactic}.{rest}")
    if amount == wanted:
        for one in standing(cell):
            one.change(pledges={name: n for name, n in one.pledges.items() if name != tactic})
        grant(cell, tactic)


def withdraw_pledge(membership: Membership, tactic: str) -> int:
    sheet, amount = membership.sheet, int(membership.pledges.get(tactic, 0))
    membership.change(pledges={name: n for name, n in membership.pledges.items() if name != tactic})
    repaid = replace(sheet.character, experience=sheet.experience + amount)
    sheets.update(sheet, repaid, f"Pledge toward {tactic} returned")
    return amount


def grant(cell: Cell, tactic: str) -> None:
    _must_not_know(cell, tactic)
    for membership in standing(cell):
        withdraw_pledge(membership, tactic)
    penalty = house_rules.book().tactics[tactic].new_penalty
    cell.change(tactics={**cell.tactics, tactic: penalty})
    cost = f" While it is new, it costs each roller {counted(penalty, 'die')}." if penalty else ""
    tell(cell, f"[Cell] {cell.name} learns {tactic}.{cost}")


def _must_not_know(cell: Cell, tactic: str) -> None:
    if tactic in cell.tactics:
        raise Refusal(f"{cell.name} already knows {tactic}.")
