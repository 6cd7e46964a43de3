"""What only a caster and storytellers are told of a casting."""

from maple_shade.rules.combat.events import Cast
from maple_shade.rules.combat.state import Action
from maple_shade.wording.player_text import defused

TAG = "[Magic]"


def declared_words(action: Action, name: str) -> str:
    assert action.casting
    what = action.casting.in_full(action.uses or action.casting.name)
    return f"{TAG} {defused(f'{name} will cast {what}.')}"


def unrolled_words(event: Cast, name: str) -> str:
    return f"{TAG} {defused(f'{name} casts {event.name}.')}"


def backlash_words(event: Cast, name: str) -> str:
    return f"{TAG} {name} earns {event.earned} {event.backlash}, and has {event.held}."


def alarm_words(event: Cast, name: str) -> str:
    earned = f"{event.earned} {event.backlash} from one casting, and has {event.held}"
    return f"{TAG} {defused(f'{name} has earned {earned}: {event.name}.')}"
