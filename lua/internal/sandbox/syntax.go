package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/frayrpg/fray/internal/text"
)

// An outline is how a script's blocks and brackets pair up, as far as it can be scanned.
type outline struct {
	lines   []string
	notUTF8 map[int]bool
	open    []ast.Token // not closed by the end, outermost first
	suspect *ast.Token  // the first block that was closed from further left than it began
	last    int         // the line of the last token
	failed  int         // the line on which an unreadable token began
}

var closers = map[string]string{"function": "end", "if": "end", "do": "end", "repeat": "until", "(": ")", "{": "}", "[": "]"}

func closes(word string) bool {
	return word == "end" || word == "until" || word == ")" || word == "}" || word == "]"
}

// scan outlines source, and panics if it nests so deep that parsing it would be costly.
func scan(source []byte) *outline {
	o := &outline{lines: strings.Split(string(source), "\n"), last: 1}
	o.notUTF8 = linesNotUTF8(o.lines)
	scanner := parse.NewScanner(bytes.NewReader(source), "")
	chain := 0 // operators since the last token that ends an expression
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		if err != nil {
			o.failed = token.Pos.Line
		}
		if err != nil || token.Type == parse.EOF {
			return o
		}
		o.last = token.Pos.Line
		if token.Type == parse.TString {
			o.checkEncoding(token)
			continue
		}
		switch token.Str {
		case "..", "^", "-", "#", "not":
			chain++
		case ",", "=", "then", "do", "end":
			chain = 0
		}
		o.pair(token)
		if len(o.open) > maxDepth || chain > 8*maxDepth {
			panic(tooDeep(o.last))
		}
	}
}

func (o *outline) pair(token ast.Token) {
	if closers[token.Str] != "" {
		o.open = append(o.open, token)
		return
	}
	if !closes(token.Str) || len(o.open) == 0 || o.failed != 0 {
		return
	}
	opener := o.open[len(o.open)-1]
	if closers[opener.Str] != token.Str {
		o.failed = token.Pos.Line // the parser stops here at the latest
		return
	}
	o.open = o.open[:len(o.open)-1]
	if token.Str == "end" && o.suspect == nil && o.indent(token.Pos.Line) < o.indent(opener.Pos.Line) {
		o.suspect = &opener
	}
}

func (o *outline) text(line int) string { return o.lines[min(max(line, 1), len(o.lines))-1] }

func (o *outline) indent(line int) int {
	return len(o.text(line)) - len(strings.TrimLeft(o.text(line), " \t"))
}

// syntaxError puts the parser's error in words that say what to do.
func (o *outline) syntaxError(err error) *Error {
	var fault *parse.Error
	if !errors.As(err, &fault) {
		return &Error{Message: err.Error()}
	}
	line := fault.Pos.Line
	switch {
	case strings.HasPrefix(fault.Message, "unterminated"):
		return &Error{Line: max(o.failed, 1), Message: "a string that starts here has no closing quote"}
	case strings.HasPrefix(fault.Message, "invalid multiline"):
		return &Error{Line: max(o.failed, o.last), Message: "a long string or comment is not closed with ]]"}
	case line == parse.EOF && len(o.open) > 0:
		return o.unclosed()
	case line == parse.EOF:
		return &Error{Line: o.last, Message: "syntax error: the script ends in the middle of a statement"}
	}
	text := o.text(line)
	end := min(max(fault.Pos.Column, 1), len(text))
	start := max(end-len(fault.Token), 0)
	if hint := hintAt(text[:start], text[start:]); hint != "" {
		return &Error{Line: line, Message: "syntax error: " + hint}
	}
	if len(o.open) > 0 && line == o.failed && closes(fault.Token) {
		return o.unclosed()
	}
	message := fmt.Sprintf("syntax error near %q", clip(fault.Token))
	if fault.Message != "syntax error" && fault.Message != "parse error" {
		message += ": " + strings.ToLower(fault.Message)
	}
	return &Error{Line: line, Message: message}
}

func (o *outline) unclosed() *Error {
	opener := o.open[len(o.open)-1]
	if o.suspect != nil && closers[opener.Str] == "end" && o.suspect.Pos.Line > opener.Pos.Line {
		opener = *o.suspect
	}
	message := fmt.Sprintf("syntax error: the %q on line %d is missing its %q", opener.Str, opener.Pos.Line, closers[opener.Str])
	for _, text := range o.lines[opener.Pos.Line-1:] {
		if opener.Str == "if" && strings.Contains(text, "else if ") {
			message += `; "else if" needs an "end" of its own, and "elseif" does not`
			break
		}
	}
	return &Error{Line: opener.Pos.Line, Message: message}
}

// foreignSyntax are spellings from other languages, the longer before the shorter.
var foreignSyntax = []struct{ typed, hint string }{
	{"!=", "write ~= for !="},
	{"<>", "write ~= for <>"},
	{"===", "write == for ==="},
	{"&&", `write "and" for &&`},
	{"||", `write "or" for ||`},
	{"//", "Lua has no //: a comment starts with --, and math.floor(a / b) divides to a whole number"},
	{"/*", "Lua has no /* */: write --[[ a comment ]]"},
	{"..=", "Lua has no ..=: write x = x .. y"},
	{"+=", "Lua has no +=: write x = x + 1"},
	{"-=", "Lua has no -=: write x = x - 1"},
	{"*=", "Lua has no *=: write x = x * 2"},
	{"/=", "Lua has no /=: write x = x / 2"},
	{"++", "Lua has no ++: write x = x + 1"},
	{"+", "Lua has no + before a number: write 1 for +1"},
	{"```", "this is a Markdown fence; delete the lines with ```"},
	{"**", "write ^ for **"},
	{"!", `write "not" for !`},
	{"#", "a comment starts with --, not #"},
}

// hintAt explains the token at the start of rest, where the parser gave up, or is empty.
func hintAt(before, rest string) string {
	for _, habit := range foreignSyntax {
		for back := range min(len(habit.typed), len(before)+1) {
			if strings.HasPrefix(before[len(before)-back:]+rest, habit.typed) {
				return habit.hint
			}
		}
	}
	first, _, _ := strings.Cut(strings.TrimSpace(before), " ")
	inCondition := (first == "if" || first == "elseif" || first == "while") && !strings.Contains(before, " then") && !strings.Contains(before, " do")
	switch r, _ := utf8.DecodeRuneInString(rest); {
	case r == '=' && inCondition:
		return "write == to compare; = assigns"
	case first == "elif" || first == "elsif":
		return `write "elseif" for ` + first
	case inCondition && first != "while" && r < utf8.RuneSelf && !strings.Contains(rest, "then"):
		return fmt.Sprintf(`%q needs "then" after its condition`, first)
	case rest == "" || r < utf8.RuneSelf:
		return ""
	case strings.ContainsRune("“”„‘’‚«»", r):
		return fmt.Sprintf(`%c is a curly quote; retype it as a straight one, " or '`, r)
	case r == '\u00a0' || r == '\u202f' || r == '\u2007':
		return "there is a no-break space here; retype it as a plain space"
	case r == '−' || unicode.Is(unicode.Pd, r):
		return fmt.Sprintf("%c is a dash; retype it as - for minus or -- for a comment", r)
	case r == utf8.RuneError:
		return notUTF8 + ", with straight quotes"
	case unicode.IsSpace(r) || !unicode.IsPrint(r):
		return fmt.Sprintf("there is an invisible character here (%U); delete it or retype it as a plain space", r)
	default:
		return fmt.Sprintf("%c can stand only in a string or a comment", r)
	}
}

const notUTF8 = "there is a byte here that is not UTF-8, as in a file saved as ANSI or Windows-1252; save the script as UTF-8"

// normalize returns a script as UTF-8, with no #! line and with \n after every line.
func normalize(source []byte) []byte {
	source, err := text.Decode(source)
	if err != nil {
		panic(&Error{Line: 1, Message: err.Error()})
	}
	source = bytes.ReplaceAll(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if bytes.HasPrefix(source, []byte("#!")) {
		copy(source, "--")
	}
	return source
}

// checkEncoding panics at a string that was typed in another encoding, for it
// would equal no name. Escapes may spell any bytes, and a comment may hold any.
func (o *outline) checkEncoding(literal ast.Token) {
	if utf8.ValidString(literal.Str) {
		return
	}
	// A long string that starts with a line break does not hold it.
	for line := literal.Pos.Line; line <= literal.Pos.Line+strings.Count(literal.Str, "\n")+1; line++ {
		if o.notUTF8[line] {
			panic(&Error{Line: line, Message: notUTF8})
		}
	}
}

// linesNotUTF8 returns the numbers of the lines that are not UTF-8.
func linesNotUTF8(lines []string) map[int]bool {
	found := map[int]bool{}
	for i, line := range lines {
		if !utf8.ValidString(line) {
			found[i+1] = true
		}
	}
	return found
}
