package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// checks are the commands of the manual that run tests or serve until stopped,
// each with the file that runs it and the words by which it does.
var checks = map[string]struct{ file, words string }{
	"go test ./...":                    {".ci/run", "go test ./..."},
	"go run -C .ci/api .":              {".ci/run", "go run -C .ci/api ."},
	"go run ./examples/web -out site":  {".ci/web", "go run . -out"},
	"go run ./examples/web -port 9000": {"examples/web/_tests/harness.js", `"-port"`},
	"go run ./examples/web":            {"examples/web/_tests/harness.js", `"./examples/web"`},
}

type command struct {
	line   string
	output []string
}

func (b block) commands() (all []command) {
	if b.language != "sh" && b.language != "console" {
		return nil
	}
	for line := range strings.SplitSeq(strings.ReplaceAll(strings.Join(b.lines, "\n"), "\\\n", ""), "\n") {
		if typed, prompted := strings.CutPrefix(line, "$ "); prompted || b.language == "sh" || all == nil {
			all = append(all, command{line: typed})
		} else {
			all[len(all)-1].output = append(all[len(all)-1].output, line)
		}
	}
	return all
}

var fileComment = regexp.MustCompile(`^(?:-- ([\w-]+\.lua)|# ([\w-]+\.yaml))$`)

// file returns the name that the block's first line gives it, if any.
func (b block) file() string {
	if name := fileComment.FindStringSubmatch(b.lines[0]); name != nil {
		return name[1] + name[2]
	}
	return ""
}

// runsFile reports whether a command on the page names the file.
func (p page) runsFile(name string) bool {
	return slices.ContainsFunc(p.blocks, func(b block) bool {
		return slices.ContainsFunc(b.commands(), func(c command) bool { return slices.Contains(strings.Fields(c.line), name) })
	})
}

func isOmission(line string) bool { return strings.TrimSpace(line) == "..." }

func trimmed(text string) []string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

func runElsewhere(line string) bool {
	line, _, _ = strings.Cut(line, "#")
	check, ok := checks[strings.TrimSpace(line)]
	return ok && strings.Contains(textOf(check.file), check.words)
}

func TestEveryCommandDoesWhatThePageShows(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the manual's commands are for bash")
	}
	const install = "go install ./cmd/fray"
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	if output, err := bash(root, install); err != nil {
		t.Fatalf("%s: %v\n%s", install, err, output)
	}
	built := strings.NewReplacer(install, "true", "go run ./cmd/fray", "fray")

	for _, p := range pages() {
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			dir := folderOf(t, p)
			for _, b := range p.blocks {
				for _, c := range b.commands() {
					if runElsewhere(c.line) {
						continue
					}
					output, err := bash(dir, built.Replace(c.line))
					if b.language == "sh" && err != nil {
						t.Errorf("%s: %s: %v\n%s", b.at, c.line, err, output)
					}
					if b.language == "console" && !fits(trimmed(strings.Join(c.output, "\n")), trimmed(output), isOmission) {
						t.Errorf("%s: %s printed something else:\n%s", b.at, c.line, output)
					}
				}
			}
		})
	}
}

// folderOf makes the folder in which a page's commands run.
func folderOf(t *testing.T, p page) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(root, "examples"))); err != nil {
		t.Fatal(err)
	}
	for _, b := range p.blocks {
		if name := b.file(); name != "" {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.Join(b.lines, "\n")+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	return dir
}

func bash(dir, line string) (string, error) {
	cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", line)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	return string(output), err
}
