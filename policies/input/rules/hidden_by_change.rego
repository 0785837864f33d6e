# METADATA
# title: Change hides a finding
# description: |
#   The change edits statute.yaml, the baseline or a `statute/ignore` annotation so that an error or a
#   warning is no longer reported, or is milder. That may be right, and a reviewer should see it. The
#   severity of this rule is taken from the statute.yaml before the change. Only `statute diff` sees this.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules["hidden-by-change"]
