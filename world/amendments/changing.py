"""Putting a new text in force: in the file, the history and the game, or in none of them.

The files are written before the commit. After a crash between the two, the next start adopts
the file and adds it to the history, as it does any edit that was made outside the game.
"""

from collections.abc import Callable
from dataclasses import dataclass

from maple_shade.rules.amendments.differences import Difference, differences
from maple_shade.rules.amendments.toml_text import saved_like
from maple_shade.rules.book import Rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.toml_file import without_line
from maple_shade.wording.amendments.changes import change_lines, news
from maple_shade.world import house_rules, recording
from maple_shade.world.amendments import files, history, leftovers
from maple_shade.world.kernel import clock, hooks, messages, roles, schedule, storing
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import RulesVersion, Sheet

LARGEST = 500_000
"""In bytes, of a text that is saved from inside the game."""


@dataclass(frozen=True, slots=True)
class Amended:
    version: RulesVersion
    previous: RulesVersion
    differences: list[Difference]
    by_hand: RulesVersion | None = None
    """An edit that was found in the file, and that entered the history first."""


@dataclass(frozen=True, slots=True)
class FileState:
    content: bytes
    is_in_force: bool


def read_file() -> FileState:
    with files.explained("read"):
        content = house_rules.read(house_rules.file())
        return FileState(content, content == house_rules.read(house_rules.last_good()))


def edit(actor: Actor, change: Callable[[bytes], bytes]) -> Amended:
    """Change the file as it now is, with whatever has been written there by hand."""
    found = read_file()
    try:
        content = change(found.content)
        rulebook = check(content)
    except Refusal as refusal:
        if not found.is_in_force and (faults := house_rules.problems(found.content)):
            raise _edited_badly(faults) from None
        # The lines are those of a text that nobody will see.
        raise Refusal(*map(without_line, refusal.reasons)) from None
    if found.is_in_force and content == found.content:
        raise Refusal("The house rules say that already.")
    return _amend(actor, found, content, rulebook)


def rewrite(actor: Actor, seen: FileState, content: bytes) -> Amended:
    """A whole new text, from someone who has seen the file as it was."""
    if read_file() != seen:
        raise files.EditedMeanwhile
    return _amend(actor, seen, content, check(content))


def as_saved(found: FileState, text: str) -> bytes:
    try:
        return saved_like(found.content, text)
    except (Refusal, UnicodeError):
        return text.encode()


def revert(actor: Actor, number: int) -> Amended:
    found = read_file()
    if not found.is_in_force:
        raise Refusal(
            "house_rules.toml has been edited outside the game, and reverting would lose that. "
            "First put it in force with +houserule/reload, or mend it on the site."
        )
    current = history.catch_up()
    content = bytes(history.numbered(number).content)
    if content == found.content:
        earlier = [one for one in history.latest(2, current.number) if one.adopted]
        hint = f" For the one before: +houserule/revert {earlier[0].number}" if earlier else ""
        raise Refusal(f"The house rules are as in version {number} already.{hint}")
    try:
        rulebook = check(content)
    except Refusal as refusal:
        reasons = map(without_line, refusal.reasons)
        raise Refusal(f"Version {number} cannot be put in force:", *reasons) from None
    return _amend(actor, found, content, rulebook)


def reload(actor: Actor) -> Amended:
    found = read_file()
    if found.is_in_force:
        raise Refusal("house_rules.toml is in force as it stands.")
    try:
        rulebook = house_rules.checked(found.content)
    except Refusal as refusal:
        raise _edited_badly(list(refusal.reasons)) from None
    return _amend(actor, found, found.content, rulebook)


def check(content: bytes) -> Rulebook:
    if len(content) > LARGEST:
        raise Refusal(f"The house rules can be at most {LARGEST:,} bytes, not {len(content):,}.")
    return house_rules.checked(content)


def _edited_badly(faults: list[str]) -> Refusal:
    return Refusal(
        "house_rules.toml has been edited outside the game, and cannot be used:",
        *faults,
        "Nothing was changed. Mend that first, in the file or on the site.",
    )


def _amend(actor: Actor, found: FileState, content: bytes, rulebook: Rulebook) -> Amended:
    actor.must_be(Role.ADMIN, "change the house rules")
    previous, old, by_hand = history.catch_up(), house_rules.book(), None
    was_in_force = old
    if not found.is_in_force and content != found.content:
        by_hand, old = _keep_hand_edit(found.content, old)
        previous = by_hand if by_hand.adopted else previous
    changed = differences(old, rulebook)
    typist = roles.player_of(actor.body)
    by, line = typist.key, recording.current().line
    if content == found.content:
        by, line = "", f"{history.BY_HAND} {by} put it in force."
    version = history.add(content, by, line, change_lines(changed))
    _put_in_force(rulebook)
    if content != found.content:
        files.replace(house_rules.file(), found.content, content)
    files.replace(house_rules.last_good(), house_rules.read(house_rules.last_good()), content)
    if told := differences(was_in_force, rulebook):
        staff = [body for body in messages.storytellers_online() if body is not typist]
        messages.send(staff, news(typist.key, told))
    return Amended(version, previous, changed, by_hand)


def _keep_hand_edit(content: bytes, old: Rulebook) -> tuple[RulesVersion, Rulebook]:
    """Its version, and the rules that the next change is measured from."""
    try:
        rulebook = house_rules.checked(content)
    except Refusal as refusal:
        return history.add(content, "", history.BY_HAND, [*refusal.reasons], adopted=False), old
    changes = change_lines(differences(old, rulebook))
    return history.add(content, "", history.BY_HAND, changes), rulebook


def _put_in_force(rulebook: Rulebook) -> None:
    old = house_rules.book()
    storing.if_taken_back(lambda: house_rules.adopt(old))
    house_rules.adopt(rulebook)
    for row in recording.current().rows.values():
        if isinstance(row, Sheet):
            row.forget_character()
    clock.follow_setting()
    hooks.rules_changed()


def note_start() -> None:
    history.catch_up()
    if leftovers.sheets_with_any():
        with schedule.happening(None, "the house rules have changed"):
            leftovers.clear()
