package yamldoc

import (
	"strings"
	"testing"
)

func TestAWordProcessorsSpacesAndBreaksReadAsPlainOnes(t *testing.T) {
	const (
		yaml = "a:\n  - b: \"x\"  # note\n    c: { d: [1, 2] }\n"
		json = "{\n  \"a\" : [{\"b\": \"x\", \"c\": {\"d\": [1, 2]}}]\n}\n"
		want = `{"a":[{"b":"x","c":{"d":[1,2]}}]}`
	)
	for _, clean := range []string{yaml, json} {
		for _, space := range []string{"\u00a0", "\u202f", "\u2009", "\u3000"} {
			reads(t, strings.ReplaceAll(clean, " ", space), want)
			reads(t, strings.ReplaceAll(clean, "  ", space+" "), want)
		}
		for _, ending := range []string{"\v", "\u2028", "\u2029", "\u00a0\n", "\u200b\n", "\n\ufeff"} {
			reads(t, strings.ReplaceAll(clean, "\n", ending), want)
		}
	}
}

func TestOddSpacesBetweenWordsOrInSoundJSONAreKept(t *testing.T) {
	reads(t, "a: 山田\u3000太郎", "{\"a\":\"山田\u3000太郎\"}")
	reads(t, "{\"a\": \"b,\u00a0c\"}", "{\"a\":\"b,\u00a0c\"}")
}

func TestCurlyQuotesAroundAValueAreRefusedAndNotTakenForText(t *testing.T) {
	refuses(t, "a: 1\nside: “red”", "2:7: “ is a curly quote")
	refuses(t, "a: [“Quick, and dead”]", "1:5: “ is a curly quote")
	refuses(t, "a: [‘Quick, and dead’]", "1:5: ‘ is a curly quote")
	refuses(t, "a: ‘King’s own’", "1:4: ‘ is a curly quote")
	refuses(t, "a: „rot“ # note", "1:4: „ is a curly quote")
	refuses(t, "a: “Motto: none”", "1:4: “ is a curly quote")
	refuses(t, "{“a”: 1}", "1:2: “ is a curly quote")
}

func TestCurlyQuotesAndDashesWithinTextAreKept(t *testing.T) {
	reads(t, "a: [“Mad” Jack, Jo “the Hat”, ‘Tis so]\nb: the twins’", `{"a":["“Mad” Jack","Jo “the Hat”","‘Tis so"],"b":"the twins’"}`)
	reads(t, `a: "“Never”"`, `{"a":"“Never”"}`)
	reads(t, "a: |-\n  “Never”\nb: >-\n  • one\nc: – x", `{"a":"“Never”","b":"• one","c":"– x"}`)
}

func TestABulletInPlaceOfADashIsNamed(t *testing.T) {
	for _, bullet := range []string{"–", "—", "•"} {
		refuses(t, "a:\n  "+bullet+" b: 1\n    c: 2\n", "2:3: "+bullet+" is a word processor's dash or bullet")
		refuses(t, "a:\n  "+bullet+"\tb\n", "2:3: "+bullet+" is a word processor's dash or bullet")
	}
}
