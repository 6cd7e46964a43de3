import pytest

from maple_shade.world import house_rules


@pytest.fixture
def file(table, settings, tmp_path):
    settings.MAPLE_HOUSE_RULES = tmp_path / "house_rules.toml"
    return settings.MAPLE_HOUSE_RULES


def test_a_bad_file_leaves_the_last_good_one_in_force(file):
    file.write_text("tactic_cost = 5")
    assert house_rules.load() == []
    file.write_text("tactic_cots = 6")
    assert "tactic_cots" in house_rules.load()[0]
    assert house_rules.book().settings.tactic_cost == 5


def test_what_a_sheet_uses_cannot_be_taken_out_of_the_rules(table, file):
    file.write_text('[gear]\nstake = { kind = "melee", price = 5, damage = 1 }')
    house_rules.load()
    table.st.type("+gear/give me=stake")
    file.write_text("")
    assert house_rules.load() == ["gear.stake: it is gone, but Sam's sheet still uses it."]
    assert "stake" in table.st.type("+gear")
