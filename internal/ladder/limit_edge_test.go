package ladder

import "testing"

func TestARatingReachesAMillionEitherWayAndNoFurther(t *testing.T) {
	for text, want := range map[string]int{"1000000": 1_000_000, "-1000000": -1_000_000, "Legendary+999994": 1_000_000} {
		if got, err := Fate2.Parse(text); err != nil || got != want {
			t.Errorf("Parse(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"1000001", "-1000001", "Legendary+999995"} {
		if got, err := Fate2.Parse(text); err == nil {
			t.Errorf("Parse(%q) = %d, want an error", text, got)
		}
	}
}
