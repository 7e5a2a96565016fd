package narrate

import "github.com/frayrpg/fray/rules"

func fateSystem() system {
	return system{name: "fate", ladder: true, event: func(*Narrator, rules.Event) {}}
}
