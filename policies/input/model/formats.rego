# METADATA
# description: The forms that the API server asks of names and other text, and the words for each.
package statute.input.model.formats

_label := `^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`

_subdomain := `^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`

_host := `^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`

_key := `^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?$`

_port_name := `^[a-z0-9]+(-[a-z0-9]+)*$`

_ends := "starting and ending with a letter or digit"

_name_words := "lower-case letters, digits, `-` and `.`, starting and ending with a letter or digit"

_key_words := "at most 63 letters, digits, `-`, `_` and `.`, perhaps after a lower-case domain and a slash"

_port_words := "a port's name of lower-case letters, digits and single hyphens"

# METADATA
# description: |
#   A string must match `pattern`, not match `never`, and have at most `length` characters.
#   A number must lie between `min` and `max`. `words` complete "write ...".
table := {
	"subdomain": {"pattern": _subdomain, "length": 253, "words": _name_words},
	"job-name": {"pattern": _subdomain, "length": 63, "words": _name_words},
	"cron-job-name": {"pattern": _subdomain, "length": 52, "words": _name_words},
	"dns-label": {"pattern": _label, "length": 63, "words": concat(", ", ["lower-case letters, digits and `-`", _ends])},
	"service-name": {
		"pattern": `^[a-z]([-a-z0-9]*[a-z0-9])?$`, "length": 63,
		"words": "lower-case letters, digits and `-`, starting with a letter and ending with a letter or digit",
	},
	"path-segment": {"never": `^\.\.?$|[/%]`, "words": "a name without `/` or `%`"},
	"host": {"pattern": _host, "length": 253, "words": "a lower-case DNS name, which may start with `*.`"},
	"rule-host": {
		"pattern": _host, "never": `^\d{1,3}(\.\d{1,3}){3}$`, "length": 253,
		"words": "a lower-case DNS name, which may start with `*.`, with no scheme, port or IP address",
	},
	"label-key": {"pattern": _key, "words": _key_words},
	"annotation-key": {"pattern": concat("", ["(?i)", _key]), "words": _key_words},
	"label-value": {
		"pattern": `^([A-Za-z0-9]([-\w.]*[A-Za-z0-9])?)?$`, "length": 63,
		"words": concat(", ", ["letters, digits, `-`, `_` and `.`", _ends]),
	},
	"data-key": {
		"pattern": `^[-\w.]+$`, "never": `^\.(\.|$)`, "length": 253,
		"words": "letters, digits, `-`, `_` and `.`",
	},
	"variable-name": {"pattern": `^[ -<>-~]+$`, "words": "printable ASCII without `=`"},
	"header-name": {"pattern": `^[-A-Za-z0-9]+$`, "words": "letters, digits and `-`"},
	"port-name": {"pattern": _port_name, "never": `^[-\d]+$`, "length": 15, "words": _port_words},
	"port-or-name": {
		"pattern": _port_name, "never": `^[-\d]+$`, "length": 15, "min": 1, "max": 65535,
		"words": concat(", or ", ["a number without quotes", _port_words]),
	},
	"target-port": {
		"pattern": _port_name, "never": `^[-\d]+$`, "length": 15, "min": 0, "max": 65535,
		"words": concat(", or ", ["a number without quotes", _port_words]),
	},
	"count-or-percent": {"pattern": `^\d+%$`, "min": 0, "words": "a number without quotes, or a percentage such as 25%"},
	"count-or-share": {
		"pattern": `^0*(100|\d\d?)%$`, "min": 0,
		"words": "a number without quotes, or a percentage up to 100%",
	},
	"quantity": {
		"pattern": `^\s*\+?\d*\.?\d*([KMGTPE]i|[numkMGTPE]|[eE][-+]?\d+)?\s*$`, "min": 0,
		"words": "a quantity such as 500m, 2, 256Mi or 10Gi",
	},
	"resource-name": {
		"pattern": `^(cpu|memory|ephemeral-storage|hugepages-.+|.+/.+)$`,
		"words": "cpu, memory, ephemeral-storage, hugepages-SIZE, or a name with a domain such as nvidia.com/gpu",
	},
	"resource-field": {
		"pattern": `^(limits|requests)\.(cpu|memory|ephemeral-storage|hugepages-.+)$`,
		"words": "a request or limit, such as limits.memory",
	},
	"pod-field": {
		"pattern": concat("|", [
			`^metadata\.(name|namespace|uid|(labels|annotations)\['.+'\])$`,
			`^spec\.(nodeName|host|serviceAccountName)$`, `^status\.(hostIP|podIP)s?$`,
		]),
		"words": "a field that a Pod exposes, such as metadata.name, metadata.labels['KEY'], spec.nodeName or status.podIP",
	},
	"file-mode": {"min": 0, "max": 511, "words": "an octal mode with its leading zero, such as 0644"},
	"absolute-path": {"pattern": `^/`, "words": "a path that starts with `/`"},
	"direct-path": {"never": `(^|/)\.\.(/|$)`, "words": "a path without `..`"},
	"relative-path": {"never": `^/|(^|/)\.\.(/|$)`, "words": "a relative path without `..`"},
	"base64": {
		"pattern": `^[A-Za-z0-9+/\r\n]*[=\r\n]*$`,
		"words": "it in base64, or put plain text in a Secret's stringData or a ConfigMap's data",
	},
	"ip": {"address": true, "words": "an IP address"},
	"cluster-ip": {"address": true, "words": "an IP address, or None"},
	"cidr": {"words": "a range of addresses such as 192.0.2.0/24"},
}

# METADATA
# description: The fault of a value in a format, without a path; undefined if it has none, or is of another type.
# scope: document
objection(format, got) := {"problem": "length", "got": got, "max": table[format].length} if {
	is_string(got)
	count(got) > table[format].length
} else := {"problem": "format", "got": got, "format": format} if {
	is_string(got)
	_misses(format, got)
} else := object.union(out_of_range(table[format], got), {"format": format})

# METADATA
# description: The fault of a number outside the `min` and `max` of some bounds, without a path.
out_of_range(bounds, got) := object.union({"problem": "range", "got": got}, object.filter(bounds, {"min", "max"})) if {
	is_number(got)
	_is_outside(bounds, got)
}

_is_outside(bounds, got) if got < bounds.min

_is_outside(bounds, got) if got > bounds.max

_misses(format, got) if regex.match(table[format].pattern, got) == false

_misses(format, got) if regex.match(table[format].never, got)

_misses("cidr", got) if not net.cidr_is_valid(got)

_misses(format, got) if {
	table[format].address
	[format, got] != ["cluster-ip", "None"]
	not net.cidr_is_valid(concat("", [got, "/32"]))
}
