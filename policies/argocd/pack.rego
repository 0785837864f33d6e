# METADATA
# title: Argo CD
# description: Finds what keeps an Application from syncing, or an ApplicationSet from generating its Applications.
package statute.argocd

application := "argoproj.io/Application"

application_set := "argoproj.io/ApplicationSet"

needs := ["core"]

stages := [
	{"name": "index", "kinds": triggers},
	{"name": "settings", "kinds": ["/ConfigMap", "/Secret", "argoproj.io/AppProject"]},
	{"name": "application", "needs": ["index", "settings"], "kinds": [application]},
	{"name": "generator", "needs": ["index"], "kinds": [application_set]},
]

triggers := [application, application_set]

reads := array.concat(triggers, ["/ConfigMap", "/Namespace", "/Secret", "argoproj.io/AppProject"])

# Argo CD takes objects in any order and retries, so the webhook has nothing to refuse and watches none of these.
live_reads contains kind if some kind in reads
