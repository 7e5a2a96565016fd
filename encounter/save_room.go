package encounter

import (
	"bytes"
	"fmt"
	"runtime"

	"github.com/frayrpg/fray/internal/strictjson"
)

// About what opening a save takes at its peak, in bytes, as measured on saves that
// fill the limits in different ways.
const (
	memoryPerByte   = 4
	memoryPerObject = 300 // a struct or a small map
	memoryPerVars   = 700 // more for a map of vars, whose entries are wide
	memoryPerValue  = 350 // of the setup and the state, which a fight copies; the history's are only kept
)

// checkRoom refuses a save that the process could not hold under a cap on its
// memory, since Go cannot recover from running out. fight is the number of
// values outside the history.
func checkRoom(data []byte, fight int) error {
	count := func(mark string) int64 { return int64(bytes.Count(data, []byte(mark))) }
	need := memoryPerByte*int64(len(data)) + memoryPerObject*count("{") + memoryPerVars*count(`"vars"`) + memoryPerValue*int64(fight)
	if canMap(need) {
		return nil
	}
	runtime.GC()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	if more := need - int64(heap.HeapIdle); more <= 0 || canMap(more) {
		return nil
	}
	return fmt.Errorf("opening this save takes about %d MiB more memory, which the process may not have; raise its limit (ulimit -v)", need>>20)
}

// A valueCount is the number of values in the JSON that it is read from.
type valueCount int

func (n *valueCount) UnmarshalJSON(data []byte) error {
	*n += valueCount(strictjson.SizeOf(data).Values)
	return nil
}
