# METADATA
# title: A kind could not be read from the cluster
# description: |
#   The account may not list it, or its API is failing. Its objects were not evaluated, and none is
#   reported as missing. Only the statute command sees this, with `--cluster`.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules["kind-not-read"]
