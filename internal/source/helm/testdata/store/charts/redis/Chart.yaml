apiVersion: v2
name: redis
version: 2.0.0
