"""An account's characters: how many it may have, which is its staff character, and retiring."""

from django.conf import settings
from evennia.accounts.models import AccountDB
from evennia.objects.objects import DefaultObject

from maple_shade.rules.phrases import counted
from maple_shade.rules.refusal import Refusal, refuse_if_any
from maple_shade.wording.accounts.alts import Alt
from maple_shade.world import house_rules, recording
from maple_shade.world.kernel import alts, grace, hooks, presence, roles
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.models import Absence, Sheet
from maple_shade.world.models.sheets import existing

MOST_RETIRED = 50
_EVENNIAS_MOST = 1


def staff_character(account: AccountDB) -> Sheet | None:
    """The one through which its rank acts, if it has a rank."""
    own = alts.of_account(account.id) if is_staff(account) else []
    return next((sheet for sheet in own if not roles.plays_apart(sheet.puppet)), None)


def listing(account: AccountDB, playing: DefaultObject | None = None) -> list[Alt]:
    staff = staff_character(account)
    return [
        Alt(
            sheet.pk,
            sheet.name,
            sheet.creature,
            sheet.standing,
            is_staff=sheet == staff,
            is_played=playing is not None and sheet.body_id == playing.id,
            is_retired=sheet.retired,
        )
        for sheet in (*alts.of_account(account.id), *alts.of_account(account.id, retired=True))
    ]


def most_allowed(account: AccountDB) -> int | None:
    """A staff character is not counted against the limit."""
    most: int | None = settings.MAX_NR_CHARACTERS  # type: ignore[misc]
    if most != _EVENNIAS_MOST:
        return most
    return house_rules.book().settings.most_characters + is_staff(account)


def objections_to_another(account: AccountDB) -> list[str]:
    most = most_allowed(account)
    if roles.holds(account, roles.Role.DEVELOPER):
        return []
    if most is not None and len(alts.of_account(account.id)) >= most:
        return [f"You have {counted(most, 'character')}, which is the most. See help +retire."]
    if len(alts.of_account(account.id, retired=True)) >= MOST_RETIRED:
        return [f"You have retired {MOST_RETIRED} characters, and can make no more."]
    return []


def adopt(account: AccountDB, body: DefaultObject) -> None:
    """Any rank stays with the character who has it."""
    earlier = list(Sheet.objects.filter(account_id=account.id).exclude(body_id=body.id))
    Sheet.objects.filter(body_id=body.id, npc=False).update(account_id=account.id)
    if earlier:
        roles.set_apart(body, not all(sheet.retired for sheet in earlier))


def busy_with(sheet: Sheet) -> list[str]:
    """What their player cannot get out of by being someone else."""
    if sheet.fighting:
        return [f"{sheet.name} is in a fight, and must be out of it first."]
    if sheet.mask:
        return [f"{sheet.name} is behind a placeholder, and must come out first."]
    if any(hooks.at_work(sheet)):
        return [f"{sheet.name} is taking part in a Tactic, and must finish or step back first."]
    return []


def objections_to_playing(sheet: Sheet) -> list[str]:
    if sheet.retired and not sheet.npc:
        return [f"{sheet.name} is retired."]
    if not (others := alts.others_of(sheet)) or busy_with(sheet):
        return []
    return [f"{why} Type: +alts/play {one.name}" for one in others for why in busy_with(one)]


def refuse_retiring(sheet: Sheet, own: bool) -> None:
    if sheet.npc:
        raise Refusal(f"{sheet.name} is an NPC. See help +npc.")
    if sheet.retired:
        raise Refusal(f"{sheet.name} is retired already.")
    if sheet.account and staff_character(sheet.account) == sheet and alts.others_of(sheet):
        raise Refusal(
            f"{sheet.name} is a staff character. An admin must first choose another, with "
            "+alts/staff <name>, or take the rank away."
        )
    refuse_if_any(busy_with(sheet) if own else ())


def retire(sheet: Sheet) -> None:
    """The body is put away with its descriptions, and all that names the sheet stays."""
    body, account = existing(sheet.puppet), sheet.account
    recording.current().final = True
    presence.retire(sheet)
    grace.stop_lingering(body)
    Absence.objects.filter(sheet=sheet).delete()
    if body.account:
        body.account.unpuppet_object(body.sessions.all())
    if account:
        account.characters.remove(body)
        heirs = alts.of_account(account.id)
        if heirs and not roles.plays_apart(body):
            alts.make_staff_character(heirs[0])
