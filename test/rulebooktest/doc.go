// Package rulebooktest holds the tests that span every pack and every example in testdata.
// A new pack or example is covered with no change here.
package rulebooktest
