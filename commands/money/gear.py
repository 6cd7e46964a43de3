"""Buying, carrying, wielding and wearing."""

from evennia.commands.default import general

from maple_shade.commands.base import GameCommand, said, split
from maple_shade.rules import gear
from maple_shade.rules.combat.declaring import is_free_to_ready
from maple_shade.rules.combat.state import Action, Kind
from maple_shade.rules.money import dollars
from maple_shade.rules.names import fold
from maple_shade.rules.phrases import quoted
from maple_shade.rules.refusal import Refusal
from maple_shade.syntax.money import from_catalog, owned
from maple_shade.wording.money.gear import carried, shop, unique_items
from maple_shade.world import fights
from maple_shade.world.kernel import messages, sheets, unique_gear
from maple_shade.world.kernel.roles import Role
from maple_shade.world.money import ledger


class GearCommand(GameCommand):
    help_category = "Time and money"
    open_to_runners = True


class CmdShop(GearCommand):
    """
    See what can be bought.

    Usage:
      +shop [<word>]

    Examples:
      +shop
      +shop firearm

    A word narrows the list by name or kind.
    """

    key = "+shop"

    def do(self) -> None:
        word = fold(self.text)
        wares = gear.for_sale(self.book).values()
        found = [item for item in wares if word in fold(f"{item.name} {item.kind}")]
        if not found:
            raise Refusal(f"The shop has nothing like {quoted(self.text)}. +shop lists it all.")
        self.reply(*shop(found))


class CmdBuy(GearCommand):
    """
    Buy something from the shop.

    Usage:
      +buy <item>

    Examples:
      +buy knife
      +buy sample of salt

    A firearm takes the Firearms License Merit or Certification 2. What you buy
    stays yours: it cannot be sold back or handed on. Nobody shops in a fight.
    """

    key = "+buy"
    aliases = ("+sell",)
    demands = {"": fights.Demand.LEISURE}

    def do(self) -> None:
        if self.cmdname.endswith("sell"):
            raise Refusal("In this chronicle gear cannot be sold, to the shop or to anyone else.")
        self.needs("<item>, from +shop", self.text)
        sheet, item = self.actor.sheet, from_catalog(gear.for_sale(self.book), said(self.text))
        price = ledger.buy(sheet, item)
        kind = self.book.gear[item.name].kind
        verb = "+wield" if kind in gear.WIELDED else "+wear" if kind in gear.WORN else ""
        self.reply(
            f"[Gear] You buy the {item.label} for {dollars(price)}, which leaves "
            f"{dollars(sheet.balance)}." + (f" To use it: {verb} {item.label}" if verb else "")
        )


class CmdGear(GearCommand):
    """
    See what you carry.

    Usage:
      +gear [<name>]
      +gear/give <name>=<item>
      +gear/take <name>=<item>
      +gear/move <name>/<item>=<name>
      +gear/unique

    Examples:
      +gear
      +gear/give Ann=rifle

    All but seeing your own takes a storyteller. Weapons and shields work when
    wielded, armor and clothes when worn, and the rest when carried.

    /unique lists the gear that no shop sells, and who has it. There is one of
    each: to give it to someone else, use /move.
    """

    key = "+gear"
    verbs = {"give": Role.PLAYER, **dict.fromkeys(("take", "move", "unique"), Role.STORYTELLER)}

    def do(self) -> None:
        for sheet in self.actor.subjects(self.text, "see someone else's gear"):
            self.reply(*carried(sheet.character))

    def do_unique(self) -> None:
        self.takes_nothing()
        self.reply(*unique_items(self.book, unique_gear.holders()))

    def do_give(self) -> None:
        if not self.actor.scene_run():
            self.actor.must_be(Role.STORYTELLER, f"use {self.form}")
        name, typed = self.both("<name>=<item>")
        known = self.book.gear if self.actor.is_storyteller else gear.for_sale(self.book)
        deed = "give gear to any but their own scene's NPCs"
        named, item = self.actor.subjects(name, deed), from_catalog(known, said(typed))
        for sheet in named:
            if not self.actor.runs(sheet):
                self.actor.must_be(Role.STORYTELLER, deed)
            if not self.actor.is_storyteller:
                fights.refuse_unless_able(sheet, fights.Demand.PEACE)
            unique_gear.refuse_holder(sheet, item.name)
            unique_gear.refuse_second([item.name])
            sheets.update(sheet, gear.receive(sheet.character, item))
            self.report(sheet, f"[Gear] {sheet.name} is given the {item.label}.")

    def do_take(self) -> None:
        name, typed = self.both("<name>=<item>")
        for sheet in self.actor.subjects(name, ""):
            item = owned(sheet.character, typed)
            sheets.update(sheet, gear.lose(sheet.character, item))
            self.report(sheet, f"[Gear] {sheet.name} loses the {item.label}.")

    def do_move(self) -> None:
        usage = "<name>/<item>=<name>"
        source, name = self.both(usage)
        self.needs(usage, *split(source, "/"))
        giver, taker = self.actor.find(split(source, "/")[0]), self.actor.find(name)
        item = owned(giver.character, split(source, "/")[1])
        unique_gear.refuse_holder(taker, item.name)
        sheets.update(giver, gear.lose(giver.character, item))
        sheets.update(taker, gear.receive(taker.character, item))
        line = f"[Gear] The {item.label} passes from {giver.name} to {taker.name}."
        messages.send([self.caller, giver.puppet, taker.puppet], line)
        messages.keep_for_login([giver, taker], [line])


class CmdInventory(general.CmdInventory):
    __doc__ = general.CmdInventory.__doc__

    def func(self) -> None:
        who = sheets.sheet_of(self.caller).character
        if self.caller.contents:
            self.list_objects()
        if who.gear or not self.caller.contents:
            messages.send([self.caller], *carried(who))

    def list_objects(self) -> None:
        super().func()


class UsingCommand(GearCommand):
    kinds: tuple[str, ...]
    deed: str
    action: Kind
    demands = {"": fights.Demand.HANDS}

    def do(self) -> None:
        self.needs("<item>", self.text)
        sheet = self.actor.sheet
        item = owned(sheet.character, self.text)
        kind = self.book.gear[item.name].kind
        if kind == "tool":
            raise Refusal(f"There is no need: carrying the {item.label} is enough.")
        if kind not in self.kinds:
            verb = "+wield" if kind in gear.WIELDED else "+wear"
            raise Refusal(f"For that, type: {verb} {item.label}")
        if item.in_use:
            raise Refusal(f"You are already using the {item.label}.")
        if fight := fights.fight_of(sheet):
            action = Action(self.action, weapon=item.name)
            if not is_free_to_ready(fights.draft_of(fight), sheet.pk, action):
                fights.declare_in_short(fight, sheet, action)
                return
        sheets.update(sheet, gear.use(sheet.character, item))
        self.reply(f"[Gear] You {self.deed} the {item.label}.")


class CmdWield(UsingCommand):
    """
    Take a weapon or a shield in hand.

    Usage:
      +wield <item>

    Example:
      +wield knife

    You hold one weapon and one shield at a time. +stow puts one away. In a
    fight you can ready a weapon while you can still declare, or with the attack
    that uses it. For a shield this is short for +declare wield.
    """

    key = "+wield"
    kinds = gear.WIELDED
    deed = "wield"
    action = Kind.WIELD


class CmdWear(UsingCommand):
    """
    Put on armor or clothes.

    Usage:
      +wear <item>

    Example:
      +wear kevlar vest

    You wear one suit of armor and one of clothes at a time. +stow takes one off.
    In a fight this is short for +declare wear.
    """

    key = "+wear"
    kinds = gear.WORN
    deed = "put on"
    action = Kind.WEAR


class CmdStow(GearCommand):
    """
    Put away what you wield, or take off what you wear.

    Usage:
      +stow <item>

    Example:
      +stow knife

    In a fight this is short for +declare stow.
    """

    key = "+stow"
    aliases = ("+unwield", "+unwear", "+remove")
    demands = {"": fights.Demand.HANDS}

    def do(self) -> None:
        self.needs("<item>", self.text)
        sheet = self.actor.sheet
        item = owned(sheet.character, self.text)
        if fight := fights.fight_of(sheet):
            fights.declare_in_short(fight, sheet, Action(Kind.STOW, weapon=item.name))
            return
        sheets.update(sheet, gear.put_away(sheet.character, item))
        self.reply(f"[Gear] You put away the {item.label}.")
