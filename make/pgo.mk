# Go compiles the program with the profile in cmd/statute/default.pgo. A stale one only saves less, so
# take it again after a new release of OPA or kustomize, or a large change to the engine.

.PHONY: pgo

pgo:
	$(GO) test -trimpath -run '^$$' -bench UsualWork -benchtime 1x -o bin/bench.test -cpuprofile cmd/statute/default.pgo ./test/bench
