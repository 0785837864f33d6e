package statute.readiness.model.extended_test

import data.harness
import data.statute.readiness.model.fixtures_test as make

test_signals[name] if {
	some name, [status, state] in {
		"generation as text": [{"observedGeneration": "003"}, "Current"],
		"old generation as text": [{"observedGeneration": "2"}, "InProgress"],
		"hash as generation": [{"observedGeneration": "8575574967"}, "Current"],
		"boolean condition": [make.conditions({"Ready": false}), "InProgress"],
		"failure comes first": [make.conditions({"Available": "False", "SyncError": "True"}), "Failed"],
		"failure that is over": [make.conditions({"Degraded": "False"}), "Current"],
		"not ready": [make.conditions({"NotReady": "True"}), "InProgress"],
		"not synced": [make.conditions({"RemoteSynced": "Unknown"}), "InProgress"],
		"red": [{"health": "RED"}, "Failed"],
		"holds red": [{"phase": "Delivered"}, "Current"],
		"busy": [{"state": "ScalingUp"}, "InProgress"],
		"flag": [{"ready": false}, "InProgress"],
		"old Ready": [{"conditions": [{"type": "Ready", "status": "True", "observedGeneration": 2}]}, "InProgress"],
		"reason": [{"conditions": [{"type": "Applied", "status": "False", "reason": "ApplyFailed"}]}, "InProgress"],
		"reason first": [{"conditions": [{"type": "Bound", "status": "False", "reason": "FailedGet"}]}, "InProgress"],
		"reason that repeats": [{"conditions": [{"type": "Failed", "status": "False", "reason": "Failed"}]}, "Current"],
		"not Ready hides no condition": [make.conditions({"Ready": "False", "Degraded": "True"}), "Failed"],
		"not Ready hides no phase": [object.union(make.conditions({"Ready": "False"}), {"phase": "Failed"}), "Failed"],
		"failure of an old generation": [{"observedGeneration": 2, "phase": "Failed"}, "InProgress"],
		"health not yet tried": [make.conditions({"Ready": "True", "NodesHealthy": "Unknown"}), "Current"],
		"health that is bad": [make.conditions({"Ready": "True", "NodesHealthy": "False"}), "InProgress"],
		"denied reason": [{"conditions": [{"type": "Broken", "status": "False", "reason": "NoError"}]}, "Current"],
		"policy": [{"ancestors": [object.union({"ancestorRef": {}}, make.conditions({"Accepted": "False"}))]}, "InProgress"],
	}
	make.readiness(make.widget(status), {}).state == state
}

test_kstatus_mode_reads_no_signal if {
	make.readiness(make.widget({"phase": "Failed"}), {"mode": "kstatus"}).state == "Current"
}

test_says_when_nothing_is_known if contains(make.readiness(make.widget({}), {}).message, "nothing is known")

test_scaled_to_zero if {
	idle := object.union(make.widget(make.conditions({"Available": "False"})), {"spec": {"replicas": 0}})
	make.readiness(idle, {}).state == "Current"
}

test_suspended_job if {
	job := make.observed("batch/v1", "Job", {"spec": {"suspend": true}, "status": make.conditions({"Suspended": "True"})})
	make.readiness(job, {}).state == "Current"
	make.readiness(job, {"mode": "kstatus"}).state == "InProgress"
}

test_an_old_generation_still_gives_the_cause if {
	status := {"observedGeneration": -1, "conditions": [{"type": "Ready", "status": "False", "message": "no source"}]}
	endswith(make.readiness(make.widget(status), {}).message, "last saw -1; Ready=False: no source")
}

test_a_row_can_say_failed if {
	rows := {"rows": {"example.com/Widget": {"failed": {"status.jobs.*.result": ["lost"]}}}}
	jobs := [{"result": "done", "message": "fine"}, {"result": "lost", "message": "no quorum"}]
	found := make.readiness(make.widget(object.union(make.conditions({"Ready": "False"}), {"jobs": jobs})), rows)
	found == {"state": "Failed", "message": "status.jobs.*.result is lost: no quorum"}

	make.readiness(make.widget({"jobs": [jobs[0]]}), rows).state == "Current"
}

test_a_claim_that_waits_on_purpose[name] if {
	some name, [mode, annotations, severity] in {
		"unused": ["WaitForFirstConsumer", {}, "info"],
		"a Pod waits for it": ["WaitForFirstConsumer", {"volume.kubernetes.io/selected-node": "a"}, "warning"],
		"it should bind at once": ["Immediate", {}, "warning"],
	}
	class := make.observed("storage.k8s.io/v1", "StorageClass", {"provisioner": "a", "volumeBindingMode": mode})
	claim := make.observed("v1", "PersistentVolumeClaim", {
		"metadata": {"annotations": annotations},
		"spec": {"storageClassName": "it"},
		"status": {"phase": "Pending"},
	})
	[found] := harness.fires("readiness/in-progress", [class, claim], {})
	found.severity == severity
}
