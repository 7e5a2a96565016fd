package dice

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// Fudge is a throw of one to four Fudge dice. It always has a total. It has
// faces unless only the total was given, as a player with real dice may do.
// The zero value is a throw of no dice.
type Fudge struct {
	// From the low byte up: the total, the number of dice, and two bits for
	// each face (the face plus 2, so that 0 is unknown). One word keeps a
	// throw in one register.
	bits uint32
}

func packFudge(total, dice int, faces uint32) Fudge {
	return Fudge{uint32(uint8(total)) | uint32(dice)<<8 | faces<<16}
}

// throwsRoom is a power of two, which spares a bounds check.
const throwsRoom = 128

// throws[n] lists the 3ⁿ equally likely throws of n dice.
var throws = func() (all [5][throwsRoom]Fudge) {
	for n := 1; n <= 4; n++ {
		for i := range ways[n] {
			total, faces, digits := 0, uint32(0), i
			for die := range n {
				face := int(digits%3) - 1
				total += face
				faces |= uint32(face+2) << (2 * die)
				digits /= 3
			}
			all[n][i] = packFudge(total, n, faces)
		}
	}
	return all
}()

var ways = [5]uint64{1, 3, 9, 27, 81}

func checkThrowSize(n int) error {
	if n < 1 || n > 4 {
		return fmt.Errorf("a throw has 1 to 4 Fudge dice, not %d", n)
	}
	return nil
}

// FudgeFaces returns the throw that shows these faces, each -1, 0 or +1.
func FudgeFaces(faces ...int) (Fudge, error) {
	if err := checkThrowSize(len(faces)); err != nil {
		return Fudge{}, err
	}
	i := 0
	for die, face := range faces {
		if face < -1 || face > 1 {
			return Fudge{}, fmt.Errorf("a Fudge die shows -1, 0 or +1, not %d", face)
		}
		i += (face + 1) * int(ways[die])
	}
	return throws[len(faces)][i], nil
}

// FudgeTotal returns a throw of n dice of which only the total is known.
func FudgeTotal(n, total int) (Fudge, error) {
	if err := checkThrowSize(n); err != nil {
		return Fudge{}, err
	}
	if total < -n || total > n {
		return Fudge{}, fmt.Errorf("%ddF totals %d to %+d, not %+d", n, -n, n, total)
	}
	return packFudge(total, n, 0), nil
}

// ParseFudge reads a throw of n dice as a player types it: the faces, as in
// "+ - 0 +" or "+-0+", or the total, as in "+1". Text that reads both ways is
// taken as faces.
func ParseFudge(n int, text string) (Fudge, error) {
	faces, isFaces := readFaces(text)
	if isFaces && len(faces) == n {
		return FudgeFaces(faces...)
	}
	plain := strings.TrimSpace(names.Plain(text))
	// "+00" is a die short, not a total.
	if total, err := strconv.Atoi(plain); err == nil && (!isFaces || plain == "0" || plain == "+0") {
		return FudgeTotal(n, total)
	}
	if isFaces {
		return Fudge{}, fmt.Errorf("%.40q shows %d dice, but the roll is %ddF", text, len(faces), n)
	}
	return Fudge{}, fmt.Errorf("%.40q is not a roll of %ddF: type each face as +, - or 0, or type the total", text, n)
}

func readFaces(text string) (faces []int, ok bool) {
	for _, r := range names.Plain(text) {
		switch r {
		case '+':
			faces = append(faces, 1)
		case '-':
			faces = append(faces, -1)
		case '0':
			faces = append(faces, 0)
		case ' ', ',', '[', ']':
		default:
			return nil, false
		}
	}
	return faces, len(faces) > 0
}

// Total returns the sum of the faces.
func (f Fudge) Total() int { return int(int8(f.bits)) }

// Len returns the number of dice.
func (f Fudge) Len() int { return int(uint8(f.bits >> 8)) }

// HasFaces reports whether the faces are known, and not just their total.
func (f Fudge) HasFaces() bool { return f.bits>>16 != 0 }

// Faces returns each face, or nil if only the total is known. A rule that
// depends on faces gets them through [Roller.Reveal].
func (f Fudge) Faces() []int {
	if !f.HasFaces() {
		return nil
	}
	faces := make([]int, f.Len())
	for die := range faces {
		faces[die] = f.face(die)
	}
	return faces
}

func (f Fudge) face(die int) int { return int(f.bits>>(16+2*die)&3) - 2 }

// String returns the faces, as in "+ - 0 +", or else the total, as in "+1".
// [ParseFudge] reads both.
func (f Fudge) String() string {
	if !f.HasFaces() {
		if f.Total() == 0 {
			return "0"
		}
		return fmt.Sprintf("%+d", f.Total())
	}
	marks := make([]string, f.Len())
	for die, face := range f.Faces() {
		marks[die] = [...]string{"-", "0", "+"}[face+1]
	}
	return strings.Join(marks, " ")
}

// plainest returns the throw with f's total and the most blank faces.
func (f Fudge) plainest() Fudge {
	var faces uint32
	left := f.Total()
	for die := range f.Len() {
		face := max(-1, min(left, 1))
		left -= face
		faces |= uint32(face+2) << (2 * die)
	}
	return packFudge(f.Total(), f.Len(), faces)
}
