package dice

import "github.com/frayrpg/fray/internal/formula"

func (n *node) formula() *formula.Node {
	switch n.op {
	case constant:
		return &formula.Node{Value: n.value}
	case rolled:
		return &formula.Node{Pool: n.pool.formula()}
	case chosen:
		f := &formula.Node{Choice: n.group.asChoice()}
		for _, member := range n.group.members {
			f.Members = append(f.Members, member.formula())
		}
		return f
	case grouped:
		return n.left.formula()
	case negated:
		return (&node{op: subtracted, left: &node{}, right: n.left}).formula()
	default:
		sign := map[operation]int64{added: 1, subtracted: -1}[n.op]
		return &formula.Node{Left: n.left.formula(), Right: n.right.formula(), Apply: n.op.apply, Sign: sign}
	}
}

func (p *pool) formula() *formula.Pool {
	f := &formula.Pool{
		Count: p.count, Low: p.faces.low, High: p.faces.high,
		Ways: func(face int64) int64 {
			if p.kind == sparseFudge && face == 0 {
				return 4
			}
			return 1
		},
		Rerolls: func(face int64) bool { return anyHolds(p.rerolls, face) }, RerollOnce: p.rerollOnce,
		Compounds: p.explosion == compounding, Penetrates: p.explosion == penetrating,
		Choice: p.asChoice(),
	}
	if p.explosion != noExplosion {
		f.Explodes = p.explodesOn.holds
	}
	return f
}

func (c choice) asChoice() formula.Choice {
	return formula.Choice{
		Selected: c.selected,
		Keeps:    c.selection == keepHighest || c.selection == keepLowest,
		Highest:  c.selection == keepHighest || c.selection == dropHighest,
	}
}
