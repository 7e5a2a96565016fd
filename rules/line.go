package rules

// A Line is one roll on a sheet. Total is the sum of Parts, and the dice are
// added to it.
type Line struct {
	Name  string `json:"name"`
	Skill string `json:"skill"`
	Total int    `json:"total"`
	Parts []Part `json:"parts"`
}

// Line previews r for a sheet, under a name.
func (e engine) Line(name string, r *Roll) Line {
	total := e.Preview(r)
	return Line{Name: name, Skill: r.Skill, Total: total, Parts: r.Result().Parts}
}
