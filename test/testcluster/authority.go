package testcluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// Authority is a CA, and the files of a certificate that it has issued for the loopback address.
type Authority struct {
	PEM               []byte
	CertFile, KeyFile string

	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// NewAuthority writes a first certificate into a folder.
func NewAuthority(folder string) (a *Authority, err error) {
	a = &Authority{CertFile: filepath.Join(folder, "tls.crt"), KeyFile: filepath.Join(folder, "tls.key")}
	if a.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return nil, err
	}
	if a.certificate, err = cert.NewSelfSignedCACert(cert.Config{CommonName: "test CA"}, a.key); err != nil {
		return nil, err
	}
	a.PEM, err = cert.EncodeCertificates(a.certificate)
	return a, errors.Join(err, a.Issue("first"))
}

// Issue replaces the files with a new key, and a certificate of that common name.
func (a *Authority) Issue(name string) error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	signed, signErr := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject:     pkix.Name{CommonName: name},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   a.certificate.NotBefore,
		NotAfter:    time.Now().Add(24 * time.Hour),
	}, a.certificate, key.Public(), a.key)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	return errors.Join(signErr, keyErr,
		os.WriteFile(a.CertFile, pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: signed}), 0o600),
		os.WriteFile(a.KeyFile, keyPEM, 0o600))
}

// Trust is for a client of the webhook.
func (a *Authority) Trust() *tls.Config {
	roots := x509.NewCertPool()
	roots.AddCert(a.certificate)
	return &tls.Config{RootCAs: roots}
}
