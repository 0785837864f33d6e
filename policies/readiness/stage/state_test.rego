package statute.readiness.stage.state_test

import data.harness
import data.statute.readiness.model.fixtures_test as make

test_pod_hangs_under_its_owner if {
	pod := object.union(make.crashing_pod, {"metadata": {"ownerReferences": [{"kind": "Job", "name": "it"}]}})
	glance := harness.resource("Pod", "it", [pod, make.observed("batch/v1", "Job", {})], {}).glance

	[glance.under, glance.health] == ["batch/Job/shop/it", "bad"]
	harness.resource("Pod", "it", [pod], {}).glance.under == ""
}
