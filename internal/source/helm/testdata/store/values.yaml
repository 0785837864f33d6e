global:
  registry: registry.example.test
tags:
  extras: false
replicas: 2
hosts: [store.example.test]
annotations:
  owner: shop
cache:
  enabled: true
  port: 6380
