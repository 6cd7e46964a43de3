"""Which parts of whose panels depend on what, so that a change finds its own and no others."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import inf

from evennia.server.serversession import ServerSession

from maple_shade.wording.block_data import Data
from maple_shade.world.panel import parts
from maple_shade.world.panel.dependence import Subject


@dataclass(slots=True, eq=False)
class Watch:
    session: ServerSession
    build: parts.Builder
    send: Callable[[ServerSession, str, Data], None]
    sent: dict[str, Data] = field(default_factory=dict)
    subjects: frozenset[Subject] = frozenset()
    good_until: float = inf


class Watches:
    def __init__(self) -> None:
        self.by_session: dict[int, list[Watch]] = {}
        self.stale: dict[Watch, None] = {}
        """Oldest first. While there are any, a refresh is on its way."""
        self._by_subject: defaultdict[Subject, dict[Watch, None]] = defaultdict(dict)

    def all(self) -> list[Watch]:
        return [watch for own in self.by_session.values() for watch in own]

    def of(self, subjects: Iterable[Subject]) -> list[Watch]:
        return [watch for subject in subjects for watch in self._by_subject.get(subject, ())]

    def replace(self, sessid: int, fresh: list[Watch]) -> None:
        """These are now all that one connection has."""
        for watch in self.by_session.pop(sessid, ()):
            self.depend(watch, frozenset())
            self.stale.pop(watch, None)
        if fresh:
            self.by_session[sessid] = fresh

    def depend(self, watch: Watch, subjects: frozenset[Subject]) -> None:
        for subject in watch.subjects - subjects:
            del self._by_subject[subject][watch]
            if not self._by_subject[subject]:
                del self._by_subject[subject]
        for subject in subjects - watch.subjects:
            self._by_subject[subject][watch] = None
        watch.subjects = subjects
