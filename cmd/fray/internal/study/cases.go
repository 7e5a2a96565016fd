package study

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/cmd/fray/internal/cli"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua"
)

// maxCases bounds a comparison, whose lists of values multiply.
const maxCases = 32

var errTooManyCases = cli.UsageError(fmt.Sprintf("there are too many cases to compare; the limit is %d", maxCases))

// asWritten names the case that sets nothing.
const asWritten = "as written"

// A comparedCase is a variant of an encounter, and what the tables call it.
type comparedCase struct {
	name string
	cli.Variant
}

// A settingList is several settings in one argument.
type settingList []cli.Setting

// UnmarshalText reads settings with semicolons between them, or with spaces if they hold none.
func (l *settingList) UnmarshalText(text []byte) error {
	*l = nil
	if names.Equal(string(text), asWritten) {
		return nil
	}
	parts := splitOutsideBrackets(string(text), ';')
	spaced := len(parts) == 1 && strings.Count(parts[0], "=") > 1
	if spaced {
		parts = strings.Fields(parts[0])
	}
	*l = make(settingList, len(parts))
	for i, part := range parts {
		if err := (*l)[i].UnmarshalText([]byte(part)); err != nil && spaced {
			return fmt.Errorf(`%w; put ";" between settings that hold spaces`, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// splitOutsideBrackets splits text at each mark that is in no brackets or double quotes.
func splitOutsideBrackets(text string, mark rune) (parts []string) {
	start, depth, quoted := 0, 0, false
	for i, r := range text {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '[' || r == '{':
			depth++
		case r == ']' || r == '}':
			depth--
		case r == mark && depth == 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// cases returns those of a comparison: each file with each --case and each listed
// value, under all the other changes. If that makes only one, it is compared with the
// file as written.
func (c Compare) cases() (all []comparedCase, err error) {
	for _, file := range slices.Concat([]string{c.File}, c.Others) {
		common := c.Variant
		common.File, common.Set = file, slices.DeleteFunc(slices.Clone(c.Set), listsValues)
		varied, err := c.varied(common)
		if err != nil {
			return nil, err
		}
		for _, own := range varied {
			words := cli.Variant{ChangeFlags: cli.ChangeFlags{Set: own}}.Changes()
			if c.Others != nil {
				words = slices.Insert(words, 0, file)
			}
			each := comparedCase{cmp.Or(strings.Join(words, " "), asWritten), common}
			each.Set = slices.Concat(common.Set, own)
			for i := len(common.Set); i < len(each.Set); i++ {
				name := each.Set[i].Name
				if slices.ContainsFunc(each.Set[:i], func(s cli.Setting) bool { return names.Equal(s.Name, name) }) {
					return nil, cli.UsageError(fmt.Sprintf("%.80q is set twice; give all its values in one --set, or one in each --case", name))
				}
			}
			all = append(all, each)
		}
	}
	switch only := all[0].Variant; {
	case len(all) > maxCases:
		return nil, errTooManyCases
	case len(all) > 1:
		return all, nil
	case only.Changes() == nil:
		return nil, cli.UsageError("there is nothing to compare; give another file, --rules FILE, --without SCRIPT or --set NAME=A,B")
	default:
		return []comparedCase{{asWritten, cli.Variant{File: c.File}}, {strings.Join(only.Changes(), " "), only}}, nil
	}
}

// varied returns each --case with every combination of the values that --set lists.
func (c Compare) varied(common cli.Variant) ([]settingList, error) {
	cases := c.Case
	if cases == nil {
		cases = []settingList{nil}
	}
	for _, s := range c.Set {
		if !listsValues(s) {
			continue
		}
		values, err := valuesOf(s, common)
		if err != nil {
			return nil, err
		}
		if len(cases)*len(values) > maxCases {
			return nil, errTooManyCases
		}
		var crossed []settingList
		for _, before := range cases {
			for _, s.Value = range values {
				crossed = append(crossed, append(slices.Clone(before), s))
			}
		}
		cases = crossed
	}
	return cases, nil
}

// aRange matches such as "3..7" and "Fair..Great".
var aRange = regexp.MustCompile(`^([^.\[{"]+)\.\.([^.]+)$`)

func listsValues(s cli.Setting) bool {
	return len(splitOutsideBrackets(s.Value, ',')) > 1 || aRange.MatchString(s.Value)
}

// valuesOf returns the values that s lists, with its ranges written out.
func valuesOf(s cli.Setting, v cli.Variant) (values []string, err error) {
	for _, item := range splitOutsideBrackets(s.Value, ',') {
		ends := aRange.FindStringSubmatch(item)
		if ends == nil {
			values = append(values, item)
			continue
		}
		read, write := func(end string) (int, error) { return strconv.Atoi(strings.TrimSpace(names.Plain(end))) }, strconv.Itoa
		from, notFrom := read(ends[1])
		to, notTo := read(ends[2])
		if notFrom != nil || notTo != nil {
			words, err := ladderOf(v)
			if err != nil {
				return nil, err
			}
			from, notFrom = words.Parse(ends[1])
			to, notTo = words.Parse(ends[2])
			write = words.Word
		}
		if err := cmp.Or(notFrom, notTo); err != nil {
			return nil, cli.UsageError(fmt.Sprintf("%v: a range is of whole numbers or ladder words: %v", s, err))
		}
		for n := from; n != to; n += cmp.Compare(to, from) {
			if values = append(values, write(n)); len(values) > maxCases {
				return nil, errTooManyCases
			}
		}
		values = append(values, write(to))
	}
	return values, nil
}

// ladderOf returns the ladder that an encounter's ratings are read by.
func ladderOf(v cli.Variant) (ladder.Ladder, error) {
	enc, err := v.Load(encounter.Loader{}, lua.Host{Print: func(string) {}}.Load)
	if err != nil {
		return ladder.Ladder{}, err
	}
	table, err := enc.NewTable(encounter.TableOptions{})
	if err != nil {
		return ladder.Ladder{}, err
	}
	return ladder.Ladder(table.System().Ladder), nil
}
