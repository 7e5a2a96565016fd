-- A situation: attacks on whoever is stuck in the mud are at +2.
-- Give a character situations = { "mired" }, or call c:add_situation("mired").
rules.situation("mired", 2)
