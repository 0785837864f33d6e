# METADATA
# description: Decides which packs run, and derives each stage's round from what it needs, as the engine does.
package pipeline.schedule

import data.statute.lib.group
import data.statute.lib.own

# METADATA
# description: The round of users' rules, which follows every other.
last_round := 21

# METADATA
# description: The stages to run, each with its `pack`, by round. The input is the set of kinds that are present.
stages_by_round := group.by_key(array.flatten([
	[[0, stage] | some stage in _stages; _repairs(stage)],
	[[number, stage] | some number, ids in _rounds; number > 0; some id in ids; stage := _stages[id]],
	[[last_round, stage] | some stage in _custom_stages],
]))

# Each rule of a user's is a stage, whichever packs are chosen.
_custom_stages := [{"pack": pack, "name": name, "kinds": kinds, "custom": true} |
	some pack, name
	kinds := data.statute[pack].rules[name].kinds
]

_stages[[pack, stage.name]] := object.union(stage, {"pack": pack, "index": index}) if {
	some pack in _active
	some stage in data.statute[pack].stages
	index := concat("/", [own.as_written(pack), stage.name])
}

_active := graph.reachable(_needed_packs, {pack | some pack, _ in _needed_packs; _is_chosen(pack); _is_on(pack)})

_needed_packs[pack] := {needed | some needed in data.statute[pack].needs} if {
	some pack
	data.statute[pack].stages
}

_is_chosen(_) if not data.params.packs[0]

_is_chosen(pack) if pack in data.params.packs

# A user's pack always runs.
_is_chosen(pack) if pack in {stage.pack | some stage in _custom_stages}

# The others rely on a pack that repairs objects.
_is_chosen(pack) if {
	some stage in data.statute[pack].stages
	_repairs(stage)
}

_is_on(pack) := data.statute[pack].enabled if {
	is_boolean(data.statute[pack].enabled)
} else if {
	not data.statute[pack].triggers
} else if {
	some pattern in data.statute[pack].triggers
	some kind in input
	glob.match(pattern, ["/"], kind)
} else := false

_repairs(stage) if stage.repairs

# A manifest of the first release numbers its rounds.
_repairs(stage) if stage.round == 0

_needs[id] := (named | of_packs) | numbered if {
	some id, stage in _stages
	named := {[stage.pack, name] | some name in stage.needs; not contains(name, "/")} | {other |
		some name in stage.needs
		other := split(name, "/")
		_stages[other]
	}
	of_packs := _stages_needed_by[stage.pack]
	numbered := {[stage.pack, other.name] |
		number := stage.round
		some other in data.statute[stage.pack].stages
		other.round < number
	}
}

_stages_needed_by[pack] := {[needed, stage.name] | some needed in packs; some stage in data.statute[needed].stages} if {
	some pack, packs in _needed_packs
}

# A list with the set of stages for each round. Rego has no recursion, so the steps are written out.
_rounds := _five_more(_five_more(_five_more(_five_more([{id | some id, stage in _stages; _repairs(stage)}]))))

_five_more(rounds) := _one_more(_one_more(_one_more(_one_more(_one_more(rounds)))))

_one_more(rounds) := array.concat(rounds, [ready]) if {
	done := union({ids | some ids in rounds})
	ready := {id | some id in (object.keys(_needs) - done); _needs[id] - done == set()}
	ready != set()
} else := rounds
