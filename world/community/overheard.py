"""The talk that each player heard last, for +report.

This copy is held in memory, and is stored only if someone reports it. Across a reload it waits in
a file, which no backup holds and which the next start deletes.
"""

import os
import re
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
from django.conf import settings
from evennia.objects.objects import DefaultObject
from evennia.utils import logger

from maple_shade.rules.durations import DAY
from maple_shade.wording.blocks import Speech
from maple_shade.wording.colours import colourless
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.wording.player_text import QUOTED
from maple_shade.world import recording
from maple_shade.world.kernel import roles
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import real_now
from maple_shade.world.models.sheets import existing

KEPT = 50
KEPT_FOR = 3 * DAY
_QUOTED_PART = re.compile(r"\S.{0,69}(?!\S)|\S{0,12}://\S+|\S{70}")
"""So narrow that the site never wraps it out from under its mark, or else a whole link."""


@dataclass(frozen=True, slots=True)
class Heard:
    moment: int
    author: str
    speech: Speech


_by_body: defaultdict[int, deque[Heard]] = defaultdict(lambda: deque(maxlen=KEPT))


def remember(listeners: Iterable[DefaultObject], author: Sheet, speech: Speech) -> None:
    player = roles.player_of(existing(author.puppet))
    name = author.name if player is author.puppet else f"{player.key} as {author.name}"
    heard = Heard(real_now(), name, speech)
    ears = {ear.id: ear for ear in map(roles.player_of, filter(None, listeners))}

    def keep() -> None:
        for body_id, body in ears.items():
            if body.db_account_id or getattr(body, "lingers", False):
                _by_body[body_id].append(heard)

    recording.after_commit(keep)


def lately(body_id: int) -> list[Heard]:
    oldest = real_now() - KEPT_FOR
    return [heard for heard in _by_body.get(body_id, ()) if heard.moment > oldest]


def transcript(talk: Iterable[Heard]) -> str:
    """Each text is quoted under its true author, so that none can pass for another's."""
    lines = []
    for heard in talk:
        lines.append(f"{stamp_words(heard.moment)}, by {heard.author} {heard.speech.tag}".strip())
        for line in colourless(heard.speech.text).split("\n"):
            lines += [QUOTED + part for part in _QUOTED_PART.findall(line)]
    return "\n".join(lines)


def _handover_file() -> Path:
    return Path(settings.GAME_DIR, "server", "overheard.json")


def hand_over() -> None:
    """To the Server that follows this one."""
    talk = {body_id: kept for body_id in _by_body if (kept := lately(body_id))}
    try:
        private = os.open(_handover_file(), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(private, "wb") as file:
            file.write(msgspec.json.encode(talk))
    except OSError:
        # A full disk must not stop a reload.
        logger.log_trace("Handing over the talk that is kept for +report")


def take_over() -> None:
    if not (file := _handover_file()).exists():
        return
    try:
        written = file.read_bytes()
        file.unlink()
        for body_id, talk in msgspec.json.decode(written, type=dict[int, list[Heard]]).items():
            _by_body[body_id].extend(talk)
    except (OSError, msgspec.DecodeError):
        logger.log_trace("Taking over the talk that is kept for +report")
