package yamldoc

import (
	"strings"
	"unicode/utf8"

	"github.com/frayrpg/fray/internal/text"
)

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns the file as UTF-8 with plain line endings.
func (s *source) decode(data []byte) (string, bool) {
	if len(data) > MaxBytes {
		s.at(0, 0).Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)
		return "", false
	}
	data, err := text.Decode(data)
	if !s.at(0, 0).Check(err) {
		return "", false
	}
	file := lineEndings.Replace(string(data))
	if i := strings.IndexByte(file, 0); i >= 0 {
		return "", s.offset(file, i).Check(text.ErrUnknown)
	}
	for i, r := range file {
		if r == utf8.RuneError && !strings.HasPrefix(file[i:], "\ufffd") {
			return s.decodeWindows(file, i)
		}
	}
	return file, true
}

// decodeWindows reads a file whose byte i is the first that is not UTF-8. That
// it is in Windows-1252 is a guess, so there is a warning.
func (s *source) decodeWindows(file string, i int) (string, bool) {
	decoded, ok := text.FromWindows1252(file)
	if !ok {
		s.offset(file, i).Errorf("the byte %#x is not UTF-8; retype this character and save the file as UTF-8", file[i])
		return "", false
	}
	s.offset(file, i).Warnf("the file is not UTF-8, so it is read as Windows-1252, where this character is %q", []rune(decoded)[i])
	return decoded, true
}

// untab turns tabs, which YAML mostly forbids, into spaces. One that indents
// counts as two, the width of "- ", and any other as one. Where some lines are
// indented with tabs and some with spaces, the nesting would be a guess.
func (s *source) untab(text string) (string, bool) {
	if !strings.Contains(text, "\t") {
		return text, true
	}
	var out strings.Builder
	s.tabs = map[int]int{}
	number, firstTabbed, firstSpaced := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		rest := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(rest)]
		tabs := strings.Count(indent, "\t")
		if indent != "" && rest != "" && rest[0] != '\n' && rest[0] != '#' {
			if tabs > 0 {
				s.tabs[number] = tabs
			}
			if tabs > 0 && firstTabbed == 0 {
				firstTabbed = number
			}
			if indent[0] != '\t' && firstSpaced == 0 {
				firstSpaced = number
			}
		}
		out.WriteString(strings.Repeat(" ", len(indent)+tabs))
		out.WriteString(strings.ReplaceAll(rest, "\t", " "))
	}
	if firstTabbed > 0 && firstSpaced > 0 && !s.isJSON {
		s.at(firstTabbed, 1).Errorf("this line is indented with a tab and line %d with spaces; use spaces throughout", firstSpaced)
		return "", false
	}
	return out.String(), true
}

// offset returns the place of the byte text[i].
func (s *source) offset(text string, i int) Place {
	before := text[:i]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return s.at(strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}
