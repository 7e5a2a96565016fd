package fray_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEachSystemsIndexLeadsToItsRules(t *testing.T) {
	row := regexp.MustCompile(`(?m)^//\t.*  (\w+\.go)(?:: (.*)|, .*)?$`)
	for _, pkg := range []string{"fate", "majestic", "mass"} {
		doc, _ := os.ReadFile(filepath.Join(pkg, "doc.go"))
		rows := row.FindAllStringSubmatch(string(doc), -1)
		if len(rows) == 0 {
			t.Errorf("%s has no index", pkg)
		}
		for _, m := range rows {
			source, err := os.ReadFile(filepath.Join(pkg, m[1]))
			for name := range strings.SplitSeq(m[2], ", ") {
				if err != nil || !regexp.MustCompile(`(?m)^(func (\(.*?\) )?|var )`+name).Match(source) {
					t.Errorf("%s/%s does not declare %q", pkg, m[1], name)
				}
			}
		}
	}
}
