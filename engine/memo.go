package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const (
	// maxShared bounds a memo, which starts afresh when it is full.
	maxShared = 1 << 13
	// maxIdle is for how many worlds an entry is kept unused, since it may keep large parts of its own world alive.
	maxIdle = 8
	// maxRepeated is the most reads that an entry records at each use, and not just the
	// first. Without it, a large value that is used in a loop would take quadratic memory.
	maxRepeated = 64
)

// memo is OPA's cache of rules and function calls. Manifests repeat themselves, so a
// value is kept, with what was read for it, for later subjects of the same round that
// agree in every field that it rests on, and for later worlds in which those reads would
// find the same. It serves one evaluation at a time.
type memo struct {
	sharing *sharing
	data    *view
	input   *ast.Term
	// params and round are those that the shared entries hold for.
	params *ast.Term
	round  int
	// world is the serial of the last evaluation's, and epoch counts how often that has changed.
	world uint64
	epoch int

	// own is by the hash of a key, and shared by that of a key and its fields. Of two that collide, the later stays.
	own, shared map[int]*memoEntry
	// fresh entries are shared once the evaluation has succeeded, since OPA caches a value before it looks for a conflict.
	fresh   []*memoEntry
	scratch ast.Ref
	// sites is by the last term of a path, which is one of the program's own unless the path is computed.
	sites map[*ast.Term]memoSite
	// omissions counts the uses of an entry whose reads were not recorded again.
	omissions int

	// frames serve the expressions that have a `with`, under which nothing is shared.
	frames topdown.VirtualCache
	depth  int
}

type memoSite struct {
	path  ast.Ref
	basis *basis
}

type memoEntry struct {
	// key is OPA's, and fields are the values of its basis.
	key, fields ast.Ref
	known       bool
	// value is nil if the document is undefined.
	value *ast.Term

	shareable bool
	// firstRead and omissions are the evaluation's counts when it began on this entry, and lastRead when it had the value.
	firstRead, lastRead, omissions int
	reads                          []address
	// incomplete says that reads lacks some, so neither this entry nor one that uses it is shared.
	incomplete bool
	// epoch is the last in which the entry is known to hold; stamps tell whether it does in a later one.
	epoch  int
	stamps []stamp
}

// absent stands for a field that a subject lacks.
var absent = ast.VarTerm("absent")

var noWorld World

func newMemo(s *sharing) *memo {
	return &memo{
		sharing: s,
		own:     map[int]*memoEntry{},
		shared:  map[int]*memoEntry{},
		sites:   map[*ast.Term]memoSite{},
		frames:  topdown.NewVirtualCache(),
	}
}

func (m *memo) begin(data *view, input *ast.Term) {
	w := cmp.Or(data.world, &noWorld)
	if w.params != m.params || data.round != m.round || len(m.shared) > maxShared {
		m.params, m.round = w.params, data.round
		clear(m.shared)
	}
	if w.serial != m.world {
		m.enter(w)
	}
	if len(m.sites) > maxShared {
		clear(m.sites)
	}
	m.data, m.input = data, input
}

func (m *memo) enter(w *World) {
	m.world = w.serial
	if m.epoch++; m.epoch%maxIdle == 0 {
		maps.DeleteFunc(m.shared, func(_ int, entry *memoEntry) bool { return entry.epoch < m.epoch-maxIdle })
	}
}

// succeed ends an evaluation. A memo whose evaluation failed must not be used again.
func (m *memo) succeed() {
	for _, entry := range m.fresh {
		if m.sharing.mayConflict && m.readMoreAfter(entry) {
			continue
		}
		// Most first worlds are the last too, so they are spared the stamps.
		if entry.epoch = m.epoch; len(entry.reads) > 0 && m.data.isForked() {
			entry.stamps = m.data.stampsOf(entry.reads)
		}
		m.shared[hashOf(hashOfKey(entry.key), entry.fields)] = entry
	}
	clear(m.own)
	clear(m.fresh)
	m.data, m.input, m.fresh = nil, nil, m.fresh[:0]
}

// readMoreAfter reports whether OPA's search for a conflict, which follows the first
// value and cannot be told from what else follows it, may have read what the entry lacks.
func (m *memo) readMoreAfter(entry *memoEntry) bool {
	return m.sharing.basisOf(entry.key).world && slices.ContainsFunc(m.data.reads[entry.lastRead:], func(read address) bool {
		_, found := slices.BinarySearchFunc(entry.reads, read, address.compare)
		return !found
	})
}

func (m *memo) Get(key ast.Ref) (value *ast.Term, undefined bool) {
	if m.depth > 0 {
		return m.frames.Get(key)
	}
	hash := hashOfKey(key)
	entry := m.own[hash]
	isFirstUse := entry == nil || !entry.key.Equal(key)
	if isFirstUse {
		entry = m.entryFor(key, hash)
		m.own[hash] = entry
	}
	if !entry.known {
		entry.firstRead, entry.omissions = len(m.data.reads), m.omissions
		return nil, false
	}
	if entry.incomplete || !isFirstUse && len(entry.reads) > maxRepeated {
		m.omissions++
	} else {
		m.data.reads = append(m.data.reads, entry.reads...)
	}
	return entry.value, entry.value == nil
}

// peek is Get for a caller other than OPA.
func (m *memo) peek(at shortcut) (value *ast.Term, undefined bool) {
	if at.indexed {
		if entry := m.own[hashOfKey(at.ref)]; entry == nil || !entry.known || !entry.key.Equal(at.ref) {
			return nil, false
		}
	}
	return m.Get(at.ref)
}

// entryFor returns what an earlier subject left for a key, or else a new entry.
func (m *memo) entryFor(key ast.Ref, hash int) *memoEntry {
	rests := m.basisOf(key)
	if rests == nil {
		return &memoEntry{key: slices.Clone(key)}
	}
	fields := m.scratch[:0]
	for _, field := range rests.fields {
		fields = append(fields, m.valueAt(field))
	}
	m.scratch = fields
	if entry := m.shared[hashOf(hash, fields)]; entry != nil && entry.key.Equal(key) && entry.fields.Equal(fields) && m.holds(entry, rests) {
		return entry
	}
	both := slices.Concat(key, fields)
	return &memoEntry{key: both[:len(key)], fields: both[len(key):], shareable: true}
}

func (m *memo) holds(entry *memoEntry, rests *basis) bool {
	if entry.epoch != m.epoch && !rests.indexed && m.data.stillHolds(entry.reads, entry.stamps) {
		entry.epoch = m.epoch
	}
	return entry.epoch == m.epoch
}

// basisOf spares most keys the walk down OPA's tree of rules.
func (m *memo) basisOf(key ast.Ref) *basis {
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		key = function
	}
	last := key[len(key)-1]
	site, seen := m.sites[last]
	if !seen || !site.path.Equal(key) {
		site = memoSite{slices.Clone(key), m.sharing.basisOf(key)}
		m.sites[last] = site
	}
	return site.basis
}

func (m *memo) valueAt(path ast.Ref) *ast.Term {
	term, steps := m.input, path[1:]
	if !path[0].Equal(ast.InputRootDocument) {
		// All of data.subject is never shared, so there is a key.
		term, steps = m.data.subject.subjectField(text(path[2])), path[3:]
	}
	for _, step := range steps {
		if term != nil {
			term = term.Get(step)
		}
	}
	if term == nil {
		return absent
	}
	return term
}

func (m *memo) Put(key ast.Ref, value *ast.Term) {
	if m.depth > 0 {
		m.frames.Put(key, value)
		return
	}
	hash := hashOfKey(key)
	entry := m.own[hash]
	if entry == nil || !entry.key.Equal(key) {
		if m.sharing.basisOf(key) == nil {
			m.own[hash] = &memoEntry{key: slices.Clone(key), known: true, value: value}
		}
		return
	}
	if entry.known {
		return
	}
	entry.known, entry.value = true, value
	entry.incomplete = entry.shareable && entry.omissions != m.omissions
	if entry.shareable && !entry.incomplete {
		entry.reads, entry.lastRead = distinctReads(m.data.reads[entry.firstRead:]), len(m.data.reads)
		m.fresh = append(m.fresh, entry)
	}
}

func (m *memo) Push() {
	m.depth++
	m.frames.Push()
}

func (m *memo) Pop() {
	m.depth--
	m.frames.Pop()
}

// Keys is of no use to an evaluation.
func (*memo) Keys() []ast.Ref { return nil }

// hashOf minds the order of terms, which ast.Ref.Hash does not.
func hashOf(hash int, terms ast.Ref) int {
	for _, term := range terms {
		hash = hash*31 + term.Hash()
	}
	return hash
}

// hashOfKey passes over the start of a rule's path, which a pack's rules have in common.
func hashOfKey(key ast.Ref) int {
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		return hashOf(hashOfKey(function), key[1:])
	}
	return hashOf(len(key), key[max(0, len(key)-3):])
}
