"""The talk that each player heard last, for +report.

It is held in memory, so private talk is never written down unless someone reports it.
"""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from evennia.objects.objects import DefaultObject

from maple_shade.wording.blocks import Speech
from maple_shade.wording.community.stamps import stamp_words
from maple_shade.world import recording
from maple_shade.world.kernel import roles
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import real_now
from maple_shade.world.models.sheets import existing

KEPT = 50
_QUOTED_PART = re.compile(r"\S.{0,69}(?!\S)|\S{0,12}://\S+|\S{70}")
"""So narrow that the layout never wraps it out from under its mark, or else a whole link."""


@dataclass(frozen=True, slots=True)
class Heard:
    moment: int
    author: str
    speech: Speech


def remember(listeners: Iterable[DefaultObject], author: Sheet, speech: Speech) -> None:
    player = roles.player_of(existing(author.puppet))
    name = author.name if player is author.puppet else f"{player.key} as {author.name}"
    heard = Heard(real_now(), name, speech)
    ears = {roles.player_of(body) for body in listeners if body is not None}

    def keep() -> None:
        for body in ears:
            if body.account or getattr(body, "lingers", False):
                body.ndb.overheard = body.ndb.overheard or deque(maxlen=KEPT)
                body.ndb.overheard.append(heard)

    recording.after_commit(keep)


def transcript(body: DefaultObject) -> str:
    """Each text is quoted under its true author, so that none can pass for another's."""
    lines = []
    for heard in body.ndb.overheard or ():
        lines.append(f"{stamp_words(heard.moment)}, by {heard.author} {heard.speech.tag}".strip())
        for line in heard.speech.text.split("\n"):
            lines += [f"  > {part}" for part in _QUOTED_PART.findall(line)]
    return "\n".join(lines)
