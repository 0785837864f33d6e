# An OPA bundle in bin/bundles for each manifest in bundles/. docs/guides/bundles.md says how to sign and publish one.

.PHONY: bundles

bundles:
	$(GO) run ./internal/tools/bundles bundles bin/bundles
