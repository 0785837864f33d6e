# METADATA
# description: |
#   If a built-in pack has taken the name of a user's, Statute moves the user's to the
#   package statute.own_NAME, so that both work. No rule id can hold an underscore.
package statute.lib.own

# METADATA
# description: Where a user's pack is, if it was moved.
moved(pack) := concat("", ["own_", pack])

# METADATA
# description: A pack's name or a rule's id, as the user wrote it.
as_written(name) := trim_prefix(name, "own_")
