package encounter

import (
	"errors"
	"math"
	"syscall"
)

// canMap reports whether the process may have size more bytes of address space.
// It takes no memory to find out.
func canMap(size int64) bool {
	block, err := syscall.Mmap(-1, 0, int(min(size, math.MaxInt)), syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err == nil {
		err = syscall.Munmap(block)
	}
	return !errors.Is(err, syscall.ENOMEM)
}
