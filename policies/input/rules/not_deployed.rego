# METADATA
# title: File is not listed in a kustomization
# description: |
#   A kustomization takes other files from this folder, but none lists this one, so its objects
#   reach no cluster and are not evaluated. An entry that is commented out counts as a decision,
#   and gets no warning. Only the statute command sees this, as it reads the files.
# custom:
#   severity: warning
#   kinds: [any]
package statute.input.rules["not-deployed"]
