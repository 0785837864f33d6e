package statute.net.stage.sample

facts := [{"index": "net.sites", "key": input.site, "value": [data.subject.id, input.requests]}]
