package statute.net.stage.site

resource := {"kind": "Site", "name": input.key, "origin": input.values[0][0]}

status := {"requests": sum([sample[1] | some sample in input.values])}
