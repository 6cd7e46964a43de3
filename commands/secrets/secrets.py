"""Secrets: a storyteller's, and those that a character knows."""

from collections.abc import Iterable, Sequence

from maple_shade.commands.base import GameCommand, split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.commands.tactics.naming import entity_named
from maple_shade.rules.durations import date_words
from maple_shade.rules.names import matching, pick, whole_number
from maple_shade.rules.phrases import counted, listed, quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.player_text import unbracketed
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Knowledge, Secret
from maple_shade.world.secrets import knowing, writing


def _sought(typed: str, secrets: Iterable[Secret]) -> list[Secret]:
    """Those whose title it begins, or else those that hold its words."""
    by_title = {secret.title: secret for secret in secrets}
    titled = [by_title[title] for title in matching(unbracketed(typed), by_title)]
    return titled or [secret for secret in by_title.values() if knowing.mentions(secret, typed)]


def _titled(typed: str, secrets: Iterable[Secret], hint: str) -> Secret:
    """By the start of its title, or else by words that only its title holds."""
    typed, by_title = unbracketed(typed), {secret.title: secret for secret in secrets}
    holding = [title for title in by_title if f" {typed.casefold()} " in f" {title.casefold()} "]
    if len(holding) == 1 and not matching(typed, by_title):
        return by_title[holding[0]]
    return pick(typed, by_title, "secret", hint)


def _knowledge_table(known: Sequence[Knowledge], to_its_player: bool) -> Table:
    unread = " (unread)" if to_its_player else " (not yet read)"
    rows = [
        (one.secret.title + ("" if one.read else unread), date_words(one.learnt_at), one.origin)
        for one in known
    ]
    return Table(("Secret", "Since", "From"), rows)


class CmdSecrets(GameCommand):
    """
    Read and share the secrets that your character knows.

    Usage:
      +secrets                   list them
      +secrets <title or words>  read one, or search them
      +secrets/share <title>=<names>

    Example:
      +secrets

    Sharing cannot be taken back, and the storytellers see who told whom. You are
    not told whether they knew it already. Two characters of one account cannot
    know the same secret.
    """

    key = "+secrets"
    help_category = "People"
    verbs = {"share": Role.PLAYER}

    def do(self) -> None:
        known = list(knowing.known_by(self.actor.sheet))
        if self.text:
            sought = _sought(self.text, (one.secret for one in known))
            if not (known := [one for one in known if one.secret in sought]):
                raise Refusal(f"No secret that you know fits {quoted(self.text)}. See +secrets.")
        if self.text and len(known) == 1:
            self._read(known[0])
        elif known:
            table = _knowledge_table(known, to_its_player=True)
            self.reply(Heading("What you know"), table, "To read one: +secrets <title>")
        else:
            self.reply("You know no secrets.")

    def _read(self, knowledge: Knowledge) -> None:
        facts = [("From", knowledge.origin), ("Since", date_words(knowledge.learnt_at))]
        self.reply(Heading(knowledge.secret.title), Fields(facts), Speech(knowledge.secret.text))
        knowing.mark_read([knowledge])

    def do_share(self) -> None:
        title, names = self.both("<title>=<names>")
        known = (one.secret for one in knowing.known_by(self.actor.sheet))
        secret = _titled(title, known, "+secrets lists those that you know.")
        self.reply(f"[Secret] {knowing.share(self.actor, secret, self.actor.find_all(names))}")


class CmdSecret(CommunityCommand):
    """
    Write secrets, tell them, and see who knows what.

    Usage:
      +secret [<title or words>]       +secret/who <name>
      +secret/add <title>=<text>       +secret/delete <title>
      +secret/edit <title>=<text>      +secret/rename <title>=<new title>
      +secret/tell <title>=<names>     +secret/forget <title>=<names>
      +secret/attach <title>=<entity>/<successes>
      +secret/detach <title>=<entity>

    Examples:
      +secret/add The mill fire=The sheriff set it.
      +secret/tell The mill fire=Bob
      +secret The mill fire

    For storytellers. Players use +secrets, and learn of none but their own. An
    attached secret goes to each hunter who rolls a success in +research once
    their cell's successes on that entity, in all, have reached the number.
    """

    key = "+secret"
    help_category = "Storytelling"
    role = Role.STORYTELLER
    verbs = dict.fromkeys(
        ("who", "add", "delete", "edit", "rename", "tell", "forget", "attach", "detach"),
        Role.STORYTELLER,
    )

    def run(self) -> None:
        self.actor.must_be(self.role, "use +secret. For what your character knows, type +secrets")
        super().run()

    def secret(self, typed: str) -> Secret:
        return _titled(typed, Secret.objects.all(), "+secret lists them.")

    def do(self) -> None:
        secrets = _sought(self.text, writing.every()) if self.text else list(writing.every())
        if self.text and not secrets:
            raise Refusal(f"No secret fits {quoted(self.text)}. +secret lists them.")
        if self.text and len(secrets) == 1:
            self._show(secrets[0])
            return
        rows = [
            (
                secret.title,
                listed(clue.subject.name for clue in secret.clues.all()),
                listed(one.sheet.name for one in secret.known.all()) or "nobody",
            )
            for secret in secrets
        ]
        none = "There are no secrets. To write one: +secret/add <title>=<text>"
        self.reply(Table(("Secret", "Research on", "Known to"), rows) if rows else none)

    def _show(self, secret: Secret) -> None:
        facts = [
            ("Written", f"{date_words(secret.written_at)}, by {secret.author.name}"),
            *(
                ("Research", f"{counted(clue.successes, 'success')} on {clue.subject.name}")
                for clue in secret.clues.all()
            ),
        ]
        rows = [
            (one.sheet.listed_name, one.origin, date_words(one.learnt_at))
            for one in secret.known.all()
        ]
        known = Table(("Known to", "From", "Since"), rows) if rows else "Nobody knows it yet."
        self.reply(Heading(secret.title), Speech(secret.text), Fields(facts), known)

    def do_who(self) -> None:
        self.needs("<name>", self.text)
        sheet = self.actor.find(self.text)
        if known := list(knowing.known_by(sheet)):
            table = _knowledge_table(known, to_its_player=False)
            self.reply(Heading(f"What {sheet.name} knows"), table)
        else:
            self.reply(f"{sheet.name} knows no secrets.")

    def do_add(self) -> None:
        secret = writing.write(self.actor.sheet, *self.head_and_text("<title>=<text>"))
        self.reply(f"[Secret] Nobody knows it yet. Next: +secret/tell {secret.title}=<names>")

    def do_delete(self) -> None:
        self.needs("<title>", self.text)
        writing.delete(secret := self.secret(self.text))
        self.reply(f"[Secret] {quoted(secret.title)} is deleted. +undo brings it back.")

    def do_edit(self) -> None:
        title, text = self.head_and_text("<title>=<text>")
        writing.rewrite(secret := self.secret(title), text)
        self.reply(f"[Secret] {quoted(secret.title)} is rewritten.")

    def do_rename(self) -> None:
        old, new = self.both("<title>=<new title>")
        writing.rename(secret := self.secret(old), new)
        self.reply(f"[Secret] It is now called {quoted(secret.title)}.")

    def do_tell(self) -> None:
        title, names = self.both("<title>=<names>")
        told = knowing.tell(self.actor.sheet, self.secret(title), self.actor.find_group(names))
        self.reply(f"[Secret] {told}")

    def do_forget(self) -> None:
        title, names = self.both("<title>=<names>")
        self.reply(f"[Secret] {knowing.forget(self.secret(title), self.actor.find_group(names))}")

    def do_attach(self) -> None:
        usage = "<title>=<entity>/<successes>"
        title, rest = self.both(usage)
        name, typed = split(rest, "/")
        self.needs(usage, name, typed)
        secret, subject = self.secret(title), entity_named(self.actor, name).sheet
        successes = whole_number(typed, "The successes", 1, writing.MOST_SUCCESSES)
        self.reply(f"[Secret] {writing.attach(secret, subject, successes)}")

    def do_detach(self) -> None:
        title, name = self.both("<title>=<entity>")
        secret = self.secret(title)
        subjects = {clue.subject.name: clue.subject for clue in secret.clues.all()}
        subject = pick(name, subjects, "attached entity", f"See +secret {secret.title}")
        self.reply(f"[Secret] {writing.detach(secret, subject)}")
