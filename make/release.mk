# Archives for Linux, macOS and Windows, in dist/. Nothing is published. goreleaser 2 must be installed.

GORELEASER ?= goreleaser

.PHONY: snapshot

# The archive for this machine is then put to the test that an installed binary has to pass.
snapshot:
	$(GORELEASER) release --snapshot --clean
	mkdir dist/unpacked
	tar -xzf dist/statute_*_$$($(GO) env GOOS)_$$($(GO) env GOARCH).tar.gz -C dist/unpacked
	STATUTE_TEST_INSTALLED="$(CURDIR)/dist/unpacked/statute" $(GO) test -count 1 -run Installed ./test/installtest
