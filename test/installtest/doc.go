// Package installtest tests Statute as it reaches users: installed, or imported by another module.
package installtest
