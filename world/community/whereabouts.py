"""Who is connected, and where others may be told that they are."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import evennia

from maple_shade.world.kernel import lingering
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Profile


@dataclass(frozen=True, slots=True)
class Visit:
    """In real seconds."""

    length: float
    idle: float
    link_down: bool = False
    """Then both times are since it dropped."""


def online() -> dict[Sheet, Visit]:
    """Players only, by name, with those who are lingering."""
    now = time.time()
    # Of several connections to one body, the one used last counts.
    playing = (one for one in evennia.SESSION_HANDLER.values() if one.puid)
    visits = {
        one.puid: Visit(now - one.conn_time, now - one.cmd_last_visible)
        for one in sorted(playing, key=lambda one: one.cmd_last_visible)
    }
    for sheet in lingering.everyone():
        away = now - (sheet.seen_at or now)
        visits.setdefault(sheet.body_id, Visit(away, away, link_down=True))
    found = Sheet.objects.filter(body_id__in=visits, npc=False, retired=False).order_by("folded")
    return {sheet: visits[sheet.body_id] for sheet in found}


def doing(among: Collection[Sheet]) -> dict[Sheet, str]:
    about = dict(Profile.objects.filter(sheet__in=among).values_list("sheet_id", "about"))
    return {sheet: about.get(sheet.pk, {}).get("Doing", "") for sheet in among}


def unfindable(among: Collection[Sheet]) -> set[Sheet]:
    """Hidden snipers look just like those who have chosen it, so that neither stands out."""
    chosen = set(Profile.objects.filter(unfindable=True).values_list("sheet_id", flat=True))
    return {sheet for sheet in among if sheet.pk in chosen or sheet.mask or not sheet.room}
