// Package formula is the form in which package dice shows a parsed expression
// to package odds.
package formula

// A Node is a constant, a pool of dice, a choice among members, or an operation on two nodes.
type Node struct {
	Value int64
	Pool  *Pool

	Members []*Node
	Choice  Choice

	Left, Right *Node
	Apply       func(left, right int64) int64
	// Sign is 1 if the operation adds, -1 if it subtracts, and otherwise 0.
	Sign int64
}

// A Pool is some dice of one kind and what is done with them.
type Pool struct {
	Count     int
	Low, High int64
	// Ways returns how many of a die's sides show a face.
	Ways func(face int64) int64

	Rerolls    func(face int64) bool
	RerollOnce bool

	// Explodes is nil if no face does.
	Explodes              func(face int64) bool
	Compounds, Penetrates bool

	Choice
}

// A Choice says which dice or members count. Selected of them are kept, or else
// dropped, from the highest, or else the lowest. If it is 0, all count.
type Choice struct {
	Selected       int
	Keeps, Highest bool
}
