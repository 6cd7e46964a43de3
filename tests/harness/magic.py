"""One row for each way of working magic."""

ROWS = """
[powers."Test Flare"]
cast_as = "mage"
needs = { Forces = 3, Prime = 2 }
vulgar = true
reach = "sight"
on_target = ["1 per success lethal, unsoakable"]

[powers."Knack for Trouble"]
cast_as = "mage"
needs = { Forces = 2 }
reach = 10
resisted_by = "Stamina"
on_target = ["1 die per success bashing, unsoakable", "-1 die for 2 turns"]

[powers."Second Wind"]
cast_as = "mage"
needs = { Prime = 1 }
on_self = ["+1 die per success to Athletics for the scene"]

[powers."Test Mending"]
cast_as = "demon"
needs = { "Lore of Awakening" = 1 }
reach = "touch"
roll = "Stamina + Medicine"
on_target = ["heal 1 per success"]
on_tainted_target = ["Shaken"]
on_tainted_self = ["lose 1 Willpower"]

[powers.Leapfrog]
cast_as = "changeling"
needs = { Wayfare = 1 }
realms = ["Actor Realm", "Prop Realm"]
cost = { Glamour = 1 }
reach = "sight"
on_target = ["+1 die per success to Athletics for 1 turn"]
"""
