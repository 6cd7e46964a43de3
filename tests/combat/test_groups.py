"""A storyteller names a whole gang wherever one name would do."""

GANG = ("Thug 1", "Thug 2")


def test_a_wildcard_reaches_each_sheet_or_none(stage):
    stage.npcs("thug", *GANG)
    stage.staff("+stat Thug*/dex=5", "+gear/give npcs=knife", "+condition/add Thug*=Shaken")
    stage.staff("+hurt Thug 1=2b", "+heal Thug*=1b", "+hurt Thug*=1l")
    assert [stage.wounds(name) for name in GANG] == [(1, 1), (0, 1)]
    for who in (stage.table.sheet(name).character for name in GANG):
        assert (who.rating("Dexterity"), who.has("Shaken")) == (5, True)
        assert who.carries("knife")
    assert "Ann has no such" in stage.refuses(
        "Sam", f"+condition/remove Thug*, {stage.ann.name}=Shaken"
    )
    assert "Only a storyteller" in stage.refuses("Ann", "+hurt me, Thug*=1b")


def test_a_gang_is_placed_and_skipped_together(stage):
    stage.npcs("thug", *GANG)
    stage.start("Ann", *GANG)
    assert stage.staff("+combat/range Ann/Thug*=10").count("10 yards") == 2
    assert stage.staff("+combat/behind Thug*=Ann").count("behind Ann") == 2
    assert stage.staff("+combat/skip Thug*").count("by default") == 2
    assert "Only one" in stage.refuses("Sam", "+combat/range Thug*/Thug*=10")
