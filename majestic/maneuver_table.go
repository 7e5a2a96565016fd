package majestic

// The standard maneuvers that the tactics take.
const (
	aim            = "aim"
	bypassArmor    = "bypass armor"
	maximizeDamage = "maximize damage"
	impale         = "impale"
	trip           = "trip"
	disarm         = "disarm"
	overextend     = "overextend"
	blind          = "blind"
	regainFooting  = "regain footing"
	slipFree       = "slip free"
)

const needsArmedFoe = "it needs an armed foe"

var standardManeuvers = []Maneuver{{
	Name: aim, Text: "+1 damage", For: Attacker, Hit: true, Twice: true,
	Apply: func(o *Opening) error { return o.AddDamage(1) },
}, {
	Name: bypassArmor, Text: "armor counts 0", For: Attacker, Hit: true, Critical: true,
	Apply: always(func(o *Opening) { o.strike.bypassed = true }),
}, {
	Name: maximizeDamage, Text: "two damage dice show +", For: Attacker, Hit: true, Critical: true, Twice: true,
	Apply: always(func(o *Opening) { o.strike.maximized += 2 }),
}, {
	Name: impale, Text: "the better of two damage rolls, +1", For: Attacker, Hit: true,
	Needs: "it needs a thrusting weapon", Allows: when(func(o *Opening) bool { return o.Weapon().Thrusting }),
	Apply: func(o *Opening) error {
		o.strike.impaled = true
		return o.AddDamage(1)
	},
}, {
	Name: "bleed", Text: "if it wounds: resist Fortitude, or a scratch now and each round", For: Attacker, IfWounds: true,
	Needs: "it needs a cutting weapon", Allows: when(func(o *Opening) bool { return o.Weapon().Cutting }),
	Apply: func(o *Opening) error {
		if resisted, err := o.Resisted(fortitude); resisted || err != nil {
			return err
		}
		o.Foe.begin(mark(Bleeding))
		o.Foe.state().Bleed(1)
		return nil
	},
}, {
	Name: "stun", Text: "if it wounds: resist Fortitude, or lose the next attack", For: Attacker, IfWounds: true,
	Needs: "it needs a bludgeoning weapon", Allows: when(func(o *Opening) bool { return o.Weapon().Bludgeoning }),
	Apply: unlessResisted(fortitude, Stunned),
}, {
	Name: "sunder", Text: "armor is 1 less from now on", For: Attacker, Hit: true,
	Needs: "it needs a two-handed weapon", Allows: when(func(o *Opening) bool { return o.Weapon().TwoHanded }),
	Apply: always(func(o *Opening) { o.Foe.sunder() }),
}, {
	Name: "bash", Text: "resist Strength, or be two actions out of melee", For: Attacker, Hit: true,
	Needs:  "it needs a foe whose Scale is at most 1 larger",
	Allows: when(func(o *Opening) bool { return o.Foe.traits.Scale <= o.Actor.traits.Scale+1 }),
	Apply: func(o *Opening) error {
		resisted, err := o.Resisted(strength)
		if err == nil && !resisted {
			o.Foe.sendAway(actionsToReturn)
		}
		return err
	},
}, {
	Name: "entangle", Text: "the foe is held", For: Attacker,
	Needs: "it needs an entangling weapon", Allows: when(func(o *Opening) bool { return o.Weapon().Entangling }),
	Apply: always(func(o *Opening) {
		if o.Ranged { // nobody has hold of what was thrown
			o.Foe.hold(nil)
		} else {
			o.Foe.hold(o.Actor)
		}
	}),
}, {
	Name: "grip", Text: "the foe is held", For: Attacker,
	Needs: "it needs an unarmed attack", Allows: when((*Opening).unarmed),
	Apply: always(func(o *Opening) { o.Foe.hold(o.Actor) }),
}, {
	Name: trip, Text: "resist Dexterity, or fall prone", For: Either, Melee: true, touches: true,
	Apply: unlessResisted(dexterity, Prone), inForce: foeIs(Prone),
}, {
	Name: disarm, Text: "resist weapon skill, or drop the weapon", For: Either, Melee: true,
	Needs: needsArmedFoe, Allows: when(foeIsArmed),
	Apply: unlessWeaponKept(func(o *Opening) { o.Foe.drop() }),
}, {
	Name: "damage weapon", Text: "resist weapon skill, or the weapon deals 1 less", For: Either, Melee: true,
	Needs: needsArmedFoe, Allows: when(foeIsArmed),
	Apply: unlessWeaponKept(func(o *Opening) { o.Foe.dent() }),
}, {
	Name: "change range", Text: "break away from melee: the foe resists Dexterity to close in one action, and else needs two", For: Either, Melee: true,
	Needs: "one who is held or prone cannot move", Allows: when(func(o *Opening) bool { return o.Actor.immobilizedBy() == "" }),
	Apply: func(o *Opening) error {
		switch resisted, err := o.Resisted(dexterity); {
		case err != nil:
			return err
		case resisted:
			o.Actor.sendAway(actionsToClose)
		default:
			o.Actor.sendAway(actionsToReturn)
		}
		return nil
	},
}, {
	Name: overextend, Text: "-1 on the foe's next attack or defense", For: Defender, Melee: true, Twice: true,
	Apply: always(func(o *Opening) { o.Foe.overextend() }), inForce: foeIs(Overextended),
}, {
	Name: "riposte", Text: "attack now, in place of the next turn's attack", For: Defender, Melee: true, touches: true,
	Needs:  "it needs the next attack unspent, and a riposte earns no riposte",
	Allows: when(func(o *Opening) bool { return !o.strike.riposte && o.Actor.attackLost() == "" }),
	Apply:  always(func(o *Opening) { o.strike.riposteDue = !o.strike.riposte }),
}, {
	Name: blind, Text: "resist Dexterity, or lose the next attack", For: Defender, Melee: true, Critical: true,
	Apply: unlessResisted(dexterity, Blinded), inForce: foeIs(Blinded),
}, {
	Name: "pin weapon", Text: "the foe's weapon is useless until it struggles free", For: Defender, Melee: true, Critical: true,
	Needs: needsArmedFoe, Allows: when(foeIsArmed),
	Apply: always(func(o *Opening) { o.Foe.pin(o.Actor) }),
}, {
	Name: "take weapon", Text: "resist weapon skill, or lose the weapon to the defender", For: Defender, Melee: true,
	Needs:  "it needs an unarmed defender and an armed foe",
	Allows: when(func(o *Opening) bool { return !o.Actor.Armed() && o.Foe.Armed() }),
	Apply:  unlessWeaponKept(func(o *Opening) { o.Actor.seize(o.Foe) }),
}, {
	Name: regainFooting, Text: "stand up", For: Defender,
	Needs: "it is for one who is prone", Allows: when(func(o *Opening) bool { return o.Actor.is(Prone) }),
	Apply: always(func(o *Opening) { o.Actor.end(Prone) }),
}, {
	Name: slipFree, Text: "be free of a hold and a pin", For: Defender,
	Needs:  "it is for one who is held or pinned",
	Allows: when(func(o *Opening) bool { return o.Actor.is(Held) || o.Actor.is(Pinned) }),
	Apply: always(func(o *Opening) {
		o.Actor.end(Held)
		o.Actor.end(Pinned)
	}),
}}

func when(test func(*Opening) bool) func(*Opening) (bool, error) {
	return func(o *Opening) (bool, error) { return test(o), nil }
}

func foeIsArmed(o *Opening) bool { return o.Foe.Armed() }

func foeIs(condition string) func(*Opening) bool {
	return func(o *Opening) bool { return o.Foe.is(condition) }
}

func always(effect func(*Opening)) func(*Opening) error {
	return func(o *Opening) error {
		if o.applying == nil {
			return errNotApplying
		}
		effect(o)
		return nil
	}
}

func unlessResisted(trait, condition string) func(*Opening) error {
	return func(o *Opening) error {
		if resisted, err := o.Resisted(trait); resisted || err != nil {
			return err
		}
		return o.Foe.Impose(condition, o.Actor)
	}
}

func unlessWeaponKept(effect func(*Opening)) func(*Opening) error {
	return always(func(o *Opening) {
		if !o.keepsWeapon() && o.Foe.Armed() {
			effect(o)
		}
	})
}
