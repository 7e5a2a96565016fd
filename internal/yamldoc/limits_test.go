package yamldoc

import (
	"fmt"
	"strings"
	"testing"
)

func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func stairs(n int) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.Repeat(" ", i) + "a:\n")
	}
	return b.String()
}

func TestAFileAtALimitIsRead(t *testing.T) {
	deep := strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth)
	reads(t, deep, deep)
	reads(t, stairs(MaxDepth), strings.Repeat(`{"a":`, MaxDepth)+"null"+strings.Repeat("}", MaxDepth))
	reads(t, numbered("k%d: 1\n", MaxKeys), "{"+strings.TrimSuffix(numbered(`"k%d":1,`, MaxKeys), ",")+"}")
}

func TestAFileBeyondALimitIsRefusedWithTheLimit(t *testing.T) {
	laughs, chain := "a0: &a0 [x, x]\n", "a0: &a0 [x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
		chain += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i+1, i)
	}
	long := strings.Repeat("x", 100_000)
	for _, c := range []struct{ text, want string }{
		{strings.Repeat(" ", MaxBytes+1), "limit of 8 MiB"},
		{strings.Repeat("[", 50_000), "1:33: this is nested too deep; the limit is 32"},
		{strings.Repeat("- ", 50_000), "1:65: this is nested too deep"},
		{strings.Repeat("{a: ", 1000), "nested too deep"},
		{stairs(MaxDepth + 1), "33:34: this is nested too deep"},
		{chain, "with its aliases this is nested too deep"},
		{numbered("k%d: 1\n", MaxKeys+1), "1001:6: this mapping has too many keys; the limit is 1000"},
		{"{" + numbered("k%d: 1, ", MaxKeys+1) + "}", "too many keys"},
		{strings.Repeat("1,", MaxMarks+1), "the limit is 1200000"},
		{strings.Repeat("<", 1_000_000), `100 "<" in a row`},
		{strings.Repeat("&a ", 1000) + "b", "an anchor cannot follow another"},
		{long + ": [" + strings.Repeat("1,", 1000) + "]", "under long keys"},
		{laughs, "the limit is 2000000 values"},
		{"- &a " + long + "\n" + strings.Repeat("- *a\n", 1000), "the limit is 2000000 values"},
	} {
		refuses(t, c.text, c.want)
	}
}

// BenchmarkParse shows that the time for an item does not grow with the file,
// for the shapes on which the YAML library alone is quadratic.
func BenchmarkParse(b *testing.B) {
	for _, shape := range []struct{ name, start, item, end string }{
		{"plain", "", "- a: %d\n  b: [x, y]\n", ""},
		{"empty", "", "- a%d:\n  b:\n-\n", ""},
		{"merged", "- &a {x: 1}\n", "- <<: *a\n  b: %d\n", ""},
		{"json", "[", `{"a":%d,"b":"c"},`, "0]"},
		{"tabs", `"`, strings.Repeat("\t", 20) + "%d", `"`},
	} {
		for _, n := range []int{5000, 50_000} {
			data := []byte(shape.start + numbered(shape.item, n) + shape.end)
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					var r Report
					if r.Parse("f", data) == nil {
						b.Fatal(listed(&r))
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
			})
		}
	}
}
