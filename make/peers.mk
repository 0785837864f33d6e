# Tests compare what Statute renders with what the real kustomize, helm and flux do.
# Those come from conda-forge; without micromamba, the tests that need them are skipped.

PEERS := bin/tools/kustomize bin/tools/helm bin/tools/flux

ifneq ($(shell command -v micromamba),)
test bench: $(PEERS)
endif

$(PEERS) &:
	rm -rf bin/peers
	micromamba create --yes --quiet --prefix "$(CURDIR)/bin/peers" --channel conda-forge kustomize=5.8 kubernetes-helm=4 flux=2.8
	mkdir -p bin/tools
	cp $(addprefix bin/peers/bin/,$(notdir $(PEERS))) bin/tools
