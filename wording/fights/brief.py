"""A step of a fight in one line for each action. The figures are left to +why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from maple_shade.rules.combat import rounds
from maple_shade.rules.combat.draft import Context, StepResult
from maple_shade.rules.combat.events import (
    Aside,
    Attacked,
    Balanced,
    Cast,
    Contested,
    Damaged,
    Declared,
    Disarmed,
    Event,
    Lapsed,
    Note,
    Noted,
    PowerRolled,
    PowerUsed,
    Rolled,
    RoundBegan,
    Switched,
    Told,
)
from maple_shade.rules.combat.state import GRABS, Kind
from maple_shade.rules.phrases import listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.resulting import Affected, Afflicted, Healed, PoolMoved, Relieved
from maple_shade.wording.fights.account import (
    ATTACK_VERBS,
    DEFENSE_VERBS,
    Referee,
    declaration_words,
    shock_words,
)
from maple_shade.wording.fights.crowds import name_runs
from maple_shade.wording.fights.prompts import TAG, draft_after
from maple_shade.wording.layout import WIDTH

_HIT_VERBS = {
    Kind.ATTACK: "hits",
    Kind.THROW: "hits",
    Kind.SHOOT: "shoots",
    Kind.SWEEP: "sweeps",
    Kind.STAKE: "drives a stake at",
    Kind.DISARM: "goes for the weapon of",
    Kind.JOINT_LOCK: "puts a joint lock on",
    Kind.DRAIN: "bites",
    Kind.TOUCH: "touches",
    **dict.fromkeys(GRABS, "grabs"),
}
_SEQUELS = (Damaged, Balanced, Disarmed, PowerRolled)
_SETTLINGS = (Healed, PoolMoved, Afflicted, Relieved, Affected)
_SEQUEL_NOTES = (Note.GRIP_LOST, Note.RANGE, Note.STAKED, Note.STUNNED, Note.DRANK)
_MOST_INITIATIVES = 6
"""A longer order is given without its figures, which +combat has."""

type _Deed = list[Event]
"""An action, and what came of it."""


def in_brief(result: StepResult, context: Context, numbers: Sequence[str]) -> list[str]:
    after = draft_after(result, context)
    awaited = rounds.players_awaited(after)
    played_out = not after.under_way or rounds.has_stopped(after)
    deeds = _deeds(result.events)
    # Once the round has been played, what the game declared for people shows in what they did.
    if played_out and any(not _is_a(Declared, deed) for deed in deeds):
        deeds = [one for one in deeds if not (isinstance(one[0], Declared) and one[0].by_default)]
    teller, lines = _Teller(Referee(context.name, numbers)), list[str]()
    for declaring, run in groupby(deeds, key=lambda deed: _is_a(Declared, deed)):
        tell = teller.declarations if declaring else teller.actions
        lines += tell(list(run))
    if awaited and deeds and _is_a(RoundBegan, deeds[-1]):
        lines[-1] += f" {context.name(awaited[0])} declares first."
    return [f"{TAG} {line}" for line in lines]


def _is_a(kind: type, deed: _Deed) -> bool:
    return isinstance(deed[0], kind)


def _shared_by(deed: _Deed) -> tuple[object, ...]:
    """What one line can tell of all to whom it happens. Empty for anything else."""
    match deed:
        case [Lapsed(actions=[_, *_], reason=reason)]:
            return Lapsed, reason
        case [Noted(note=Note.RECOVERED)]:
            return (Note.RECOVERED,)
    return ()


def _deeds(events: Sequence[Event]) -> list[_Deed]:
    deeds: list[_Deed] = []
    for event in events:
        if isinstance(event, Aside | Told | Cast):
            continue
        if deeds and _follows(event, deeds[-1]):
            deeds[-1].append(event)
        else:
            deeds.append([event])
    return deeds


def _follows(event: Event, deed: _Deed) -> bool:
    if isinstance(deed[0], Declared | RoundBegan | Lapsed):
        return False
    touched = isinstance(deed[-1], Attacked) and deed[-1].action.uses and deed[-1].net
    match event:
        case Attacked():
            return isinstance(deed[-1], Switched) and deed[-1].actor == event.target
        case PowerUsed():
            return bool(touched)
        case Contested():
            return event.struggle is None
        case Noted():
            return event.note in _SEQUEL_NOTES
    return isinstance(event, (*_SEQUELS, *_SETTLINGS))


class _Teller:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.name = referee, referee.name

    def declarations(self, deeds: Sequence[_Deed]) -> Iterator[str]:
        """One line for all who declare the same."""
        alike = defaultdict[tuple[str, bool], list[Declared]](list)
        for event in (deed[0] for deed in deeds if isinstance(deed[0], Declared)):
            alike[declaration_words(event.actions, self.name), event.by_default].append(event)
        for (words, by_default), events in alike.items():
            if len(events) == 1 or not words:
                yield from map(self.referee.declared, events)
            else:
                names = name_runs(self.name(event.actor) for event in events)
                yield f"{names} {'by default will' if by_default else 'declare'}: {words}."

    def actions(self, deeds: Sequence[_Deed]) -> Iterator[str]:
        alike = defaultdict[object, list[_Deed]](list)
        for place, deed in enumerate(deeds):
            alike[_shared_by(deed) or place].append(deed)
        for deed, *others in alike.values():
            if others:
                yield self._of_several([deed[0], *(other[0] for other in others)])
                continue
            line = " ".join(self._sentences(deed, with_means=True))
            if len(f"{TAG} {line}") > WIDTH:
                line = " ".join(self._sentences(deed, with_means=False))
            if line:
                yield line
            for event in deed:
                if isinstance(event, Damaged) and (event.shock or event.soak_botched):
                    yield self._shocked(event)

    def _of_several(self, events: Sequence[Event]) -> str:
        names = name_runs(self.name(one.actor) for one in events if isinstance(one, Lapsed | Noted))
        if isinstance(first := events[0], Lapsed):
            return f"{names} lose their actions: {first.reason}"
        return f"{names} can act again."

    def _sentences(self, deed: _Deed, with_means: bool) -> Iterator[str]:
        blow = next((event for event in deed if isinstance(event, Attacked)), None)
        folded = [
            event
            for event in deed
            if blow and isinstance(event, Switched | Damaged | Balanced | Disarmed | Contested)
        ]
        for event in deed:
            if event is blow:
                yield self._blow(event, folded, with_means)
            elif isinstance(event, RoundBegan) and len(event.order) > _MOST_INITIATIVES:
                order = ", ".join(self.name(fighter) for fighter, _ in event.order)
                yield f"Round {event.round}. In order: {order}."
            elif isinstance(event, Lapsed):
                yield self._lapse(event)
            elif not any(event is one for one in folded):
                yield from self.referee.lines(event)
        for event in deed:
            yield from self.referee.costs(event)

    def _lapse(self, lapsed: Lapsed) -> str:
        name = self.name(lapsed.actor)
        if not lapsed.actions:
            return f"{name} loses an action."
        return lapsed.reason if lapsed.unable else f"{name} loses an action: {lapsed.reason}"

    def _blow(self, blow: Attacked, sequels: Sequence[Event], with_means: bool) -> str:
        rolls = [blow.rolled, *([blow.defense.rolled] if blow.defense else [])]
        rolls += [rolled for event in sequels for rolled in _rolls_in(event)]
        cited = " ".join(self.referee.numbers[index] for index in sorted(r.index for r in rolls))
        results = [words for event in sequels for words in self._results(event, blow)]
        deed = self._hit(blow, with_means) if blow.net else self._miss(blow)
        return f"{deed}{': ' if results else ''}{', '.join(results)} ({cited})."

    def _hit(self, blow: Attacked, with_means: bool) -> str:
        action = blow.action
        verb = _HIT_VERBS.get(action.kind) or ATTACK_VERBS[action.kind]
        words = f"{self.name(blow.actor)} {verb} {self.name(blow.target)}"
        words += f" in the {action.spot}" if action.spot and action.kind is not Kind.STAKE else ""
        # What an unlocated attacker uses would hint at their range.
        if blow.rolled.veiled or not with_means or action.kind not in (Kind.ATTACK, Kind.THROW):
            return words
        if action.natural:
            return f"{words} ({action.natural})"
        return f"{words} with the {action.weapon}" if action.weapon else words

    def _miss(self, blow: Attacked) -> str:
        verb = ATTACK_VERBS.get(blow.action.kind, "throws at")
        words = f"{self.name(blow.actor)} {verb} {self.name(blow.target)}"
        if blow.defense and blow.rolled.successes:
            return f"{words}, who {DEFENSE_VERBS[blow.defense.kind]}"
        return f"{words} and {'botches' if blow.rolled.roll.verdict is Verdict.BOTCH else 'misses'}"

    def _results(self, event: Event, blow: Attacked) -> Iterator[str]:
        match event:
            case Switched(actor, _, _, succeeded, paid):
                if paid or not succeeded:
                    what = "spends Willpower to defend" if paid else "fails to abort"
                    yield f"{self.name(actor)} {what}"
            case Damaged(taken=0):
                yield "no damage"
            case Damaged():
                whose = "" if event.target == blow.target else f"{self.name(event.target)} takes "
                yield f"{whose}{event.taken} {event.harm}"
                yield f"{event.state}, down" if event.down else event.state
                if event.stunned_through and not (event.down or event.shock or event.soak_botched):
                    yield "stunned"
            case Balanced(who, rolled) if not rolled.successes:
                yield f"{self.name(who)} falls prone"
            case Disarmed(target, weapon, _, dropped):
                yield f"{self.name(target)} {'drops' if dropped else 'keeps'} the {weapon}"
            case Contested():
                yield "the hold is good" if event.won else f"{self.name(event.other)} stays free"

    def _shocked(self, event: Damaged) -> str:
        """A taser's work lasts, and is too much to follow the blow on one line."""
        effects = [f"at {shock_words(event.shock)}"] if event.shock else []
        if event.stunned_through and not event.down:
            effects.append(f"stunned through round {event.stunned_through}")
        said = ["botches the soak"] if event.soak_botched else []
        said += [f"is {listed(effects)}"] if effects else []
        return f"{self.name(event.target)} {', and '.join(said)}."


def _rolls_in(event: Event) -> list[Rolled]:
    match event:
        case Damaged():
            found = [event.rolled, *event.soaks]
        case Contested():
            found = [event.struggle, event.strength, event.resistance]
        case Switched() | Balanced() | Disarmed():
            found = [event.rolled]
        case _:
            found = []
    return [rolled for rolled in found if rolled]
