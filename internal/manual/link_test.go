package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^)#:\s]*)(?:#([^)]+))?\)`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	benchmarks  = regexp.MustCompile(`go test \./(\S+) .*-bench '?([\w|]+)`)
)

func (p page) anchors() (all []string) {
	for _, line := range p.prose {
		if strings.HasPrefix(line, "#") {
			title := punctuation.ReplaceAllString(strings.TrimLeft(line, "# "), "")
			all = append(all, strings.ReplaceAll(strings.ToLower(title), " ", "-"))
		}
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, p := range pages() {
		for _, found := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(strings.Join(p.prose, "\n"), ""), -1) {
			target, anchor := p.path, found[2]
			if found[1] != "" {
				target = path.Join(path.Dir(p.path), found[1])
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which is not there", p.path, target)
			} else if anchor != "" && !slices.Contains(readPage(target).anchors(), anchor) {
				t.Errorf("%s links to %s#%s, which is no heading", p.path, target, anchor)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	for _, p := range pages()[1:] {
		if !strings.Contains(textOf("README.md"), "("+p.path+")") {
			t.Errorf("the README does not link to %s", p.path)
		}
	}
}

func TestEveryBenchmarkThatAFigureCitesExists(t *testing.T) {
	cited := benchmarks.FindAllStringSubmatch(textOf("docs/speed.md"), -1)
	if len(cited) == 0 {
		t.Fatal("docs/speed.md cites no benchmark")
	}
	for _, found := range cited {
		var source []byte
		for _, file := range must(filepath.Glob(filepath.Join(root, found[1], "*_test.go"))) {
			source = append(source, must(os.ReadFile(file))...)
		}
		for name := range strings.SplitSeq(found[2], "|") {
			if !regexp.MustCompile(`func Benchmark\w*` + name).Match(source) {
				t.Errorf("package %s has no benchmark %s", found[1], name)
			}
		}
	}
}
