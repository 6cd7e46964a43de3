"""Each line here reaches another player, or is kept for them, unless its typist is muted."""

from django.test import Client

from harness.table import flat
from maple_shade.world.models import SceneLine, statements

READY = [
    "+cell/create Vigil",
    "+bbpost general/Hi=There.",
    "mail Ann=Hi/There.",
    "+scene/new Letters=Bob",
    "+scene/pose 1=She writes.",
    "+scene/start",
    "+npc/create Rocco=thug",
    "+events/create Friday=in 3 days",
]
WORDS = [
    "say Zqx",
    ":Zqx",
    ";Zqx",
    "@emit Zqx",
    "ooc Zqx",
    "whisper Bob=Zqx",
    "page Bob=Zqx",
    "page Sam, Bob=Zqx",
    "channel Public=Zqx",
    "+chat Vigil=Zqx",
    "+public Zqx",
    "+vigil Zqx",
    "pm Bob=Zqx",
    "@doing Zqx",
    "mail/quick Bob/Zqx=Zqx",
    "+roll 1d100 for Zqx",
    "mail Sam, Bob=Zqx/Zqx",
    "mail/forward 1=Bob",
    "+bbpost general/Zqx=Zqx",
    "+bbedit general/1=Zqx",
    "+finger/set doing=Zqx",
    "setdesc Zqx",
    "@desc me=Zqx",
    "+roll 3 for Zqx",
    "+spend willpower/Zqx",
    "+soak 1 bashing/Zqx",
    "+power Zqx=2 turns",
    "+cast forces 1 for Zqx",
    "+specialty occult=Zqx",
    "+hunt/start Zqx",
    "+scene/title Zqx",
    "+scene/summary Zqx",
    "+scene/new Zqx=Bob",
    "+scene/pose 1=Zqx",
    "+scene/edit 1=Zqx",
    "+scene/typo 1=writes=Zqx",
    "+npc/create Zqx",
    "+as Rocco=say Zqx",
    "+events/create Zqx=in 2 days",
    "+events/title 1=Zqx",
    "+events/describe 1=Zqx",
    "+events/cancel 1=Zqx",
    "@dig Zqx",
    "@desc here=Zqx",
]
IN_A_FIGHT = ["+declare other Zqx", "+declare cast forces 1 for Zqx", "+combat/side Zqx"]


def test_no_line_of_the_muted_puts_words_before_another_player(table):
    from evennia.utils import create

    ann, bob, admin = table.player("Ann", "Builder"), table.bob, table.admin
    table.st.type("+stat Ann/creature=mage, arete=3, forces=3, willpower=5")
    public = create.create_channel("Public", locks="listen:all();send:all()")
    for player in (ann, bob):
        public.connect(player.account)
    for line in READY:
        ann.type(line)
    admin.type("+mute Ann=1h/x")
    let_through = [line for line in WORDS if "You are muted" not in ann.type(line)]
    admin.type("+combat/start Ann, Bob")
    let_through += [line for line in IN_A_FIGHT if "You are muted" not in ann.type(line)]
    assert let_through == []
    assert "Zqx" not in bob.heard() + repr(table.snapshot())


def test_nor_does_the_site_take_them_and_it_hands_them_back(table):
    ann, site = table.ann, Client()
    ann.type("+scene/new Letters")
    table.st.type("+mute Ann=1h/x")
    site.force_login(ann.account)
    form = {"ticket": "t", "do": "pose", "title": "Hi", "when": "in 2 days", "draft": "Zqx"}
    for address in ("/scenes/1/", "/scenes/new/", "/events/new/"):
        page = site.post(address, form).text
        assert "You are muted" in page
        assert "Zqx" in page
    assert not SceneLine.objects.filter(text__contains="Zqx").exists()
    assert site.post("/requests/new/", form).status_code == 302


def test_prose_that_was_held_back_is_not_lost_to_a_mute(table):
    ann = table.ann
    ann.type("She walks to the window and looks out at the rain.")
    table.st.type("+mute Ann=1h/x")
    assert "You are muted" in ann.type("+unsent/emit")
    assert "looks out at the rain" in flat(ann.type("+unsent"))


def test_a_muted_storyteller_has_no_voice_on_the_site_either(table):
    site = Client()
    table.ann.type("+request Hi=There.")
    site.force_login(table.st.account)
    table.admin.type("+mute Sam=1h/x")
    assert "You are muted" in site.get("/records/").text
    for address, status in (("/secrets/all/", 403), ("/requests/1/", 404)):
        page = site.post(address, {"ticket": "t", "do": "comment", "draft": "Zqx"})
        assert page.status_code == status
        assert "Zqx" in page.text
    assert "Zqx" not in repr(table.snapshot())


def test_nor_a_desk_nor_a_say_in_a_fight(table):
    st, bob = table.st, table.bob
    st.type("+npc/create Thug=thug")
    st.type("+combat/start Bob vs Thug")
    bob.type("+roll/private 3")
    table.admin.type("+mute Sam=1h/x")
    before = table.snapshot()
    for line in ("+combat/resolve", "+combat/next", "+combat/end", "+as Thug=+declare dodge"):
        st.type(line)
    assert table.snapshot() == before
    assert "Willpower" not in st.type("+desk")
    assert "3 dice" not in st.type("+rolls Bob")
    assert "You are muted" in st.type("+retire Bob")


def test_talk_asks_the_database_nothing_about_mutes_or_zones(table):
    table.ann.type("say One.")
    with statements.overheard() as queries:
        table.ann.type("say Two.")
    assert queries
    assert [sql for sql in queries if "sanction" in sql or "attribute" in sql] == []
