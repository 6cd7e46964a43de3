"""Several characters to one account."""

from maple_shade.commands.accounts.own_characters import CharacterCommand
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.wording.accounts import alts as wording
from maple_shade.wording.kernel import sheets as sheet_wording
from maple_shade.wording.player_text import plain
from maple_shade.world import recording
from maple_shade.world.accounts import characters, logins, ranks
from maple_shade.world.kernel import alts, clock, roles, schedule
from maple_shade.world.kernel.actors import is_staff
from maple_shade.world.kernel.roles import Role
from maple_shade.world.models import Sheet
from maple_shade.world.models.sheets import existing


class CmdAlts(CharacterCommand):
    """
    See, make and switch between the characters of your account.

    Usage:
      +alts                   yours; staff can name someone
      +alts/create <name>
      +alts/play <name>
      +alts/sheet <name>      one of yours, even a retired one
      +alts/staff <name>      an admin moves an account's rank to them

    Example:
      +alts

    Only the staff can see who shares an account. But when you switch, one leaves
    as the other arrives, so keep them in different rooms. They cannot share a
    cell, a fight or a secret, and you cannot switch in the middle of a fight, a
    Tactic or an ambush. If you are on the staff, only one of them has your
    powers, and it does not count against the limit. See also +retire.
    """

    key = "+alts"
    help_category = "People"

    def run(self) -> None:
        verbs = self.chosen("create", "play", "sheet", "staff")
        if len(verbs) > 1:
            raise Refusal("Choose one of /create, /play, /sheet or /staff.")
        name = plain(self.args)
        if not verbs:
            self.list_characters(name)
            return
        verb = verbs.pop()
        if not name:
            raise Refusal(f"Something is missing. Type: +alts/{verb} <name>")
        do = {"create": self.create, "play": self.play, "sheet": self.show, "staff": self.promote}
        do[verb](name)

    def list_characters(self, name: str) -> None:
        if name and not is_staff(self.typist):
            raise Refusal(
                "Only the staff can see someone else's characters. For yours: +alts, "
                "+alts/create <name> or +alts/play <name>"
            )
        account = logins.account_named(name) if name else self.account
        rows = characters.listing(account, playing=self.session.puppet)
        self.dialogue.say(*wording.listing(account.username, rows))
        if account == self.account:
            self.dialogue.say(*wording.next_steps(rows, characters.objections_to_another(account)))

    def play(self, name: str) -> None:
        self.become(existing(self.own(name).puppet))

    def show(self, name: str) -> None:
        retired = Sheet.objects.filter(folded=fold(name), npc=False, retired=True).order_by("id")
        anyones = retired.last() if roles.holds(self.typist, Role.STORYTELLER) else None
        sheet = anyones or self.own(name, or_retired=True)
        blocks = sheet_wording.sheet(sheet.character, sheet.standing, clock.state().reached)
        self.dialogue.say(*blocks)

    def promote(self, name: str) -> None:
        if not roles.holds(self.typist, Role.ADMIN):
            raise Refusal("Only an admin can use +alts/staff.")
        account = logins.account_named(name)
        found = [one for one in alts.of_account(account.id) if one.folded == fold(name)]
        if not found:
            raise Refusal(f"No character {quoted(name)} is in play.")
        ranks.refuse_if_outranked(self.account, account, "choose their staff character")
        if not is_staff(account):
            raise Refusal(f"{found[0].name}'s account has no rank. See help +storyteller.")
        with schedule.acting(existing(self.session.puppet), f"+alts/staff {found[0].name}"):
            recording.current().final = True
            alts.make_staff_character(found[0])
        self.dialogue.say(f"[Staff] {found[0].name} is that account's staff character.")
