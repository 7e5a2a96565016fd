package names

import "testing"

var ranges = Words[uint8]{Kind: "range", List: []string{"near", "very far"}}

func TestAWordReadsBack(t *testing.T) {
	if text, err := ranges.Marshal(1); err != nil || string(text) != "very far" {
		t.Errorf("wrote %q, %v", text, err)
	}
	var v uint8
	if err := ranges.Unmarshal(&v, []byte("Very_Far")); err != nil || v != 1 {
		t.Errorf("read %d, %v", v, err)
	}
}

func TestAValueOrWordOutsideTheListIsRefused(t *testing.T) {
	if _, err := ranges.Marshal(2); err == nil || ranges.String(2) != "range(2)" {
		t.Errorf("2 is %s, %v", ranges.String(2), err)
	}
	v := uint8(1)
	if err := ranges.Unmarshal(&v, []byte("naer")); err == nil || v != 1 {
		t.Errorf("read %d, %v", v, err)
	}
}
