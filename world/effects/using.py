"""Using a power: at once, or as a fight's action."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from maple_shade.rules import combat, conditions
from maple_shade.rules.combat.actions import objections
from maple_shade.rules.combat.draft import FightDraft
from maple_shade.rules.combat.state import Action
from maple_shade.rules.combat.using import no_help_from
from maple_shade.rules.effects import UNSEEN
from maple_shade.rules.refusal import Refusal
from maple_shade.world import fights, house_rules
from maple_shade.world.kernel import consents, messages, sheets
from maple_shade.world.kernel.actors import Actor, in_sight, unapproved
from maple_shade.world.kernel.audiences import Audience
from maple_shade.world.models import Place, Sheet

TAG = "[Power]"


def use(actor: Actor, action: Action, private: bool) -> None:
    user = actor.sheet
    target = None if action.target is None else sheets.by_id(action.target)
    fight, audience = fights.fight_of(user), None
    if fight and private:
        raise Refusal("A power that is used in a fight is used before everyone in it.")
    if target and not actor.is_storyteller:
        _refuse_from_a_runner(user, target, action)
    if fight and not (action.uses and house_rules.book().powers[action.uses].reflexive):
        fights.declare(fight, {user.pk: [action]})
        return
    people, masks = [user, *filter(None, [target])], {}
    if not fight and (obstacles := list(_obstacles(actor, target))):
        raise Refusal(*objections(FightDraft(*fights.stage(people)), user.pk, action), *obstacles)
    if target and user.npc and user not in in_sight(user.room):
        # An entity inside a host: what it does is seen, and it is not.
        masks, audience = {user.pk: UNSEEN.capitalize()}, fights.witnesses_of(target)
    if fight:
        fights.refuse_unless_able(user, fights.Demand.WITS)
        audience = fights.audience_of(fight, fight.fighter_ids)
    if private:
        bodies = [*messages.connected(people), *messages.storytellers_in(actor.room)]
        audience = Audience(bodies, actor.room, private=True)
    step = partial(_in_private if private else combat.use_at_once, actor=user.pk, action=action)
    fights.play(step, people, TAG, audience=audience, masks=masks)


def _in_private(
    fight: combat.FightState, context: combat.Context, actor: int, action: Action
) -> combat.StepResult:
    """No private roll earns a Beat."""
    result, before = combat.use_at_once(fight, context, actor, action), context.characters
    after = {key: conditions.unrewarded(before[key], who) for key, who in result.characters.items()}
    return replace(result, characters=after)


def _refuse_from_a_runner(user: Sheet, target: Sheet, action: Action) -> None:
    if action.is_hostile:
        consents.refuse_unless_may_harm(user, target)
    elif user.scene and user.scene.runner_id == target.pk:
        raise Refusal(no_help_from(user.name))


def _obstacles(actor: Actor, target: Sheet | None) -> Iterator[str]:
    """Outside a fight, where the rules of one give no protection."""
    user = actor.sheet
    yield from unapproved(user)
    if target is None:
        return
    name = target.shown_name
    if user.mask:
        yield "From hiding, a power works only on you. First: /cnpc/remove"
    if Place.of(actor.here()).ooc:
        yield "In an OOC room, a power works only on its user."
    if target.fighting:
        yield f"{name} is in a fight. To act on them there: +combat/join"
    elif not (target.npc or actor.is_storyteller):
        # A runner's NPC acts by its runner's leave.
        player = sheets.sheet_of(actor.player)
        if not (target == player or any(consents.allows(target, one) for one in (player, user))):
            yield (
                f"Outside a fight, {name} must agree first, with +allow {player.name}. "
                f"A storyteller can agree for them, or you can +combat/start {name}."
            )
