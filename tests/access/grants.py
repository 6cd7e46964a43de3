"""The one table of who may use each command and page. Nothing can be added without a line here."""

VISITOR = "a visitor who is not signed in"
NEWCOMER, PLAYER, RUNNER, STORYTELLER, BUILDER = "Uma", "Pat", "Rae", "Sam", "Bea"
ADMIN, DEVELOPER = "Ada", "Dev"
OFF_DUTY = "Zed"
"""Another character of a superuser's."""

EVERYONE = frozenset({NEWCOMER, PLAYER, RUNNER, OFF_DUTY, STORYTELLER, BUILDER, ADMIN, DEVELOPER})
APPROVED = EVERYONE - {NEWCOMER}
DEVELOPERS = frozenset({DEVELOPER})
ADMINS = DEVELOPERS | {ADMIN}
STORYTELLERS = ADMINS | {STORYTELLER}
BUILDERS = ADMINS | {BUILDER}

# Each command, and after it each of its switches, by who may use it.
FORMS = {
    EVERYONE: """
        +abort  +ambush odds aim fire cancel look  +attack  +banes  +bbcatchup  +bbedit  +bbnext
        +bbpost  +bbread  +bbremove  +buy  +cell all create invite join leave leader  +chance
        +chargen take check submit  +condition  +dangersense  +declare  +finger set  +gear  +heal
        +combat join leave end next resolve reflex range behind front cover skip waive
        +health  +hunt start defend  +hurt  +ignore remove  +join  +lucky  +meet decline cancel
        +money spend  +myjobs all comment roll close reopen  +odds  +ooc  +pay  +power end  +prove
        +report  +request  +research  +resist  +retarget  +roll extended  +rolls  +sheet
        +rule
        +scene start recap order share unshare list log  +shift desc  +shop  +sightline
        +spend  +spot
        +scene/invite join decline leave remove watch unwatch open private title summary edit typo
        +scene/undo search new pose roll unread
        +specialty remove  +staff  +stow  +summon  +terrain  +time  +timers  +tutorial skip stop
        +tactic join leave odds perform cancel drop buy unpledge info  +visibility  +wear  +why
        +wards enter leave  +where hide show  +wield  +zone  /cnpc remove  @emit
        +xp cost spend queue withdraw
        =ic  =mail next reply replyall forward sent delete quick  =page  =pose  =say  =semipose
        +allow remove  +effect  +powers end  +resist/auto  +soak  +use
        +boost  +feed odds herd difficulty  +frenzy odds status
        +chat who history mute unmute  +faction leave  +secrets share
        +conduct  +myjobs/search  +timezone list
        +events mine past signup leave feed newfeed create title describe move seats remove repeat
        +events/cancel
        +combat/side brief full  +rule/search  +firstaid  +reload  +unstake
        +habits  =addcom  =follow
        +missed  +unsent pose emit run drop
        +bg set add clear  +cast  +more  +stat/list  =setdesc  =think  =whisper  =who
    """,
    APPROVED: "+combat/start",
    STORYTELLERS | {NEWCOMER}: "+stat",
    STORYTELLERS | {RUNNER}: "+as  +desk  +npc create delete  +gear/give  +scene/ask stop",
    STORYTELLERS: """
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
    BUILDERS: "+area delete  +sightline/remove",
    ADMINS: "+storyteller remove  +houserule set remove history revert reload",
}
# Where it depends on what follows the command.
LINES = {
    APPROVED: [
        "+events/create Friday=in 2 days",
        "+cell/create Vigil",
        "+ambush Tom",
        "/cnpc 0 Sniper_{id}",
    ],
    STORYTELLERS | {NEWCOMER}: ["+specialty occult=Ghosts"],
    STORYTELLERS | {RUNNER}: ["+sheet Extra", "+stat Extra/dex=2", "+hurt Extra=1b"],
    STORYTELLERS: [
        *(f"{command} Tom" for command in ("+sheet", "+health", "+condition", "+money", "+gear")),
        *(f"{command} Tom" for command in ("+timers", "+xp", "+chargen", "+dangersense")),
        *("+stat Tom/dex=2", "+hurt Tom=1b", "+heal Tom=1b", "+gear/give Tom=knife"),
        *("+dangersense Tom=close", "+as Guard=say Halt.", "+npc/delete Guard", "+sheet Guard"),
        *("+effect Tom", "+effect me=Luck: +1 die", "+allow Tom=Pat", "+conduct Tom"),
    ],
    STORYTELLERS | BUILDERS: ["/cnpc Tom", "+alts Tom"],
    ADMINS: ["+alts/staff Sam"],
    BUILDERS: [
        "+sightline Parlor=100 north",
        "+visibility fog",
        "+terrain forest",
        "+zone ooc",
        "+feed/difficulty 8",
    ],
}
# Evennia's commands, and ours for accounts. Whoever may not use one does not have it.
STOCK = {
    EVERYONE: """
        @about @channel @desc @uptime access color drop get give help inventory look nick option
        quell sessions style who
        +alts +retire @puppet charcreate ic password quit
    """,
    BUILDERS: """
        @alias @cmdsets @copy @cpattr @create @destroy @dig @examine @find @link @lock @mvattr @name
        @objects @open @set @sethome @spawn @tag @teleport @tickers @tunnel @wipe
        home sethelp unlink
    """,
    ADMINS: "@accounts boot force userpassword",
    DEVELOPERS: """
        @py @reload @reset @scripts @server @service @shutdown @tasks @typeclass ban batchcommands
        ircstatus perm unban
    """,
}
# In the game that these are tried on, the scene is the runner's and the request the player's.
PAGES = {
    EVERYONE | {VISITOR}: """
        /  /webclient/  /webclient/key/  /rules/  /rules/dice/  /odds/  /scenes/
        /events/  /events/{event}/  /events.ics  /events/{feed}.ics  /auth/login/
        /auth/reset/x/y/
    """,
    EVERYONE: """
        /characters/  /sheet/  /sheet/build/  /ledger/  /rolls/  /scenes/new/  /secrets/
        /events/new/  /requests/  /requests/new/  /conduct/  /timezone/  /auth/password/
    """,
    STORYTELLERS | {RUNNER}: "/scenes/{scene}/  /scenes/{scene}.txt",
    STORYTELLERS | {PLAYER}: "/requests/{request}/",
    STORYTELLERS: """
        /approvals/  /approvals/{sheet}/  /secrets/all/  /secrets/all/{secret}/
        /notes/  /notes/{sheet}/  /records/  /records/journal/  /records/journal/{entry}/
        /records/rolls/  /records/rolls/1/  /admin/  /admin/maple_shade/sheet/
    """,
    ADMINS: "/house-rules/  /house-rules/{version}/  /admin/maple_shade/letter/",
    # These take Django's own staff status or a POST, or only redirect.
    frozenset(): "/admin/evennia/  /admin/evennia/login/  /auth/logout/",
}
