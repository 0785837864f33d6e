package statute.input.rules["immutable-field_test"]

import data.harness
import data.statute.lib.kube

_rule := "input/immutable-field"

_object(api_version, kind, fields) := object.union(
	{"apiVersion": api_version, "kind": kind, "metadata": {"name": "a", "namespace": "shop"}},
	fields,
)

_id(obj) := kube.id(kube.kind_of(obj), "shop", "a")

_after(previous) := {"facts": {"schema.previous": {_id(previous): [previous]}}}

_deployment(labels) := _object("apps/v1", "Deployment", {"spec": {"selector": {"matchLabels": labels}}})

_job(container) := _object("batch/v1", "Job", {"spec": {"template": {"spec": {"containers": [container]}}}})

_claim(size) := _object("v1", "PersistentVolumeClaim", {"spec": {"resources": {"requests": {"storage": size}}}})

_secret(fields) := _object("v1", "Secret", object.union({"immutable": true}, fields))

_service(spec) := _object("v1", "Service", {"spec": spec})

_stored(obj) := object.union(obj, {"metadata": {"uid": "1"}})

test_selector if {
	[found] := harness.fires(_rule, [_deployment({"app": "b"})], _after(_deployment({"app": "a"})))
	found.path == "spec.selector.matchLabels.app"
	found.message == `spec.selector of a Deployment cannot change, but matchLabels.app was "a"`
}

test_refused[name] if {
	some name, [old, new] in {
		"label removed": [_stored(_deployment({"app": "a", "tier": "b"})), _deployment({"app": "a"})],
		"image of a job": [_job({"image": "a:1"}), _job({"image": "a:2"})],
		"argument removed": [_job({"args": ["a"]}), _job({})],
		"claim shrinks": [_claim("1Gi"), _claim("1G")],
		"made headless": [_service({}), _service({"clusterIP": "None"})],
	}
	harness.fires(_rule, [new], _after(old))
}

test_accepted[name] if {
	some name, [old, new] in {
		"default written out": [_job({"image": "a"}), _job({"image": "a", "imagePullPolicy": "Always"})],
		"same quantity": [_job({"resources": {"limits": {"cpu": "1"}}}), _job({"resources": {"limits": {"cpu": "1000m"}}})],
		"added by the cluster": [_stored(_job({"image": "a", "name": "b"})), _job({"image": "a"})],
		"not known yet": [_job({"image": "a:1"}), _job({"image": "a:${TAG}"})],
		"claim grows": [_claim("1G"), _claim("1Gi")],
		"keeps its address": [_stored(_service({"clusterIP": "192.0.2.1"})), _service({})],
		"same secret": [_secret({"data": {"a": "Yg=="}}), _secret({"stringData": {"a": "b"}})],
	}
	harness.quiet(_rule, [new], _after(old))
}

test_no_earlier_version if harness.quiet(_rule, [_deployment({"app": "b"})], {})

test_secret_is_not_quoted if {
	[found] := harness.fires(_rule, [_secret({"stringData": {"a": "c"}})], _after(_secret({"stringData": {"a": "b"}})))
	found.message == "data of this Secret cannot change, since it has immutable: true"
}

test_replaced_by_annotation[key] if {
	some key, text in {
		"helm.sh/hook": "pre-upgrade",
		"argocd.argoproj.io/sync-options": "Force=true,Replace=true",
		"kustomize.toolkit.fluxcd.io/force": "Enabled",
	}
	new := object.union(_job({"image": "a:2"}), {"metadata": {"annotations": {key: text}}})
	harness.quiet(_rule, [new], _after(_job({"image": "a:1"})))
}

test_forced_by_its_kustomization[force] if {
	new := _job({"image": "a:2"})
	some force, wanted in {true: 0, false: 1}
	flux := _object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", {"spec": {"force": force}})
	origins := {"facts": {"source.origins": {_id(new): [{"deployed_by": [_id(flux)]}]}}}
	options := object.union(_after(_job({"image": "a:1"})), origins)
	count([found | some found in harness.violations([flux, new], options); found.rule == _rule]) == wanted
}

test_job_that_may_be_gone if {
	new := object.union(_job({"image": "a:2"}), {"spec": {"ttlSecondsAfterFinished": 60}})
	[found] := harness.fires(_rule, [new], _after(_job({"image": "a:1"})))
	found.severity == "warning"
}

test_rule_of_a_crd if {
	queue := _object("example.com/v1", "Queue", {"spec": {"engine": "disk"}})
	fault := {"problem": "change", "path": ["spec", "engine"], "said": "engine is immutable"}
	[found] := harness.fires(_rule, [queue], {"facts": {"schema.faults": {_id(queue): [fault]}}})
	found.message == "this change to engine is refused: engine is immutable"
}
