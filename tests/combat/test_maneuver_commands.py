"""Maneuvers through the command handler, in a fight and apart from one."""


def test_odds_and_rounds(stage):
    stage.player("Ann")
    stage.staff("+gear/give Ann=SMG", "+hurt Ann=1b")
    stage.start()
    assert "+2 for the head (maneuvers)" in stage.does("Ann", "+odds kick Bob in the head")
    assert "+10 for the full auto" in stage.does("Ann", "+odds full auto Bob")
    assert "Odds of first aid Ann" in stage.does("Ann", "+odds first aid me")
    assert "no roll" in stage.does("Ann", "+odds reload")
    stage.declare(Bob="pass")
    assert "Ann declares: full auto Bob with SMG" in stage.does("Ann", "+fullauto Bob")
    stage.resolve()
    stage.staff("+combat/end")
    assert "; 0 of 30 rounds" in stage.does("Ann", "+gear")
    assert "reloads" not in stage.refuses("Ann", "reload")
    assert "Ann reloads the SMG." in stage.does("Ann", "+reload")
    assert "30 of 30 rounds" in stage.does("Ann", "+gear")


def test_a_stake_outlasts_the_fight_until_it_is_pulled(stage):
    stage.player("Ann"), stage.player("Bob")
    stage.dig("Yard")
    stage.staff("+stat Bob/creature=vampire", "+gear/give Ann=stake")
    stage.start()
    stage.declare(Bob="pass", Ann="stake Bob")
    assert "Bob is paralysed" in stage.resolve(Ann="9 2 2 2  6 6 6")
    stage.staff("+combat/end")
    assert "paralysed" in stage.refuses("Bob", "out")
    assert "paralysed" in stage.refuses("Bob", "+heal 1l")
    stage.refuses("Bob", "+unstake me")
    assert "Ann pulls the stake out of Bob." in stage.does("Ann", "+unstake Bob")
    stage.staff("+undo")
    assert "The stake is out of Bob." in stage.staff("+unstake Bob")
    assert not stage.table.sheet("Bob").staked


def test_first_aid_apart_from_a_fight(stage):
    stage.player("Ann"), stage.player("Bob")
    stage.staff("+hurt Bob=8l")
    stage.load(Ann="9")
    assert "Ann gives Bob first aid: 1 success" in stage.does("Ann", "+firstaid Bob")
    assert "Bob is dying, but stabilized" in stage.st.heard()
    assert "Stabilized" in stage.staff("+health Bob")
    assert "once a scene" in stage.refuses("Ann", "+declare first aid Bob")
    stage.staff("+health/revive Bob")
    assert "Stabilized" not in stage.staff("+health Bob")


def test_the_rule_is_found_by_a_maneuvers_name(stage):
    for name in ("kick", "full auto", "called shot"):
        assert stage.does("Ann", f"+rule {name}") == stage.does("Ann", "+rule maneuvers")
