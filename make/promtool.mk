# promtool checks the metrics and the alert rules. Unless it is on PATH, it is unpacked from
# Debian's package, which installs nothing. Without either, the tests that need it are skipped.

ifneq ($(shell command -v promtool || command -v apt-get),)
test: bin/tools/promtool
endif

bin/tools/promtool:
	mkdir -p bin/tools bin/prometheus
ifneq ($(shell command -v promtool),)
	cp "$$(command -v promtool)" $@
else
	cd bin/prometheus && { apt-get download -qq prometheus || { apt-get update -qq && apt-get download -qq prometheus; }; }
	dpkg-deb --fsys-tarfile bin/prometheus/*.deb | tar -x -C bin/tools --strip-components 3 ./usr/bin/promtool
endif
