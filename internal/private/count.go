package private

// A CountKind is a kind of thing that trials count.
type CountKind uint8

// The kinds.
const (
	Maneuver CountKind = iota
	Power
	HouseAction
	Invocation
)

// Counts is how often each thing has happened. The zero value is empty.
type Counts struct {
	List []Count // in no fixed order
	// Total is the sum of the list. A step that leaves it alone has counted nothing.
	Total int
}

// A Count is how often one thing has happened.
type Count struct {
	Kind CountKind
	Name string
	N    int
}

// Add counts a thing n more times. It allocates only for one that is new to the list.
func (c *Counts) Add(kind CountKind, name string, n int) {
	c.Total += n
	for i := range c.List {
		if have := &c.List[i]; have.Kind == kind && have.Name == name {
			have.N += n
			return
		}
	}
	c.List = append(c.List, Count{kind, name, n})
}

// AddAll adds other's counts.
func (c *Counts) AddAll(other *Counts) {
	for _, more := range other.List {
		c.Add(more.Kind, more.Name, more.N)
	}
}

// Reset empties c, and keeps its room.
func (c *Counts) Reset() { c.List, c.Total = c.List[:0], 0 }
