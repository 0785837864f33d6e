capabilities:
  from:
    engine: opa
    version: v1.15.0
rules:
  bugs:
    # Every gateway rule words a fault with text(fault), and this one's words never vary.
    argument-always-wildcard:
      ignore:
        files: [policies/gateway/rules/insecure_fallback.rego]
    # These dispatch on a constant first argument, and name the others for what they then are.
    inconsistent-args:
      ignore:
        files:
          - policies/gateway/settings/checks.rego
          - policies/input/builtin/checks.rego
          - policies/input/builtin/relations/relations.rego
  idiomatic:
    # A rule's package is its id, and each has one file; a folder for each would add nothing.
    directory-package-mismatch:
      level: ignore
    # A comprehension is evaluated once and can be indexed, which keeps the pipeline linear.
    prefer-set-or-object-rule:
      ignore:
        files: [policies/main/**]
  performance:
    # `with` is the only way for pure Rego to run a stage on a subject.
    with-outside-test-context:
      ignore:
        files:
          - policies/main/**
          # Helpers of tests are test context too.
          - "**/*_test.rego"
          # These ask the model of a route about a route that is not their subject.
          - policies/gateway/question/**
          - policies/gateway/trace/**
          - policies/gateway/stage/policy_target.rego
  style:
    # Stages read their subject from input, so model functions may too.
    external-reference:
      level: ignore
  imports:
    # A gateway status quotes the words of the rule for its fault, and that rule reads the stage.
    circular-import:
      ignore:
        files: [policies/gateway/**]
    unresolved-reference:
      level: error
      # The host supplies these.
      except-paths:
        - data.computed
        - data.computed.**
        - data.facts
        - data.facts.**
        - data.objects
        - data.objects.**
        - data.params
        - data.params.**
        - data.subject
        - data.subject.**
        # conftest's --data supplies these to policies/main.
        - data.complete
        - data.namespace
        - data.now
        - data.packs
        - data.parameters
        - data.severities
        - data.version
