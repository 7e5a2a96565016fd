package encounter

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/internal/strictjson"
	"github.com/frayrpg/fray/rules"
)

func TestASaveOfTooManyValuesIsRefusedUnread(t *testing.T) {
	const head = `{"format":"fray-save","version":1,`
	for want, text := range map[string]string{
		"500001 values in lists; the limit is 500000": head + `"undo":[` + strings.Repeat("0,", 500_000) + "0]}",
		"2000001 values; the limit is 2000000":        head + strings.Repeat(`"":0,`, 1_999_998) + `"":0}`,
	} {
		_, err := Open([]byte(text))
		refusedWith(t, err, want)
		alike(t, errors.Is(err, ErrDamagedSave), true)
	}
}

func TestASaveLeavesOutHistoryRatherThanHoldTooManyValues(t *testing.T) {
	table := surely(surely(Parse("e.yaml", []byte(plainPair))).NewTable(TableOptions{}))
	for n := range 40 {
		surely(table.Do(SetVar{Name: "n", Value: rules.Number(float64(n))}))
	}
	whole := strictjson.SizeOf(surely(table.Save()))
	alike(t, len(surely(Open(surely(table.saveWithin(MaxSaveBytes, whole)))).history.past), 40)
	for _, most := range []strictjson.Size{{Values: whole.Values - 1, Items: whole.Items}, {Values: whole.Values, Items: whole.Items - 1}} {
		alike(t, len(surely(Open(surely(table.saveWithin(MaxSaveBytes, most)))).history.past), 20)
	}
	_, err := table.saveWithin(MaxSaveBytes, strictjson.Size{Values: 10, Items: 10})
	refusedWith(t, err, "values; the limit is 10")
}

func TestACommandOfTooManyValuesIsRefusedUnread(t *testing.T) {
	table := surely(surely(Parse("e.yaml", []byte(plainPair))).NewTable(TableOptions{}))
	entry := `{"name": "Cara", "meta": [` + strings.Repeat("0,", 200_000) + "0]}"
	for _, given := range [][]byte{[]byte(entry), surely(json.Marshal(entry))} {
		_, err := table.Do(Join{Entry: given})
		refusedWith(t, err, "the limit is 200000")
	}
}
