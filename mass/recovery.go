package mass

// Rest ends the scene, before the first round or after the last. Characters
// recover as they do after a Fate fight. Units lose their stress and the same
// effects, but keep their consequences.
func (f *Fight) Rest(periods int) error {
	return f.engine.Command(func() error {
		if err := f.host.Rest(f.engine, periods); err != nil {
			return err
		}
		for _, unit := range f.Units() {
			if len(unit.Stress().Marked()) > 0 {
				f.engine.Must(unit.ClearStress())
			}
		}
		return nil
	})
}
