package statute.bmc.stage.machine_test

import data.harness
import data.statute.bmc.fixtures_test as given

test_healthy if {
	given.status([given.aged(5)]) == {
		"class": "Healthy", "eligible": true, "unknownFields": [], "upgradeAtRisk": false,
		"credentials": [{
			"secretType": "BMC Credential", "bmc": true, "state": "Current",
			"dueAt": "2027-01-30T08:00:00Z", "expiresAt": "2027-03-01T08:00:00Z",
		}],
	}
}

test_spare if given.status([given.machine(given.spare)]).class == "Spare"

test_values_in_any_case if {
	given.status([given.machine({"readyState": true, "cordonStatus": "UNCORDONED"})]).class == "Healthy"
}

test_unknown_is_not_the_same_as_not_ready if {
	status := given.status([given.machine(object.union(given.spare, {"readyState": null}))])

	status.unknownFields == ["readyState"]
	status.unmet == {"healthy": ["readyState", "detailedStatus", "kubernetesNodeName"], "spare": ["readyState"]}
}

test_times_are_utc_without_fractions if {
	entry := object.union(given.rotated(1), {"lastRotationTime": "2027-01-01T01:30:00.9999999+02:00"})

	given.status([given.machine({"secretRotationStatus": [entry]})]).credentials[0].dueAt == "2027-01-30T23:30:00Z"
}

test_other_spellings_of_a_time[written] if {
	some written, due in {
		"2027-01-01 03:00:00Z": "2027-01-31T03:00:00Z",
		"2027-01-01T03:00:00+0200": "2027-01-31T01:00:00Z",
		"2027-01-01 03:00:00.5 -01": "2027-01-31T04:00:00Z",
		"2027-01-01t03:00:00 UTC": "2027-01-31T03:00:00Z",
		"2027-01-01 03:00:00": "no zone, so not known",
	}
	entry := object.union(given.rotated(1), {"lastRotationTime": written})
	[credential] := given.status([given.machine({"secretRotationStatus": [entry]})]).credentials

	object.filter(credential, ["dueAt"]) == {"dueAt": due | due != "no zone, so not known"}
}

test_unusable_entries_keep_their_place if {
	entries := [null, object.union(given.rotated(1), {"rotationPeriodDays": "30", "expirePeriodDays": 1e9})]

	given.status([given.machine({"secretRotationStatus": entries})]).credentials == [
		{"secretType": "", "bmc": false, "state": "Unknown"},
		{"secretType": "BMC Credential", "bmc": true, "state": "Unknown"},
	]
}

test_last_copy_wins if {
	later := given.machine({"id": upper(given.machine({}).id)})

	given.status([given.cordoned(1), later]).class == "Healthy"
}

test_inventory_never_wins if {
	options := object.union(given.options, {"inventory": [given.machine({})]})

	harness.resource("BareMetalMachine", "oslo/m1", [given.cordoned(1)], options).status.class == "Ineligible"
}

test_bare_name_without_a_cluster if {
	report := harness.report([given.machine({"clusterId": null})], given.options)

	[resource.name | some resource in report.resources] == ["m1"]
}

test_in_cluster_object_keeps_its_name if {
	resource := harness.resource("BareMetalMachine", "m1", [given.in_cluster(given.machine({}))], given.options)

	[resource.namespace, resource.status.class] == ["nc-system", "Healthy"]
}

test_other_things_are_left_alone if {
	documents := [
		given.machine({"type": "Microsoft.NetworkCloud/storageAppliances"}),
		object.union(given.in_cluster(given.cordoned(60)), {"apiVersion": "metal.example.com/v1"}),
	]

	not contains(json.marshal(harness.report(documents, given.options).violations), "bmc/")
}

test_no_credential_reaches_the_report if {
	machine := object.union(given.cordoned(60), {"bmcCredentials": {"username": "keeper", "password": "hunter2"}})
	report := json.marshal(harness.report([machine], given.options))

	contains(report, "bmc/rotation-blocked")
	not regex.match(`keeper|hunter2`, report)
}

test_in_cluster_object_gets_readiness_but_no_second_violation if {
	machine := given.in_cluster(given.machine({"conditions": [{"type": "Ready", "status": "False"}]}))
	report := harness.report([machine], given.options)

	"InProgress" in {resource.readiness.state | some resource in report.resources}
	count(report.violations) == 0
}
