package shorthand

import (
	"slices"

	"github.com/frayrpg/fray/encounter"
)

func readSheet(p *parser) Order {
	if p.offer(p.everyone()...); !p.more() {
		return Order{Request: Sheet}
	}
	return Order{Request: Sheet, Of: p.who()}
}

func readLegal(p *parser) Order {
	if p.offer(p.standing()...); !p.more() && Actor(p.view) != "" {
		return Order{Request: Legal, Of: Actor(p.view)}
	}
	return Order{Request: Legal, Of: p.who()}
}

func readHelp(p *parser) Order {
	p.usage = "help [COMMAND]"
	known := slices.Concat(each(commands(), func(c command) string { return c.name }), p.verbs(), []string{actionsTopic})
	if p.offer(known...); !p.more() {
		return Order{Request: Help}
	}
	return Order{Request: Help, Of: p.pick("command", known)}
}

func switches(on bool) func(*parser) Order {
	return func(p *parser) Order {
		known := each(p.view.Rules, func(r encounter.RuleStatus) string { return r.Name })
		likely := each(p.view.Rules, func(r encounter.RuleStatus) string { return only(r.On != on, r.Name) })
		return Order{Command: encounter.SwitchRule{Name: p.pick("house rule", known, likely...), On: on}}
	}
}

func readReload(p *parser) Order {
	known := each(p.table.Scripts(), func(s encounter.Script) string { return s.Name })
	if p.offer(known...); !p.more() && len(known) > 0 {
		return Order{Request: Reload}
	}
	return Order{Request: Reload, Of: p.pick("script", known)}
}

func (p *parser) file(needed bool) string {
	p.note(offer{files: true})
	name := p.text(nil)
	if name == "" && needed {
		p.lacks("a file")
	}
	return name
}
