package names

import "testing"

func TestAMinusIsAMinus(t *testing.T) {
	if got, want := Plain("−1\u00a0–2\t—3 ＋é"), "-1 -2 -3 +é"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
