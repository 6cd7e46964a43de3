import pkgutil
import re
from importlib import import_module

import pytest
from evennia.utils.create import create_help_entry

from harness.table import flat, uncolored
from maple_shade import commands

EVERY_SET = [
    "dice",
    "tactics",
    "combat",
    "effects",
    "blood",
    "money",
    "mush",
    "mail",
    "groups",
    "secrets",
    "events",
    "meeting",
    "scenes",
    "tutorial",
]
UNKNOWN = "is not available"


def merged(player):
    return player.account.cmdset.current + player.body.cmdset.current


def test_every_command_module_is_in_our_own_game(table):
    from maple_shade.commands.cmdsets import commands_in

    present = [type(command) for command in (*merged(table.ann), *table.ann.account.cmdset.current)]
    missing = [
        command
        for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")
        for command in commands_in(import_module(module.name))
        if not any(issubclass(one, command) for one in present)
    ]
    assert missing == []


def test_a_host_gets_the_core_and_only_the_sets_that_it_names(host):
    ann = host("dice").ann
    assert "[Roll #1]" in ann.type("+roll 3")
    assert "Dexterity" in ann.type("+sheet")
    for line in ("+money", "+combat", "+tactic", "+finger", "+bbread", "+meet", "+scene"):
        assert UNKNOWN in ann.type(line)


def test_the_page_lists_each_set_and_commands_that_it_has(host, page, monkeypatch):
    from maple_shade.commands.cmdsets import SETS

    table = host()
    section = page.partition("## Command sets")[2].partition("###")[0]
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*?)(?:\. .*)? \|$", section, re.MULTILINE))
    assert list(rows) == list(SETS) == EVERY_SET
    for name, listed in rows.items():
        monkeypatch.setattr("plugin.host.CharacterCmdSet.chosen", [name])
        ours = [one for one in merged(table.player(name.title())) if hasattr(one, "role")]
        assert set(re.findall(r"`(.*?)`", listed)) <= {command.key for command in ours}


def test_every_line_that_reached_a_hosts_command_still_does(host):
    from evennia.commands.cmdparser import cmdparser
    from evennia.commands.default import cmdset_character

    own = ("roll", "ooc", "@sheet", "+money", "mail", "think", "attack")
    admin = host(*EVERY_SET, own=own).admin
    after = merged(admin)
    before = cmdset_character.CharacterCmdSet(admin.body)
    before.add([one for one in after if type(one).__name__ == "CmdOwn"])
    before = admin.account.cmdset.current + before
    assert set(own) <= {command.key for command in before}

    def reached(line, cmdset):
        return {(type(found[2]), found[2].key) for found in cmdparser(line, cmdset, admin.body)}

    names = [
        name
        for command in before
        if command.key not in ("say", "pose", "whisper")
        for name in (command.key, *command.aliases)
    ]
    lines = {line for name in names for line in (name, name.lstrip("@+"), f"@{name.lstrip('@+')}")}
    assert [line for line in lines if reached(line, before) != reached(line, after)] == []


def test_ours_answer_only_with_their_plus(host):
    ann = host("dice", "money", own=["roll"]).ann
    assert ann.type("roll 3") == ann.type("@roll 3") == "The host's roll."
    assert "[Roll #1]" in ann.type("+roll 3")
    assert "Current uptime" in ann.type("time")
    assert "The clock is paused" in ann.type("+time")
    assert UNKNOWN in ann.type("buy knife")


def test_a_name_that_is_taken_plus_and_all_gets_a_second_plus(host):
    ann = host(own=["+sheet", "+cg"]).ann
    assert ann.type("+sheet") == ann.type("sheet") == "The host's +sheet."
    assert "Dexterity" in ann.type("++sheet")
    assert ann.type("+cg") == "The host's +cg."
    assert "Creating Ann" in ann.type("+chargen")


def test_mush_replaces_stock_talk_and_leaves_the_accounts_commands(host):
    table = host("mush")
    ann, bob = table.ann, table.bob
    for line in ("say one%rtwo", '"one%rtwo', ":waves%rtwo"):
        assert ann.type(line).splitlines()[-1].strip().startswith("two")
    assert "<OOC>" in ann.type("+ooc brb")
    assert "players connected" in ann.type("+who")
    assert "Account name" in ann.type("who")
    ann.type("+page Bob=Hello")
    assert "[Page]" in bob.heard()
    assert "Hello" in bob.type("+page/list")
    assert "You go OOC" in ann.type("ooc")


@pytest.fixture
def barkeep(host, kinds, monkeypatch):
    """A host's NPC that listens as Evennia's tutorial teaches, and answers what it is asked."""
    from evennia.utils.create import create_object

    table = host("mush", "combat")
    mob = create_object(kinds.HostMob, key="Barkeep", location=table.room)
    heard = []

    def msg(self, text=None, from_obj=None, **options):
        if isinstance(text, tuple) and from_obj is not self:
            heard.append((text[0], text[1]["type"], from_obj))
            if "ale?" in text[0]:
                self.execute_cmd("say Coming up.")
            assert "poison" not in text[0]

    _ = table.ann, table.bob
    monkeypatch.setattr(kinds.HostMob, "msg", msg)
    return table, mob, heard


def test_a_hosts_npc_hears_talk_and_who_spoke(barkeep):
    table, _, heard = barkeep
    ann = table.ann
    long = "la " * 40 + "la"
    for line in (f"say {long}", ":nods.", "whisper bark=Psst.", "whisper Bob=No.", "+page Bob=No."):
        ann.type(line)
    assert [(uncolored(text), kind, who) for text, kind, who in heard] == [
        (f'Ann says, "{long}"', "say", ann.body),
        ("Ann nods.", "pose", ann.body),
        ('[Whisper] Ann whispers to Barkeep, "Psst."', "whisper", ann.body),
    ]


def test_a_hosts_npc_answers_after_all_have_heard_and_its_errors_stop_nothing(barkeep):
    table, _, _ = barkeep
    table.ann.type("say Any ale?")
    assert table.bob.heard() == 'Ann says, "Any ale?"\nBarkeep says, "Coming up."'
    with table.expecting_errors():
        assert table.ann.type("say Any poison?") == table.bob.heard() == 'Ann says, "Any poison?"'


def test_a_hosts_npc_is_not_told_who_a_hidden_sniper_is(barkeep):
    table, _, heard = barkeep
    ann = table.ann
    ann.type(f"/cnpc 0 Sniper_{ann.sheet.pk}")
    ann.type("say Hush.")
    assert heard[-1] == (f'{ann.sheet.mask} says, "Hush."', "say", None)


def test_mush_leaves_a_hosts_own_talk(host, kinds):
    ann = host("mush", own=["ooc", kinds.CmdOwnSay]).ann
    assert ann.type("say hi") == ann.type('"hi') == "The host's say."
    assert ann.type("ooc hi") == "The host's ooc."
    assert ann.type("+say hi") == 'Ann says, "hi"'


def test_a_hosts_help_stays_and_leads_to_ours(host):
    table = host("dice", "combat", "money", own=["roll"])
    create_help_entry("money", "The host's coins.")
    ann = table.ann
    index = re.findall(r"[+@\w]+", ann.type("help"))
    assert "+help" in index
    assert not {"sheet", "+sheet"}.intersection(index)
    assert "The host's own help" in ann.type("help roll")
    assert "The host's coins" in ann.type("help money")
    assert "server time statistics" in ann.type("help time")
    assert "+combat/start" in ann.type("help +combat")
    assert "Dice +chance" in flat(ann.type("+help")).replace(":", "")
    assert "+roll/extended" in ann.type("+help +roll")


def test_a_clients_options_do_not_change_who_may_use_a_command(host):
    builder = host().player("Bea", "Builder")
    builder.session.data_in(text=[["+time/advance 1h"], {"verbs": {"advance": "builder"}}])
    assert "Only a storyteller" in builder.heard()


def test_a_runners_npc_cannot_page_in_a_hosts_game(host):
    table = host("scenes")
    ann, _ = table.ann, table.bob
    ann.type("+scene/start")
    ann.type("+npc/create Rocco")
    assert "Rocco says" in ann.type("+as Rocco=say Evening.")
    assert "nothing more" in ann.type("+as Rocco=+page Bob=Hello")


@pytest.mark.parametrize("declared", [True, False])
def test_a_hosts_command_says_whether_a_runners_npc_may_use_it(host, kinds, monkeypatch, declared):
    own = {"key": "juggle", "help_category": "Talk", "open_to_runners": declared}
    table = host("scenes")
    monkeypatch.setattr(kinds.CharacterCmdSet, "own", (type("CmdJuggle", (kinds.CmdOwn,), own),))
    table.ann.type("+scene/start")
    table.ann.type("+npc/create Rocco")
    assert ("nothing more" in table.ann.type("+as Rocco=juggle")) is not declared


def test_the_tutorial_runs_in_a_hosts_game(host):
    ann = host("tutorial").ann
    reply = ann.type("+tutorial")
    for _ in range(8):
        reply = ann.type(re.findall(r"Type: (.*)", reply)[-1])
    assert "That is the end" in reply


def test_a_misspelt_set_or_the_wrong_command_set_is_refused(host):
    from evennia.commands.default import cmdset_account, cmdset_character

    from maple_shade.commands.cmdsets import add_commands

    host()
    with pytest.raises(ValueError, match=r"No command set 'dise'\. There are: dice, "):
        add_commands(cmdset_character.CharacterCmdSet(), "dise")
    with pytest.raises(ValueError, match="characters' command set"):
        add_commands(cmdset_account.AccountCmdSet(), "dice")
