package helm

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"text/template"
	"time"
)

// chartTime is what a chart sees as now. It is no real clock, or two runs would differ.
var chartTime = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// repeatable stands in for the functions that give something new at each run.
// What it makes has the right shape, and is no secret.
type repeatable struct {
	release string
	budget  *budget
	// streams has one for each kind of call, so that adding a call leaves the others' results alone.
	streams map[string]*rand.Rand
}

func newRepeatable(release Release, spent *budget) *repeatable {
	return &repeatable{release.Namespace + "/" + release.Name, spent, map[string]*rand.Rand{}}
}

func (r *repeatable) stream(call ...any) *rand.Rand {
	key := fmt.Sprint(call...)
	if r.streams[key] == nil {
		r.streams[key] = rand.New(rand.NewChaCha8(sha256.Sum256([]byte(r.release + key))))
	}
	return r.streams[key]
}

func (r *repeatable) bytes(purpose string, count int) []byte {
	stream, made := r.stream(purpose, count), make([]byte, max(count, 0))
	for i := range made {
		made[i] = byte(stream.Uint32())
	}
	return made
}

func (r *repeatable) text(alphabet string) func(int) (string, error) {
	return func(count int) (string, error) {
		if err := r.budget.times(count, 1); err != nil {
			return "", err
		}
		made := r.bytes(alphabet, count)
		for i, b := range made {
			made[i] = alphabet[int(b)%len(alphabet)]
		}
		return string(made), nil
	}
}

func (r *repeatable) functions() template.FuncMap {
	functions := template.FuncMap{
		"randAlpha":    r.text(letters),
		"randAlphaNum": r.text(letters + digits),
		"randAscii":    r.text(letters + digits),
		"randNumeric":  r.text(digits),
		"randInt":      func(low, high int) int { return low + r.stream(low, high).IntN(high-low) },
		"randBytes": func(count int) (string, error) {
			made, err := r.text(letters + digits)(count)
			return base64.StdEncoding.EncodeToString([]byte(made)), err
		},
		"uuidv4": func() string {
			b := r.bytes("uuid", 16)
			b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
			return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
		},
		"shuffle":    func(text string) string { return text },
		"bcrypt":     passwordHash,
		"htpasswd":   func(user, password string) string { return user + ":" + passwordHash(password) },
		"encryptAES": encryptAES,
		// Sprig gives these in the order of a Go map.
		"keys": func(dicts ...map[string]any) []string {
			keys := []string{}
			for _, dict := range dicts {
				keys = append(keys, slices.Sorted(maps.Keys(dict))...)
			}
			return keys
		},
		"values": func(dict map[string]any) []any {
			values := []any{}
			for _, key := range slices.Sorted(maps.Keys(dict)) {
				values = append(values, dict[key])
			}
			return values
		},
	}
	maps.Copy(functions, timeFunctions)
	maps.Copy(functions, r.certificateFunctions())
	return functions
}

var timeFunctions = template.FuncMap{
	"now":            func() time.Time { return chartTime },
	"ago":            func(date any) string { return chartTime.Sub(timeOf(date)).Round(time.Second).String() },
	"date":           func(layout string, date any) string { return dateInZone(layout, date, "UTC") },
	"htmlDate":       func(date any) string { return dateInZone(time.DateOnly, date, "UTC") },
	"htmlDateInZone": func(date any, zone string) string { return dateInZone(time.DateOnly, date, zone) },
	"dateInZone":     dateInZone,
	"date_in_zone":   dateInZone,
}

func dateInZone(layout string, date any, zone string) string {
	return sprigFunctions["dateInZone"].(func(string, any, string) string)(layout, timeOf(date), zone)
}

// timeOf takes what is no time for now, as Sprig does.
func timeOf(date any) time.Time {
	switch date := date.(type) {
	case time.Time:
		return date
	case int64:
		return time.Unix(date, 0)
	case int:
		return time.Unix(int64(date), 0)
	}
	return chartTime
}

func passwordHash(string) string { return "$2a$10$" + (letters + digits)[:53] }

// encryptAES is Sprig's format with a fixed IV.
func encryptAES(password, text string) (string, error) {
	if text == "" {
		return "", nil
	}
	key := make([]byte, 32)
	copy(key, password)
	block, err := aes.NewCipher(key)
	if err != nil {
		return "", err
	}
	padding := aes.BlockSize - len(text)%aes.BlockSize
	sealed := slices.Concat(make([]byte, aes.BlockSize), []byte(text), bytes.Repeat([]byte{byte(padding)}, padding))
	cipher.NewCBCEncrypter(block, sealed[:aes.BlockSize]).CryptBlocks(sealed[aes.BlockSize:], sealed[aes.BlockSize:])
	return base64.StdEncoding.EncodeToString(sealed), nil
}

// certificate has the fields that templates read.
type certificate struct{ Cert, Key string }

func (r *repeatable) certificateFunctions() template.FuncMap {
	return template.FuncMap{
		"genPrivateKey":     func(string) (string, error) { made, err := r.certificate("", nil); return made.Key, err },
		"genCA":             func(name string, _ int) (certificate, error) { return r.certificate(name, nil) },
		"genCAWithKey":      func(name string, _ int, _ string) (certificate, error) { return r.certificate(name, nil) },
		"genSelfSignedCert": func(name string, _, hosts []any, _ int) (certificate, error) { return r.certificate(name, hosts) },
		"genSelfSignedCertWithKey": func(name string, _, hosts []any, _ int, _ string) (certificate, error) {
			return r.certificate(name, hosts)
		},
		"genSignedCert": func(name string, _, hosts []any, _ int, _ any) (certificate, error) {
			return r.certificate(name, hosts)
		},
		"genSignedCertWithKey": func(name string, _, hosts []any, _ int, _ any, _ string) (certificate, error) {
			return r.certificate(name, hosts)
		},
		// Sprig's own would refuse a certificate that a placeholder stands for.
		"buildCustomCert": func(cert, key string) certificate {
			certPEM, _ := base64.StdEncoding.DecodeString(cert)
			keyPEM, _ := base64.StdEncoding.DecodeString(key)
			return certificate{string(certPEM), string(keyPEM)}
		},
	}
}

// certificate signs with Ed25519, which is quick and needs no chance.
func (r *repeatable) certificate(name string, hosts []any) (certificate, error) {
	key := ed25519.NewKeyFromSeed(r.bytes("key "+name, ed25519.SeedSize))
	fields := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: name},
		NotBefore: chartTime, NotAfter: chartTime.AddDate(100, 0, 0),
	}
	for _, host := range hosts {
		fields.DNSNames = append(fields.DNSNames, fmt.Sprint(host))
	}
	signed, signErr := x509.CreateCertificate(nil, fields, fields, key.Public(), key)
	private, keyErr := x509.MarshalPKCS8PrivateKey(key)
	return certificate{
		Cert: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		Key:  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})),
	}, errors.Join(signErr, keyErr)
}
