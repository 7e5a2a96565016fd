package encounter

import (
	"testing"

	"github.com/frayrpg/fray/internal/document"
)

func TestTheStatedLimitsAreThoseOfTheReader(t *testing.T) {
	if MaxBytes != document.MaxBytes || maxValues != document.MaxExpansion {
		t.Errorf("the reader takes %d bytes and %d values", document.MaxBytes, document.MaxExpansion)
	}
}
