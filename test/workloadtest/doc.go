// Package workloadtest compares the workload pack with Kubernetes' own code and servers.
package workloadtest
