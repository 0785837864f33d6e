package statute.net.stage.tag

object := json.patch(input, [{"op": "replace", "path": "/service", "value": "web"}]) if input.service == null
