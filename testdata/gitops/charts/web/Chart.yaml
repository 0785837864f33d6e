apiVersion: v2
name: web
description: A web application behind the public Gateway
version: 1.0.0
