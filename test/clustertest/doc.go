// Package clustertest tests the webhook and --cluster as people use them: the built
// program, kubectl, a real API server, the Gateway API's CRDs, and what deploy/ ships.
package clustertest
