// Package odds works out the exact odds of anything that rolls dice.
//
// [Of] gives the distribution of a dice expression, in fractions. [Each] runs a
// function once for every way in which its dice can fall. For the odds of a
// whole fight, see package encounter.
//
// Nothing here samples. Probability that was not followed to its end is
// reported as unresolved, and work that is too large is refused with
// [ErrTooMany]; package sim gives estimates.
package odds
