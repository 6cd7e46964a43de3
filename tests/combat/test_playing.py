"""Declaring and resolving, through the command handler."""

import re

from harness.table import flat


def test_two_players_run_a_round_by_themselves(stage):
    bob, cal = stage.bob, stage.cal
    stage.does("Ann", "+combat")
    stage.load(Ann="9", Bob="3")
    begun = stage.does("Ann", "+combat/start Bob")
    assert "Round 1. Initiative: Ann 13, Bob 7." in begun
    assert "+declare" not in begun
    assert "Bob can +declare" in bob.heard()
    stage.declare(Bob="dodge")
    assert "Still waiting for Ann" in stage.refuses("Bob", "+combat/resolve")
    assert "Ready: +combat/resolve" in stage.does("Ann", "+attack bob")
    stage.load(Ann="6 7 8 2  6 6 6 2", Bob="6 2 2 2  6 2 2")
    cal.heard()
    told = bob.type("+combat/resolve")
    assert "Ann attacks Bob: 3 successes (#1). Bob dodges: 1 success (#2). A hit, by 2." in flat(
        told
    )
    assert "Damage 3 (#3), soak 1 (#4): Bob takes 2 bashing and is Hurt." in flat(told)
    assert "Round 2." in told
    assert cal.heard() == told.partition("\n[Combat] Bob can +declare")[0]
    assert "+2 for net successes (damage) = 4" in stage.does("Cal", "+why 3")
    assert "2 Strength" in stage.does("Ann", "+why 3")
    assert "2 Strength" not in stage.does("Cal", "+why 3")


def test_the_tracker_shows_who_is_awaited_and_only_your_own_ratings(stage):
    stage.start()
    stage.declare(Bob="dodge")
    seen = stage.does("Ann", "+init")
    assert "Ann 6 unhurt awaited Bob 6 unhurt dodge" in seen.replace("Unhurt", "unhurt")
    assert "Ann's initiative" in seen
    assert "Bob's initiative" not in seen
    assert "initiative 2" not in stage.does("Cal", "+combat")
    assert "Bob's initiative" in stage.staff("+combat")


def test_each_way_to_declare(stage):
    lines = {
        "+attack Bob": "attack Bob",
        "+ATTACK b with knife": "attack Bob with knife",
        "+declare attack=Bob": "attack Bob",
        "+declare Ann=pass": "pass",
        "+shoot Bob": "shoot Bob with light pistol",
        "+throw knife at Bob": "throw knife at Bob",
        "+aim Bob": "aim at Bob",
        "+dodge": "dodge",
        "+block": "block",
        "+desperate": "desperate defense",
        "+grapple Bob": "grapple Bob",
        "+hold Bob": "hold Bob",
        "+clinch Bob": "clinch Bob",
        "+breakfree": "break free",
        "+touch Bob with wits vs 7": "touch Bob with Wits vs 7",
        "+declare dodge; touch Bob with wits=7": "dodge; touch Bob with Wits vs 7",
        "+move to cover": "move to cover",
        "+flee": "flee",
        "+pass": "pass",
        "+declare other yell 2+2=4": "other: yell 2+2=4",
        "+attack/wp Bob": "attack Bob (Willpower)",
    }
    stage.start()
    stage.staff("+gear/give Ann=knife", "+gear/give Ann=light pistol")
    for line, declared in lines.items():
        assert f"Ann declares: {declared}." in stage.does("Ann", line)
    assert "parry." in stage.does("Ann", "+wield knife", "+parry")


def test_a_mistake_changes_nothing_and_names_the_cause(stage):
    stage.start()
    mistakes = {
        "+declare": "Name an action. Choose from attack",
        "+declare atack Bob": "Did you mean attack?",
        "+attack Bbo": 'No fighter "Bbo"',
        "+attack Cal": "Choose Bob",
        "+attack me": "cannot be their own target",
        "+shoot Bob": "has no gun",
        "+parry": "wields no weapon",
        "+jointlock Bob": "needs a held target",
        "+letgo": "holding nobody",
        "+declare desperate; attack Bob": "allows no other action",
        "+declare/extra attack Bob": "Celerity",
        "+declare/lucky attack Bob": "does not have the Lucky Merit",
        "+declare/rote attack Bob": 'No switch "rote"',
        "+abort dodge": "nothing to abort yet",
        "+abort": "Abort to dodge",
        "+retarget": "Something is missing",
        "+combat/start Bob": "already in this fight",
        "+combat/range Bob=far": "whole number",
        "+combat/range Bob": "Something is missing",
        "+combat/cover sideways": "kind of cover",
        "+combat/reflex attack Bob": "A standing order is",
        "+combat/waive perhaps": "+combat/waive off",
        "+combat/resolve now": "takes nothing",
        "+combat/next/end": "Choose one",
    }
    for line, cause in mistakes.items():
        assert cause in stage.refuses("Ann", line), line


def test_with_no_fight_each_command_says_how_to_start_one(stage):
    verbs = ["", "/join", "/leave", "/end", "/next", "/resolve", "/waive", "/skip Bob"]
    lines = [f"+combat{verb}" for verb in verbs] + ["+dodge", "+abort dodge", "+retarget Bob"]
    for line in lines:
        assert "+combat/start" in stage.refuses("Ann", line), line


def test_an_onlooker_has_no_say(stage):
    stage.start()
    lines = ["+dodge", "+abort dodge", "+retarget Bob", "+combat/range Ann/Bob=9"]
    lines += [
        f"+combat/{verb}" for verb in ("next", "resolve", "end", "leave", "skip Bob", "waive")
    ]
    lines += ["+combat/reflex dodge", "+combat/cover Bob=prone", "+combat/behind Ann=Bob"]
    for line in lines:
        assert "Cal is not in this fight" in stage.refuses("Cal", line), line


def test_only_a_storyteller_speaks_for_other_fighters(stage):
    stage.start("Ann", "Bob", "Cal")
    lines = ["+declare Bob=pass", "+abort Bob=dodge", "+retarget Bob=Cal", "+combat/end Ann"]
    lines += ["+combat/leave Bob", "+combat/reflex Bob=dodge", "+combat/range Bob/Cal=9"]
    lines += ["+combat/cover Bob=prone", "+combat/behind Bob=Cal", "+combat/locate Ann=Bob"]
    for line in lines:
        assert "Only a storyteller" in stage.refuses("Ann", line), line


def test_slot_by_slot_with_an_abort_between(stage):
    stage.start("Cal", "Ann", "Bob")
    stage.declare(Bob="attack Ann", Ann="attack Bob", Cal="pass")
    assert "Cal passes. [Combat] Next is Ann" in stage.does("Bob", "+combat/next")
    assert "under way" in stage.refuses("Bob", "+declare dodge")
    assert "spends Willpower to abort to dodge" in stage.does("Bob", "+abort/wp dodge")
    assert stage.willpower("Bob") == 4
    stage.load(Ann="6", Bob="6")
    assert "Bob dodges: 1 success (#2). A miss." in stage.does("Ann", "+combat/next")


def test_a_standing_order_aborts_by_itself_until_it_is_dropped(stage):
    stage.start()
    assert "will abort to dodge" in stage.does("Bob", "+combat/reflex dodge")
    stage.declare(Bob="attack Ann", Ann="attack Bob")
    told = stage.resolve(Ann="6", Bob="6 2 2 2 2  6")
    assert "Bob rolls Willpower to abort to dodge" in told
    assert "Bob attacks" not in told
    assert "no standing order" in stage.does("Bob", "+combat/reflex off")


def test_changing_target_needs_a_reason_or_a_storyteller(stage):
    stage.start("Ann", "Bob", "Cal")
    stage.declare(Cal="pass", Bob="pass", Ann="attack Bob")
    assert "storyteller's leave" in stage.refuses("Ann", "+retarget Cal")
    assert "storyteller's leave" in stage.refuses("Ann", "+retarget Ann=Cal")
    stage.load(Ann="6 2 2 2 2  6")
    assert "It works" in stage.staff("+retarget Ann=Cal")
    stage.staff("+hurt Cal=7l")
    assert "It works" in stage.does("Ann", "+retarget Bob")
    assert "Ann attacks Bob" in stage.resolve()


def test_extra_actions_are_paid_for_and_come_last(stage):
    stage.start()
    stage.staff("+stat Bob/celerity=1")
    stage.declare(Bob="pass")
    assert "attack Ann (extra)" in stage.does("Bob", "+declare/extra attack Ann")
    stage.declare(Ann="attack Bob")
    assert re.search("Ann attacks Bob.*Bob passes.*Bob attacks Ann", stage.resolve())


def test_a_grapple_from_grab_to_letting_go(stage):
    stage.start()
    stage.declare(Bob="pass", Ann="grapple Bob")
    assert "Ann has hold of Bob" in stage.resolve(Ann="6")
    assert "held by Ann" in stage.refuses("Bob", "+attack Ann")
    assert "held by Ann" in stage.refuses("Bob", "+flee")
    stage.does("Bob", "+pass")
    assert "joint lock Bob" in stage.does("Ann", "+jointlock")
    assert "cancels an action" in stage.does("Bob", "+abort break free")
    assert "Bob is still held" in stage.resolve()
    stage.does("Bob", "+pass")
    stage.does("Ann", "+letgo")
    assert "Ann lets go of Bob" in stage.resolve()


def test_a_players_position_is_a_claim_that_a_storyteller_can_overrule(stage):
    stage.start()
    before = stage.snapshot()
    for line, told in {
        "+combat/range Bob=30 yards": "Ann and Bob are 30 yards apart",
        "+combat/behind Bob": "Ann is behind Bob",
        "+combat/front Ann=Bob": "Bob faces Ann",
        "+combat/cover prone": "Ann is now prone",
    }.items():
        stage.st.heard()
        assert told in stage.does("Ann", line)
        assert "[Claim] Ann" in stage.st.heard()
    assert "out of reach" in stage.refuses("Ann", "+attack Bob")
    stage.staff(*["+undo"] * 4)
    assert stage.snapshot() == before


def test_the_waiver_takes_everyone_and_a_storyteller_speaks_for_npcs(stage):
    stage.npcs("thug", "Rocco", "Vito")
    stage.start("Ann", "npcs")
    stage.staff("+declare npcs=attack Ann")
    assert "+1 for 2 opponents" in stage.does("Ann", "+odds attack Rocco")
    assert "2 more must agree" in stage.does("Ann", "+combat/waive")
    assert "is waived" in stage.staff("+combat/waive")
    assert "opponents" not in stage.does("Ann", "+odds attack Rocco")
    assert "so it applies" in stage.does("Ann", "+combat/waive off")


def test_one_line_runs_a_gang(stage):
    stage.npcs("thug", "Thug One", "Thug Two", "Boss")
    stage.start("Ann", "npcs")
    assert stage.fighting() == ["Ann", "Boss", "Thug One", "Thug Two"]
    assert "has no gun" in stage.refuses("Sam", "+declare npcs=shoot Ann")
    assert "Nobody's name fits" in stage.refuses("Sam", "+declare Goon*=pass")
    assert stage.staff("+declare Thug*=attack Ann").count("declares: attack Ann with club") == 2
    assert stage.staff("+combat/cover Thug One, Boss=cover").count("behind cover") == 2
    stage.declare(Ann="attack Boss")
    told = stage.does("Ann", "+combat/resolve")
    assert "Boss by default will: attack Ann with club" in told
    assert told.count("attacks Ann") == 3
    assert "Boss declares: flee" in stage.staff("+as Boss=+flee")


def test_a_gangs_orders_pass_over_its_fallen_unless_they_are_named(stage):
    stage.npcs("thug", "Thug One", "Thug Two")
    stage.start("Ann", "npcs")
    stage.staff("+hurt Thug One=7b")
    assert "Thug One is" in stage.refuses("Sam", "+declare Thug One, Thug Two=flee")
    assert "Thug One is" in stage.refuses("Sam", "+declare Thug O*=flee")
    told = stage.staff("+declare Thug*=flee")
    assert "Thug Two declares: flee" in told
    assert "Thug One" not in told


def test_a_gangs_standing_order_reaches_those_who_cannot_act_now(stage):
    stage.npcs("thug", "Thug One", "Thug Two")
    stage.start("Ann", "npcs")
    stage.staff("+hurt Thug One=7b")
    told = stage.staff("+combat/reflex Thug*=block")
    assert "Thug One" in told
    assert "Thug Two" in told


def test_one_willpower_a_turn_counts_plain_rolls_too(stage):
    stage.start()
    stage.does("Ann", "+roll/wp 3")
    assert "already spent Willpower" in stage.refuses("Ann", "+roll/wp 3")
    assert "already spent Willpower" in stage.refuses("Ann", "+attack/wp Bob")
    stage.resolve()
    stage.does("Ann", "+attack/wp Bob")
    assert "Ann attacks Bob: 1 success" in stage.resolve()
    assert stage.willpower("Ann") == 3


def test_lucky_is_declared_beforehand_in_a_fight(stage):
    stage.start()
    stage.staff("+stat Ann/lucky=3")
    stage.does("Ann", "+attack/lucky Bob")
    assert "Ann attacks Bob: 2 successes" in stage.resolve(Ann="2 2 2 2  6 6")
    assert "rerolled by Lucky" in stage.does("Ann", "+why 1")
    assert "already had its effect" in stage.refuses("Ann", "+lucky")


def test_powers_convert_when_a_fight_starts_and_when_it_ends(stage):
    stage.does("Ann", "+power Shroud=5 turns")
    stage.staff("+time/advance 25m")
    stage.start()
    stage.staff("+time/advance 2 hours")
    assert "Shroud: 3 turns" in stage.does("Ann", "+power")
    stage.resolve()
    stage.staff("+combat/end")
    assert "Shroud: 2 turns (20 minutes)" in stage.does("Ann", "+power")
    stage.staff("+time/advance 20m")
    assert not stage.ann.character.powers


def test_a_botched_taser_soak_goes_over_to_the_clock(stage):
    stage.start()
    stage.staff("+gear/give Ann=taser")
    stage.declare(Bob="pass", Ann="shoot Bob")
    assert "stunned through round 5" in stage.resolve(Ann="6", Bob="1")
    assert "Bob stays stunned for 5 minutes" in stage.staff("+combat/end")
    assert "stunned" in stage.refuses("Bob", "+roll 3")
    stage.dig("Yard")
    assert "stunned" in stage.refuses("Bob", "out")
    stage.staff("+time/advance 5m")
    assert "[Roll" in stage.does("Bob", "+roll 3")


def test_the_odds_to_hit_in_and_out_of_a_fight(stage):
    assert stage.bob
    stage.does("Ann", "+stat dex=1, brawl=1")
    # Two dice at 6: both succeed, or one does and the other is no 1.
    assert "To hit 65.0%" in stage.refuses("Ann", "+odds attack Bob")
    stage.start()
    stage.staff("+combat/cover Bob=cover")
    assert "To hit 45.0%" in stage.refuses("Ann", "+odds punch Bob")
    assert "has no gun" in stage.refuses("Ann", "+odds shoot Bob")
    assert "Odds" in stage.refuses("Ann", "+odds dex + brawl")


def test_the_account_tells_of_luck_and_conditions_used_up(stage):
    stage.start()
    stage.staff("+stat Ann/lucky=3", "+condition/add Bob=Steadfast")
    stage.does("Bob", "+declare/steadfast dodge")
    stage.does("Ann", "+declare/lucky attack Bob")
    told = stage.resolve(Ann="2 2 2 2  6 2 2 2", Bob="")
    assert "Ann used Lucky to reroll #1." in told
    assert "Bob is no longer Steadfast, and earns a Beat." in told


def test_one_with_no_extra_action_left_is_told_how_to_change_them(stage):
    stage.start()
    stage.staff("+stat Ann/celerity=1")
    stage.does("Ann", "+declare/extra attack Bob")
    assert "+declare/extra none drops" in stage.refuses("Ann", "+declare/extra dodge")


def test_a_fight_can_be_started_with_spaces_between_the_names(stage):
    names = [player.name for player in (stage.ann, stage.bob, stage.cal)]
    stage.staff(f"+combat/start {' '.join(names)}")
    assert stage.fighting() == names
