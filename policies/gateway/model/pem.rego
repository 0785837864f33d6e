# METADATA
# description: Certificates, keys and revocation lists in PEM.
package statute.gateway.model.pem

# METADATA
# description: The certificates in a text; undefined if there is none, or one does not parse.
chain(text) := found if {
	found := crypto.x509.parse_certificates(concat("\n", _blocks(text, "CERTIFICATE")))
	found[0]
}

# METADATA
# description: Whether a text holds a certificate that is valid now.
has_current_certificate(text) if {
	some block in _blocks(text, "CERTIFICATE")
	some found in crypto.x509.parse_certificates(block)
	found.NotBefore <= data.params.now
	data.params.now <= found.NotAfter
}

# METADATA
# description: Whether a text holds the private key of the first certificate in another.
has_key_of(text, certificates) if {
	some key in _blocks(text, "(?:RSA |EC )?PRIVATE KEY")
	crypto.x509.parse_keypair(_blocks(certificates, "CERTIFICATE")[0], key)
}

# METADATA
# description: Whether a text holds a revocation list whose next update is not yet due.
has_current_crl(text) if {
	der := base64.decode(regex.replace(_blocks(text, "X509 CRL")[0], `-----[^-]*-----|\s`, ""))

	# Rego cannot parse a list, but its two dates are the only UTCTimes that stand side by side.
	every dates in regex.find_all_string_submatch_n(`170d(?:3\d){12}5a170d((?:3\d){12})5a`, hex.encode(der), 1) {
		time.parse_ns("060102150405", hex.decode(dates[1])) >= data.params.now_ns
	}
}

_blocks(text, type) := regex.find_n(sprintf(`(?s)-----BEGIN %s-----.*?-----END %s-----`, [type, type]), text, -1)
