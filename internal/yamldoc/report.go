package yamldoc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// MaxProblems is the most errors that a Report lists, and the most warnings.
const MaxProblems = 1000

// A Problem is something wrong at one place. Line and Column count from 1, and
// are 0 if it concerns the whole file. Message is safe to print.
type Problem struct {
	File    string
	Line    int
	Column  int
	Message string
	Warning bool
}

// A Report collects the problems of any number of files, each problem once.
// The zero value is ready to use.
type Report struct {
	problems         []Problem
	seen             map[Problem]bool
	files            map[string]int // the order in which files were first mentioned
	errors, warnings int
}

// Errors counts the errors raised so far, repeats included. A reader compares
// two counts to learn whether the part between them was sound.
func (r *Report) Errors() int { return r.errors }

// Problems returns what was found, in the order of files and lines.
func (r *Report) Problems() []Problem {
	sorted := slices.Clone(r.problems)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		return cmp.Or(r.files[a.File]-r.files[b.File], a.Line-b.Line, a.Column-b.Column)
	})
	return sorted
}

// File returns the place of a whole file.
func (r *Report) File(file string) Place {
	return Place{source: &source{file: file, report: r}}
}

func (r *Report) add(p Problem) {
	if r.seen == nil {
		r.seen, r.files = map[Problem]bool{}, map[string]int{}
	}
	listed, kind := len(r.problems)-r.warnings, "errors"
	if p.Warning {
		listed, kind = r.warnings, "warnings"
	} else {
		r.errors++
	}
	if r.seen[p] || listed > MaxProblems {
		return
	}
	if listed == MaxProblems {
		p.Message = fmt.Sprintf("there are more than %d %s; the rest are not listed", MaxProblems, kind)
	}
	if p.Warning {
		r.warnings++
	}
	if _, ok := r.files[p.File]; !ok {
		r.files[p.File] = len(r.files)
	}
	r.seen[p] = true
	r.problems = append(r.problems, p)
}

// A Place is a point in a file, at which problems can be reported.
type Place struct {
	source       *source
	line, column int
}

// File returns the name that the file was given.
func (p Place) File() string { return p.source.file }

// SeenFrom names p for a message reported at another place.
func (p Place) SeenFrom(other Place) string {
	if p.line == 0 {
		return p.File()
	}
	if p.File() == other.File() {
		return fmt.Sprintf("line %d", p.line)
	}
	return fmt.Sprintf("line %d of %s", p.line, p.File())
}

// Errorf reports something that makes the file unusable.
func (p Place) Errorf(format string, args ...any) { p.note(false, fmt.Sprintf(format, args...)) }

// Warnf reports something that is allowed but probably not meant.
func (p Place) Warnf(format string, args ...any) { p.note(true, fmt.Sprintf(format, args...)) }

// Check reports err, if there is one, and returns whether there was none.
func (p Place) Check(err error) bool {
	if err != nil {
		p.note(false, err.Error())
	}
	return err == nil
}

func (p Place) note(warning bool, message string) {
	const longest = 1000
	if len(message) > longest {
		message = fmt.Sprintf("%.*s…", longest, message)
	}
	p.source.report.add(Problem{p.File(), p.line, p.column, names.Printable(message), warning})
}

// Watch returns a func that reports whether no error has been raised since, at
// any place.
func (p Place) Watch() (sound func() bool) {
	before := p.source.report.errors
	return func() bool { return p.source.report.errors == before }
}
