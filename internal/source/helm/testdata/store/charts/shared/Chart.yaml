apiVersion: v2
name: shared
version: 1.4.0
type: library
