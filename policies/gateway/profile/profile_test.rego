package statute.gateway.profile_test

import data.statute.gateway.profile

test_every_profile_has_the_keys_and_types_of_the_standard_one if {
	every behaviours in profile.table {
		{key: type_name(setting) | some key, setting in behaviours} == _types
	}
}

_types[key] := type_name(setting) if some key, setting in profile.table.standard

test_every_well_known_class_has_a_profile if {
	every name in profile.well_known_classes {
		profile.table[name]
	}
}
