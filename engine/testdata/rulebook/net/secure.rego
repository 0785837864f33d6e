package statute.net.stage.secure

status := object.union(data.computed[data.subject.id].status, {"secure": true})
