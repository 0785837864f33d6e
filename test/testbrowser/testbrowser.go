// Package testbrowser opens the HTML report in a real browser.
package testbrowser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// browserPath skips the test on a machine that has no browser, unless that machine is CI.
func browserPath(t *testing.T) string {
	t.Helper()
	if chosen := os.Getenv("STATUTE_TEST_BROWSER"); chosen != "" {
		return chosen
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const advice = "no browser: install Chromium, or name one in STATUTE_TEST_BROWSER"
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	t.Skip(advice)
	return ""
}

// Tab is a page that is open in a headless browser.
type Tab struct {
	*testing.T
	ctx context.Context
}

// Open also fails the test if the page throws, or requests anything but itself.
func Open(t *testing.T, url string) Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browserPath(t)), chromedp.WindowSize(1400, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(2*time.Minute))

	var lock sync.Mutex
	var faults []string
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprintf("threw %+v", event.ExceptionDetails.Exception))
		case *network.EventRequestWillBeSent:
			faults = append(faults, "requested "+event.Request.URL)
		}
	}))
	t.Cleanup(func() {
		cancel()
		lock.Lock()
		defer lock.Unlock()
		faults = slices.DeleteFunc(faults, func(fault string) bool { return fault == "requested data:," || fault == "requested "+url })
		if len(faults) > 0 {
			t.Errorf("the page %q", faults)
		}
	})
	b := Tab{t, ctx}
	b.Do(chromedp.Navigate(url))
	return b
}

// Do ends the test if a step fails.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// Click clicks on the first element of a selector.
func (b Tab) Click(selector string) {
	b.Helper()
	b.Do(chromedp.Click(chromedp.CSS(selector)))
}

// Type sends keys to the first element of a selector.
func (b Tab) Type(selector, keys string) {
	b.Helper()
	b.Do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// Eval returns the value of a script, as text.
func (b Tab) Eval(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// Await waits until a script gives true.
func (b Tab) Await(script string) {
	b.Helper()
	for deadline := time.Now().Add(20 * time.Second); b.Eval(script) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("%s does not come true at %s", script, b.Eval("location"))
		}
	}
}

// Texts returns those of all the elements of a selector.
func (b Tab) Texts(selector string) []string {
	b.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector)))
	if err != nil {
		b.Fatal(err)
	}
	return texts
}

// Want checks Texts.
func (b Tab) Want(selector string, want ...string) {
	b.Helper()
	if got := b.Texts(selector); !slices.Equal(got, want) {
		b.Errorf("%s:\n got %q\nwant %q", selector, got, want)
	}
}
