"""After anything at all, each panel equals one built afresh."""

import json
import random
import time
from functools import partial

import pytest
from evennia.utils import create

from maple_shade.world.kernel import clock
from maple_shade.world.models import Entry
from maple_shade.world.panel import feed, parts

PLAYERS = """
+tactic exorcism=Shade | +tactic warding=Shade/apartment | +tactic moral support | +tactic/join
+tactic/perform | +tactic/cancel | +research Shade | +research Wisp | +cell/leave
+combat/start {other} | +combat/join | +combat/leave | +combat/end | +declare flee
+combat/range {other}=15 | /cnpc 0 Sniper_{id} | /cnpc/remove | +ambush {other}=60 yards
+ambush {other} | +wield rifle | +buy knife | +roll/wp 3 | +allow {other} | +hurt 1b
+power Haste=2 turns | +scene/start A night | +scene/stop | +wards/enter | +wards/leave
+hunt/start | +combat/start | door | door | door | +roll 2 | +npc/create 1 Goon=thug
+scene/start | +hurt Goon 1=2l | +as Goon 1=+combat/join | +npc/delete Goon 1 | +roll/nowound 1
"""
STAFF = """
+undo | +undo | +undo | +time/advance 10 minutes | +time/advance 1 hour | +time/advance 2 days
+hurt {other}=1l | +heal {other}=3l | +heal {other}=3b | +combat/resolve | +combat/end
+cell/add Vigil={other} | +condition/add {other}=Shaken | +stat {other}/occult=1
+stat {other}/occult=3 | +entity/manifest/force Shade=possessed/{other} | +banes/reveal Vigil=Wisp
+entity/manifest Wisp=materialized | +dangersense {other}=lunging | +npc/create Rocco=thug
+combat/start Rocco, {other} | +visibility fog | +zone ooc | +zone ic | +combat/end
+effect here=Smoke: -1 die for 1 hour | +effect {other}=Dazed: -1 die for 2 turns | +undo {entry}
+as Rocco=door | +npc/delete Rocco | +rollfor/secret {other}=2 | +npc/create 2 Thug=thug
door
"""


class Screens:
    """What each client would now show, having been sent only what the game thought had changed."""

    def __init__(self, wire, players):
        self.wire, self.shown = wire, {player: wire.watch(player) for player in players}

    def log_in(self, player):
        player.log_in()
        self.shown[player] = self.wire.watch(player)

    def of(self, player):
        self.shown[player] |= self.wire.parts(player)
        return self.shown[player]

    def check(self, story=()):
        for player in (one for one in self.shown if one.session):
            shown = self.of(player)
            shown["clock"].pop("sent_at", None)
            for name, fresh in parts.afresh(player.body).items():
                assert json.loads(json.dumps(shown[name])) == json.loads(json.dumps(fresh)), (
                    f"{player.name}'s {name}, after:\n" + "\n".join(story)
                )


@pytest.fixture
def yard(table, settings):
    yard = create.create_object(settings.BASE_ROOM_TYPECLASS, key="Yard", nohome=True)
    for here, there in ((table.room, yard), (yard, table.room)):
        create.create_object(settings.BASE_EXIT_TYPECLASS, "door", here, destination=there)
    return yard


def lines(text):
    return [line.strip() for line in text.strip().replace("\n", "|").split("|")]


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 30), *(pytest.param(seed, 150, marks=pytest.mark.slow) for seed in (1, 2))],
)
def test_random_play_leaves_no_panel_stale(table, wire, exorcism, yard, seed, steps):
    chance, players, st = random.Random(seed), [table.ann, table.bob, table.cal], table.st
    st.type("+tactic/grant Vigil=warding")
    st.type("+tactic/grant Vigil=moral support")
    st.type("+entity/create Wisp=kind spirit, rank 1, power 1, finesse 1, resistance 1, bane iron")
    st.type("+stat Bob/danger sense=2, perception=5, alertness=5")
    for player in players:
        st.type(f"+stat {player.name}/empathy=2, presence=3, wits=4, stealth=4, firearms=1")
        st.type(f"+gear/give {player.name}=rifle")
    screens, story = Screens(wire, [*players, st]), []
    for _ in range(steps):
        for name in ("Ann", "Bob", "Cal", "Shade"):
            table.load(name, *chance.choices(range(1, 11), k=30))
        player, luck = chance.choice([*players, st]), chance.random()
        pressable = [
            one["command"]
            for part in (screens.of(player).values() if player.session else ())
            for one in part.get("actions", ())
        ]
        if not player.session:
            story.append(f"{player.name} logs in")
            screens.log_in(player)
        elif luck < 0.06 and player is not st:
            leave = chance.choice([player.log_out, player.drop])
            story.append(f"{player.name}: {leave.__name__}")
            leave()
        elif luck < 0.09:
            story.append("The grace runs out")
            table.wait(601)
        else:
            typed = lines(STAFF if player is st else PLAYERS)
            line = chance.choice(pressable if pressable and luck < 0.55 else typed)
            entry = Entry.objects.latest("id").pk
            line = line.format(other=chance.choice(players).name, id=player.sheet.pk, entry=entry)
            story.append(f"{player.name}: {line}")
            player.type(line)
        screens.check(story)


@pytest.mark.slow
def test_a_desk_follows_all_that_is_on_it(table, wire, exorcism, yard):
    st, ann, bob, cal = table.st, table.ann, table.bob, table.cal
    screens = Screens(wire, [st, ann, bob])
    story = [
        (bob, "+scene/start | +npc/create 2 Goon=thug | +hurt Goon 1=2l | +npc/delete Goon 2"),
        (st, "+undo | +undo | +npc/create Rocco=cop | +as Rocco=door | +as Rocco=door"),
        (st, "+effect here=Smoke: -1 die for 1 hour | +time/advance 2 hours | +visibility fog"),
        (st, "+entity/manifest/force Shade=possessed/Cal | +rollfor/secret Ann=3"),
        (cal, "+roll 2 | door | +roll 2 | door"),
        (ann, "/cnpc 0 Sniper_{id} | /cnpc/remove | +roll 2"),
        (table.admin, "door | +undo {entry}"),
        (st, "+combat/start Ann vs Rocco, Goon 1 | +declare Rocco=dodge | +combat/resolve"),
        (st, "+combat/end | door | door"),
        (bob, "door | door | +scene/stop"),
    ]
    for player, typed in story:
        for line in lines(typed):
            player.type(line.format(id=player.sheet.pk, entry=Entry.objects.latest("id").pk))
            screens.check([line])
        for come_or_go in (cal.drop, cal.log_in, cal.log_out, cal.log_in):
            come_or_go()
            screens.check([typed, come_or_go.__name__])


def offers_perform(screens, player):
    tactic = screens.of(player)["tactic"]
    offered = "+tactic/perform" in [one["command"] for one in tactic["actions"]]
    assert offered != bool(tactic["obstacles"])
    return offered


def test_perform_comes_back_with_whoever_was_missing(table, wire, exorcism, yard):
    table.house('tactics.Nudge = { primary_pool = "Wits", opposed_by = "Wits", most_actors = 1 }')
    table.st.type("+tactic/grant Vigil=Nudge")
    table.ann.type("+tactic/cancel")
    table.ann.type("+tactic nudge=Cal")
    table.cal.type("+allow Ann")
    screens = Screens(wire, [table.ann])
    table.cal.type("door")
    assert not offers_perform(screens, table.ann)
    table.cal.type("door")
    assert offers_perform(screens, table.ann)


def test_a_host_and_a_helper_come_and_go(table, wire, exorcism, yard):
    bob, cal = table.bob, table.cal
    assert "in Cal" in table.st.type("+entity/manifest/force Shade=possessed/Cal")
    bob.type("+tactic/join")
    screens = Screens(wire, [table.ann, table.st])
    walk = partial(cal.type, "door")
    for step in (
        walk,
        walk,
        cal.log_out,
        cal.log_in,
        bob.log_out,
        bob.log_in,
        bob.drop,
        bob.log_in,
    ):
        step()
        screens.check()
    assert offers_perform(screens, table.ann)


def test_the_hour_of_research_ends_with_nobody_typing(table, wire, exorcism, monkeypatch):
    table.st.type(
        "+entity/create Wisp=kind spirit, rank 3, power 1, finesse 1, resistance 1, bane iron"
    )
    table.st.type("+entity/manifest Wisp=materialized")
    screens = Screens(wire, [table.bob])
    button = screens.of(table.bob)["research"]["actions"][-1]
    table.load("Bob", 8, 2, 2, 2)
    table.bob.type(button["command"])
    research = screens.of(table.bob)["research"]
    assert research["subjects"][-1] == {"name": "Wisp", "banes": [], "successes": 1}
    assert (research["next_at"], research["actions"]) == (clock.read() + 3600, [])
    assert "Research can be rolled again" in table.bob.type("+timers")
    table.st.type("+time/advance 59 minutes")
    table.st.type("+time/ratio 6")
    table.st.type("+time/resume")
    later = time.time() + 11
    monkeypatch.setattr(time, "time", lambda: later)
    feed.tick()
    assert screens.of(table.bob)["research"]["actions"][-1]["label"] == "Research Wisp"


def test_becoming_a_storyteller_reaches_the_panel(table, wire, exorcism):
    screens = Screens(wire, [table.cal])
    table.cal.account.permissions.add("Storyteller")
    assert screens.of(table.cal)["tactic"]["actions"]


def test_a_fight_elsewhere_rebuilds_nothing(table, wire, yard, monkeypatch):
    table.cal.type("door")
    table.st.type(f"+combat/start {table.ann.name}, {table.bob.name}")
    wire.watch(table.cal)
    monkeypatch.setattr(parts, "_parts", lambda actor: pytest.fail(f"It rebuilt {actor.body}'s."))
    for line in ("+declare Ann=attack Bob", "+declare Bob=dodge", "+combat/resolve"):
        assert "[Combat]" in table.st.type(line)
