"""What the character builder's form does: each part calls what its command calls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from maple_shade.rules import chargen, offers, traits
from maple_shade.rules.character import WrittenIn
from maple_shade.rules.names import fold, pick
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.sheets import read_values, trait_name
from maple_shade.web import builder_fields
from maple_shade.web.acting import act, form_digest
from maple_shade.web.builder_fields import Asked, Edit, Sent
from maple_shade.web.visitors import Visitor
from maple_shade.wording.player_text import plain
from maple_shade.world import creation
from maple_shade.world.creation import approval, backgrounds, review
from maple_shade.world.kernel import mutes, schedule, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.models import SentForm

_LONGEST_JOURNAL_LINE = 500


@dataclass(slots=True)
class Saved:
    """A part of a form that is refused leaves the others saved."""

    asked: Asked | None = None
    refusals: list[str] = field(default_factory=list)
    kept: Sent = field(default_factory=dict)
    """What was typed and could not be saved, by field, to put back in its box."""
    news: str = ""
    clash: bool = False
    """The background has been changed elsewhere too."""
    to_confirm: str = ""
    """A ready-made character that would replace work of their own."""


def save(visitor: Visitor, form: Sent) -> Saved:
    asked = builder_fields.read(form)
    digest = form_digest(visitor, form, sorted(form.items()))

    def unless_done(actor: Actor) -> Saved:
        approval.must_be_open(actor.sheet)
        if SentForm.objects.filter(digest=digest).exists():
            return Saved(asked)
        saved = _Saving(actor, asked, form).run()
        # Otherwise it may be sent again, and must then hand back the same text and reasons.
        if not (saved.refusals or saved.to_confirm or asked.is_nothing):
            SentForm.objects.create(digest=digest)
        return saved

    return act(visitor, f"{_journal_line(asked)} (on the site)", unless_done)


def _journal_line(asked: Asked) -> str:
    pairs = [*((name, edit.wanted) for name, edit in asked.values.items()), *asked.written_in]
    given = ", ".join(map("=".join, pairs))
    parts = (
        f"+stat {given}" if given else "",
        f"+specialty {'='.join(asked.specialty)}" if asked.specialty else "",
        "+bg/set" if asked.background else "",
        _BUTTONS[asked.verb][1].format(asked.noun) if asked.verb in _BUTTONS else "",
    )
    return plain("; ".join(filter(None, parts)))[:_LONGEST_JOURNAL_LINE]


class _Saving:
    def __init__(self, actor: Actor, asked: Asked, form: Sent) -> None:
        self.actor, self.sheet, self.asked, self.form = actor, actor.sheet, asked, form
        self.saved = Saved(asked)
        text = backgrounds.background_of(self.sheet)
        self.is_as_drawn = form.get("seen") == review.fingerprint(self.sheet.character, text)

    def run(self) -> Saved:
        asked = self.asked
        values = self._unclashing(asked.values)
        # Last, since all else on the form is of the creature that it was drawn for.
        creature = values.pop("Creature", None)
        self._set_what_can_be(values)
        for section, typed in asked.written_in:
            self._try(partial(self._set, {section: typed}), f"new:{section}", f"level:{section}")
        if asked.specialty:
            adding = partial(self._specialty, *asked.specialty, wanted=True)
            self._try(adding, "specialty", "specialty-in")
        if asked.background and asked.verb != "use-theirs":
            self._try(partial(self._write, asked.background), builder_fields.DRAFT)
        if creature is not None:
            self._try(partial(self._set, {"Creature": creature}))
        if asked.verb in _BUTTONS:
            self._try(partial(_BUTTONS[asked.verb][0], self))
        return self.saved

    def _refusals(self, work: Callable[[], None]) -> tuple[str, ...]:
        try:
            with schedule.acting(self.actor.body, ""):
                work()
        except Refusal as refusal:
            return refusal.reasons
        return ()

    def _try(self, work: Callable[[], None], *typed_in: str) -> None:
        if reasons := self._refusals(work):
            self.saved.refusals += reasons
            typed = {name: self.form.get(name, "") for name in typed_in}
            self.saved.kept = {**self.saved.kept, **typed}

    def _unclashing(self, edits: Mapping[str, Edit]) -> dict[str, str]:
        who, wanted = self.sheet.character, {}
        now = builder_fields.values_of(
            who, (name for name in edits if offers.is_offered(who, name))
        )
        for name, edit in edits.items():
            if name not in now:
                self.saved.refusals.append(f"Your sheet has no place for {name} now.")
            elif now[name] == edit.was:
                wanted[name] = edit.wanted
            elif fold(now[name]) != fold(edit.wanted):
                self.saved.refusals.append(
                    f"{name} was changed elsewhere, to {now[name] or 'nothing'}, and is left so. "
                    f"For {edit.wanted or 'nothing'}, set it again."
                )
        return wanted

    def _set_what_can_be(self, values: Mapping[str, str]) -> None:
        if not (values and self._refusals(partial(self._set, values))):
            return
        # One by one, and twice, since a later one can lift the cap on an earlier.
        singly = [partial(self._set, {name: value}) for name, value in values.items()]
        refused = [pair for pair in zip(values, singly, strict=True) if self._refusals(pair[1])]
        for name, setting in refused:
            self._try(setting, builder_fields.SET + name)

    def _set(self, typed: Mapping[str, str]) -> None:
        values = read_values(self.sheet.character, typed.items())
        creation.set_values(self.actor, self.sheet, values)

    def _specialty(self, typed: str, text: str, wanted: bool) -> None:
        who = self.sheet.character
        if not typed:
            raise Refusal("Choose the Attribute or Ability that the specialty is in.")
        trait = trait_name(who.book, typed)
        if wanted:
            mutes.refuse(self.actor.body, "name a specialty")
        sheets.update(self.sheet, traits.toggle_specialty(who, trait, text, wanted))

    def _write(self, edit: Edit) -> None:
        now = backgrounds.background_of(self.sheet)
        insists = self.asked.verb == "use-mine" and self.is_as_drawn
        if now not in (edit.was, edit.wanted) and not insists:
            self.saved.clash = True
            raise Refusal("Your background was changed elsewhere too. Choose which to keep.")
        backgrounds.write(self.actor, self.sheet, edit.wanted)

    def remove_specialty(self) -> None:
        trait, _, text = self.asked.noun.partition("=")
        self._specialty(trait, text, wanted=False)

    def remove_power(self) -> None:
        for power in self.sheet.character.written_in:
            if power.name == self.asked.noun:
                gone = WrittenIn(power.name, power.section, 0)
                creation.set_values(self.actor, self.sheet, {power.name: gone})

    def remove_left_overs(self) -> None:
        self._must_be_as_drawn()
        sheets.update(self.sheet, offers.without_left_overs(self.sheet.character))

    def take(self) -> None:
        who = self.sheet.character
        made = pick(self.asked.noun, who.book.ready_made, "ready-made character")
        if chargen.holds_own_work(who) and not (self.asked.verb == "retake" and self.is_as_drawn):
            self.saved.to_confirm = made.name
        else:
            sheets.update(self.sheet, chargen.ready_made(who, made))
            self.saved.news = f"You are now the {made.name}."

    def submit(self) -> None:
        if self.saved.refusals:
            raise Refusal("So the sheet is not submitted yet.")
        if not self.sheet.submitted:
            self._must_be_as_drawn()
            approval.submit(self.sheet)
        self.saved.news = "Submitted."

    def _must_be_as_drawn(self) -> None:
        if not self.is_as_drawn:
            raise Refusal("Your sheet was changed elsewhere. Look it over, and press that again.")


_BUTTONS: dict[str, tuple[Callable[[_Saving], None], str]] = {
    "remove-specialty": (_Saving.remove_specialty, "+specialty/remove {}"),
    "remove-power": (_Saving.remove_power, "+stat {}=0"),
    "remove-left-overs": (_Saving.remove_left_overs, "+stat, to remove what is left over"),
    "take": (_Saving.take, "+chargen/take {}"),
    "retake": (_Saving.take, "+chargen/take/force {}"),
    "submit": (_Saving.submit, "+chargen/submit"),
}
"""What each does once the fields are saved, and its line in the journal."""
