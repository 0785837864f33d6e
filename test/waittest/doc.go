// Package waittest runs `statute wait` against a real API server and controller manager. The tests play the kubelet.
package waittest
