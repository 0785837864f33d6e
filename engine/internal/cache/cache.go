// Package cache shares the values of Rego rules and function calls between subjects.
//
// Manifests repeat themselves. So a value is kept, with what was read for it, for later
// subjects of the same round that agree in every field that it depends on.
//
// That is sound only for Rego that passes this project's lint and tests. OPA caches a value
// before it looks for a conflict, and may cache a wrong one for a call that is given its output
// as an argument. Nobody else's Rego may be evaluated with this cache.
package cache

import (
	"cmp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/terms"
)

const (
	// maxShared bounds a cache, which starts afresh when it is full.
	maxShared = 1 << 13
	// maxWorlds is through how many worlds values are kept, since each may keep large parts of its own alive.
	maxWorlds = 64
	// maxRepeated is the most reads that an entry records at each use, and not just the
	// first. Without it, a large value that is used in a loop would take quadratic memory.
	maxRepeated = 64
	// After maxMisses in a row, a rule's values are not kept until it has been asked for retryEvery times.
	maxMisses, retryEvery = 128, 2048
)

// Data is what one evaluation reads, besides its input.
type Data interface {
	Scope() Scope
	// Reads is the log that the evaluation's reads go to.
	Reads() *reads.Log
	// Subject returns a field of data.subject, or nil.
	Subject(key string) *ast.Term
}

// Scope is the same for evaluations that see the same data.
type Scope struct {
	Params *ast.Term
	Round  int
	// World tells apart the worlds that have the same Params.
	World uint64
}

// Cache is a topdown.VirtualCache. It serves one evaluation at a time, between Begin and End.
type Cache struct {
	analysis *Analysis
	data     Data
	log      *reads.Log
	input    *ast.Term
	// scope is the last evaluation's, and worlds counts how often its World has changed.
	scope  Scope
	worlds int

	// own is by the hash of a key, and the other two by that of a key and its fields. Of two that collide, the later stays.
	// ofWorld holds the values that depend on what a change can alter, and lasting the rest.
	own, ofWorld, lasting map[int]*entry
	// fresh entries are shared once the evaluation has succeeded, since OPA caches a value before it looks for a conflict.
	fresh   []*entry
	scratch ast.Ref
	// sites is by the last term of a path, which is one of the program's own unless the path is computed.
	sites map[*ast.Term]*site
	// omissions counts the uses of an entry whose reads were not recorded again.
	omissions int

	// frames serve the expressions that have a `with`, under which nothing is shared.
	frames topdown.VirtualCache
	depth  int
}

type site struct {
	path         ast.Ref
	dependencies *dependencies
	// misses counts the lookups since the last that found something.
	misses int
}

type entry struct {
	// key is OPA's, and fields are the values of those that it depends on.
	key, fields ast.Ref
	known       bool
	// value is nil if the document is undefined.
	value *ast.Term

	// sharedIn is nil for a value that is not to be shared.
	sharedIn map[int]*entry
	// firstRead and omissions are the evaluation's counts when it began on this entry.
	firstRead, omissions int
	reads                []reads.Address
	// incomplete says that reads lacks some, so neither this entry nor one that uses it is shared.
	incomplete bool
}

// absent stands for a field that a subject lacks.
var absent = ast.VarTerm("absent")

// New returns an empty cache for a program.
func New(program *Analysis) *Cache {
	return &Cache{
		analysis: program,
		own:      map[int]*entry{},
		ofWorld:  map[int]*entry{},
		lasting:  map[int]*entry{},
		sites:    map[*ast.Term]*site{},
		frames:   topdown.NewVirtualCache(),
	}
}

// Begin starts an evaluation.
func (c *Cache) Begin(data Data, input *ast.Term) {
	scope := data.Scope()
	if scope != c.scope || len(c.ofWorld) > maxShared {
		clear(c.ofWorld)
	}
	if scope.World != c.scope.World {
		c.worlds++
	}
	if scope.Params != c.scope.Params || len(c.lasting) > maxShared || c.worlds > maxWorlds {
		clear(c.lasting)
		c.worlds = 0
	}
	if len(c.sites) > maxShared {
		clear(c.sites)
	}
	c.data, c.log, c.input, c.scope = data, data.Reads(), input, scope
}

// End follows an evaluation that succeeded. A cache whose evaluation failed must not be used again.
func (c *Cache) End() {
	for _, e := range c.fresh {
		e.sharedIn[hashOf(hashOfKey(e.key), e.fields)] = e
	}
	clear(c.own)
	clear(c.fresh)
	c.data, c.log, c.input, c.fresh = nil, nil, nil, c.fresh[:0]
}

// Get returns a value, or says that it is undefined, or neither if it is not known.
func (c *Cache) Get(key ast.Ref) (value *ast.Term, undefined bool) {
	if c.depth > 0 {
		return c.frames.Get(key)
	}
	hash := hashOfKey(key)
	e := c.own[hash]
	isFirstUse := e == nil || !identical(e.key, key)
	if isFirstUse {
		e = c.entryFor(key, hash)
		c.own[hash] = e
	}
	if !e.known {
		e.firstRead, e.omissions = len(*c.log), c.omissions
		return nil, false
	}
	if e.incomplete || !isFirstUse && len(e.reads) > maxRepeated {
		c.omissions++
	} else {
		c.log.Add(e.reads...)
	}
	return e.value, e.value == nil
}

// Peek is Get for a caller other than OPA. OPA's rule index may read the world before OPA
// asks the cache, and a shared value lacks those reads, so Peek takes none that depends on the world.
func (c *Cache) Peek(rule ast.Ref) (value *ast.Term, undefined bool) {
	if e := c.own[hashOfKey(rule)]; e == nil || !e.known || !e.key.Equal(rule) {
		if needs := c.dependenciesOf(rule); needs == nil || needs.world {
			return nil, false
		}
	}
	return c.Get(rule)
}

// entryFor returns what an earlier subject left for a key, or else a new entry.
func (c *Cache) entryFor(key ast.Ref, hash int) *entry {
	at := c.siteOf(key)
	needs := at.dependencies
	if needs == nil || at.isIdle() {
		return &entry{key: slices.Clone(key)}
	}
	fields := c.scratch[:0]
	for _, field := range needs.fields {
		fields = append(fields, c.valueAt(field))
	}
	c.scratch = fields
	shared := c.lasting
	if needs.world {
		shared = c.ofWorld
	}
	if e := shared[hashOf(hash, fields)]; e != nil && identical(e.key, key) && identical(e.fields, fields) {
		at.misses = 0
		return e
	}
	both := slices.Concat(key, fields)
	return &entry{key: both[:len(key)], fields: both[len(key):], sharedIn: shared}
}

// isIdle counts a lookup, and says whether to spare it, as values here do not repeat. One that
// depends on the world is never spared, since the entries that use it need to know what it read.
func (s *site) isIdle() bool {
	s.misses++
	return !s.dependencies.world && s.misses%retryEvery > maxMisses
}

func (c *Cache) dependenciesOf(key ast.Ref) *dependencies { return c.siteOf(key).dependencies }

// siteOf spares most keys the walk down OPA's tree of rules.
func (c *Cache) siteOf(key ast.Ref) *site {
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		key = function
	}
	last := key[len(key)-1]
	known, seen := c.sites[last]
	if !seen || !known.path.Equal(key) {
		known = &site{path: slices.Clone(key), dependencies: c.analysis.dependenciesOf(key)}
		c.sites[last] = known
	}
	return known
}

func (c *Cache) valueAt(path ast.Ref) *ast.Term {
	term, steps := c.input, path[1:]
	if !path[0].Equal(ast.InputRootDocument) {
		// All of data.subject is never shared, so there is a key.
		term, steps = c.data.Subject(terms.Text(path[2])), path[3:]
	}
	for _, step := range steps {
		if term != nil {
			term = term.Get(step)
		}
	}
	return cmp.Or(term, absent)
}

// Put keeps a value, which is nil for an undefined document.
func (c *Cache) Put(key ast.Ref, value *ast.Term) {
	if c.depth > 0 {
		c.frames.Put(key, value)
		return
	}
	hash := hashOfKey(key)
	e := c.own[hash]
	if e == nil || !identical(e.key, key) {
		if c.dependenciesOf(key) == nil {
			c.own[hash] = &entry{key: slices.Clone(key), known: true, value: value}
		}
		return
	}
	if e.known {
		return
	}
	e.known, e.value = true, value
	e.incomplete = e.sharedIn != nil && e.omissions != c.omissions
	if e.sharedIn != nil && !e.incomplete {
		e.reads = (*c.log)[e.firstRead:].Distinct()
		c.fresh = append(c.fresh, e)
	}
}

// Push enters an expression that has a `with`.
func (c *Cache) Push() {
	c.depth++
	c.frames.Push()
}

// Pop leaves it.
func (c *Cache) Pop() {
	c.depth--
	c.frames.Pop()
}

// Keys is of no use to an evaluation.
func (*Cache) Keys() []ast.Ref { return nil }

func identical(a, b ast.Ref) bool { return slices.EqualFunc(a, b, terms.Identical) }

// hashOf minds the order of terms, which ast.Ref.Hash does not.
func hashOf(hash int, all ast.Ref) int {
	for _, term := range all {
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
