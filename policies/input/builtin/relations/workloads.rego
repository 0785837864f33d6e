# METADATA
# description: Rules across the fields of the kinds that make Pods.
package statute.input.builtin.relations.workloads

import data.statute.input.builtin.cron
import data.statute.input.builtin.field
import data.statute.input.builtin.relations.pods
import data.statute.lib.selector
import data.statute.lib.value

_restart_policy := ["template", "spec", "restartPolicy"]

# METADATA
# description: What Deployment, DaemonSet, ReplicaSet and StatefulSet have in common.
long_running(spec) := array.flatten([_selection(spec), _keeps_running(spec), unknown_volumes(spec)])

# METADATA
# description: The mounts of a Pod template that name no volume.
unknown_volumes(spec) := [fault |
	claims := {claim.metadata.name | some claim in value.list(spec, "volumeClaimTemplates")}
	some fault in pods.unknown_volumes(["template", "spec"], spec.template.spec, claims)
]

_selection(spec) := [field.broken(["selector"], "selector is empty", "add matchLabels with the template's labels")] if {
	is_object(spec.selector)
	object.get(spec.selector, "matchLabels", null) in {null, {}}
	not field.is_given(spec.selector, "matchExpressions")
} else := [field.given(fault, [spec.selector, object.filter(labels, _keys(spec.selector)), _names(labels)])] if {
	is_object(spec.selector)
	is_object(spec.template)
	selector.malformed_expressions(spec.selector) == []
	labels := value.map(value.map(spec.template, "metadata"), "labels")
	not selector.matches(_as_decoded(spec.selector), _without_nulls(labels))
	said := concat("", ["selector does not match the labels of the template", _first_difference(spec.selector, labels)])
	fault := field.broken(["selector"], said, "give spec.template.metadata.labels every label that the selector asks for")
} else := []

_as_decoded(written) := object.union(written, {"matchLabels": _without_nulls(value.map(written, "matchLabels"))})

_without_nulls(labels) := {key: field.or_default(labels, key, "") | some key, _ in labels}

_keys(written) := object.keys(value.map(written, "matchLabels")) | {expression.key |
	some expression in value.list(written, "matchExpressions")
}

# A variable may stand for a key.
_names(labels) := object.keys(labels)

_first_difference(written, labels) := min({sprintf(", which lack %s=%v", [key, wanted]) |
	some key, wanted in value.map(written, "matchLabels")
	object.get(labels, key, null) != wanted
}) if {
	not object.subset(labels, value.map(written, "matchLabels"))
} else := ""

_keeps_running(spec) := array.concat(
	[{"problem": "enum", "path": _restart_policy, "got": policy, "allowed": ["Always"]} |
		policy := spec.template.spec.restartPolicy
		policy in {"Never", "OnFailure"}
	],
	[field.broken(["template", "spec", "activeDeadlineSeconds"], said, "remove it") |
		is_number(spec.template.spec.activeDeadlineSeconds)
		said := "only the Pods of a Job may have an activeDeadlineSeconds"
	],
)

# METADATA
# description: A rollout must have longer than it takes one Pod to count as ready.
progress_deadline(spec) := [field.broken([key], said, "raise progressDeadlineSeconds") |
	deadline := field.or_default(spec, "progressDeadlineSeconds", 600)
	wait := field.or_default(spec, "minReadySeconds", 0)
	is_number(deadline)
	is_number(wait)
	deadline <= wait
	key := field.those_set(spec, ["progressDeadlineSeconds", "minReadySeconds"])[0]
	said := sprintf("progressDeadlineSeconds, %d, must be more than minReadySeconds, %d", [deadline, wait])
]

_zero := {0, "0%"}

# METADATA
# description: A rollout must be allowed to add a Pod or to take one away.
stuck_rollout(rollout, default_surge) := [field.broken(["maxUnavailable"], said, "raise one of them") |
	field.or_default(rollout, "maxSurge", default_surge) in _zero
	rollout.maxUnavailable in _zero
	said := "maxUnavailable and maxSurge may not both be 0"
]

# METADATA
# description: A DaemonSet does one of the two, and by default takes one Pod away.
daemon_rollout(strategy) := [object.union(fault, {"path": array.concat(["rollingUpdate"], fault.path)}) |
	field.text(strategy, "type") in {"RollingUpdate", ""}
	some fault in array.concat(stuck_rollout(strategy.rollingUpdate, 0), _surges_too(strategy.rollingUpdate))
]

_surges_too(rollout) := [field.given(fault, rollout) |
	not field.or_default(rollout, "maxSurge", 0) in _zero
	not field.or_default(rollout, "maxUnavailable", 1) in _zero
	fault := field.broken(["maxSurge"], "a DaemonSet may surge only if maxUnavailable is 0", "set maxUnavailable: 0")
]

# METADATA
# description: A Job's Pods must end, and a Pod's default is to restart for ever.
job_restarts(spec) := [field.broken(_restart_policy, said, "set restartPolicy to Never or OnFailure")] if {
	is_object(spec.template.spec)
	field.or_default(spec.template.spec, "restartPolicy", "Always") == "Always"
	said := "the Pods of a Job may not have the restartPolicy Always, which is the default"
} else := [field.broken(_restart_policy, "a podFailurePolicy needs restartPolicy: Never", "change it to Never")] if {
	is_object(spec.podFailurePolicy)
	spec.template.spec.restartPolicy == "OnFailure"
} else := []

# METADATA
# description: A schedule must be one that cron reads.
schedule(spec) := [field.given(field.broken(["schedule"], said, fix), spec.schedule) |
	field.text(spec, "schedule") != ""
	[said, fix] := cron.objection(spec.schedule)
]

# METADATA
# description: A time zone must be one of the IANA database.
time_zone(spec) := [field.given(field.broken(["timeZone"], said, fix), spec.timeZone) |
	is_string(spec.timeZone)
	not _is_time_zone(spec.timeZone)
	said := sprintf("timeZone is %q, which is no time zone", [spec.timeZone])
	fix := "write a name of the IANA database, such as Europe/Oslo or Etc/UTC"
]

_is_time_zone(name) if {
	not lower(name) in {"", "local"}
	is_array(time.date([0, name]))
}
