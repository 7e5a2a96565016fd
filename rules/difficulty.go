package rules

// Test throws r against a difficulty, offers invocations, reports the outcome
// and returns the margin. The test succeeds if that is 0 or more.
func (e engine) Test(r *Roll, difficulty int) (margin int) {
	e.Throw(r)
	e.Invoke(r, nil, func(*Roll) bool { return r.Total() >= difficulty })
	margin = r.Total() - difficulty
	if e.Listening() {
		e.Emit(Tested{
			Who: r.Actor.Name(), Kind: r.Kind, Skill: r.Skill,
			Total: r.Total(), Difficulty: difficulty, Margin: margin, Success: margin >= 0,
		})
	}
	return margin
}

// A TestResult is how a test against a difficulty came out.
type TestResult struct {
	Roll       Result `json:"roll"`
	Difficulty int    `json:"difficulty"`
	Margin     int    `json:"margin"`
	Success    bool   `json:"success"`
}

// PlainTest is the command for a test that the GM calls for outside the order
// of play. It counts as c's next action, unless a hook calls for it: then it is
// part of the running command, like a saving throw. start builds the roll.
func (e engine) PlainTest(c *Combatant, difficulty int, start func() *Roll) (TestResult, error) {
	if err := checkNumber("the difficulty", difficulty); err != nil {
		return TestResult{}, err
	}
	var result TestResult
	aside := e.running
	err := e.Change(func() error {
		defer func(explaining bool) { e.explaining = explaining }(e.explaining)
		e.explaining = true // the result lists its parts, though nobody may listen
		if !aside {
			e.BeginAction(c)
			defer e.EndAction(c)
		}
		e.aside = aside
		r := start()
		e.aside = false
		margin := e.Test(r, difficulty)
		result = TestResult{Roll: r.Result(), Difficulty: difficulty, Margin: margin, Success: margin >= 0}
		return nil
	})
	if err != nil {
		return TestResult{}, err
	}
	return result, nil
}
