package statute.net.stage.route

status := {"resolved": true} if data.objects["net.example/Service"][data.subject.namespace][input.service]

status := {"resolved": false, "services": services} if {
	is_string(input.service)
	not data.objects["net.example/Service"][data.subject.namespace][input.service]
	services := {name | some name, _ in data.objects["net.example/Service"][data.subject.namespace]}
}

# Two values for one rule is an error in Rego.
status := {"torn": true} if input.torn

facts contains {"index": "net.resolved", "key": key, "value": data.subject.name} if {
	key := concat("/", [data.subject.namespace, input.service])
}

facts contains {"index": "net.secure", "key": data.subject.id, "value": true} if input.secure
