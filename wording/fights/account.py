"""The referee's account of a step in a fight, which is the same for everyone present."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from maple_shade.rules.combat.actions import describe
from maple_shade.rules.combat.draft import Context, StepResult
from maple_shade.rules.combat.events import (
    Attacked,
    Balanced,
    Contested,
    Damaged,
    Declared,
    Disarmed,
    Ended,
    Event,
    Lapsed,
    Note,
    Noted,
    PowerRolled,
    PowerUsed,
    Rolled,
    RoundBegan,
    Shifted,
    Switched,
    Treated,
    WoreOff,
)
from maple_shade.rules.combat.maneuver import Namer
from maple_shade.rules.combat.state import GRABS, Action, Kind, Shock
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.plans import Verdict
from maple_shade.rules.resulting import Affected, Afflicted, Healed, PoolMoved, Relieved
from maple_shade.wording.blocks import Block
from maple_shade.wording.effects.happenings import settled_words
from maple_shade.wording.fights.prompts import TAG, up_next
from maple_shade.wording.player_text import defused
from maple_shade.wording.rolls.lines import verdict_words

_NOTES = {
    Note.JOINED: "{actor} joins the fight{initiative}.",
    Note.LEFT: "{actor} leaves the fight.",
    Note.FLED: "{actor} flees, and is out of the fight.",
    Note.FLEEING: "{actor} turns to flee, and will be gone when the round ends.",
    Note.RETURNED: "{actor} is back in the fight{initiative}, and does not act this round.",
    Note.AIMED: "{actor} aims at {other} ({turns} so far).",
    Note.CLINCHED: "{actor} crushes {other} in a clinch.",
    Note.CLINCH_TOO_SOON: "{actor} clinches {other}, which does no damage until next round.",
    Note.DRANK: "{actor} drinks from {other}.",
    Note.KEPT_HOLD: "{actor} keeps hold of {other}.",
    Note.LET_GO: "{actor} lets go of {other}.",
    Note.GRIP_LOST: "{actor} no longer holds {other}.",
    Note.WORE: "{actor} puts on the {text}.",
    Note.WIELDED: "{actor} takes the {text} in hand.",
    Note.STOWED: "{actor} puts away the {text}.",
    Note.RELOADED: "{actor} reloads the {text}.",
    Note.STOOD: "{actor} stands up.",
    Note.STAKED: "The stake is in {actor}'s heart, and {actor} is paralysed.",
    Note.UNSTAKED: "{other} pulls the stake out of {actor}.",
    Note.STAKE_OUT: "The stake is out of {actor}.",
    Note.MOVED: "{actor} moves {text}.",
    Note.RAN: "{actor} moves {text} {other}.",
    Note.RANGE: "{actor} and {other} are {yards} apart.",
    Note.COVER: "{actor} is now {text}.",
    Note.BEHIND: "{actor} is behind {other}.",
    Note.FACING: "{actor} faces {other}.",
    Note.LOCATED: "{actor} has located {other}.",
    Note.PASSED: "{actor} passes.",
    Note.GUARDED: "{actor} only defends.",
    Note.OTHER: "{actor} acts: {text}",
    Note.IN_PLACE: "{actor} is in place for {text}, and waits on {other}.",
    Note.REFLEX: "{actor} will abort to {text} when attacked.",
    Note.NO_REFLEX: "{actor} has no standing order.",
    Note.CONSENTED: "{actor} agrees to waive the multiple opponents rule{to_go}.",
    Note.CONSENT_WITHDRAWN: "{actor} wants the multiple opponents rule, so it applies.",
    Note.WAIVED: "Everyone agrees, so the multiple opponents rule is waived.",
    Note.REGENERATED: "{actor} heals 1 {text}.",
    Note.RECOVERED: "{actor} can act again.",
    Note.POWER_ENDED: "{actor}'s {text} runs out.",
    Note.CONDITION_RESOLVED: "{actor} is no longer {text}, and earns a Beat.",
    Note.STILL_STUNNED: "{actor} stays stunned for {minutes}.",
    Note.STUNNED: "{actor} is stunned through round {number}.",
    Note.STUNNED_AWHILE: "{actor} is stunned for {minutes}.",
}
ATTACK_VERBS = {
    Kind.ATTACK: "attacks",
    Kind.SHOOT: "shoots at",
    Kind.KICK: "kicks",
    Kind.TACKLE: "tackles",
    Kind.SWEEP: "tries to sweep",
    Kind.DISARM: "tries to disarm",
    Kind.STAKE: "tries to stake",
    Kind.BURST: "fires a burst at",
    Kind.FULL_AUTO: "fires on full auto at",
    Kind.JOINT_LOCK: "tries a joint lock on",
    Kind.DRAIN: "tries to drain",
    Kind.TOUCH: "tries to touch",
    **dict.fromkeys(GRABS, "grabs at"),
}
DEFENSE_VERBS = {Kind.DODGE: "dodges", Kind.BLOCK: "blocks", Kind.PARRY: "parries"}


def account(result: StepResult, context: Context, numbers: Sequence[str] = ()) -> list[Block]:
    """What happened, then what to type next."""
    return [*narrated(result, context, numbers), *up_next(result, context)]


def narrated(
    result: StepResult, context: Context, numbers: Sequence[str], tag: str = TAG
) -> list[str]:
    """What all may know of a step. `numbers` has one, such as "#41", for each roll."""
    referee = Referee(context.name, numbers)
    return [
        f"{tag} {line}"
        for event in result.events
        for line in (*referee.lines(event), *referee.costs(event))
    ]


def declaration_words(actions: Sequence[Action], name: Namer) -> str:
    def words(action: Action) -> str:
        marks = {"extra": action.extra, "Willpower": action.switches.willpower}
        marked = ", ".join(mark for mark, applies in marks.items() if applies)
        return f"{describe(action, name)} ({marked})" if marked else describe(action, name)

    return defused("; ".join(map(words, actions)))


def shock_words(shock: Shock) -> str:
    rounds = f"{shock.first} to {shock.last}"
    when = f"round {shock.last}" if shock.first == shock.last else f"rounds {rounds}"
    return f"-{shock.dice} dice in {when}"


def shift_words(event: Shifted, name: str, verdict: str = "") -> str:
    if event.rolled is None:
        return f"{name} shifts to {event.form} form{' at once' if event.instant else ''}."
    verdict = verdict or verdict_words(event.rolled.roll.throw).lower()
    result = f"{name} is in {event.form} form." if event.worked else "Nothing changes."
    return f"{name} tries for {event.form} form, needing {event.needed}: {verdict}. {result}"


def _chosen_rolls(event: Event) -> list[Rolled]:
    """Those that can carry a fighter's switches."""
    match event:
        case Attacked():
            found = [event.rolled, event.defense.rolled if event.defense else None]
        case Contested():
            found = [event.struggle, event.strength, event.resistance]
        case PowerUsed():
            found = [*(event.ritual or [event.rolled]), event.resisted]
        case Switched() | Shifted() | PowerRolled() | Balanced() | Treated():
            found = [event.rolled]
        case _:
            found = []
    return [rolled for rolled in found if rolled]


@dataclass(frozen=True, slots=True)
class Referee:
    """Tells each event in full."""

    name: Namer
    numbers: Sequence[str]

    def lines(self, event: Event) -> Iterator[str]:
        match event:
            case RoundBegan(number, order):
                rolled = ", ".join(f"{self.name(fighter)} {total}" for fighter, total in order)
                yield f"Round {number}. Initiative: {rolled or 'nobody is standing'}."
            case Declared():
                yield self.declared(event)
            case Lapsed(actor, actions, reason):
                lost = declaration_words(actions, self.name)
                details = f" ({lost}). {reason}" if lost else "."
                yield f"{self.name(actor)} loses an action{details}"
            case Attacked():
                yield self.attacked(event)
            case Damaged():
                yield self.damaged(event)
            case Balanced(who, rolled):
                result = "stays up" if rolled.successes else "falls prone"
                yield f"{self.name(who)} rolls for balance: {self.verdict(rolled)}, and {result}."
            case Disarmed(target, weapon, rolled, dropped):
                result = f"{self.name(target)} {'drops' if dropped else 'keeps'} the {weapon}"
                yield f"Force {self.count(rolled)}, against Strength: {result}."
            case Treated():
                yield self.treated(event)
            case Contested():
                yield self.contested(event)
            case Switched():
                yield self.switched(event)
            case Shifted(who, "", rolled):
                yield f"{self.name(who)} acts, unseen{f' {self.cited(rolled)}' if rolled else ''}."
            case Shifted():
                verdict = self.verdict(event.rolled) if event.rolled else ""
                yield shift_words(event, self.name(event.who), verdict)
            case PowerRolled(rolled):
                title = rolled.roll.plan.title
                yield f"{self.name(rolled.roller)}'s power, {title}: {self.verdict(rolled)}."
            case PowerUsed():
                yield self.power_used(event)
            case Healed() | PoolMoved() | Afflicted() | Relieved() | Affected() | WoreOff():
                yield settled_words(event, self.name(event.who))
            case Noted():
                yield self.noted(event)
            case Ended(winners):
                won = f" It is won by {listed(map(self.name, winners))}." if winners else ""
                yield f"The fight is over.{won}"

    def costs(self, event: Event) -> Iterator[str]:
        """What its rolls used up, which would otherwise show only in +why."""
        for rolled in _chosen_rolls(event):
            if rolled.veiled:
                continue
            name = self.name(rolled.roller)
            if rolled.roll.before_luck:
                yield f"{name} used Lucky to reroll {self.numbers[rolled.index]}."
            for condition in rolled.roll.resolved_names:
                yield _NOTES[Note.CONDITION_RESOLVED].format(actor=name, text=condition)

    def cited(self, *rolls: Rolled) -> str:
        return f"({', '.join(self.numbers[rolled.index] for rolled in rolls)})"

    def verdict(self, rolled: Rolled) -> str:
        return f"{verdict_words(rolled.roll.throw).lower()} {self.cited(rolled)}"

    def count(self, *rolls: Rolled) -> str:
        return f"{sum(rolled.successes for rolled in rolls)} {self.cited(*rolls)}"

    def declared(self, event: Declared) -> str:
        name, words = self.name(event.actor), declaration_words(event.actions, self.name)
        if not words:
            return f"{name} declares, unseen."
        return f"{name} {'by default will' if event.by_default else 'declares'}: {words}."

    def attacked(self, event: Attacked) -> str:
        action, target = event.action, self.name(event.target)
        # What an unlocated attacker uses would hint at their range.
        weapon = "" if event.rolled.veiled else action.weapon
        if action.kind is Kind.THROW:
            deed = f"throws {f'the {weapon}' if weapon else 'something'} at {target}"
        else:
            means = f" with the {weapon}" if weapon else ""
            if action.natural and action.kind is Kind.ATTACK and not event.rolled.veiled:
                means = f" ({action.natural})"
            deed = f"{ATTACK_VERBS[action.kind]} {target}{means}"
        deed += f", in the {action.spot}" if action.spot else ""
        line = f"{self.name(event.actor)} {deed}: {self.verdict(event.rolled)}."
        if defense := event.defense:
            line += f" {target} {DEFENSE_VERBS[defense.kind]}: {self.verdict(defense.rolled)}."
        return f"{line} A hit, by {event.net}." if event.net else f"{line} A miss."

    def power_used(self, event: PowerUsed) -> str:
        target = self.name(event.target)
        line = defused(f"{self.name(event.user)} uses {event.power}")
        line += "" if event.target is None else f" on {target}"
        if event.ritual:
            line += f": {self.ritual(event.ritual, event.goal)}."
        else:
            line += f": {self.verdict(event.rolled)}." if event.rolled else "."
        if not event.resisted:
            return line
        result = f"It works, by {event.net}." if event.net else "It fails."
        return f"{line} {target} resists: {self.verdict(event.resisted)}. {result}"

    def ritual(self, rolls: Sequence[Rolled], goal: int) -> str:
        total = sum(rolled.successes for rolled in rolls)
        ending = "gets there" if total >= goal else "falls short"
        if rolls[-1].roll.verdict is Verdict.BOTCH:
            ending = "is stopped by a botch"
        return f"it {ending}, with {total} of {counted(goal, 'success')} {self.cited(*rolls)}"

    def damaged(self, event: Damaged) -> str:
        name = self.name(event.target)
        steps = [f"Damage {self.count(event.rolled) if event.rolled else event.dealt}"]
        if event.soak_botched:
            steps.append(f"soak botched {self.cited(*event.soaks)}")
        elif event.dealt:
            steps.append(f"soak {self.count(*event.soaks)}" if event.soaks else "no soak")
        took = f"takes {event.taken} {event.harm} and is {event.state}"
        line = f"{', '.join(steps)}: {name} {took if event.taken else 'takes no damage'}."
        if event.down:
            return f"{line} {name} is down."
        effects = []
        if event.stunned_through:
            effects.append(f"stunned through round {event.stunned_through}")
        if event.shock:
            effects.append(f"at {shock_words(event.shock)}")
        return f"{line} {name} is {listed(effects)}." if effects else line

    def treated(self, event: Treated) -> str:
        patient = self.name(event.patient)
        line = f"{self.name(event.actor)} gives {patient} first aid: {self.verdict(event.rolled)}."
        if event.healed:
            return f"{line} {patient} heals 1 bashing and is {event.state}."
        if event.dying and event.rolled.successes:
            return f"{line} A storyteller will say whether {patient} is stabilized."
        return f"{line} It does not help."

    def contested(self, event: Contested) -> str:
        actor, other = self.name(event.actor), self.name(event.other)
        against = self.count(event.resistance) if event.resistance else "no resistance"
        strength = self.count(event.strength)
        if event.struggle:
            result = "breaks free" if event.won else "is still held"
            effort = f"{self.count(event.struggle)} + Strength {strength}"
            return f"{actor} struggles with {other}: {effort} against {against}. {actor} {result}."
        result = f"{actor} has hold of {other}" if event.won else f"{other} stays free"
        return f"Strength: {strength} + {event.carried} carried, against {against}. {result}."

    def switched(self, event: Switched) -> str:
        name, action = self.name(event.actor), event.action
        if action.is_hostile:
            change = f"change target to {self.name(action.target)}"
        else:
            change = f"abort to {describe(action, self.name)}"
        if event.rolled is None:
            line = (
                f"{name} {'spends Willpower' if event.paid else 'cancels an action'} to {change}."
            )
        else:
            result = "It works." if event.succeeded else "Nothing changes."
            line = f"{name} rolls Willpower to {change}: {self.verdict(event.rolled)}. {result}"
        waits = event.succeeded and action.kind is Kind.BREAK_FREE
        return f"{line} The attempt comes at their next place in the order." if waits else line

    def noted(self, event: Noted) -> str:
        number = event.number
        return defused(
            _NOTES[event.note].format(
                actor=self.name(event.actor),
                other=self.name(event.other),
                text=event.text,
                number=number,
                turns=counted(number, "turn"),
                yards=counted(number, "yard"),
                minutes=counted(number, "minute"),
                initiative=f", with initiative {number}" if number else "",
                to_go=f" ({number} more must agree)" if number else "",
            )
        )
