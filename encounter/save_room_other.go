//go:build !linux

package encounter

// canMap looks for no cap on address space outside Linux.
func canMap(int64) bool { return true }
