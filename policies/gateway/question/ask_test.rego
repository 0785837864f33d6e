package statute.gateway.question.ask_test

import data.pipeline.documents
import data.pipeline.rounds
import data.pipeline.settings

# The pack's answer to a question about some documents.
answer(name, question, contents) := found if {
	params := settings.params({"packs": ["gateway"]}, time.parse_rfc3339_ns("2026-09-01T00:00:00Z"))
	read := [{"file": "a.yaml", "contents": each, "inventory": false} | some each in contents]
	entries := documents.entries with input as {"namespace": "default", "documents": read} with data.params as params
	world := rounds.settled with input as entries with data.params as params

	found := _answer(name) with input as question
		with data.params as params
		with data.objects as world.objects
		with data.facts as world.facts
		with data.computed as world.computed
}

_answer("trace") := data.statute.gateway.question.trace.answer

_answer("checklist") := data.statute.gateway.question.checklist.answer

_answer("progress") := data.statute.gateway.question.progress.answer
