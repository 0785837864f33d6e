package engine

// Rule describes one rule, from its METADATA.
type Rule struct {
	// ID is PACK/kebab-case.
	ID string `json:"id"`
	// Severity is the usual one; a violation may have another.
	Severity    Severity `json:"severity"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	// Kinds are what it reports on.
	Kinds []string `json:"kinds,omitempty"`
	// Curable says that applying another object later may put the violation right.
	Curable bool `json:"curable,omitempty"`
	// Live says that the rule is about the state of a running system, and not about what was written.
	Live bool `json:"live,omitempty"`
	// Prechecked says that an API server refuses or prunes what the rule finds, before any webhook sees it.
	Prechecked bool `json:"prechecked,omitempty"`
}

// Rules returns every pack's rules, sorted by id.
func (e *Engine) Rules() ([]Rule, error) {
	described, err := e.book.Rules()
	var rules []Rule
	for _, r := range described {
		rules = append(rules, Rule{
			ID: r.ID, Severity: Severity(r.Severity), Title: r.Title, Description: r.Description, Kinds: r.Kinds,
			Curable: r.Curable, Live: r.Live, Prechecked: r.Prechecked,
		})
	}
	return rules, err
}
