"""Every example in the help is typed, in a game made ready for it, and is not refused.

Each player's window is 40 columns wide, and the table fails on anything laid out wider.
"""

from contextlib import contextmanager

from django.db import connection, transaction

from harness.commands import examples, ours
from maple_shade.rules.refusal import Refusal
from maple_shade.world.kernel import schedule

FIGHT = ["+dice/load Ann=10", "+dice/load Bob=1", "+combat/start Ann, Bob, Cal"]
POSTED = ["+bbpost general/Friday=Who is in?"]
CELL = ["+cell/create Vigil"]
REQUESTED = ["+request The mill=Who owned it?"]
SNIPED = [
    "Bob> +stat wits=3, stealth=3, dex=2",
    "+gear/give Bob=rifle",
    "Bob> +wield rifle",
    "/cnpc Bob",
    "+dice/load Bob=9 9 9 9 9 9 2 2",
    "+dice/load Ann=2",
    "Bob> +ambush Ann=150 yards",
    "Bob> +ambush/fire",
]
ARMED = ["+gear/give Ann=SMG", "+gear/give Ann=stake"]
STAKED = [
    *ARMED,
    "+stat Bob/creature=vampire",
    *FIGHT,
    "+declare Bob=pass",
    "+stake Bob",
    "+dice/load Ann=9 9 9 9 9 9",
    "+combat/resolve",
    "+combat/end",
]
# What Ann, an admin, or someone else types first: for a command, or for one of its examples.
BEFORE = {
    "+use": ["+stat creature=vampire, presence discipline=2"],
    "+abort": [*FIGHT, "+declare attack Bob"],
    "+as": ["+npc/create Rocco=thug"],
    "+attack": FIGHT,
    "+banes": CELL,
    "+bbedit": POSTED,
    "+bbnext": ["Bob> +bbpost general/Friday=Who is in?"],
    "+bbremove": POSTED,
    "+boost": ["+stat creature=vampire"],
    "+buy": ["+money/grant Ann=100/wages"],
    "+cast": ["+stat creature=mage, arete=3, avatar=2, forces=3, prime=2, spirit=2"],
    "+cast wayfare 1=actor, bunk 2": ["+stat creature=changeling, wayfare=1, actor=1"],
    "+cast flame 1=stamina + survival": ["+stat creature=demon, house=devil, lore of flame=1"],
    "+chat": ["+cell/create Night Watch"],
    "+declare": FIGHT,
    "+degeneration": ["+stat creature=vampire"],
    "+feed": ["+stat creature=vampire"],
    "+firstaid": ["+hurt 1b", "+hurt Bob=1b"],
    "+frenzy": ["+stat creature=vampire"],
    "+gain": ["+spend willpower"],
    "+heal": ["+hurt 1b"],
    "+hunt": CELL,
    "+jobs": [f"Bob> {REQUESTED[0]}"],
    "+join": ["Bob> away"],
    "+lucky": ["+stat lucky=3", "+dice/load Ann=2", "+roll 1"],
    "+meet": ["Bob> away"],
    "+money": ["+money/grant Ann=100/wages"],
    "+myjobs": REQUESTED,
    "+reject": ["Cal> +chargen/submit"],
    "+reload": [*ARMED, *FIGHT, "+burst Bob", "+combat/resolve", "+combat/end"],
    "+research": [*CELL, "+entity/create Shade=kind ghost, rank 1, bane salt"],
    "+retarget": [*FIGHT, "+declare attack Bob", "+hurt Bob=7b"],
    "+shift": ["+stat creature=werewolf"],
    "+spend": ["+stat willpower=5"],
    "+spot": SNIPED,
    "+stow": ["+gear/give Ann=knife", "+wield knife"],
    "+summon": ["Bob> away"],
    "+undo": ["+hurt 1b"],
    "+unstake": STAKED,
    "+wear": ["+gear/give Ann=kevlar vest"],
    "+why": ["+roll 3"],
    "+wield": ["+gear/give Ann=knife"],
    "addcom": ["+cell/create Night Watch"],
    "ic": ["+ooc"],
}
AFTER = {"+tutorial": ["+tutorial/stop"]}
EXPLAINS_A_BAN = ["+pay Bob=100"]


@contextmanager
def rolled_back():
    """The examples name request 1, so PostgreSQL's counters go back too, as SQLite's do."""
    with connection.cursor() as cursor:
        counters = []
        if connection.vendor == "postgresql":
            cursor.execute("SELECT sequencename, last_value FROM pg_sequences")
            counters = [(name, last or 1, bool(last)) for name, last in cursor.fetchall()]
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        if counters:
            cursor.executemany("SELECT setval(%s, %s, %s)", counters)


def test_every_example_works(table, monkeypatch):
    from evennia.utils.create import create_object

    from maple_shade.world.kernel import landmarks

    ann = table.player("Ann", "Admin")
    players = [ann, table.bob, table.cal]
    yard = create_object("maple_shade.typeclasses.rooms.MapleRoom", key="Yard", nohome=True)
    yard.tags.add(landmarks.IC_START, landmarks.CATEGORY)
    lounge = create_object("maple_shade.typeclasses.rooms.MapleRoom", key="Lounge", nohome=True)
    lounge.tags.add(landmarks.OOC_LOUNGE, landmarks.CATEGORY)
    ann.type(f"@tel {lounge.dbref}")
    ann.type("+zone ooc")
    refused, acting = {}, schedule.acting

    @contextmanager
    def watched(body, line):
        try:
            with acting(body, line) as actor:
                yield actor
        except Refusal as refusal:
            refused[line] = str(refusal)
            raise

    def play(line):
        name, _, rest = line.partition("> ")
        if rest == "away":
            table.player(name).body.location = yard
        else:
            assert (table.player(name).type(rest) if rest else ann.type(line)).strip(), line

    monkeypatch.setattr(schedule, "acting", watched)
    for command in ours(ann):
        for player in players:
            if not player.account.sessions.count():
                player.log_in()
            player.session.protocol_flags["SCREENWIDTH"] = {0: 40}
            player.body.location = table.room
        before = set(table.room.contents)
        with rolled_back():
            for line in examples(command) and BEFORE.get(command.key, []):
                play(line)
            for line in [*examples(command), *AFTER.get(command.key, [])]:
                for earlier in BEFORE.get(line, []) if line != command.key else ():
                    play(earlier)
                play(line)
            # Evennia's objects would outlast the rollback in its cache.
            for made in set(table.room.contents) - before:
                made.location = None
                made.flush_from_cache(force=True)
    assert list(refused) == EXPLAINS_A_BAN, refused
