"""Evennia's commands as they are meant to be typed, for the fuzzer to spoil."""

STOCK_LINES = r"""
look | look Bob | look crate-1 | l old crate | get crate | get 2 crate | drop crate | i | access
give crate=Bob | @about | @uptime | sessions | color ansi | color xterm256 | color truecolor
quell | unquell | unquell | style | style border_color=r | style timezone=UTC | option
option screenwidth=100 | option/save encoding=utf-8 | option/clear | option inputdebug=on
help | help look | help @dig | help roll/wp | help general | help mill | ? salt
nick x $1=say $1 $1 | nick x $1 at $2 *=think $2 $1 | nick/object it=crate | nicks | nick x
nick/delete 1 | nick/clearall | x Ann at Bob | x a b c d e f | look it | more
pub hello | pub | @channel | @channel/all | @channel pub=hello | @channel/who pub
@channel/alias pub=p2 | @channel/unalias p2 | @channel/mute pub | @channel/unmute pub
@channel/sub pub=a2;b2 | @channel/create Chat;ch=Talk | @channel/desc Chat=Talk
@channel/ban pub | @channel/unban Chat=Bob | @channel/lock Chat=send:all() | @channel/list
@create lamp;light | @create/drop crate, rug | @copy crate=box;case:Yard | @copy crate
@destroy lamp | @destroy/force #30-#32 | @dig Attic;loft=hatch;h,ladder | @tunnel n=Hall
@open door;dr,back=Yard | @link down=Yard | @link/twoway down=out | @link down | unlink door
@name crate=crate;old crate | @name *Dee=Dee | @alias crate=box,case | @alias crate
@alias/category crate=box:kind | @alias/delete crate=box | @desc crate=Pine. | @desc me=Tall.
@set crate/size=[1, 2] | @set crate/size[0]=3 | @set crate/size[+]='a' | @set crate/size[0]=
@set crate/size:kind={'a': 1} | @set crate | @set crate/size | @set crate/near=$search(Yard)
@cpattr crate/size=lamp/bulk | @mvattr crate/size=rug | @wipe crate/size | @wipe crate
@tag crate=wood:kind | @tag crate | @tag/search wood | @tag/del crate=wood:kind
@lock crate=get:all() and not perm(Builder) | @lock crate | @lock/del crate/get
@lock down=traverse:attr(size, 2, compare=gt) or holds(crate) | @sethome crate=Yard | @sethome me
@examine | @examine crate/size | @examine Bob | @examine *Bob | @examine/channel pub
@examine/script 1 | @find crate | @find/room a=1-50 | @find #1 | @find *Bob | @objects 5
@cmdsets | @tickers | @tel crate=Yard | @tel/loc crate=Bob | @tel/tonone lamp | @tel/quiet Parlor
@spawn {'key': 'chair', 'aliases': ['seat'], 'desc': 'Oak.', 'locks': 'get:all()'} | @spawn chair
@spawn/list | @spawn/show chair | @spawn/raw chair | @spawn/search chair;wood | @spawn
sethelp mill;old mill,lore,read:all()=It burned. | sethelp/append mill=Twice. | sethelp/delete mill
sethelp/locks mill=read:all() | sethelp/category mill=town | sethelp/replace mill=Gone.
force Bob=say Hello. | wall Hello. | @accounts 5
"""
STOCK_LINES = [one for line in STOCK_LINES.strip().splitlines() for one in line.split(" | ")]
