apiVersion: example.com/v1
kind: Queue
metadata: {name: orders, labels: {example.com/tier: gold}, annotations: {note: busy}}
spec:
  engine: memory
  region: north
  shards: 4
  minShards: 4
  port: amqp
  since: "2026-01-01T00:00:00Z"
  tags: [billing]
  limits: {example.com/size: 10}
  extra: {anything: {goes: true}}
  store: {bucket: orders}
  topics: [{name: paid, compacted: true}, {name: sent}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: public
  listeners:
  - {name: plain, port: 80, protocol: HTTP, allowedRoutes: {kinds: [{kind: HTTPRoute}]}}
  - {name: secure, port: 443, protocol: HTTPS, hostname: shop.example.com, tls: {certificateRefs: [{name: web}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: edge, port: 443}]
  hostnames: [shop.example.com]
  rules:
  - matches: [{path: {type: Exact, value: /cart}, queryParams: [{name: step, value: pay}]}]
    filters:
    - {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-shop, value: main}], remove: [cookie]}}
    - {type: RequestMirror, requestMirror: {percent: 100, backendRef: {name: shadow, port: 80}}}
    timeouts: {request: 5s, backendRequest: 5s}
    backendRefs: [{name: web, port: 80, weight: 1}]
