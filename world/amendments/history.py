"""The numbered versions of house_rules.toml."""

from maple_shade.rules.amendments.differences import differences
from maple_shade.rules.amendments.outline import built_in
from maple_shade.rules.book import Rulebook
from maple_shade.rules.loading import load_rulebook
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.amendments.changes import change_lines
from maple_shade.world import house_rules
from maple_shade.world.models import RulesVersion

BY_HAND = "The file was edited outside the game."
_FIRST = "The file as the game first found it."
_MOST_CHANGES_KEPT = 200


def latest(count: int, before: int | None = None) -> list[RulesVersion]:
    """Newest first."""
    versions = RulesVersion.objects.order_by("-number")
    return list((versions.filter(number__lt=before) if before else versions)[:count])


def numbered(number: int) -> RulesVersion:
    if version := RulesVersion.objects.filter(number=number).first():
        return version
    raise Refusal(f"The house rules have no version {number}. +houserule/history lists them.")


def in_force() -> RulesVersion | None:
    return RulesVersion.objects.filter(adopted=True).order_by("-number").first()


def add(
    content: bytes, by: str, line: str, changes: list[str], *, adopted: bool = True
) -> RulesVersion:
    if (more := len(changes) - _MOST_CHANGES_KEPT) > 0:
        changes = [*changes[:_MOST_CHANGES_KEPT], f"And {more:,} more."]
    number = max((version.number for version in latest(1)), default=0) + 1
    version = RulesVersion(
        number=number, by=by, line=line, changes=changes, adopted=adopted, content=content
    )
    version.save()
    return version


def catch_up() -> RulesVersion:
    """The version in force, added if the history lacks it: after a hand edit, or a crash."""
    content, last = house_rules.read(house_rules.last_good()), in_force()
    if last and bytes(last.content) == content:
        return last
    changes = change_lines(differences(_rules_of(last), house_rules.book()))
    return add(content, "", BY_HAND if last else _FIRST, changes)


def _rules_of(version: RulesVersion | None) -> Rulebook:
    try:
        return load_rulebook(bytes(version.content)) if version else built_in()
    except Refusal:
        # It may have relied on a host's own code that has since gone.
        return built_in()
