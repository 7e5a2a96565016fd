package reallua

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua"
)

var (
	programs = flag.Uint64("programs", 0, "how many programs to compare with lua5.1 and lua5.2")
	first    = flag.Uint64("first", 1, "the seed of the first program")
)

// batchSize is how many programs are generated and given to the references at a time.
const batchSize = 500

func TestProgramsPrintWhatRealLuaPrints(t *testing.T) {
	if *programs == 0 {
		t.Skip("pass -programs N to compare with lua5.1 and lua5.2")
	}
	compared, failing, differing := map[string]int{}, 0, 0
	for start, end := *first, *first+*programs; start < end; start += batchSize {
		batches := map[string][]program{}
		for seed := start; seed < min(start+batchSize, end); seed++ {
			p := generate(seed)
			batches[p.lua] = append(batches[p.lua], p)
		}
		for reference, batch := range batches {
			for i, want := range realOutputs(t, reference, batch) {
				compared[reference]++
				if strings.Contains(want, failure) {
					failing++
				}
				if report := difference(batch[i], want); report != "" {
					if differing++; differing <= 3 {
						t.Errorf("%s\n%s", report, batch[i].source)
					}
				}
			}
		}
	}
	t.Logf("compared %v; %d end in an error; %d differ", compared, failing, differing)
	if failing > int(*programs/10)+1 {
		t.Error("too many programs end in an error to test much")
	}
}

// TestProgramsRunAlikeAsScenariosAndHooks keeps the generator working where there is no real Lua.
func TestProgramsRunAlikeAsScenariosAndHooks(t *testing.T) {
	for seed := range uint64(30) {
		p := generate(seed)
		scenario, err := output(asScenario, p)
		if hook, _ := output(asHook, p); hook != scenario || strings.HasPrefix(scenario, failure) {
			t.Errorf("seed %d: %v\nas a scenario:\n%s\nas a hook:\n%s", seed, err, scenario, hook)
		}
	}
}

// failure and a line number end the output of a program that fails.
const failure = "error at line "

// driver runs the programs on its input, and ends each one's output with a zero byte as they end.
const driver = `
local function report()
	local level = 2
	while debug.getinfo(level).source ~= "=program" do level = level + 1 end
	print("` + failure + `" .. debug.getinfo(level).currentline)
end
for source in io.read("*a"):gmatch("%Z+") do
	xpcall(assert((loadstring or load)(source, "=program")), report)
	io.write("\0")
end`

func realOutputs(t *testing.T, reference string, batch []program) []string {
	t.Helper()
	var input, complaints strings.Builder
	for _, p := range batch {
		input.WriteString(p.source + "\x00")
	}
	cmd := exec.CommandContext(t.Context(), reference, "-e", driver)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input.String()), &complaints
	printed, err := cmd.Output()
	outputs := strings.Split(string(printed), "\x00")
	if err != nil || len(outputs) != len(batch)+1 {
		p := batch[min(len(outputs), len(batch))-1]
		t.Fatalf("%s, at seed %d: %v\n%s\n%s", reference, p.seed, err, &complaints, p.source)
	}
	return outputs[:len(batch)]
}

// difference describes the first line that Fray prints wrongly, if there is one.
func difference(p program, want string) string {
	for way, run := range map[string]runner{"scenario": asScenario, "hook": asHook} {
		if got, err := output(run, p); got != want {
			ours, theirs := strings.Split(got, "\n"), strings.Split(want, "\n")
			same := 0
			for same < min(len(ours), len(theirs))-1 && ours[same] == theirs[same] {
				same++
			}
			return fmt.Sprintf("seed %d as a %s (error: %v), line %d of the output:\n  Fray: %s\n%s: %s", p.seed, way, err, same+1, ours[same], p.lua, theirs[same])
		}
	}
	return ""
}

type runner func(host lua.Host, source string) error

func output(run runner, p program) (string, error) {
	var lines []string
	host := lua.Host{Limits: lua.Limits{Steps: 1e8}, Print: func(line string) { lines = append(lines, line+"\n") }}
	host.Funcs = map[string]any{"say": host.Print}
	err := run(host, p.source)
	if fault, ok := errors.AsType[*lua.Error](err); ok {
		lines = append(lines, fmt.Sprintf("%s%d\n", failure, fault.Line))
	}
	return strings.Join(lines, ""), err
}

func asScenario(host lua.Host, source string) error {
	return lua.Scenario{Host: host, Limits: host.Limits}.Run("program", source)
}

// asHook makes locals of the globals, which a hook cannot set. It prints through the
// host, since the lines that a hook prints are dropped if it fails.
func asHook(host lua.Host, source string) error {
	house, err := host.Load("program", `rules.modifier("Program", function() local print, G, H = say `+source+" end)")
	if err != nil {
		return err
	}
	_, err = fate.Try(dice.Seeded(1), fate.Options{House: house.Fate()}, fate.Character{Name: "Asha"}, "Might", fate.Fair)
	return err
}
