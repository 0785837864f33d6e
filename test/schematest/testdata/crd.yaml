apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [engine]
            x-kubernetes-validations:
            - {rule: "!has(self.minShards) || self.minShards <= self.shards", message: minShards may not exceed shards, fieldPath: .minShards}
            - {rule: "has(self.region) == has(oldSelf.region)", message: region cannot be added or removed}
            properties:
              engine:
                type: string
                enum: [memory, other]
                x-kubernetes-validations: [{rule: self == oldSelf, message: engine is immutable}]
              region: {type: string, pattern: "^[a-z]+$", minLength: 2, maxLength: 20}
              shards:
                type: integer
                default: 1
                minimum: 1
                maximum: 64
                x-kubernetes-validations: [{rule: self >= oldSelf, messageExpression: "'shards cannot be lowered'"}]
              minShards: {type: integer, minimum: 0, exclusiveMinimum: true}
              port: {x-kubernetes-int-or-string: true}
              since: {type: string, format: date-time}
              tags: {type: array, x-kubernetes-list-type: set, minItems: 1, items: {type: string}}
              limits: {type: object, additionalProperties: {type: integer, multipleOf: 2}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              store:
                type: object
                properties: {bucket: {type: string}, claim: {type: string}}
                oneOf: [{required: [bucket]}, {required: [claim]}]
              topics:
                type: array
                maxItems: 8
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, maxLength: 100}
                    compacted: {type: boolean, x-kubernetes-validations: [{rule: self == oldSelf}]}
