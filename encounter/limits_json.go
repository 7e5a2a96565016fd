package encounter

import "fmt"

// A jsonSize counts the values in a JSON text, and those of them that are items
// of a list. Reading one can take hundreds of times its length in memory.
type jsonSize struct{ values, items int }

// The most that a save and a command may hold.
var (
	saveLimit    = jsonSize{values: 2_000_000, items: 500_000}
	commandLimit = jsonSize{values: 200_000, items: 200_000}
)

// sizeOfJSON builds no value, and leaves it to the reader to find faults.
func sizeOfJSON(data []byte) (size jsonSize) {
	var open []byte // the brackets that have yet to close
	opened := false // whether the last mark was one of them
	for i := 0; i < len(data); i++ {
		c := data[i]
		if c <= ' ' {
			continue
		}
		closes := c == ']' || c == '}'
		if len(open) > 0 && (c == ',' || opened && !closes) {
			size.values++
			size.items += either(open[len(open)-1] == '[', 1, 0)
		}
		switch opened = c == '[' || c == '{'; {
		case opened:
			open = append(open, c)
		case closes && len(open) > 0:
			open = open[:len(open)-1]
		case c == '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				i += either(data[i] == '\\', 1, 0)
			}
		}
	}
	return size
}

// check reports why data holds too much. The error goes on from a verb.
func (limit jsonSize) check(data []byte) error {
	switch size := sizeOfJSON(data); {
	case size.values > limit.values:
		return fmt.Errorf("%d values; the limit is %d", size.values, limit.values)
	case size.items > limit.items:
		return fmt.Errorf("%d values in lists; the limit is %d", size.items, limit.items)
	}
	return nil
}
