"""Attributes, Tags and locks are found as Evennia's own code would find them."""

import pytest
from evennia.locks.lockhandler import LockException
from evennia.typeclasses.attributes import ModelAttributeBackend
from evennia.typeclasses.tags import TagHandler

from harness.table import UNTUNED
from maple_shade.server.tuning import prepared_lookups, shared_locks

KEYS = ["Colour", "colour", "100%", "100x", "a_b", "axb", "Élan", "élan", "it's", "none"]


@pytest.mark.parametrize("handler", ["attributes", "nicks"])
def test_attributes_are_those_that_evennia_finds(table, handler):
    owners = table.ann.body, table.bob.body, table.ann.body.account
    for owner in owners[::2]:
        for key in KEYS[:-1:2]:
            owner.attributes.add(key, 1)
            owner.attributes.add(key, 2, category="Kind")
            owner.nicks.add(key, "look", category="kind")
    found = 0
    for backend in (getattr(owner, handler).backend for owner in owners):
        for key in KEYS:
            for category in (None, "", "KIND", "k_nd"):
                ours = prepared_lookups.attributes_called(backend, key, category)
                stock = UNTUNED[ModelAttributeBackend, "query_key"](backend, key, category)
                assert [one.attribute for one in ours] == [one.attribute for one in stock]
                found += len(ours)
    assert found >= 10


def test_tags_are_those_that_evennia_finds(table):
    for owner in (table.ann.body, table.ann.body.account):
        owner.tags.add(["lost", "found"], category="state")
        owner.aliases.add("Annie")
        owner.permissions.add("Helper")
        for handler in (owner.tags, owner.aliases, owner.permissions):
            ours = prepared_lookups.all_tags(handler)
            assert ours
            assert ours == sorted(
                UNTUNED[TagHandler, "_query_all"](handler), key=lambda tag: tag.pk
            )


@pytest.mark.parametrize(
    "text",
    [
        "",
        None,
        "get:all();;see: id(3) OR NOT perm(Admin) ",
        "get:all();get:none()",
        "x:attr(a, b=1)",
    ],
)
def test_locks_are_read_as_evennia_reads_them(table, text):
    handler = table.ann.body.locks
    assert shared_locks.parse(handler, text) == shared_locks._stock(handler, text)


def test_every_fault_in_a_lock_is_still_named(table):
    with pytest.raises(LockException, match=r"(?s)nope.*nor"):
        shared_locks.parse(table.ann.body.locks, "get:nope();see:all();put:nor()")


def test_two_characters_share_a_lock_and_each_can_change_it(table):
    ann, bob = table.ann.body.locks, table.bob.body.locks
    ann.reset()
    bob.reset()
    assert ann.locks["get"] is bob.locks["get"]
    ann.add("get:all()")
    assert (ann.get("get"), bob.get("get")) == ("get:all()", "get:false()")
