package statute.net.stage.service

status := {"route": [name | some name in data.facts["net.resolved"][_key]]}

_key := concat("/", [data.subject.namespace, data.subject.name])
