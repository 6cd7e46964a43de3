"""Taking a player's character out of the game for good."""

from evennia.commands.default import account

from maple_shade.commands.accounts.own_characters import CharacterCommand
from maple_shade.rules.names import fold
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.player_text import plain
from maple_shade.world.accounts import characters, logins, ranks
from maple_shade.world.kernel import alts, mutes, roles, schedule, sheets
from maple_shade.world.kernel.actors import Actor
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import existing


class CmdRetire(CharacterCommand):
    """
    Take a character of yours out of the game for good.

    Usage:
      +retire [<name>]
      chardelete <name>

    It asks first. The sheet, rolls and scene logs are kept, and you can still
    read them on the site and with +alts/sheet. It makes room for a new
    character. A storyteller can name anyone's.
    """

    key = "+retire"
    aliases = (account.CmdCharDelete.key,)
    help_category = "People"

    def run(self) -> None:
        self.chosen()
        sheet = self.named(plain(self.args))
        self.check(sheet)
        heirs = alts.others_of(sheet) if sheet.puppet == self.session.puppet else []
        going_on = f" You will come back at once as {heirs[0].name}." if heirs else ""
        self.dialogue.confirm(
            f"This retires {sheet.name} for good. The sheet and logs are kept, but their mail, "
            f"requests and events end.{going_on} Continue?",
            lambda: self.retire(sheets.by_id(sheet.pk)),
            "Nobody was retired.",
            grave=True,
        )

    def named(self, name: str) -> Sheet:
        body = self.session.puppet
        if not (name or (body and self.cmdname != account.CmdCharDelete.key)):
            raise Refusal(f"Something is missing. Type: {self.cmdname} <name>")
        if not name:
            return sheets.sheet_of(body)
        is_own = any(one.folded == fold(name) for one in alts.of_account(self.account.id))
        if not is_own and roles.holds(body, Role.STORYTELLER):
            return Actor(body, sheets.sheet_of(body)).find(name)
        return self.own(name)

    def check(self, sheet: Sheet) -> None:
        own = sheet.account == self.account
        if not (own or roles.holds(self.typist, Role.STORYTELLER)):
            raise Refusal("Only a storyteller can retire someone else's character.")
        if sheet.account and not own:
            mutes.refuse(self.account, "retire someone else's character")
            ranks.refuse_if_outranked(self.account, sheet.account, "retire their character")
        characters.refuse_retiring(sheet, own)

    def retire(self, sheet: Sheet) -> None:
        self.check(sheet)
        own = sheet.account == self.account
        by = existing(sheet.puppet if own else self.session.puppet)
        with schedule.acting(by, f"+retire {sheet.name}"):
            characters.retire(sheets.by_id(sheet.pk))
        for session in sheet.account.sessions.all() if sheet.account else ():
            left = alts.of_account(session.account.id)
            step = "" if left else " For a new character: +alts/create <name>"
            if left and not (own or session.puppet):
                # Arriving just as the other leaves could link them, so that is theirs to choose.
                step = f" To go on: +alts/play {left[0].name}"
            logins.tell(session, f"[Retire] {sheet.name} is retired.{step}")
            if left and own and not session.puppet:
                session.account.puppet_object(session, left[0].puppet)
        if not own:
            self.dialogue.say(f"[Retire] {sheet.name} is retired.")
