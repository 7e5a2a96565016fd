package shorthand

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/names"
)

// Complete returns typed with as much added as is certain, and if there are
// several ways to go on, those. What it adds is fit for a terminal.
func Complete(table *encounter.Table, typed string) (completed string, options []string) {
	p := newParser(table, typed)
	p.order()
	start := -1
	for _, o := range p.offers {
		switch found := o.fitting(typed[o.start:]); {
		case len(found) == 0:
		case o.start > start:
			start, options = o.start, found
		case o.start == start:
			options = append(options, found...)
		}
	}
	if start < 0 {
		return typed, nil
	}
	begun := typed[start:]
	options = closest(begun, distinct(options))
	if len(options) == 1 {
		return typed[:start] + p.finished(start, options[0]), nil
	}
	if shared := sharedStart(options); len(shared) > len(begun) && spell(begun).begins(spell(shared)) {
		return typed[:start] + shared, options
	}
	return typed, options
}

// finished returns a whole option as it is typed at start.
func (p *parser) finished(start int, option string) string {
	if strings.HasSuffix(option, string(filepath.Separator)) {
		return option
	}
	_, isCommand := commandNamed(strings.ToLower(option))
	hidden := isCommand || slices.Contains(p.verbs(), strings.ToLower(option))
	if hidden && strings.TrimSpace(p.line[:start]) == "" && slices.Contains(p.everyone(), option) {
		return `"` + option + `" `
	}
	return option + " "
}

func (o offer) fitting(begun string) (found []string) {
	if o.files {
		return filesBeginning(begun)
	}
	typed := spell(strings.TrimLeft(begun, `"“`))
	for _, option := range o.words {
		if name := spell(option); typed.begins(name) || typed.fit(name) != unfit {
			found = append(found, name.shown)
		}
	}
	return found
}

// closest prefers the options that begin with what is typed to those that hold it.
func closest(begun string, options []string) []string {
	typed := spell(begun)
	if first := slices.DeleteFunc(slices.Clone(options), func(o string) bool { return !typed.begins(spell(o)) }); len(first) > 0 {
		return first
	}
	return options
}

func sharedStart(options []string) string {
	shared := []rune(options[0])
	for _, option := range options[1:] {
		letters, n := []rune(option), 0
		for n < min(len(shared), len(letters)) && unicode.ToLower(shared[n]) == unicode.ToLower(letters[n]) {
			n++
		}
		shared = shared[:n]
	}
	return string(shared)
}

func filesBeginning(begun string) (found []string) {
	folder, name := filepath.Split(begun)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be read offers nothing
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name) && (name != "" || !strings.HasPrefix(entry.Name(), ".")) {
			found = append(found, names.Printable(folder+entry.Name()+only(entry.IsDir(), string(filepath.Separator))))
		}
	}
	return found
}
