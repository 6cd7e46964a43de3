"""A group's channel: who is listening, and what was said lately."""

from django.db.models import QuerySet

from maple_shade.rules.refusal import Refusal
from maple_shade.world import recording
from maple_shade.world.community import groups, ignoring
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import real_now
from maple_shade.world.models.groups import ChatLine, ChatMute, Group, owned_by

LINES_KEPT = 200


def channel_name(group: Group) -> str:
    """With its kind, or a cell called Combat could pass for the game."""
    return f"{group.table().title()}: {group.name}"


def tag(group: Group) -> str:
    return f"[{channel_name(group)}]"


def muting(group: Group) -> set[int]:
    """The ids of their sheets."""
    return set(ChatMute.objects.filter(**owned_by(group)).values_list("sheet_id", flat=True))


def listeners(group: Group) -> list[Sheet]:
    deaf = muting(group)
    return [sheet for sheet in groups.members(group) if not (sheet.npc or sheet.pk in deaf)]


def set_muted(sheet: Sheet, group: Group, muted: bool) -> None:
    if sheet not in groups.members(group):
        raise Refusal(f"You are not in {group.name}, so you do not hear its channel.")
    if (sheet.pk in muting(group)) == muted:
        raise Refusal(f"You {'have muted' if muted else 'are listening to'} {group.name} already.")
    if muted:
        ChatMute.objects.create(sheet=sheet, **owned_by(group))
    else:
        ChatMute.objects.filter(sheet=sheet, **owned_by(group)).delete()


def _latest_first(group: Group) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(**owned_by(group)).order_by("-id")


def keep(group: Group, speaker: Sheet, text: str) -> None:
    line = ChatLine(sheet=speaker, text=text, made=real_now(), **owned_by(group))

    def store() -> None:
        line.save()
        ChatLine.objects.filter(pk__in=_latest_first(group).values("pk")[LINES_KEPT:]).delete()

    # Afterwards, since talk goes on while nothing can be stored.
    recording.after_commit(store)


def history(reader: Sheet, group: Group, most: int) -> list[ChatLine]:
    """Oldest first, without those whom the reader ignores by name.

    If it went by account, ignoring each player in turn would show whose character anyone is.
    """
    ignored = {row.ignored_id for row in ignoring.ignored_by(reader).values() if not row.mask}
    lines = list(_latest_first(group)[:most])
    return [line for line in reversed(lines) if line.sheet_id not in ignored]
