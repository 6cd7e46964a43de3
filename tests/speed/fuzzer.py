"""Garbled lines through the real command handler, typed by everyone into a game in progress.

The seed decides the lines, the dice and the passing of time, so a fault can be played again.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import evennia
from django.db import connection
from evennia.commands import cmdhandler
from evennia.objects.models import ObjectDB
from evennia.utils import create
from speed.garbling import garbled, garbled_stock

from harness.commands import ours
from harness.table import Player, Table
from maple_shade.commands.community import unsent
from maple_shade.commands.stock.bounds import Bounded
from maple_shade.rules import dice
from maple_shade.rules.refusal import Refusal
from maple_shade.server.tuning import merged_cmdsets
from maple_shade.world.kernel import backlog, clock, schedule

_SHEET = (
    "str=3, dex=3, sta=3, wits=3, resolve=3, composure=3, occult=3, brawl=2, firearms=3, "
    "stealth=4, perception=2, willpower=6, resources=3, lucky=1, danger sense=2, acute senses=1"
)
_RULES = """
[powers."Cold Grip"]
cost = { Willpower = 1 }
reach = "touch"
roll = "Willpower"
resisted_by = "Stamina"
on_target = ["1 die per success bashing", "-1 die for 2 turns"]
on_botch = ["lose 1 Willpower"]

[powers.Dread]
reach = 10
roll = "Wits + Occult"
difficulty = "Wits + 3"
resisted_by = "Resolve + Composure"
mental = true
on_target = ["Cowed", 'tell "They flinch."']

[powers.Quicken]
reflexive = true
on_self = ["+1 extra action for 1 turn", "heal 1", "+1 Dexterity for the scene, stacks"]
"""
_CAST = [
    *(f"Sam: +stat {name}/{_SHEET}" for name in ("Ann", "Bob", "Cal")),
    *(f"Sam: +approve {name}" for name in ("Ann", "Bob", "Cal")),
    "Sam: +npc/create Rocco=thug",
    "Sam: +entity/create Shade=kind ghost, rank 2, power 2, finesse 2, resistance 2, bane salt",
    "Ann: +cell/create Vigil",
    "Sam: +cell/add Vigil=Bob",
    *(f"Sam: +tactic/grant Vigil={name}" for name in ("exorcism", "warding", "moral support")),
    "Sam: +banes/reveal Vigil=Shade",
    *(f"Sam: +gear/give Ann={item}" for item in ("sample of salt", "rifle", "knife")),
    "Bea: @create/drop crate",
    "Bea: @dig Cellar=down,up",
    "Ann: +wield rifle",
    "Ann: +roll 5",
    "Bob: +allow Ann",
    "Sam: +effect here=Smoke: +1 difficulty to shot for 30 turns",
    "Sam: +effect/secret Bob=Dazzled: -1 die to Perception; -1 initiative",
    "Bob: +request The mill=Who owned it?",
    "Bob: +mail Ann=Tonight/Bring salt.",
]
OPENINGS = {
    "a quiet room": [],
    "a fight": ["Sam: +combat/start Ann, Bob, Rocco", "Bob: +declare attack Rocco"],
    "an attempt": [
        "Sam: +entity/manifest Shade=materialized",
        "Ann: +tactic exorcism=Shade",
        "Bob: +tactic/join",
    ],
    "an ambush": ["Ann: /cnpc 0 {mask}", "Ann: +ambush Bob=150 yards"],
    "a scene": ["Bob: +scene/start A knock at the door", "Bob: +npc/create Vince=thug"],
    "a slow scene": ["Ann: +scene/new Letters=Bob", "Bob: +scene/pose 1=Dear Ann."],
}
_LINES_BETWEEN_OPENINGS = 100
_LONGEST_REPLY = 64_000
_READS = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK", "BEGIN")
_WRITE = re.compile(r'(?:INSERT.*? INTO|UPDATE|DELETE FROM) "(\w+)"')


@dataclass(frozen=True, slots=True)
class Outcome:
    typist: str
    line: str
    refused: bool
    changed: bool
    cpu_seconds: float
    """The longest that the game was busy at a stretch."""
    faults: list[str]


class Fuzzer:
    stock_share = 0.3

    def __init__(self, table: Table, settings, monkeypatch, seed: int) -> None:
        """Seeds take the openings in turn, in a rehearsal and then in a normal game."""
        self.table, self.chance = table, Random(seed)
        self.opening = list(OPENINGS)[seed % len(OPENINGS)]
        settings.MAPLE_REHEARSAL = seed // len(OPENINGS) % 2 == 0
        self._real_time, self._refused, self._rows = 1.8e9, False, {}
        self._written = set(connection.introspection.table_names())
        monkeypatch.setattr(dice, "secrets", SimpleNamespace(randbelow=Random(seed).randrange))
        monkeypatch.setattr(clock, "time", SimpleNamespace(time=lambda: self._real_time))
        monkeypatch.setattr(schedule, "acting", self._noting_refusals(schedule.acting))
        monkeypatch.setattr(Bounded, "refuse", self._noting_stock_refusals(Bounded.refuse))
        monkeypatch.setattr(unsent, "insist", self._noting_kept_lines(unsent.insist))
        monkeypatch.setattr(cmdhandler, "get_and_merge_cmdsets", merged_cmdsets.merged)

        table.house(_RULES)
        staff = [table.st, table.st, table.admin, table.admin, table.player("Bea", "Builder")]
        self.typists = [*staff, table.ann, table.ann, table.bob, table.cal, table.player("Dee")]
        table.cal.session.protocol_flags["SCREENREADER"] = True
        for narrow in (table.st, table.bob):
            narrow.session.protocol_flags["SCREENWIDTH"] = {0: 40}
        self.yard = yard = create.create_object(type(table.room), key="Yard")
        for key, here, there in (("out", table.room, yard), ("in", yard, table.room)):
            create.create_object(settings.BASE_EXIT_TYPECLASS, key, here, destination=there)
        public = create.create_channel("Public", aliases=["pub"], locks="listen:all();send:all()")
        public.log_file = ""
        for player in self.typists:
            public.connect(player.account)
        self.commands = ours(table.admin)
        for typist, line in self._script([*_CAST, *OPENINGS[self.opening]]):
            self._refused = False
            reply = typist.type(line)
            assert not self._refused, f"{line}: {reply}"

    def play(self, lines: int) -> Iterator[Outcome]:
        with connection.execute_wrapper(self._noting_writes):
            for count in range(1, lines + 1):
                typist, command = map(self.chance.choice, (self.typists, self.commands))
                if self.chance.random() < self.stock_share:
                    typist = self.chance.choice([typist, self.table.player("Bea")])
                    yield self._type(typist, garbled_stock(self.chance))
                else:
                    yield self._type(typist, garbled(self.chance, command))
                if count % _LINES_BETWEEN_OPENINGS == 0:
                    yield from self._open_again()

    def _open_again(self) -> Iterator[Outcome]:
        """Sooner or later some line ends the fight, or scatters the players."""
        walker = self.chance.choice(self.typists)
        steps = [f"{one.name}: in" for one in self.typists if one.body.location is self.yard]
        steps += [f"{walker.name}: out", *OPENINGS[self.opening]]
        outcomes = [self._type(typist, line) for typist, line in self._script(steps)]
        return (outcome for outcome in outcomes if outcome.faults)

    def _script(self, steps: list[str]) -> Iterator[tuple[Player, str]]:
        for step in steps:
            name, line = step.format(mask=f"Sniper_{self.table.ann.sheet.pk}").split(": ", 1)
            yield self.table.player(name), line

    def _type(self, typist: Player, line: str) -> Outcome:
        for player in self.typists:
            if player.session.sessid not in evennia.SESSION_HANDLER:
                # An earlier line booted them.
                flags = player.session.protocol_flags
                player.log_in()
                player.session.protocol_flags |= flags
        # What falls due is no part of the line's doing.
        self._real_time += self.chance.choice([1, 1, 1, 30, 600])
        backlog.clear()
        self._work_off()
        for player in self.typists:
            player.unread.clear()
        before, self._refused, self._handed_on = self._state(), False, False

        longest, faults = self.timed(lambda: typist.send(line))
        after = self._state()
        changed = [name for name in after if after[name] != before[name]]
        if any("It is kept, if you meant it" in text for text in typist.unread):
            # Prose is refused and kept, in an Attribute.
            changed = [name for name in changed if "attribute" not in name]
        if self._handed_on or any("You have forced" in text for text in typist.unread):
            # Any refusal was of the line that this one ran.
            self._refused = False
        if self._refused and changed:
            faults.append(f"It was refused, yet changed {changed}.")
        if self._refused and any(one.unread for one in self.typists if one is not typist):
            faults.append("It was refused, yet others were told something.")
        if not (typist.unread or line.startswith("think")):
            faults.append("There was no reply.")
        faults += self.too_long(typist)
        if typist.body.ndb._getinput:
            typist.type(self.chance.choice(["yes", "no"]))
        return Outcome(typist.name, line, self._refused, bool(changed), longest, faults)

    def timed(self, send) -> tuple[float, list[str]]:
        """The longest stretch of CPU time that it causes, and the errors that it logs."""
        start = time.process_time()
        send()
        longest = max(time.process_time() - start, self._work_off())
        faults, self.table.faults = self.table.faults, []
        return longest, faults

    def too_long(self, reader) -> list[str]:
        size = sum(map(len, reader.unread))
        return [f"The reply had {size:,} characters."] if size > _LONGEST_REPLY else []

    def _work_off(self) -> float:
        longest = 0.0
        while self.table.waiting:
            start = time.process_time()
            self.table.waiting.popleft()()
            longest = max(longest, time.process_time() - start)
        return longest

    def _state(self) -> dict[str, list]:
        """Every table, Evennia's too, and what it holds in memory that no rollback would reach."""
        with connection.cursor() as cursor:
            while self._written:
                name = self._written.pop()
                cursor.execute(f'SELECT * FROM "{name}" ORDER BY 1')
                self._rows[name] = cursor.fetchall()
        things = ObjectDB.get_all_cached_instances()
        held = sorted((one.id, one.db_key, one.db_location_id or 0) for one in things if one.id)
        return {**self._rows, "objects in memory": held}

    def _noting_writes(self, execute, sql, *rest):
        if not sql.startswith(_READS):
            self._written.add(_WRITE.match(sql)[1])
        return execute(sql, *rest)

    def _noting_kept_lines(self, insist):
        def noting(*args):
            self._handed_on = True
            insist(*args)

        return noting

    def _noting_stock_refusals(self, refuse):
        def noting(command, refusal):
            self._refused = True
            refuse(command, refusal)

        return noting

    def _noting_refusals(self, acting):
        @contextmanager
        def noting(*args):
            try:
                with acting(*args) as actor:
                    yield actor
            except Refusal:
                self._refused = True
                raise

        return noting
