package statute.input.stage.faulty

import data.statute.input.model.found

# No controller would ever see the object, and what it lacks would only be reported a second time.
supersedes contains "gateway" if {
	startswith(data.subject.kind, "gateway.networking.")
	some fault in found.faults
	fault.problem in {"type", "missing"}
}
