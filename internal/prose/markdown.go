package prose

import (
	"strings"
	"unicode"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/names"
)

// zeroWidthSpace breaks up what a backslash cannot: chats find mentions and links in the raw text.
const zeroWidthSpace = "\u200b"

// Escape returns one line of anyone's text, to be shown as it is.
func (s Style) Escape(line string) string {
	if line = names.Printable(line); s.Markdown {
		return noBlock(escapeInline(line))
	}
	return line
}

// escapeInline keeps printable text from starting formatting, a link or a mention.
func escapeInline(s string) string {
	var b strings.Builder
	runes := []rune(s + " ")
	for i, r := range runes[:len(runes)-1] {
		if strings.ContainsRune("\\*_~|`", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		if opens(r, runes[i+1]) {
			b.WriteString(zeroWidthSpace)
		}
	}
	return b.String()
}

// opens reports whether a chat may read more into a character, given the next.
func opens(r, next rune) bool {
	switch r {
	case '@', '<': // @here, <@123>, <!channel>, <b>
		return true
	case '#', '&', ':': // #general, &lt;, https://, :smile:
		return next != ' '
	case '.', '。', '．', '｡': // example.com, 10.0.0.1
		return !strings.ContainsRune(" .])", next)
	case ']': // [text](address), [label]: address
		return strings.ContainsRune("([:", next)
	}
	return false
}

// noBlock keeps the start of a line from making a heading, a list, a quote or code.
func noBlock(line string) string {
	if strings.IndexFunc(line, unicode.IsLetter) == 0 || line == "" {
		return line
	}
	return zeroWidthSpace + line
}

// markdown turns a line that was laid out for a terminal into one for a chat. It escapes the
// whole line, so that no two pieces of users' text can make up a mention between them.
func markdown(lead, line text) string {
	bold := strings.Split(ansi.Paint(ansi.Bold, "\n"), "\n") // its opening and closing codes
	words := strings.Join(strings.Fields(string(line)), " ")
	pieces := strings.Split(strings.ReplaceAll(words, bold[1], bold[0]), bold[0])
	for i, piece := range pieces {
		pieces[i] = escapeInline(piece)
	}
	pieces[0] = noBlock(pieces[0])
	return string(lead) + strings.Join(pieces, "**")
}
