// Package manual has only tests, which hold the README and docs/ to the product.
// The language of a fenced block says how:
//
//   - go: it is an excerpt of an Example whose output is checked. A line that starts
//     with "// ..." stands for any lines.
//   - sh: each command succeeds.
//   - console: each command after "$ " prints the lines below it. A line "..."
//     stands for any lines.
//   - any other: a test in the package that it concerns reads it from the page.
//
// Commands run in a copy of examples/, with fray on the PATH. A block that starts
// with a comment naming a file, such as "-- fury.lua", is saved there first.
//
// The snippets in the tables of the tutorial and of encounter files are run too.
package manual
