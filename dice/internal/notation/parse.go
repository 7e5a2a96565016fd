package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
)

// An Error is a mistake in the notation, as package dice's ParseError describes it.
type Error struct {
	Text    string
	Column  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// Parse returns the tree of an expression, and its text with plain signs and spaces,
// which parses to the same tree. Any error is an [*Error].
func Parse(text string) (root *Node, plain string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			mistake, ok := cause.(*Error)
			if !ok {
				panic(cause)
			}
			err = mistake
		}
	}()
	p := parser{source: text}
	if n := utf8.RuneCountInString(text); n > MaxLength {
		p.fail(MaxLength, "the expression is %d characters long; the limit is %d", n, MaxLength)
	}
	column := 0
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(r)) {
			p.fail(column, "the text is not valid UTF-8")
		}
		column++
	}
	p.typed, p.plain = []rune(text), []rune(plainSigns.Replace(names.Plain(text)))
	root, plain = p.message()
	return root, plain, nil
}

var plainSigns = strings.NewReplacer("×", "*", "÷", "/")

// A parser descends this grammar, with spaces allowed between its parts:
//
//	message = ( "[[" [command] roll "]]" | [command] roll ) [ "#" comment ]
//	command = ("/" | "!") ("r" | "roll")
//	roll    = sum [ ("vs" | "vs." | "versus") sum ]
//	sum     = product { ("+" | "-") product }
//	product = factor { ("*" | "/") factor }
//	factor  = ("+" | "-") factor | operand [ "[" label "]" ]
//	operand = number | ladder word | pool | "(" sum ")" | group
//	group   = ("max" | "min") "(" sums ")" | "{" sums "}" [choice]
//	sums    = sum { "," sum }
type parser struct {
	source       string
	typed, plain []rune // alike but for signs and spaces
	at           int
	depth, dice  int
}

const endOfText = -1

func (p *parser) peek(ahead int) rune {
	if p.at+ahead >= len(p.plain) {
		return endOfText
	}
	return unicode.ToLower(p.plain[p.at+ahead])
}

func (p *parser) take(r rune) bool {
	if p.peek(0) != r {
		return false
	}
	p.at++
	return true
}

// sees reports whether text, given in lower case, comes next.
func (p *parser) sees(text string) bool {
	for i, r := range []rune(text) {
		if p.peek(i) != r {
			return false
		}
	}
	return true
}

// takeAny steps over the first of texts that comes next, and the spaces after it.
func (p *parser) takeAny(texts ...string) bool {
	i := slices.IndexFunc(texts, p.sees)
	if i >= 0 {
		p.at += utf8.RuneCountInString(texts[i])
		p.skipSpaces()
	}
	return i >= 0
}

// lowered returns what has been read since start, in lower case.
func (p *parser) lowered(start int) string { return strings.ToLower(string(p.plain[start:p.at])) }

func (p *parser) skipSpaces() {
	for p.peek(0) == ' ' {
		p.at++
	}
}

// fail ends the parse, by a panic that [Parse] returns as its error.
func (p *parser) fail(at int, format string, args ...any) {
	panic(&Error{Text: p.source, Column: at + 1, Message: fmt.Sprintf(format, args...)})
}

func (p *parser) expected(what string) {
	if p.peek(0) == endOfText {
		p.fail(p.at, "expected %s, but the text ends", what)
	}
	p.fail(p.at, "expected %s, not %q", what, string(p.typed[p.at]))
}

// countsSuccesses are the ways in which other dice rollers ask for that.
var countsSuccesses = []string{"<", ">", "=", "≤", "≥", "cs", "cf"}

// unended is expected for what should follow a whole sum.
func (p *parser) unended(what string) {
	if slices.ContainsFunc(countsSuccesses, p.sees) {
		p.fail(p.at, "successes are not counted: dice are added up, and compared with no target")
	}
	if slices.ContainsFunc(versus, p.sees) {
		p.fail(p.at, `"vs" may stand only once, between two whole rolls`)
	}
	p.expected(what)
}

func (p *parser) message() (*Node, string) {
	p.skipSpaces()
	inline := p.takeAny("[[")
	p.takeAny("/roll", "/r", "!roll", "!r")
	start := p.at
	root := p.roll()
	text := strings.TrimSpace(string(p.plain[start:p.at]))
	if inline && !p.takeAny("]]") {
		p.unended(`"]]"`)
	}
	if p.peek(0) == '#' {
		if p.dice == 0 { // to some dice rollers, 3#4dF is three rolls
			p.fail(p.at, `"#" starts a comment, so the dice must come before it`)
		}
		for p.peek(0) != endOfText && p.typed[p.at] != '\n' {
			p.at++
		}
		p.skipSpaces()
	} else if !inline && p.peek(0) != endOfText {
		p.unended("+, -, * or /")
	}
	if p.peek(0) != endOfText {
		p.unended("the end")
	}
	return root, text
}

var versus = []string{"versus", "vs.", "vs"}

func (p *parser) roll() *Node {
	left := p.sum()
	at := p.at
	if !p.takeAny(versus...) {
		return left
	}
	right := p.sum()
	return p.limit(at, &Node{Op: Opposed, Left: left, Right: right, Span: left.Span.combine(Subtracted, right.Span)})
}

func (p *parser) sum() *Node {
	return p.chain(p.product, map[rune]Op{'+': Added, '-': Subtracted})
}

func (p *parser) product() *Node {
	return p.chain(p.factor, map[rune]Op{'*': Multiplied, '/': Divided})
}

// chain reads operands joined by operators of one rank, from left to right.
func (p *parser) chain(operand func() *Node, operators map[rune]Op) *Node {
	left := operand()
	for {
		sign := p.at
		op, ok := operators[p.peek(0)]
		if !ok {
			return left
		}
		p.at++
		p.skipSpaces()
		start := p.at
		right := operand()
		if s := right.Span; op == Divided && s.Holds(0) {
			if s.Low == s.High {
				p.fail(start, "cannot divide by zero")
			}
			p.fail(start, "this could divide by zero: a divisor must be always above 0 or always below")
		}
		left = p.limit(sign, &Node{Op: op, Left: left, Right: right, Span: left.Span.combine(op, right.Span)})
	}
}

func (p *parser) limit(at int, n *Node) *Node {
	var ok bool
	if n.Span, ok = n.Span.limited(); !ok {
		p.fail(at, "the total could be too large; the limit is ±%d", MaxTotal)
	}
	return n
}

// factor also reads the spaces on both sides.
func (p *parser) factor() *Node {
	p.skipSpaces()
	switch p.peek(0) {
	case '+':
		return p.nested(p.factor)
	case '-':
		n := p.nested(p.factor)
		return &Node{Op: Negated, Left: n, Span: n.Span.combine(Negated, Span{})}
	}
	n := p.operand()
	if p.skipSpaces(); p.peek(0) == '[' {
		n.Label = p.label()
		p.skipSpaces()
	}
	return n
}

// nested steps over a sign, bracket or comma and reads what it governs.
func (p *parser) nested(inner func() *Node) *Node {
	if p.depth == MaxNesting {
		p.fail(p.at, "the expression is nested too deeply; the limit is %d", MaxNesting)
	}
	p.at++
	p.depth++
	n := inner()
	p.depth--
	return n
}

func (p *parser) operand() *Node {
	start := p.at
	switch r := p.peek(0); {
	case r == '(':
		n := p.nested(p.sum)
		if !p.take(')') {
			p.unended(fmt.Sprintf(`")" to match column %d`, start+1))
		}
		return &Node{Op: Grouped, Left: n, Span: n.Span}
	case r == '{':
		return p.braces()
	case p.takeAny("max"):
		return p.extreme(start, "max", true)
	case p.takeAny("min"):
		return p.extreme(start, "min", false)
	case r == 'd' && (p.peek(1) == 'f' || !unicode.IsLetter(p.peek(1))):
		return p.pool(start, 1)
	case unicode.IsLetter(r):
		return p.ladderWord()
	}
	n, ok := p.number()
	switch {
	case !ok:
		p.expected("dice, a number or a ladder word")
	case p.peek(0) == 'd':
		return p.pool(start, n)
	case p.peek(0) == '.' || p.peek(0) == 'e' && isDigit(p.peek(1)):
		p.fail(start, "write a whole number in digits alone; the limit is %d", MaxTotal)
	case n > MaxTotal:
		p.fail(start, "the number is too large; the limit is %d", MaxTotal)
	}
	return constantNode(n, strconv.FormatInt(n, 10))
}

func constantNode(value int64, text string) *Node {
	return &Node{Op: Constant, Value: value, Text: text, Span: Span{Low: value, High: value}}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// number reads digits. However many there are, n stops just above MaxTotal.
func (p *parser) number() (n int64, ok bool) {
	for ; isDigit(p.peek(0)); p.at++ {
		n, ok = min(n*10+int64(p.peek(0)-'0'), MaxTotal+1), true
	}
	return n, ok
}

func (p *parser) ladderWord() *Node {
	start := p.at
	for unicode.IsLetter(p.peek(0)) {
		p.at++
	}
	word := string(p.plain[start:p.at])
	value, ok := ladder.Fate2.Value(word)
	if !ok {
		p.fail(start, "%v", names.Unknown("ladder word", word, ladder.Fate2.Words))
	}
	return constantNode(int64(value), ladder.Fate2.Word(value))
}

func (p *parser) label() string {
	start := p.at
	length := slices.Index(p.typed[start:], ']')
	if length < 0 {
		p.fail(start, `the label has no closing "]"`)
	}
	for p.at++; p.at < start+length; p.at++ {
		if s := string(p.typed[p.at]); s == "[" || names.Printable(s) != s {
			p.fail(p.at, "a label cannot hold %q", s)
		}
		p.plain[p.at] = p.typed[p.at] // a label keeps its own dashes
	}
	p.at++
	label := strings.TrimSpace(string(p.typed[start+1 : start+length]))
	if label == "" {
		p.fail(start, "the label is empty")
	}
	return label
}

// extreme reads from the parenthesis after "max" or "min".
func (p *parser) extreme(start int, name string, highest bool) *Node {
	if p.peek(0) != '(' {
		p.expected(fmt.Sprintf(`"(", as in %s(4dF, 4dF)`, name))
	}
	members := p.members(')')
	if len(members) == 1 {
		p.fail(start, needsTwo)
	}
	return p.limit(start, groupNode(&Group{members, Choice{Selected: 1, Keeps: true, Highest: highest}, name + "(", ")"}))
}

// braces reads from "{" to the end of the keep or drop, if one follows.
func (p *parser) braces() *Node {
	start := p.at
	members := p.members('}')
	g, end := &Group{Members: members, Opening: "{"}, p.at
	if p.take('k') || p.take('d') {
		if len(members) == 1 {
			p.fail(start, needsTwo)
		}
		g.Choice = p.choice(end, len(members))
	}
	g.Closing = "}" + p.lowered(end)
	return p.limit(start, groupNode(g))
}

// needsTwo refuses what other dice rollers take for a choice among single dice.
const needsTwo = `a choice needs two or more rolls, with commas between them; to choose among the dice of one, write as in "4d6kh1"`

// members reads from an opening bracket to its closing one.
func (p *parser) members(closing rune) (all []*Node) {
	start := p.at
	for all == nil || p.peek(0) == ',' {
		all = append(all, p.nested(p.sum))
	}
	if !p.take(closing) {
		p.unended(fmt.Sprintf(`"," or "%c" to match column %d`, closing, start+1))
	}
	return all
}

func groupNode(g *Group) *Node { return &Node{Op: Chosen, Group: g, Span: g.span()} }
