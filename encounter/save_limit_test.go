package encounter

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
)

func TestASaveThatWouldBeTooLargeKeepsTheNearestHistory(t *testing.T) {
	table := surely(surely(Parse("e.yaml", []byte(plainPair))).NewTable(TableOptions{}))
	for n := range 40 {
		surely(table.Do(SetVar{Name: "n", Value: rules.Number(float64(n))}))
	}
	limit := len(surely(table.Save())) - 1
	data := surely(table.saveWithin(limit, saveLimit))
	opened := surely(Open(data))
	surely(opened.Do(Undo{}))
	if n := opened.View().Vars["n"]; len(data) > limit || n != rules.Number(38) {
		t.Errorf("%d bytes against a limit of %d, and undo gives %v", len(data), limit, n)
	}
	if _, err := table.saveWithin(100, saveLimit); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("with no room even for the state, got %v", err)
	}
}
