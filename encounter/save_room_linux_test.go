//go:build !race

package encounter

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestASaveIsRefusedRatherThanRunOutOfMemory(t *testing.T) {
	const capped = "FRAY_TEST_CAPPED"
	if os.Getenv(capped) == "" { // the cap gets a process of its own
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), capped+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v: %.1000s", err, out)
		}
		return
	}
	small := surely(surely(surely(Parse("e.yaml", []byte(plainPair))).NewTable(TableOptions{})).Save())
	large := `{"format":"fray-save","version":1,"undo":[{"cast":{"add":[` + strings.Repeat(`{"fate":{},"majestic":{}},`, 400_000) + `{}]}}]}`
	var pages uint64
	surely(fmt.Sscan(string(surely(os.ReadFile("/proc/self/statm"))), &pages))
	most := pages*uint64(os.Getpagesize()) + 256<<20
	alike(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: most, Max: most}), nil)

	surely(Open(small))
	_, err := Open([]byte(large))
	refusedWith(t, err, "more memory")
	alike(t, errors.Is(err, ErrDamagedSave), false)
}
