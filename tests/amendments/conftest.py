import pytest

from maple_shade.world import house_rules


@pytest.fixture
def file(table):
    return house_rules.file()
