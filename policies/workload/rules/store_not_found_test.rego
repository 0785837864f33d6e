package statute.workload.rules["store-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/store-not-found"

_maker := fixtures.external_secret({"secretStoreRef": {"kind": "ClusterSecretStore", "name": "safe"}})

test_missing if harness.fires(_rule, [_maker], fixtures.complete)

test_platform_may_provide_it if harness.quiet(_rule, [_maker], {})
