# METADATA
# description: An EnvoyPatchPolicy changes Envoy's own configuration, which no stage computes.
package statute.gateway.stage.patch_policy

found := {{"rule": "not-modelled", "what": "patch", "path": ["spec"]}}
