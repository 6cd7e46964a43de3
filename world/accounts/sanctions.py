"""Warning, muting and booting an account, and the record of each."""

from dataclasses import dataclass
from functools import partial

from django.db.models import Max, QuerySet
from evennia.accounts.models import AccountDB

from maple_shade.rules.durations import YEAR, duration_words
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Table
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world import recording
from maple_shade.world.accounts import logins, ranks
from maple_shade.world.kernel import messages, mutes, roles, storing, time_zones
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sanction, Sheet
from maple_shade.world.models.community import real_now
from maple_shade.world.models.statements import Prepared

LONGEST_MUTE = YEAR
_DEEDS = {
    Sanction.Measure.WARNING: "warns {}",
    Sanction.Measure.MUTE: "mutes {}",
    Sanction.Measure.LIFT: "lifts the mute on {}",
    Sanction.Measure.BOOT: "boots {}",
}
_untold = Prepared(
    lambda account_id: Sanction.objects.filter(account_id=account_id, told=False).order_by("id")
)


@dataclass(frozen=True, slots=True)
class Accused:
    account: AccountDB
    name: str


def behind(sheet: Sheet) -> Accused:
    if not sheet.account:
        raise Refusal(f"No account plays {sheet.name}. Name a player.")
    return Accused(sheet.account, sheet.name)


def warn(actor: Actor, accused: Accused, reason: str) -> None:
    _impose(actor, accused, Sanction.Measure.WARNING, reason)
    _tell(accused.account)


def mute(actor: Actor, accused: Accused, seconds: int, reason: str) -> None:
    """It takes the place of any mute that is running."""
    if seconds > LONGEST_MUTE:
        raise Refusal("A mute can last a year at most. For longer, an admin can ban them.")
    sanction = _impose(actor, accused, Sanction.Measure.MUTE, reason, seconds)
    mutes.note_change(accused.account, sanction.ends)
    _tell(accused.account)


def lift(actor: Actor, accused: Accused, reason: str) -> None:
    if not mutes.ends_for(accused.account):
        raise Refusal(f"{accused.name} is not muted. +mute lists those who are.")
    _impose(actor, accused, Sanction.Measure.LIFT, reason)
    mutes.note_change(accused.account, 0)
    _tell(accused.account)


def boot(actor: Actor, accused: Accused, reason: str) -> None:
    sanction = _impose(actor, accused, Sanction.Measure.BOOT, reason)
    logins.sign_out_everywhere(accused.account)
    if sessions := list(accused.account.sessions.all()):
        sanction.told = True
        sanction.save()
        put_out = partial(logins.end, sessions, _words(sanction, "you"))
        # Their logout is an action of its own.
        recording.after_commit(lambda: storing.attempt(put_out, actor.player.sessions.all))


def note_boot(account: AccountDB, by: str, reason: str) -> None:
    """For an admin's `boot`, which does its own telling."""
    Sanction.objects.create(
        account_id=account.id,
        name=account.username,
        measure=Sanction.Measure.BOOT,
        by=by,
        reason=reason,
        told=True,
    )


def _impose(
    actor: Actor, accused: Accused, measure: Sanction.Measure, reason: str, seconds: int = 0
) -> Sanction:
    deed = _DEEDS[measure].replace("s ", " ", 1)
    actor.must_be(Role.STORYTELLER, deed.format("anyone"))
    own = roles.account_behind(actor.player)
    if own == accused.account:
        raise Refusal(f"You cannot {deed.format('your own account')}.")
    ranks.refuse_if_outranked(own, accused.account, deed.format("them"))
    now = real_now()
    sanction = Sanction.objects.create(
        account_id=accused.account.id,
        name=accused.name,
        measure=measure,
        by=actor.player.key,
        reason=reason,
        made=now,
        ends=now + seconds if seconds else 0,
    )
    staff = (one for one in messages.storytellers_online() if one.account != accused.account)
    messages.send([actor.body, *staff], f"[Conduct] {_words(sanction, accused.name)}")
    return sanction


def _length(sanction: Sanction) -> str:
    return f" for {duration_words(sanction.ends - sanction.made)}" if sanction.ends else ""


def _words(sanction: Sanction, whom: str) -> str:
    deed = _DEEDS[Sanction.Measure(sanction.measure)].format(whom)
    why = f": {sanction.reason}" if sanction.reason else "."
    return f"{sanction.by} {deed}{_length(sanction)}{why}"


def _tell(account: AccountDB, late: bool = False) -> None:
    """Whichever character they are playing is told. With none, it waits."""
    if not (bodies := account.get_all_puppets()):
        return
    untold = _untold(account.id)
    if not untold:
        return
    with time_zones.reading_as(lambda: account):
        lines = [
            f"[Conduct] {_words(one, 'you')}" + (f" ({stamp_words(one.made)})" if late else "")
            for one in untold
        ]
        if ends := mutes.ends_for(account):
            lines.append(f"[Conduct] You are muted until {stamp_words(ends)}. {mutes.STILL_OPEN}")
    messages.send(bodies, *lines)
    Sanction.objects.filter(pk__in=[one.pk for one in untold]).update(told=True)


def logged_in(sheet: Sheet) -> None:
    if sheet.puppet and sheet.puppet.account:
        _tell(sheet.puppet.account, late=True)


def record(actor: Actor, account: AccountDB | None = None) -> QuerySet[Sanction]:
    """The latest first. Storytellers read everyone's, and players their own warnings and mutes."""
    rows = Sanction.objects.order_by("-id")
    if actor.is_storyteller:
        return rows.filter(account_id=account.id) if account else rows
    own = roles.account_behind(actor.player)
    return rows.filter(account_id=own.id if own else 0).exclude(measure=Sanction.Measure.BOOT)


def mutes_running() -> QuerySet[Sanction]:
    deciding = Sanction.objects.filter(measure__in=mutes.DECIDING)
    latest = deciding.values("account_id").annotate(last=Max("id")).values("last")
    return Sanction.objects.filter(pk__in=latest, ends__gt=real_now()).order_by("ends")


def record_table(sanctions: list[Sanction]) -> Table:
    rows = [(stamp_words(one.made), _words(one, one.name)) for one in sanctions]
    return Table(("When", "What"), rows)


def mute_table(running: list[Sanction]) -> Table:
    rows = [(one.name, stamp_words(one.ends), one.by, one.reason) for one in running]
    return Table(("Muted", "Until", "By", "Why"), rows)
