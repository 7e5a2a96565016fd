package lua

import (
	"reflect"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An event is a name that rules.on takes: a hook of [rules.Rule] in snake_case.
type event struct {
	name string
	bind func(r *rules.Rule, h hook)
}

// events returns them all, in the order of play.
func events() []event {
	return []event{
		{"fight_start", func(r *rules.Rule, h hook) { r.FightStart = h.onFight }},
		{"round_start", func(r *rules.Rule, h hook) { r.RoundStart = h.onFight }},
		{"turn_start", func(r *rules.Rule, h hook) { r.TurnStart = h.onCombatant }},
		{"decide", func(r *rules.Rule, h hook) { r.Decide = h.decide }},
		{"modify", func(r *rules.Rule, h hook) { r.Modify = h.modify }},
		{"rolled", func(r *rules.Rule, h hook) { r.Rolled = h.onRoll }},
		{"morale", func(r *rules.Rule, h hook) { r.Morale = h.onRoll }},
		{"hit", func(r *rules.Rule, h hook) { r.Hit = h.onHit }},
		{"miss", func(r *rules.Rule, h hook) { r.Miss = h.onHit }},
		{"damage", func(r *rules.Rule, h hook) { r.Damage = h.damage }},
		{"wounding", func(r *rules.Rule, h hook) { r.Wounding = h.onHit }},
		{"wounded", func(r *rules.Rule, h hook) { r.Wounded = h.onHit }},
		{"fall", func(r *rules.Rule, h hook) { r.Fall = h.onCombatant }},
		{"turn_end", func(r *rules.Rule, h hook) { r.TurnEnd = h.onCombatant }},
		{"round_end", func(r *rules.Rule, h hook) { r.RoundEnd = h.onFight }},
		{"fight_end", func(r *rules.Rule, h hook) { r.FightEnd = h.onFight }},
	}
}

func findEvent(name string) (event, error) {
	return names.Latest("event", name, events(), func(e event) string { return e.name })
}

// subject returns the type of what the event's hook is given.
func (e event) subject() reflect.Type {
	field, _ := reflect.TypeFor[rules.Rule]().FieldByNameFunc(func(name string) bool { return names.Equal(name, e.name) })
	return field.Type.In(0)
}

func (h hook) onFight(f *rules.Fight) error         { return h.act(f, f) }
func (h hook) onCombatant(c *rules.Combatant) error { return h.act(c.Fight(), c) }
func (h hook) onRoll(r *rules.Roll) error           { return h.act(r.Actor.Fight(), r) }
func (h hook) onHit(hit *rules.Hit) error           { return h.act(hit.Target.Fight(), hit) }

func (h hook) modify(r *rules.Roll) (int, error) { return h.number(r.Actor.Fight(), r, 0) }

func (h hook) damage(hit *rules.Hit) (int, error) {
	return h.number(hit.Target.Fight(), hit, hit.Amount())
}

func (h hook) decide(q *rules.Question) (string, error) {
	return ask(h, q.Actor.Fight(), q, q.Default)
}
