"""Applying and telling the results of a Tactic's table that are more than marks on a sheet."""

from collections import defaultdict

from evennia.objects.objects import DefaultObject

from maple_shade.rules.results import Result
from maple_shade.rules.tactics.outcome import Befalls, Outcome, Revealed
from maple_shade.rules.tactics.team import Team
from maple_shade.rules.tactics.verdicts import cause_of
from maple_shade.wording.tactics.account import revelation
from maple_shade.world import fights
from maple_shade.world.kernel import lingering, messages, roles, sheets
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Sheet


def apply(team: Team, outcome: Outcome, room: DefaultObject) -> None:
    """Each person's all at once, so that no lasting effect renews another."""
    shares: dict[int, list[Result]] = defaultdict(list)
    for effect in outcome.effects:
        if isinstance(effect, Befalls):
            shares[effect.who].append(effect.result)
    mid_round = fights.fight_of(sheets.by_id(team.primary.who.id))
    for key, results in shares.items():
        sheet = sheets.by_id(key)
        audience = _audience(sheet, room, key == team.target_id)
        # The round that it is part of goes on, and says for itself who is next.
        apart = not (mid_round and fights.fight_of(sheet) == mid_round)
        fights.apply_to(sheet, results, cause_of(team), f"[{team.tactic}]", (), audience, apart)
    for effect in outcome.effects:
        if isinstance(effect, Revealed):
            _reveal(team, effect)


def _audience(sheet: Sheet, room: DefaultObject, is_target: bool) -> Audience:
    """A member who is elsewhere or hiding is told alone, so that nothing shows where they are."""
    bodies = messages.connected([sheet])
    if not is_target and (sheet.mask or lingering.room_held(sheet) is not room):
        return Audience([*bodies, *messages.storytellers_in(room)], room, private=True)
    fight = fights.fight_of(sheet)
    return Audience.everyone_in(
        *dict.fromkeys([room, *(fight.rooms if fight else ())]), also=bodies
    )


def _reveal(team: Team, revealed: Revealed) -> None:
    readers = sheets.by_ids(revealed.readers)
    line = revelation(team, [one.name for one in readers], revealed.text)
    messages.alert_storytellers(line)
    told = messages.storytellers_online()
    messages.tell(
        [one for one in readers if not (one.puppet and roles.player_of(one.puppet) in told)], line
    )
