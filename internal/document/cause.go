package document

import (
	"errors"
	"io/fs"
	"os"
)

// Cause drops the operation and the paths from the error of a file, for a
// message that names the file in its own way.
func Cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}
