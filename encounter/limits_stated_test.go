package encounter

import (
	"testing"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/yamldoc"
)

func TestTheStatedLimitsAreThoseOfTheReader(t *testing.T) {
	if MaxBytes != yamldoc.MaxBytes || MaxScripts != plan.MaxListedScripts {
		t.Errorf("the reader takes %d bytes and %d scripts", yamldoc.MaxBytes, plan.MaxListedScripts)
	}
}
