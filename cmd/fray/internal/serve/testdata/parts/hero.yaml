{name: Ysolde, skills: {Melee: Superb}, weapon: sword}
