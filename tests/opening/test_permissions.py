"""Who may use each command and switch, on a normal game."""

import re

from django.db import transaction

from harness.commands import ours
from harness.table import flat

NEWCOMER, PLAYER, RUNNER, STORYTELLER, BUILDER = ROLES = ("Uma", "Pat", "Rae", "Sam", "Bea")
EVERYONE = set(ROLES)
APPROVED = EVERYONE - {NEWCOMER}

# Each command, and after it each of its switches, by who may use it.
FORMS = {
    frozenset(EVERYONE): """
        +abort  +ambush odds aim fire cancel look  +attack  +banes  +bbcatchup  +bbedit  +bbnext
        +bbpost  +bbread  +bbremove  +buy  +cell all create invite join leave leader  +chance
        +chargen take check submit  +condition  +dangersense  +declare  +finger set  +gear  +heal
        +combat join leave end next resolve reflex range behind front cover skip waive
        +health  +hunt start defend  +hurt  +ignore remove  +join  +lucky  +meet decline cancel
        +money spend  +myjobs all comment roll close reopen  +odds  +ooc  +pay  +power end  +prove
        +report  +request  +research  +resist  +retarget  +roll extended  +rolls  +sheet
        +rule search
        +scene start recap order share unshare list log  +shift desc  +shop  +sightline
        +spend  +spot
        +scene/invite join decline leave remove watch unwatch open private title summary edit typo
        +scene/undo search new pose roll unread
        +specialty remove  +staff  +stow  +summon  +terrain  +time  +timers  +tutorial skip stop
        +tactic join leave odds perform cancel drop buy unpledge info  +visibility  +wear  +why
        +wards enter leave  +where hide show  +wield  +zone  /cnpc remove  @emit
        +xp cost spend queue withdraw
        =ic  =mail next reply replyall forward sent delete  =page  =pose  =say  =semipose
        +allow remove  +effect  +powers end  +resist/auto  +soak  +use
        +boost  +feed odds herd difficulty  +frenzy odds status
        +chat who history mute unmute  +faction leave  +secrets share
        +conduct  +myjobs/search  +timezone list
        +events mine past signup leave feed newfeed create title describe move seats remove repeat
        +events/cancel
        +missed  +unsent pose emit run drop
        +bg set add clear  +cast  +more  +stat/list  =setdesc  =think  =whisper  =who
    """,
    frozenset(APPROVED): "+combat/start",
    frozenset({NEWCOMER, STORYTELLER}): "+stat",
    frozenset({RUNNER, STORYTELLER}): "+as  +npc create delete  +gear/give  +scene/ask stop",
    frozenset({STORYTELLER}): """
        +approve revoke  +banes/reveal  +board create access rename delete  +cell/add remove loss
        +combat/locate  +condition/add resolve remove  +dangersense/allow  +gain  +gear/take move
        +entity create set manifest withdraw summon release delete  +health/revive dead  +hunt/end
        +jobs all comment roll close reopen mine note assign  +journal  +money/grant take  +reject
        +tactic/grant ritual  +time/advance ratio pause resume  +undo  +wards/lift
        +xp/award approve deny  +waiting
        +faction/create add remove secret open describe rename disband  +note remove
        +secret who add delete edit rename tell forget attach detach  @pemit  @remit  @wall
        +degeneration odds  +frenzy/ask end
        +warn  +mute lift  +boot  +jobs/search unowned list take category
        +gear/unique  +rollfor  +apply  +damage  +effect/end
    """,
    frozenset({BUILDER}): "+area delete  +sightline/remove",
    frozenset(): "+storyteller remove  +houserule set remove history revert reload",
}
# Where it depends on what follows the command.
LINES = {
    frozenset(APPROVED): [
        "+events/create Friday=in 2 days",
        "+cell/create Vigil",
        "+ambush Tom",
        "/cnpc 0 Sniper_{id}",
    ],
    frozenset({NEWCOMER, STORYTELLER}): ["+specialty occult=Ghosts"],
    frozenset({RUNNER, STORYTELLER}): ["+sheet Extra", "+stat Extra/dex=2", "+hurt Extra=1b"],
    frozenset({STORYTELLER}): [
        *(f"{command} Tom" for command in ("+sheet", "+health", "+condition", "+money", "+gear")),
        *(f"{command} Tom" for command in ("+timers", "+xp", "+chargen", "+dangersense")),
        *("+stat Tom/dex=2", "+hurt Tom=1b", "+heal Tom=1b", "+gear/give Tom=knife"),
        *("+dangersense Tom=close", "+as Guard=say Halt.", "+npc/delete Guard", "+sheet Guard"),
        *("+effect Tom", "+effect me=Luck: +1 die", "+allow Tom=Pat", "+conduct Tom"),
    ],
    frozenset({STORYTELLER, BUILDER}): ["/cnpc Tom"],
    frozenset({BUILDER}): [
        "+sightline Parlor=100 north",
        "+visibility fog",
        "+terrain forest",
        "+zone ooc",
        "+feed/difficulty 8",
    ],
}
_NOT_ALLOWED = re.compile(r"Only (an?|the scene's) |is not approved yet|takes your own ID")


def spelt_out(text):
    command = ""
    for word in text.split():
        if word[0] in "+/@=":
            command = word[0] + word[1:].partition("/")[0]
            yield word.removeprefix("=")
        else:
            yield f"{command.removeprefix('=')}/{word}"


def test_the_table_has_every_command_and_switch(table, settings):
    settings.MAPLE_REHEARSAL = False
    existing = {
        f"{command.key}/{verb}".removesuffix("/")
        for command in ours(table.admin)
        if command.auto_help
        for verb in ("", *getattr(command, "verbs", ()))
    }
    listed = [form for text in FORMS.values() for form in spelt_out(text)]
    assert sorted(listed) == sorted(existing)


def test_each_is_refused_to_exactly_those_who_may_not(table, settings):
    settings.MAPLE_REHEARSAL = False
    people = {
        name: table.player(
            name, *{STORYTELLER: ["Storyteller"], BUILDER: ["Builder"]}.get(name, [])
        )
        for name in (*ROLES, "Tom")
    }
    for name in (*APPROVED, "Tom"):
        people[STORYTELLER].type(f"+approve {name}")
    people[STORYTELLER].type("+npc/create Guard")
    people[RUNNER].type("+scene/start")
    people[RUNNER].type("+npc/create Extra")
    cases = [(form, who) for who, text in FORMS.items() for form in spelt_out(text)]
    cases += [(line, who) for who, lines in LINES.items() for line in lines]
    present, wrong = set(table.room.contents), []
    for line, allowed in cases:
        for name in ROLES:
            with transaction.atomic():
                reply = flat(people[name].type(line.format(id=people[name].sheet.pk)))
                if line == "+tutorial":
                    people[name].type("+tutorial/stop")
                # Evennia's objects are not rolled back with the tables.
                for made in set(table.room.contents) - present:
                    made.location = None
                    made.flush_from_cache(force=True)
                for body in present - set(table.room.contents):
                    body.location = table.room
                transaction.set_rollback(True)
            if bool(_NOT_ALLOWED.search(reply)) == (name in allowed):
                wrong.append(f"{name} typed {line}: {reply[:90]}")
    assert not wrong, "\n".join(wrong)
