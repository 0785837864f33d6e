# METADATA
# title: Build fails
# description: |
#   The real kustomize, Flux or Helm would refuse this, so none of the build's objects would be
#   deployed. The message has that tool's reason. This one error stands for all that the build
#   would have made. Only the statute command sees this, as it reads the files.
# custom:
#   severity: error
#   kinds: [any]
package statute.input.rules["build-failed"]
