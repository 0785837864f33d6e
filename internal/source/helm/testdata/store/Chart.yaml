apiVersion: v2
name: store
version: 1.2.0
appVersion: "3.1"
kubeVersion: ">=1.28.0-0"
dependencies:
  - {name: shared, version: 1.x}
  - {name: redis, version: 2.0.0, alias: cache, condition: cache.enabled}
  - name: redis
    version: 2.0.0
    alias: sessions
    import-values:
      - {child: connection, parent: imported}
  - {name: report, version: 0.1.0, tags: [extras]}
