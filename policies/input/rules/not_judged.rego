# METADATA
# title: A pack could not evaluate the object
# description: |
#   Rego fails by going quiet, so the host raises this when a stage fails, or gives
#   no result for an object that it claims. Nothing is known about that object.
# custom:
#   severity: error
#   kinds: [any]
package statute.input.rules["not-judged"]
