package main

import (
	"fmt"
	"slices"
	"strings"
)

// maxCases bounds a comparison, whose lists of values multiply.
const maxCases = 32

// A contender is one of the cases that are compared.
type contender struct {
	name string
	variant
}

// A settingList is several settings in one argument.
type settingList []setting

func (l *settingList) UnmarshalText(text []byte) error {
	words := strings.Fields(string(text))
	if len(words) == 0 {
		words = []string{""} // for its error
	}
	*l = make(settingList, len(words))
	for i, word := range words {
		if err := (*l)[i].UnmarshalText([]byte(word)); err != nil {
			return err
		}
	}
	return nil
}

// contenders returns the cases of a comparison. Where options have several
// values, those are the cases, and every other change holds for all of them.
// Otherwise they are the file as written, and the file with the changes.
func contenders(v variant, spelledOut []settingList) ([]contender, error) {
	varied := spelledOut
	if varied == nil {
		varied = []settingList{nil}
	}
	common := v
	common.Set = nil
	for _, s := range v.Set {
		if !strings.Contains(s.Value, ",") {
			common.Set = append(common.Set, s)
		} else if varied = crossed(varied, s); len(varied) > maxCases {
			break
		}
	}
	if len(varied) > maxCases {
		return nil, usageError(fmt.Sprintf("there are too many cases to compare; the limit is %d", maxCases))
	}
	var all []contender
	if len(varied) == 1 {
		written := variant{encounterArgument: encounterArgument{File: v.File}}
		v.Set = slices.Concat(v.Set, varied[0])
		if v.changes() == nil {
			return nil, usageError("there is nothing to compare; give --rules FILE, --without SCRIPT or --set OPTION=A,B")
		}
		return append(all, contender{"as written", written}, contender{strings.Join(v.changes(), " "), v}), nil
	}
	for _, own := range varied {
		each := contender{strings.Join(variant{changeFlags: changeFlags{Set: own}}.changes(), " "), common}
		each.Set = slices.Concat(common.Set, own)
		all = append(all, each)
	}
	return all, nil
}

// crossed returns each case with each of the values that s lists.
func crossed(cases []settingList, s setting) (all []settingList) {
	for _, before := range cases {
		for value := range strings.SplitSeq(s.Value, ",") {
			one := s
			one.Value = strings.TrimSpace(value)
			all = append(all, append(slices.Clone(before), one))
		}
	}
	return all
}

// sharedChanges names the changes that hold for all the cases.
func sharedChanges(cases []contender) string {
	shared := cases[0].changes()
	for _, each := range cases[1:] {
		shared = slices.DeleteFunc(shared, func(change string) bool { return !slices.Contains(each.changes(), change) })
	}
	return strings.Join(shared, ", ")
}
