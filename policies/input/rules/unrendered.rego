# METADATA
# title: Template, chart or source was not rendered
# description: |
#   Statute could not do what the real tool can, so what this would produce was not evaluated, or
#   only in part. All that have one cause are folded into one finding. Only the statute command
#   sees this, as it reads the files.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules.unrendered
