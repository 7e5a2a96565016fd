package reallua

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed testdata/prelude.lua
	prelude string
	//go:embed testdata/grammar.txt
	grammarText string
)

// grammar holds the forms of each kind of expression and statement; its file says how they are written.
var grammar = func() map[string][]string {
	forms, kind := map[string][]string{}, ""
	for line := range strings.Lines(grammarText) {
		switch text := strings.TrimSpace(line); {
		case text == "" || line[0] == '#':
		case line[0] != '\t':
			kind = text
		default:
			for form := range strings.SplitSeq(text, " | ") {
				forms[kind] = append(forms[kind], strings.ReplaceAll(form, " ; ", "\n"))
			}
		}
	}
	return forms
}()

type program struct {
	seed   uint64
	lua    string // the reference that can run it
	source string
}

type variable struct{ name, kind string }

// A place is what the code being written may use.
type place struct {
	variables []variable
	own       int  // the variables from here on belong to this function
	settable  int  // those before this one may not be set
	quiet     bool // whether this is in a function that may be called within an expression
	returns   bool
	varargs   bool
	inLoop    bool
	labels    []string // that lie ahead
	blocks    int      // around this place
}

type generator struct {
	place
	*rand.Rand
	out        strings.Builder
	gotos      bool
	names      int
	depth      int // of expressions
	statements int // left to write
}

// generate returns a program that ends, and relies on nothing that Lua leaves open.
func generate(seed uint64) program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), gotos: seed%3 == 0, statements: 24}
	g.variables = []variable{{"G", "num"}, {"H", "any"}}
	g.expand("<start>;\n")
	for g.statements > 0 {
		g.statement()
	}
	g.out.WriteString("replay()\n")
	g.showVariables(len(g.variables))
	p := program{seed, "lua5.1", prelude + g.out.String()}
	if strings.Contains(p.source, "::") { // a label
		p.lua = "lua5.2"
	}
	return p
}

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// choose writes one of the forms of a kind that are allowed here.
func (g *generator) choose(kind string) {
	forms := grammar[kind]
	if simple := grammar["simple "+kind]; simple != nil && g.IntN(4) <= g.depth {
		forms = simple
	}
	if forms == nil {
		panic("the grammar has no " + kind)
	}
	for {
		form := pick(g, forms)
		if need, rest, _ := strings.Cut(form, "? "); strings.HasPrefix(need, "?") {
			if !g.allows(need[1:]) {
				continue
			}
			form = rest
		}
		g.expand(form)
		return
	}
}

func (g *generator) allows(need string) bool {
	switch need {
	case "5.1":
		return !g.gotos
	case "goto":
		return g.gotos
	case "label":
		return len(g.labels) > 0
	case "loop":
		return g.inLoop
	case "function":
		return g.returns
	case "varargs":
		return g.varargs
	case "loud":
		return !g.quiet
	case "room":
		return g.statements > 0 && g.blocks < 4
	case "rarely":
		return g.IntN(20) == 0
	}
	panic("the grammar asks for " + need)
}

// expand writes a form, with each <part> in it filled in.
func (g *generator) expand(form string) {
	var named []string
	var unbound []variable
	var outer []place
	name := func(text string) {
		named = append(named, text)
		g.out.WriteString(text)
	}
	for {
		text, part, rest := cutPart(form)
		g.out.WriteString(text)
		form = rest
		switch verb, kind, _ := strings.Cut(part, " "); verb {
		case "":
			return
		case "1", "2", "3", "4":
			g.out.WriteString(named[verb[0]-'1'])
		case "get":
			name(g.find(kind, 0))
		case "set":
			name(g.find(kind, g.settable))
		case "own":
			name(g.find(kind, g.own))
		case "new":
			unbound = append(unbound, variable{g.newName(kind), kind})
			name(unbound[len(unbound)-1].name)
		case "name":
			name(g.newName("x"))
		case "open":
			outer = append(outer, g.place)
			g.open(kind, named)
		case "bind":
			g.variables, unbound = append(slices.Clip(g.variables), unbound...), nil
		case "close":
			g.place, outer = outer[len(outer)-1], outer[:len(outer)-1]
		case "statements":
			g.block()
		case "label":
			g.out.WriteString(pick(g, g.labels))
		case "many":
			for range pick(g, []int{48, 49, 50, 51, 99, 100}) {
				g.out.WriteString(strconv.Itoa(g.IntN(400)) + ", ")
			}
		default:
			nests := len(grammar["simple "+part]) > 0
			if nests {
				g.depth++
			}
			g.choose(part)
			if nests {
				g.depth--
			}
		}
	}
}

// cutPart cuts a form around its first <part>. Lua's own < has a space or = after it.
func cutPart(form string) (before, part, after string) {
	for i := range len(form) - 1 {
		if form[i] == '<' && form[i+1] != ' ' && form[i+1] != '=' {
			part, after, _ = strings.Cut(form[i+1:], ">")
			return form[:i], part, after
		}
	}
	return form, "", ""
}

// open begins a scope, which is a loop, a function and so on as the words say.
func (g *generator) open(words string, named []string) {
	for word := range strings.FieldsSeq(words) {
		switch word {
		case "loop":
			g.inLoop = true
		case "function":
			g.own, g.returns, g.varargs, g.inLoop, g.labels = len(g.variables), true, false, false, nil
		case "quiet":
			g.quiet, g.settable = true, len(g.variables)
		case "varargs":
			g.varargs = true
		case "continue":
			g.labels = append(slices.Clip(g.labels), "continue")
		case "named":
			g.labels = append(slices.Clip(g.labels), named[0])
		default:
			panic("the grammar opens " + word)
		}
	}
}

// find returns a variable from the first'th on, most often a recent one, or else a field that stands in for it.
func (g *generator) find(kind string, first int) string {
	var found []string
	for _, v := range g.variables[first:] {
		if v.kind == kind {
			found = append(found, v.name)
		}
	}
	if len(found) == 0 {
		return "spare." + kind
	}
	return found[max(g.IntN(len(found)), g.IntN(len(found)))]
}

// newName now and then hides a variable of the same kind.
func (g *generator) newName(kind string) string {
	if v := pick(g, g.variables); v.kind == kind && (kind == "num" || kind == "any") && g.IntN(3) == 0 {
		return v.name
	}
	g.names++
	return fmt.Sprint(kind[:1], g.names)
}

func (g *generator) block() {
	depth := g.depth
	g.depth, g.blocks = 0, g.blocks+1
	g.out.WriteString("\n")
	for range g.IntN(4) {
		g.statement()
	}
	if g.IntN(2) == 0 {
		g.showVariables(4)
	}
	g.depth, g.blocks = depth, g.blocks-1
}

func (g *generator) statement() {
	g.statements--
	g.choose("statement")
	g.out.WriteString(";\n")
}

func (g *generator) showVariables(most int) {
	var names []string
	for _, v := range g.variables[max(len(g.variables)-most, 0):] {
		names = append(names, v.name)
	}
	fmt.Fprintf(&g.out, "show(%s);\n", strings.Join(names, ", "))
}
