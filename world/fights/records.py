"""Finding a stored fight, and gathering what the rules need to step it."""

from collections.abc import Callable, Iterable, Mapping

import msgspec
from evennia.objects.objects import DefaultObject

from maple_shade.rules import combat
from maple_shade.rules.ambush.stages import Sniping
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.refusal import Refusal
from maple_shade.rules.terms import Term
from maple_shade.world import recording
from maple_shade.world.kernel import consents, hooks, sheets
from maple_shade.world.models import Fight, Sheet
from maple_shade.world.models.sheets import as_json
from maple_shade.world.rolls import dice_for, placed

attack_barriers: hooks.Hook[[Mapping[int, Sheet]], Callable[[int, int], bool]] = hooks.Hook()
"""Given a fight's people by id, a test of whether one is kept from attacking another."""


def fight_of(sheet: Sheet) -> Fight | None:
    fights = Fight.linked_to(sheet.pk, Fight.fighter_ids) if sheet.fighting else []
    return next(iter(fights), None)


def fights_in(room: DefaultObject) -> list[Fight]:
    return Fight.linked_to(room.id, Fight.room_ids)


def state_of(fight: Fight) -> combat.FightState:
    return msgspec.convert(fight.state, combat.FightState) if fight.state else combat.FightState()


def sniping_in(fight: Fight) -> Sniping | None:
    return msgspec.convert(fight.sniping, Sniping) if fight.sniping else None


def context_of(fight: Fight, newcomers: Iterable[Sheet] = ()) -> combat.Context:
    people = {sheet.pk: sheet for sheet in (*sheets.by_ids(fight.fighter_ids), *newcomers)}
    sniping = sniping_in(fight)
    # Asked once here, since the rules ask of every attack.
    keeping_off = attack_barriers(people)

    def warded(attacker: int, target: int) -> bool:
        return any(keeps_off(attacker, target) for keeps_off in keeping_off)

    def shot_terms(shooter: int, _target: int) -> Iterable[Term]:
        return sniping.shot_terms if sniping and sniping.sniper == shooter else ()

    def unconsented(attacker: int, target: int) -> str:
        try:
            consents.refuse_unless_may_harm(people[attacker], people[target])
        except Refusal as refusal:
            return refusal.reasons[0]
        return ""

    return combat.Context(
        {who.id: who for who in placed(list(people.values()))},
        recording.now(),
        lambda roller: dice_for(people[roller]),
        warded,
        {key: sheet.mask for key, sheet in people.items() if sheet.mask},
        shot_terms,
        {key: sheet.scene.runner_id for key, sheet in people.items() if sheet.scene},
        unconsented,
    )


def draft_of(fight: Fight) -> FightDraft:
    """The fight as it stands, to ask questions of."""
    return FightDraft(state_of(fight), context_of(fight))


def count_willpower(sheet: Sheet) -> None:
    """Count a point spent on a plain roll in mid-fight as that turn's one."""
    if fight := fight_of(sheet):
        result = combat.use_willpower(state_of(fight), context_of(fight), sheet.pk)
        fight.change(state=as_json(result.fight))
