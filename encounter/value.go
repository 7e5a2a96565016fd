package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

// number reads a whole number that may be below 0.
func number(n *document.Node) int {
	value, _ := n.Int(-rules.MaxNumber, rules.MaxNumber)
	return value
}

// amount reads a whole number from 0 up.
func amount(n *document.Node) int {
	value, _ := n.Int(0, rules.MaxNumber)
	return value
}

// positive reads a whole number from 1 up. It is 0 if n was not given.
func positive(n *document.Node) int {
	value, _ := n.Int(1, rules.MaxNumber)
	return value
}

func flag(n *document.Node) bool {
	value, _ := n.Bool()
	return value
}

// penalty reads a number that is added to rolls, and is seldom above 0.
func penalty(n *document.Node) int {
	value := number(n)
	if value > 0 {
		n.Warnf("a penalty is added to rolls, so this one helps; did you mean -%d?", value)
	}
	return value
}

// override sets a field if n was given.
func override[T any](field *T, n *document.Node, read func(*document.Node) T) {
	if n != nil {
		*field = read(n)
	}
}

// optional returns nil if n was not given, so that 0 is a value like any other.
func optional[T any](n *document.Node, read func(*document.Node) T) *T {
	if n == nil {
		return nil
	}
	return new(read(n))
}
