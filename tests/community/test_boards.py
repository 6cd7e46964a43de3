from harness.table import flat
from maple_shade.world.community import arrival


def test_a_post_is_unread_for_each_reader_until_they_read_it(table):
    ann, bob, cal = table.ann, table.bob, table.cal
    assert "as 2/1" in ann.type("+bbpost general/Friday=Who is in?%rPage me \u2014 soon.")
    assert "Ann posts on General: Friday" in bob.heard()
    ann.type("+bbpost 2/Saturday=Or then?")
    assert "2 General 2 2 anyone" in flat(bob.type("+bbread"))
    assert "2 unread posts" in arrival.waiting_for(bob.sheet)[0]
    assert arrival.waiting_for(ann.sheet) == []
    assert "Or then?" in bob.type("+bbread 2/2")
    assert bob.type("+bbread gen").count("unread") == 1
    assert "Who is in?\nPage me \u2014 soon." in bob.type("+bbnext")
    assert "read every post" in bob.type("+bbread 2/u")
    assert "2 posts marked" in cal.type("+bbcatchup all")
    assert "read every post" in cal.type("+bbnext")


def test_editing_and_removing_keep_the_numbers(table):
    ann = table.ann
    for title in ("One", "Two", "Three"):
        ann.type(f"+bbpost 2/{title}=text")
    ann.type("+bbremove 2/3")
    table.st.type("+bbremove 2/1")
    assert 'Sam removes your post "One"' in ann.heard()
    ann.type("+bbedit 2/2=better")
    assert flat(ann.type("+bbread 2/2")).endswith("edited since better")
    assert "as 2/4" in ann.type("+bbpost 2/Four=text")


def test_a_staff_board_is_hidden_until_it_is_opened(table):
    ann, st = table.ann, table.st
    unknown = ann.type("+bbread 4")
    st.type("+board/create Plots=staff")
    st.type("+bbpost plots/Twist=The mayor did it.")
    assert ann.heard() == ""
    assert "Plots" not in ann.type("+bbread")
    assert arrival.waiting_for(ann.sheet) == []
    assert ann.type("+bbread 4") == ann.type("+bbread 4/1") == unknown
    assert "read every post" in ann.type("+bbnext")
    st.type("+board/rename plots=Spoilers")
    st.type("+board/access 4=announcements")
    assert "Spoilers 4/1: Twist" in ann.type("+bbnext")
    assert "deleted" in st.type("+board/delete/force 4")
    assert ann.type("+bbread 4") == unknown


MISTAKES = [
    ("bob", "+bbpost announcements/Hi=text", "Only the staff can post"),
    ("bob", "+bbpost general=text", "<board>/<title>=<text>"),
    ("bob", "+bbpost genral/Hi=text", "Did you mean General?"),
    ("bob", "+bbread 2/9", 'no post "9"'),
    ("bob", "+bbremove 2/1", "Only Ann or the staff"),
    ("bob", "+board/create Mine", "Only a storyteller"),
    ("st", "+bbedit 2/1=other words", "Only Ann"),
    ("st", "+board/create general", "already"),
    ("st", "+board/create 12", "Begin with a letter"),
    ("st", "+board/delete general", "/force"),
]


def test_a_mistake_names_its_cause_and_changes_nothing(table):
    table.ann.type("+bbpost 2/Hello=text")
    table.bob.type("+bbread")
    table.st.type("+bbread")
    before = table.snapshot()
    for who, line, cause in MISTAKES:
        assert cause in flat(getattr(table, who).type(line)), line
    assert table.snapshot() == before
