package encounter

import (
	"testing"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/document"
)

func TestTheStatedLimitsAreThoseOfTheReader(t *testing.T) {
	if MaxBytes != document.MaxBytes || MaxScripts != plan.MaxListedScripts {
		t.Errorf("the reader takes %d bytes and %d scripts", document.MaxBytes, plan.MaxListedScripts)
	}
}
