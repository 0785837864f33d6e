# METADATA
# description: The versions and ranges that Helm takes.
package statute.fleet.model.version

# METADATA
# description: An empty one stands for the newest.
is_range(text) if {
	text == ""
} else if {
	every alternative in split(text, "||") {
		regex.match(_alternative, regex.replace(alternative, `\s+-\s+`, " "))
	}
}

_alternative := sprintf(`^\s*%s((\s+|\s*,\s*)%s)*\s*$`, [_bound, _bound])

_bound := concat("", [_operator, `\s*v?[0-9xX*]+(\.[0-9xX*]+){0,2}(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?`])

_operator := `(=|!=|>|<|>=|=>|<=|=<|~|~>|\^)?`
