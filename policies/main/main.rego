# METADATA
# description: |
#   The host for `conftest test --combine -p policies`. Options come from --data, under
#   the keys of statute.yaml: `parameters`, `packs`, `severities`, `complete`, `namespace` and `now`.
# entrypoint: true
package main

import data.statute.lib.value

import data.pipeline
import data.pipeline.choices
import data.pipeline.settings

deny contains message if {
	not _combined
	message := "Statute checks objects together, so nothing was checked: run conftest with --combine"
}

deny contains problem if some problem in _problems

deny contains _result(violation) if {
	some violation in _violations
	violation.severity == "error"
}

# conftest has nothing milder than a warning.
warn contains _result(violation) if {
	some violation in _violations
	violation.severity != "error"
}

_combined if {
	is_array(input)
	every file in input {
		object.keys(file) == {"path", "contents"}
	}
}

_options["parameters"] := data.parameters

_options["packs"] := data.packs

_options["severities"] := data.severities

_options["complete"] := data.complete

_options["namespace"] := data.namespace

_problems contains problem if some problem in settings.problems(_options.parameters)

_problems contains problem if {
	given := object.union(_options, {"version": version | version := data.version})
	problems := choices.problems with input as given
	some problem in problems
}

_problems contains sprintf("now must be an RFC 3339 time, not %v", [data.now]) if not _now_ns

_now_ns := time.parse_rfc3339_ns(data.now) if data.now

_now_ns := time.now_ns() if not data.now

# METADATA
# description: |
#   The `resources`, each with its computed `status` and `readiness`, and the `violations`. The input is
#   conftest's list of files, or documents as `opa eval --input` reads them: one, an array or a List.
# entrypoint: true
report := found if {
	_problems == set()

	run := {
		"namespace": object.get(_options, "namespace", "default"),
		"params": settings.params(_options, _now_ns),
		"documents": _unlisted(_unlisted(_unlisted(_files))),
	}
	found := pipeline.report with input as run
}

_violations := report.violations if _combined

_files := [{"file": file.path, "contents": file.contents, "inventory": false} | some file in input] if {
	_combined
} else := [{"file": "", "contents": input, "inventory": false}]

# Replaces each array or List by its items, one level deep.
_unlisted(documents) := [{"file": document.file, "contents": item, "inventory": false} |
	some document in documents
	some item in _items(document.contents)
	item != null
]

_items(contents) := contents if {
	is_array(contents)
} else := [_with_type(item, contents) | some item in value.list(contents, "items")] if {
	endswith(contents.kind, "List")
	"items" in object.keys(contents)
} else := [contents]

_with_type(item, list) := object.union(item, type) if {
	object.filter(item, ["apiVersion", "kind"]) == {}
	type := {"apiVersion": list.apiVersion, "kind": trim_suffix(list.kind, "List")}
} else := item

# With --combine conftest files every result under "Combined", so the message names the file.
_result(violation) := object.union(violation, {"msg": message}) if {
	place := [part | some part in [value.text(violation, "file"), _resource(violation), violation.path]; part != ""]
	advice := [violation.fix | violation.fix != ""]
	message := sprintf("%s: %s[%s] %s", [
		concat(": ", place),
		violation.severity,
		violation.rule,
		concat("; fix: ", array.concat([violation.message], advice)),
	])
}

_resource(violation) := sprintf("%s %s", [resource.kind, concat("/", names)]) if {
	resource := violation.resource
	names := array.concat([resource.namespace | resource.namespace], [resource.name | resource.name])
} else := ""
