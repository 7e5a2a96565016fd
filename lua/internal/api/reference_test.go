package api

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frayrpg/fray/lua/internal/bridge"
)

// cells returns the fields and the methods among all, as two cells of a table.
func cells(all []*bridge.Member, declared map[string]declaration, owner string) (fields, methods string) {
	var f, m []string
	for _, member := range all {
		if member.Field {
			f = append(f, "`"+member.Name+"`")
		} else {
			m = append(m, fmt.Sprintf("`%s(%s)`", member.Name, strings.Join(paramsOf(declared, owner, member), ", ")))
		}
	}
	return strings.Join(f, " "), strings.Join(m, " ")
}

// referenceTables returns the rows of the reference's tables, by first heading.
func referenceTables(declared map[string]declaration) map[string]string {
	rows := map[string]string{}
	add := func(heading, owner string, all []*bridge.Member) {
		if fields, methods := cells(all, declared, owner); len(all) > 0 {
			rows[heading] += fmt.Sprintf("| `%s` | %s | %s |\n", owner, fields, methods)
		}
	}
	for _, m := range schema().Modules {
		_, funcs := cells(m.Funcs, declared, m.Name)
		rows["Global"] += fmt.Sprintf("| `%s` | %s |\n", m.Name, funcs)
	}
	for _, c := range schema().Classes {
		for _, view := range slices.Concat([]*bridge.Class{c}, c.Views) {
			add("Object", typeName(view.Type), view.Members)
		}
	}
	for _, d := range schema().Data {
		add("Table", typeName(d.Type), d.Members)
	}
	return rows
}

func TestTheReferenceIsInStep(t *testing.T) {
	path := filepath.Join("..", "..", "..", "docs", "lua-reference.md")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	for heading, rows := range referenceTables(declarations(t)) {
		at := regexp.MustCompile(`(?m)^\| ` + heading + ` \|.*\n\|[-|]+\n((?:.+\n)*)`).FindStringSubmatchIndex(page)
		if at == nil {
			t.Fatalf("no table is headed %s", heading)
		}
		page = page[:at[2]] + rows + page[at[3]:]
	}
	inStep(t, path, page)
}
