# Needs only Go: tools/NAME/go.mod pins each tool, and it is built on first use.
# A file in make/ may add targets, and prerequisites or variables of these.

GO ?= go
GOTESTFLAGS ?=
BENCHFLAGS ?=

OPA := bin/tools/opa
CONFTEST := bin/tools/conftest
REGAL := bin/tools/regal
GOLANGCI_LINT := bin/tools/golangci-lint
KUBECTL ?= $(or $(shell command -v kubectl),bin/tools/kubectl)

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: build test test-rego lint lint-go lint-rego generate bench clean

build:
	$(GO) build -o bin/statute ./cmd/statute

test: test-rego $(CONFTEST)
	$(GO) test $(GOTESTFLAGS) ./...

test-rego: $(OPA)
	$(OPA) test --timeout 60s policies

lint: lint-go lint-rego

lint-go: $(GOLANGCI_LINT)
	$(GO) vet ./...
	$(GOLANGCI_LINT) run

# Only policies/main may read the clock, so the first check leaves out it and the tests, which import it.
lint-rego: $(OPA) $(REGAL)
	$(OPA) fmt --list --fail policies .opa/*.rego
	mkdir -p bin/opa/schemas
	cp .opa/schemas/*.json bin/opa/schemas
	$(OPA) eval --fail -f raw -d policies -d .opa/derive.rego data.derive.params_schema > bin/opa/schemas/params.json
	$(OPA) eval --fail -f raw -i .opa/capabilities.json -d .opa/derive.rego data.derive.with_clock > bin/opa/with-clock.json
	$(OPA) check --strict --capabilities .opa/capabilities.json --schema bin/opa/schemas \
		--ignore main --ignore '*_test.rego' policies .opa/typed.rego
	$(OPA) check --strict --capabilities bin/opa/with-clock.json policies
	REGAL_DISABLE_VERSION_CHECK=1 $(REGAL) lint policies

generate:
	$(GO) generate ./...

bench: build $(CONFTEST) $(KUBECTL)
	$(GO) run ./test/bench -kubectl $(KUBECTL) $(BENCHFLAGS)

clean:
	rm -rf bin dist

bin/tools/%: tools/%/go.mod tools/%/go.sum
	GOBIN="$(CURDIR)/bin/tools" $(GO) -C tools/$* install tool
	touch $@

include $(wildcard make/*.mk)
