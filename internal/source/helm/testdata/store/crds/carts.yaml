apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.example.test
  annotations:
    note: "{{ this is no template }}"
