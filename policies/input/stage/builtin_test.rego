package statute.input.stage.builtin_test

import data.harness

# regal ignore:pointless-import
import data.statute.input as manifest
import data.statute.input.builtin.checks
import data.statute.input.builtin.types
import data.statute.input.model.formats
import data.statute.lib.kube
import data.statute.lib.words

_pod := {"containers": [{"name": "web", "image": "web:1"}]}

_deployment := {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
	"selector": {"matchLabels": {"app": "web"}},
	"template": {"metadata": {"labels": {"app": "web"}}, "spec": _pod},
}}

_with_pod(spec) := object.union(_deployment, {"spec": {"template": {"spec": spec}}})

_faults(type, node) := {[words.path(fault.path), fault.problem] | some fault in checks.faults(type, node)}

test_sound_object if harness.quiet("input/invalid-field", [_deployment], {})

test_fault_is_worded_at_its_path if {
	broken := _with_pod({"containers": [{"name": "web", "image": "web:1", "imagePullPolicy": "always"}]})
	[found] := harness.fires("input/invalid-field", [broken], {})
	[found.path, found.fix] == ["spec.template.spec.containers[0].imagePullPolicy", "did you mean Always?"]
}

test_deepest_field_is_reached if {
	term := {"topologyKey": "zone", "labelSelector": {"matchExpressions": [{"key": "a", "operator": "Is"}]}}
	preferred := {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 1, "podAffinityTerm": term}]}
	pod := object.union(_pod, {"restartPolicy": "Never", "affinity": {"podAffinity": preferred}})
	spec := {"schedule": "@daily", "jobTemplate": {"spec": {"template": {"spec": pod}}}}
	job := {"apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": "a"}, "spec": spec}
	[found] := harness.fires("input/invalid-field", [job], {})
	endswith(found.path, "matchExpressions[0].operator")
}

test_observed_inventory_or_switched_off if {
	broken := _with_pod({"dnsPolicy": "Any"})
	harness.quiet("input/invalid-field", [object.union(broken, {"metadata": {"uid": "1"}})], {})
	harness.quiet("input/invalid-field", [], {"inventory": [broken]})
	harness.quiet("input/invalid-field", [broken], {"parameters": {"input": {"validate": false}}})
}

test_value_that_is_not_known_yet if {
	mounts := [{"name": "data", "mountPath": "/data"}]
	pod := {
		"dnsPolicy": "${POLICY}", "hostname": "$HOST", "volumes": [{"name": "${VOLUME}"}],
		"containers": [{"name": "web", "image": "web:1", "volumeMounts": mounts}],
	}
	document := object.union(_with_pod(pod), {"spec": {"selector": {"matchLabels": {"app": "${APP}"}}}})
	harness.quiet("input/invalid-field", [document], {})
}

test_variable_that_nothing_fills_in if {
	facts := {"source.origins": {"apps/Deployment/default/web": [{"final": true}]}}
	[found] := harness.fires("input/invalid-field", [_with_pod({"hostname": "${HOST}"})], {"facts": facts})
	found.severity == "error"
}

test_secret_is_not_quoted if {
	secret := {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "data": {"pin": "open sesame"}}
	[found] := harness.fires("input/invalid-field", [secret], {})
	found.message == "pin is not base64"
}

test_refused[name] if {
	some name, [type, node, path, problem] in {
		"required": ["Container", {"name": "a"}, "image", "missing"],
		"empty is missing": ["Container", {"name": "a", "image": ""}, "image", "missing"],
		"format": ["Meta", {"name": "Web"}, "name", "format"],
		"length": ["CronJobMeta", {"name": concat("", ["a" | some _ in numbers.range(1, 53)])}, "name", "length"],
		"range": ["ContainerPort", {"containerPort": 0}, "containerPort", "range"],
		"item of a list": ["NetworkPolicySpec", {"policyTypes": ["Ingress", "egress"]}, "policyTypes[1]", "enum"],
		"quoted port": ["TCPSocket", {"port": "80"}, "port", "format"],
		"label key": ["Labels", {"a b": "c"}, "a b", "format"],
		"quantity": ["Amounts", {"memory": "1GB"}, "memory", "format"],
		"unique": ["PodSpec", object.union(_pod, {"volumes": [{"name": "a"}, {"name": "a"}]}), "volumes[1]", "repeated"],
		"name of both": ["PodSpec", object.union(_pod, {"initContainers": _pod.containers}), "containers[0]", "repeated"],
		"none of": ["Probe", {"periodSeconds": 1}, "", "none"],
		"two of": ["Variable", {"name": "A", "value": "a", "valueFrom": {}}, "valueFrom", "several"],
		"needed": ["Profile", {"type": "Localhost"}, "localhostProfile", "missing"],
		"only with": ["DeploymentStrategy", {"type": "Recreate", "rollingUpdate": {}}, "rollingUpdate", "forbidden"],
		"not above": ["TrafficPort", {"port": 2, "endPort": 1}, "port", "rule"],
		"request": ["Resources", {"requests": {"memory": "1Gi"}, "limits": {"memory": "1G"}}, "requests.memory", "rule"],
		"selector": [
			"DeploymentSpec", object.union(_deployment.spec, {"selector": {"matchLabels": {"app": "db"}}}),
			"selector", "rule",
		],
		"job restarts": ["JobSpec", {"template": {"spec": _pod}}, "template.spec.restartPolicy", "rule"],
		"no nameserver": [
			"PodSpec", object.union(_pod, {"dnsPolicy": "None", "dnsConfig": {}}),
			"dnsConfig.nameservers", "missing",
		],
		"no ports": ["ServiceSpec", {}, "ports", "missing"],
		"unnamed port": ["ServiceSpec", {"ports": [{"port": 1, "name": "a"}, {"port": 2}]}, "ports[1].name", "missing"],
		"exception": ["IPBlock", {"cidr": "192.0.2.0/24", "except": ["192.0.2.0/24"]}, "except[0]", "rule"],
		"secret key": ["Secret", {"type": "kubernetes.io/tls", "data": {"tls.crt": ""}}, `data["tls.key"]`, "rule"],
	}
	_faults(type, node) == {[path, problem]}
}

test_accepted[name] if {
	some name, [type, node] in {
		"null is absent": ["DeploymentStrategy", {"type": "Recreate", "rollingUpdate": null}],
		"empty takes the default": ["ContainerPort", {"containerPort": 80, "protocol": "", "name": ""}],
		"wrong type is the schema's": ["ContainerPort", {"containerPort": "80", "protocol": 6}],
		"equal amounts": ["Resources", {"requests": {"cpu": "100m"}, "limits": {"cpu": 0.1}}],
		"headless": ["ServiceSpec", {"clusterIP": "None"}],
		"port of two protocols": ["ServiceSpec", {"ports": [
			{"name": "a", "port": 53},
			{"name": "b", "port": 53, "protocol": "UDP"},
		]}],
	}
	_faults(type, node) == set()
}

test_schedule[schedule] if {
	some schedule, refused in {
		"*/5 * * * *": false, "0 08 1,15 JAN-jun Sun": false, "@every 1h30m": false, "0 0 ? * 1-5/2": false,
		"0 0 * * 7": true, "60 * * * *": true, "* * * *": true, "0 0 0 * * *": true, "5-1 * * * *": true,
		"*/0 * * * *": true, "@reboot": true, "TZ=UTC 0 0 * * *": true,
	}
	has_faults := _faults("CronJobSpec", {"schedule": schedule, "jobTemplate": {}}) != set()
	has_faults == refused
}

test_time_zone[zone] if {
	some zone, refused in {"Europe/Oslo": false, "Europe/Olso": true, "Local": true}
	has_faults := _faults("CronJobSpec", {"schedule": "@daily", "jobTemplate": {}, "timeZone": zone}) != set()
	has_faults == refused
}

# A name that no table has would switch its check off without a word.
test_tables_name_only_what_exists if {
	parts := {type | some row in types.table; some type in row.parts}
	roots := {type | some kinds in types.kinds; some type in kinds}
	parts | roots == object.keys(types.table)

	used := {format | some row in types.table; some format in row.values; is_string(format)}
	used - object.keys(formats.table) == set()
}

test_manifest_lists_every_kind if {
	listed := {concat("/", [kube.group(version), kind]) | some version, kinds in types.kinds; some kind, _ in kinds}
	listed == {kind | some stage in manifest.stages; stage.name == "builtin"; some kind in stage.kinds}
}
