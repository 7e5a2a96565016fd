# Under house rules that change play.
system: fate
options: {ladder: core, max_rounds: 2}
rules: [open.lua]
combatants:
  - {name: Asha, side: red, skills: {Might: Fantastic (+6)}, resources: {wind: 2}}
  - {name: Borin, side: blue, skills: {Might: Poor}}
