# METADATA
# description: Runs every pack's stages, round by round, in pure Rego.
package pipeline.rounds

import data.pipeline.schedule
import data.statute.lib.custom
import data.statute.lib.group

# METADATA
# description: |
#   Every evaluation, in order of round, of the entries that are the input.
#   Rego has no recursion, so the rounds are written out.
evaluations := _last.evaluations

# METADATA
# description: What a question may read, once all rounds have run.
settled := {"objects": _last.objects, "facts": _last.facts, "computed": _computed(evaluations)}

_last := _round(schedule.last_round, _five_from(16, _five_from(11, _five_from(6, _five_from(1, _repaired)))))

_five_from(n, world) := _round(n + 4, _round(n + 3, _round(n + 2, _round(n + 1, _round(n, world)))))

_intake := _round(0, {"entries": input, "objects": {}, "facts": _given_facts, "evaluations": []})

_given_facts := object.get(data.params, "facts", {})

_repairs := {evaluation.entry.subject.id: evaluation.results.object | some evaluation in _intake.evaluations}

_repaired := {"entries": entries, "objects": _tree(entries), "facts": _intake.facts, "evaluations": done} if {
	done := _intake.evaluations
	entries := {id: {"file": entry.file, "subject": entry.subject, "object": object.get(_repairs, id, entry.object)} |
		some id, entry in input
	}
}

_tree(entries) := {kind: _by_namespace(of_kind) |
	some kind, of_kind in group.by_key([[entry.subject.kind, entry] | some entry in entries])
}

_by_namespace(entries) := {namespace: {entry.subject.name: entry.object | some entry in there} |
	some namespace, there in group.by_key([[entry.subject.namespace, entry] | some entry in entries])
}

_ids_by_kind := group.by_key([[entry.subject.kind, id] | some id, entry in input])

_stages_by_round := by_round if {
	kinds := object.keys(_ids_by_kind)
	by_round := schedule.stages_by_round with input as kinds
}

_present(patterns) := {kind |
	some kind, _ in _ids_by_kind
	some pattern in patterns
	glob.match(pattern, ["/"], kind)
}

_round(number, world) := world if {
	not _stages_by_round[number]
} else := {"entries": world.entries, "objects": world.objects, "facts": facts, "evaluations": done} if {
	tasks := [[stage, entry] |
		some stage in _stages_by_round[number]
		some entry in _subjects(stage, world.entries, world.facts)
	]
	fresh := _evaluate_all(tasks, world.objects, world.facts, _computed(world.evaluations))

	facts := _with_facts(world.facts, _facts(fresh))
	done := array.concat(world.evaluations, fresh)
}

_subjects(stage, entries, facts) := [{"subject": {}, "object": {"key": key, "values": values}} |
	some key, values in facts[stage.keys_of]
	count(values) >= object.get(stage, "at_least", 1)
] if {
	stage.keys_of
} else := [entry |
	kinds := _present(stage.kinds)
	some id, _ in facts[stage.named_in]
	entry := entries[id]
	entry.subject.kind in kinds
] if {
	stage.named_in
} else := [entries[id] |
	some kind in _present(stage.kinds)
	some id in _ids_by_kind[kind]
]

# A `with data` copies all that outer ones put in place, so the world must go in by the innermost.
_evaluate_all(tasks, objects, facts, computed) := [{"stage": stage, "entry": entry, "results": results} |
	some [stage, entry] in tasks
	results := _stage_results(stage) with input as entry.object
		with data.subject as entry.subject
		with data.objects as objects
		with data.facts as facts
		with data.computed as computed
]

_stage_results(stage) := {"findings": custom.violations(stage.pack, stage.name)} if {
	stage.custom
} else := _results(stage.pack, stage.name)

# Each result is named, since a dynamic reference to all of a package would take in its helpers too.
_results(pack, stage) := {name: found[0] |
	some name, found in {
		"status": [x | x := data.statute[pack].stage[stage].status],
		"readiness": [x | x := data.statute[pack].stage[stage].readiness],
		"facts": [x | x := data.statute[pack].stage[stage].facts],
		"supersedes": [x | x := data.statute[pack].stage[stage].supersedes],
		"resource": [x | x := data.statute[pack].stage[stage].resource],
		"object": [x | x := data.statute[pack].stage[stage].object],
		"glance": [data.statute[pack].stage[stage].glance | data.params.glances],
		"findings": [{finding | some finding; data.statute[pack].rules[_].report[stage][finding]}],
	}
}

_facts(fresh) := {name: {key: sort(values) | some key, values in group.by_key(pairs)} |
	some name, pairs in group.by_key([[index, [fact.key, fact.value]] |
		some evaluation in fresh
		some fact in evaluation.results.facts
		index := object.get(fact, "index", evaluation.stage.index)
	])
}

_with_facts(earlier, fresh) := {index: _with_lists(object.get(earlier, index, {}), object.get(fresh, index, {})) |
	some index in (object.keys(earlier) | object.keys(fresh))
}

_with_lists(earlier, fresh) := earlier if {
	fresh == {}
} else := fresh if {
	earlier == {}
} else := object.union(earlier, {key: sort(array.concat(object.get(earlier, key, []), values)) |
	some key, values in fresh
})

_computed(done) := {id: latest(results, ["status", "readiness"]) |
	some id, results in group.by_key([[evaluation.entry.subject.id, evaluation.results] |
		some evaluation in done
		object.filter(evaluation.results, ["status", "readiness"]) != {}
	])
}

# METADATA
# description: For each of the names, the last result that has it.
latest(results, names) := {name: given[count(given) - 1] |
	some name in names
	given := [result[name] | some result in results]
}
