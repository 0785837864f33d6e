apiVersion: v2
name: report
version: 0.1.0
