package yamldoc

import "testing"

func TestPastedTextReadsAsTheCleanFile(t *testing.T) {
	for _, text := range []string{
		"\n```yaml\nname: Sir Aldous\n```\n",
		"```\n{\n\"name\": \"Sir Aldous\"}\n```",
		"// a knight\n{\n\"name\": \"Sir Aldous\"\n  // the end\n}",
		"\n\nname: Sir\u00a0Aldous",
	} {
		var report Report
		node := report.Parse("f", []byte(text)).Fields("name").Get("name")
		if name, _ := node.Name(); name != "Sir Aldous" || node.line != 3 || len(report.Problems()) > 0 {
			t.Errorf("%q: got %q, %v", text, name, report.Problems())
		}
	}
}
