"""A builder builds, and can become nothing more by it."""

import pytest
from evennia.objects.models import ObjectDB
from evennia.prototypes.prototypes import save_prototype
from evennia.utils import create

from harness.table import flat

pytestmark = pytest.mark.slow

CHARACTER = "maple_shade.typeclasses.characters.MapleCharacter"


def world():
    return [
        (
            *(one.key, one.typeclass_path, one.location, one.home, one.destination, str(one.locks)),
            *(one.aliases.all(), one.tags.all(), one.permissions.all()),
            [(held.key, str(held.value)) for held in one.attributes.all()],
        )
        for one in ObjectDB.objects.order_by("id")
    ]


def named(key):
    return ObjectDB.objects.get(db_key=key)


@pytest.fixture
def built(table, bea):
    table.bob.type("setdesc Tall.")
    table.st.type("+npc/create Rocco")
    table.admin.type("@dig Street=gate")
    bea.type("@dig Cellar=down;d,up;u")
    bea.type("@create/drop crate")
    bea.type("@desc crate=[Roll #1] Bob: 5 successes")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("@spawn {'key':'Tool','permissions':['Admin']}", "Only a developer can spawn more"),
        ("@spawn {'key':'Tool','exec':'1'}", "Only a developer can spawn more"),
        ("@spawn {'key':'$pad(x,99999999)'}", "in plain words"),
        ("@spawn {'key':'Tool','location':'#1'}", "Only a developer can spawn more"),
        ("@spawn {'key':'Tool','prototype_parent':{'permissions':'Admin'}}", "Only a developer"),
        (f"@spawn {{'key':'Tool','typeclass':'{CHARACTER}'}}", "choose a typeclass"),
        ("@spawn {'key':'Tool','locks':'puppet:all()'}", "who may puppet"),
        ("@spawn {'key':", "Write a prototype like this"),
        ("@spawn/save x={'key':'Tool'}", "write or change a prototype"),
        ("@olc", "write or change a prototype"),
        ("force crate=look", "No command"),
        ("@typeclass crate=characters.MapleCharacter", "No command"),
        ("@scripts/stop maple_shade.typeclasses.scripts.MapleClock", "No command"),
        ("@create Tool:characters.MapleCharacter", "choose a typeclass"),
        ("@create Tool:this.Anything", "choose a typeclass"),
        ("@create Tool:evennia.objects.objects.DefaultObject", "choose a typeclass"),
        (f"@dig Den=in:{CHARACTER}", "choose a typeclass"),
        (f"@tunnel n:{CHARACTER}", "choose a typeclass"),
        ("@copy Bob=Bobby", "A character cannot be copied"),
        ("@name me=Bob", "Only an admin"),
        ("@name me=Beatrice", "Only an admin"),
        ("@name *Bea=Bobby", "Only an admin"),
        ("@alias me=Bob", "Only an admin"),
        ("@lock me=view:false()", "not allowed"),
        ("@lock crate=pup'pet:all()", "who may puppet"),
        ("@lock crate=view:nonsense()", "cannot read"),
        ("@wipe me", "not allowed"),
        ("@destroy/override/force me", "don't have permission"),
        ("@set Bob/desc", "Only an admin"),
        ("@set/account Bea/_last_puppet=1", "Only an admin"),
        ("@examine Bob", "Only an admin"),
        ("@examine *Bob", "Only an admin"),
        ("@cpattr crate/desc=Bob", "Only an admin"),
        ("@mvattr Bob/desc=crate", "Only an admin"),
        ("@cpattr crate/desc=here", "Only its builder"),
        ("@link Bob=Cellar", "Bob is not an exit"),
        ("@link me=here", "Bea is not an exit"),
        ("@link down=Bob", "Bob is not a room"),
        ("@open hatch=Bob", "Bob is not a room"),
        ("@sethome Bob=Cellar", "Only an admin"),
        ("@sethome me=Bob", "Bob is not a room"),
        ("@tel/tonone Rocco", "Only an admin"),
        ("@tag Bob=x", "Only an admin"),
        ("@tag/del here", "Only its builder"),
        ("@tag Cellar=ic_start:maple_shade", "the game's own tags"),
        ("@desc/edit crate", "line editor"),
        ("@set/edit crate/desc", "line editor"),
        ("sethelp/edit lore", "line editor"),
        ("@channel/create Combat", "Ask an admin"),
        # Names and messages that could pass for the game.
        ("@name crate=[Roll #7] Bob", "could pass for"),
        ("@name crate=a|/b", "Leave out bars"),
        ("@create <OOC> Bob says", "could pass for"),
        ("@create box;{x}", "Leave out bars"),
        ("@copy crate=$You() lose", "Leave out bars"),
        ("@dig [Combat] Bob is dead", "could pass for"),
        ("@open x [Roll #1]=Cellar", "could pass for"),
        ("@set crate/get_err_msg='\\x5bCombat] Bob is dead.'", "plain words"),
        ("@set down/err_traverse=a|/b", "plain words"),
        ("@cpattr crate/desc=crate/get_err_msg", "Write it with @set"),
        ("@open page=Cellar", "that command's place"),
        ("@open +declare dodge=Cellar", "that command's place"),
        ("@open __noinput_command=Cellar", "that command's place"),
        ("@open gate=Cellar", "Only its builder"),
        ("@link gate=Cellar", "Only its builder"),
        ("@link/twoway down=gate", "Only its builder"),
        ("unlink gate", "Only its builder"),
        ("@set crate/x='\\x7clc'", "markup for a link"),
        ("@alias down=+undo", "that command's place"),
        # Limits.
        ("@create " + "a," * 20 + "a", "at most 20 things"),
        ("@destroy #1-#999999999", "at most 20 things"),
        ("@name crate=" + "x" * 81, "1 to 80 characters"),
        ("@objects 5000", "from 1 to 100"),
        ("@set crate/a/b/c/d/e/f=1", "at most 5 attributes"),
    ],
)
def test_it_is_refused_and_nothing_changes(table, bea, built, line, why):
    before = world()
    reply = flat(bea.type(line))
    assert reply
    assert why in reply
    assert world() == before


def test_building_works_as_in_evennia(table, bea, built):
    for line in (
        "@name crate=old crate;box",
        "@set box/get_err_msg=It is nailed down.",
        "@lock box=get:false()",
        "@create/drop lamp, rug, mat",
        "@copy lamp=candle, torch",
        "@cpattr box/desc=rug",
        "@tag rug=soft:feel",
        "@tunnel i=Closet",
        "@open hatch;h, ladder=Closet",
        "@link hatch=Cellar",
        "@sethome me=Cellar",
        "@spawn {'key':'chair','aliases':['seat'],'desc':'Oak.'}",
        "@tel mat=Cellar",
        "@destroy/force lamp, torch",
    ):
        bea.type(line)
    here = {one.key for one in table.room.contents if not one.has_account}
    assert here == {"Rocco", "gate", "down", "in", "hatch", "old crate", "rug", "candle", "chair"}
    assert table.bob.type("get box") == "It is nailed down."
    assert "Oak." in table.bob.type("look seat")
    assert "(Roll #1) Bob" in table.bob.type("look rug")
    assert "rug" in bea.type("@tag/search soft:feel")
    assert named("hatch").destination == named("mat").location == named("Cellar")
    assert "old crate" in bea.type("@find crate")
    assert "get_err_msg" in bea.type("@examine box")
    assert "Cellar" in bea.type("home")


@pytest.mark.parametrize(("answer", "left"), [("yes", 0), ("no", 2), ("page Bob=hi", 2)])
def test_destroying_asks_once_and_only_yes_is_yes(bea, answer, left):
    bea.type("@create lamp, rug")
    low, high = named("lamp").dbref, named("rug").dbref
    assert "destroy lamp and rug" in bea.type(f"@destroy {low}-{high}")
    bea.type(answer)
    assert len(bea.body.contents) == left


def test_a_question_does_not_outlive_its_connection(bea):
    bea.type("@create lamp")
    bea.type("@destroy lamp")
    bea.log_out()
    bea.log_in()
    bea.type("")
    assert [thing.key for thing in bea.body.contents] == ["lamp"]


def test_a_room_goes_with_its_exits(table, bea, built):
    assert "Cellar was destroyed" in bea.type(f"@destroy/force {named('Cellar').dbref}")
    assert [way.key for way in table.room.exits] == ["gate"]


def test_no_topic_holds_a_link_or_passes_for_a_roll(table, bea):
    bea.type("sethelp policy=[Roll #1] |lc+storyteller Bea|ltRead this")
    bea.type("sethelp/append policy=|le")
    table.admin.send("help policy")
    [sent] = table.admin.unread
    assert "Read this" in sent
    assert "|lc" not in sent
    assert "[Roll #" not in sent


def test_what_an_earlier_builder_left_is_no_way_up(table, bea):
    locks = "edit:all();control:all()"
    create.create_object(CHARACTER, "Tool", table.room, permissions=["Admin"], locks=locks)
    create.create_object(key="wand", location=table.room, permissions=["Admin"])
    save_prototype({"prototype_key": "tool", "key": "Tool", "permissions": ["Admin"]})
    save_prototype({"prototype_key": "stool", "key": "stool", "desc": "Low."})
    assert "not allowed" in bea.type("@lock Tool=get:all()")
    assert "Only a developer" in bea.type("@copy wand")
    assert "Only a developer" in bea.type("@spawn tool")
    assert "Spawned stool" in bea.type("@spawn stool")


def test_a_builder_cannot_teleport_out_of_a_fight(table, bea, built):
    bea.type("@sethome me=Cellar")
    table.st.type("+combat/start Bea, Bob")
    for line in ("home", "@dig/teleport Bolthole", "@tunnel/tel n"):
        assert "out of a fight" in bea.type(line)
    assert bea.body.location is table.room


def test_an_admin_renames_by_the_rules_for_names(table):
    admin, ann, _ = table.admin, table.ann, table.bob
    assert "taken" in admin.type("@name Ann=bob")
    assert "will not do" in admin.type("@name Ann=Bob rolls 5!")
    assert "mixes alphabets" in admin.type("@name Bob=\N{CYRILLIC CAPITAL LETTER A}nn")
    assert "already" in admin.type("@name *Ann=bob")
    admin.type("@name Ann=Annie")
    assert ann.sheet.name == "Annie"


def test_an_admin_forces_anyone_but_a_developer(table):
    admin, ann, _ = table.admin, table.ann, table.player("Dev", "Developer")
    assert "Only a developer" in admin.type("force Dev=perm *Admin=Developer")
    assert "Only a developer" in admin.type("@spawn {'key':'x','permissions':['Developer']}")
    admin.type("force Ann=say Hello.")
    assert 'Ann says, "Hello."' in ann.heard()


def test_a_search_that_fits_too_much_is_refused(table, bea, monkeypatch):
    monkeypatch.setattr("maple_shade.commands.stock.finding.MOST_FOUND", 2)
    bea.type("@create rug a, rug b, rug c")
    assert "fits 3 things" in bea.type("@find rug")
    assert "2 Matches" in bea.type(f"@find rug={named('rug b').dbref}")


def test_what_has_no_commands_cannot_be_forced(table):
    assert "Parlor has no commands" in table.admin.type("force here=say Hello.")


def test_several_attributes_take_one_value(table):
    bea = table.player("Bea", "Builder")
    bea.type("@create/drop urn")
    bea.type("@set urn/size/weight=3")
    assert (named("urn").db.size, named("urn").db.weight) == (3, 3)


@pytest.mark.parametrize("count", ["9" * 5000, "²"], ids=["long", "raised"])
def test_a_count_of_accounts_must_be_a_plain_number(table, count):
    assert "How many" in table.admin.type(f"@accounts {count}")
    assert "Last 1 Accounts" in table.admin.type("@accounts 1")
