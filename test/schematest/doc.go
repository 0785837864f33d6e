// Package schematest damages sound objects one field at a time, and compares Statute's verdict on each with a real API server's.
package schematest
