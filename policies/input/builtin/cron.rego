# METADATA
# description: Reads a CronJob's schedule as the server's cron library does.
package statute.input.builtin.cron

_macros := {"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"}

_months := ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

_fields := [
	{"name": "minute", "min": 0, "max": 59},
	{"name": "hour", "min": 0, "max": 23},
	{"name": "day of the month", "min": 1, "max": 31},
	{"name": "month", "min": 1, "max": 12, "names": _months},
	{"name": "day of the week", "min": 0, "max": 6, "names": ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]},
]

# METADATA
# description: Why a schedule is refused, and what to do about it; undefined for a valid one.
objection(schedule) := ["schedule may not name a time zone", "move it to spec.timeZone"] if {
	regex.match(`^(CRON_)?TZ=`, schedule)
} else := [sprintf("schedule is %q, which is no macro", [schedule]), fix] if {
	startswith(schedule, "@")
	not _is_macro(schedule)
	fix := "write @hourly, @daily, @weekly, @monthly, @yearly or five fields"
} else := [sprintf("schedule must have 5 fields, but has %d", [count(_words(schedule))]), fix] if {
	not startswith(schedule, "@")
	count(_words(schedule)) != 5
	fix := "write the minute, hour, day of the month, month and day of the week"
} else := [sprintf("schedule has %q for the %s", [word, field.name]), fix] if {
	not startswith(schedule, "@")
	i := min({i | some i, word in _words(schedule); not _is_valid(word, _fields[i])})
	[word, field] := [_words(schedule)[i], _fields[i]]
	fix := sprintf("write numbers from %d to %d, as in 1, 1-5, 1,3 or */2", [field.min, field.max])
}

_is_macro(schedule) if schedule in _macros

_is_macro(schedule) if {
	regex.match(`^@every [-+]?(0|([\d.]+(ns|us|µs|ms|s|m|h))+)$`, schedule)
}

_words(schedule) := regex.find_n(`\S+`, schedule, -1)

_is_valid(word, field) if {
	every range in regex.find_n(`[^,]+`, lower(word), -1) {
		[[_, low, high]] := regex.find_all_string_submatch_n(`^([*?]|\w+)(?:-(\w+))?(?:/0*[1-9]\d*)?$`, range, 1)

		# regal ignore:non-loop-expression
		_is_range(low, high, field)
	}
}

_is_range(low, _, _) if low in {"*", "?"}

_is_range(low, "", field) if _number(low, field)

_is_range(low, high, field) if _number(low, field) <= _number(high, field)

_number(word, field) := number if {
	regex.match(`^\d+$`, word)
	number := to_number(regex.replace(word, `^0+(\d)`, "$1"))
	number >= field.min
	number <= field.max
} else := i + field.min if {
	some i, name in field.names
	name == word
}
