"""Mail between players."""

from collections.abc import Sequence

from maple_shade.commands.base import split
from maple_shade.commands.community.people import CommunityCommand
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import counted, listed
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.mail import letter_number, letter_spans, subject_and_text
from maple_shade.wording.blocks import Fields, Heading, Speech, Table
from maple_shade.wording.colour_codes import coloured
from maple_shade.wording.community.stamps import day_words, prefixed, stamp_words, titled
from maple_shade.wording.player_text import LONGEST_LINE
from maple_shade.world.community import mail
from maple_shade.world.kernel import sheets
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.community import Letter


def _recipients(letter: Letter) -> str:
    return listed(sheet.name for sheet in sheets.by_ids(letter.recipient_ids))


class CmdMail(CommunityCommand):
    """
    Write to other players, connected or not, and read what they send.

    Usage:
      mail <names>=<subject>/<text>
      mail [<number>]                    mail/next
      mail/reply <number>=<text>         mail/replyall <number>=<text>
      mail/forward <number>=<names>      mail/sent [<number>]
      mail/delete <numbers, such as 2 5-7, or read, or all>
      mail/quick <names>/<subject>=<text>

    Examples:
      mail Bob=Friday/Are you free for the stakeout?%rBring salt.
      mail

    A subject can hold a date, such as 3/14. For any other / in it, type two.
    @mail and +mail work too. A letter keeps its number when others are deleted.
    A mailbox holds 200 letters, and copies of the last 50 that you sent.
    """

    key = "mail"
    in_colour = True
    help_category = "Staff and mail"
    verbs = dict.fromkeys(
        ("next", "reply", "replyall", "forward", "sent", "delete", "quick"), Role.PLAYER
    )

    def do(self) -> None:
        if not self.text:
            self._list(outgoing=False)
        elif "=" not in self.text and not self.text[0].isalpha():
            self._read(self._numbered(self.text))
        else:
            self._write()

    def _write(self) -> None:
        names, typed = self.sides
        self._post("<names>=<subject>/<text>", names, *subject_and_text(typed))

    def do_quick(self) -> None:
        head, text = self.sides
        self._post("<names>/<subject>=<text>", *split(head, "/"), text)

    def _post(self, usage: str, names: str, subject: str, typed: str) -> None:
        self.needs(usage, names, subject := titled(subject), text := coloured(typed).strip())
        self._send(self.actor.find_all(names), subject, text)

    def do_next(self) -> None:
        self.takes_nothing()
        if letter := mail.unread(self.actor.sheet).first():
            self._read(letter)
        else:
            self.reply("You have no unread mail.")

    def do_sent(self) -> None:
        if self.text:
            self._read(self._numbered(self.text, outgoing=True))
        else:
            self._list(outgoing=True)

    def do_reply(self) -> None:
        number, text = self.head_and_text("<number>=<text>")
        letter = self._numbered(number)
        self._send([letter.sender], prefixed("Re:", letter.subject), text)

    def do_replyall(self) -> None:
        number, text = self.head_and_text("<number>=<text>")
        letter = self._numbered(number)
        others = sheets.by_ids(letter.recipient_ids)
        others = [one for one in others if not one.retired and one != self.actor.sheet]
        everyone = list(dict.fromkeys([letter.sender, *others]))
        self._send(everyone, prefixed("Re:", letter.subject), text)

    def do_forward(self) -> None:
        number, names = self.both("<number>=<names>")
        letter = self._numbered(number)
        text = f"{letter.sender.name} wrote, {stamp_words(letter.made)}:\n{letter.text}"
        if len(text) > 2 * LONGEST_LINE:
            raise Refusal("That letter has grown too long to forward again.")
        self._send(self.actor.find_all(names), prefixed("Fwd:", letter.subject), text)

    def do_delete(self) -> None:
        self.needs("<numbers>, or read, or all", self.text.replace(",", "").strip())
        unwanted = mail.box(self.actor.sheet)
        if fold(self.text) == "read":
            unwanted = unwanted.filter(read=True)
        elif fold(self.text) != "all":
            unwanted = unwanted.filter(number__in=self._among(letter_spans(self.text)))
        self.reply(f"[Mail] {counted(unwanted.delete()[0], 'letter')} deleted.")

    def _among(self, spans: Sequence[tuple[int, int]]) -> set[int]:
        held, found = list(mail.box(self.actor.sheet).values_list("number", flat=True)), set[int]()
        for first, last in spans:
            if not (within := [number for number in held if first <= number <= last]):
                which = first if first == last else f"from {first} to {last}"
                raise Refusal(f"You have no letter {which}. mail lists them.")
            found.update(within)
        return found

    def _numbered(self, typed: str, outgoing: bool = False) -> Letter:
        number = letter_number(typed)
        if letter := mail.box(self.actor.sheet, outgoing).filter(number=number).first():
            return letter
        listing = "mail/sent" if outgoing else "mail"
        raise Refusal(f"You have no letter {number}. {listing} lists them.")

    def _send(self, recipients: Sequence[Sheet], subject: str, text: str) -> None:
        # Where it ended was a guess.
        guessed = "/" in subject or (subject[-1:] + text[:1]).isdigit()
        read_as = f" Its subject is: {subject}" if guessed else ""
        self.reply(f"[Mail] Sent to {listed(sheet.name for sheet in recipients)}.{read_as}")
        mail.send(self.actor.sheet, recipients, subject, text)

    def _list(self, outgoing: bool) -> None:
        rows = [
            (
                str(letter.number),
                _recipients(letter) if outgoing else letter.sender.name,
                day_words(letter.made) + ("" if letter.read else ", unread"),
                letter.subject,
            )
            for letter in mail.box(self.actor.sheet, outgoing).select_related("sender")
        ]
        title = "Sent mail" if outgoing else "Mail"
        if not rows:
            self.reply(f"You have no {title.lower()}. To write: mail <names>=<subject>/<text>")
            return
        self.reply(
            Heading(title),
            Table(("Letter", "To" if outgoing else "From", "Sent", "Subject"), rows),
            f"To read one: {self.form} <number>",
        )

    def _read(self, letter: Letter) -> None:
        facts = [
            ("From", letter.sender.name),
            ("To", _recipients(letter)),
            ("Sent", stamp_words(letter.made)),
        ]
        self.reply(
            Heading(f"Letter {letter.number}: {letter.subject}"), Fields(facts), Speech(letter.text)
        )
        letter.read = True
        letter.save(update_fields=["read"])
