package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/admission"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/policy"
)

func newWebhook() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "webhook --tls-cert FILE --tls-key FILE",
		Short: "Serve as a validating admission webhook",
		Long: `Answers POST /validate with what each change would newly break. Its world is the
cluster or, with --inventory, those files alone.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var (
		serving admission.Serving
		options admission.Options
	)
	input, flags := addInputFlags(cmd), cmd.Flags()
	flags.StringVar(&serving.Addr, "addr", ":8443", "`address` for /validate, over TLS")
	flags.StringVar(&serving.ProbeAddr, "probe-addr", ":8080", "`address` for /readyz, /healthz and /metrics")
	flags.StringVar(&serving.CertFile, "tls-cert", "", "`file` of the serving certificate, which is read again when it changes")
	flags.StringVar(&serving.KeyFile, "tls-key", "", "`file` of its key")
	flags.DurationVar(&serving.ShutdownDelay, "shutdown-delay", 3*time.Second, "how long to go on serving after SIGTERM")
	mode := addChoice(cmd, "mode", "", "`what` to do about a new error", "warn", "enforce")
	flags.StringSliceVar(&options.Deny, "deny", nil, "`rules` that deny in enforce mode, although a later apply could cure them")
	flags.StringSliceVar(&options.ExemptNamespaces, "exempt-namespaces", []string{"kube-system", "kube-node-lease"}, "`names` of namespaces where nothing is evaluated")
	flags.DurationVar(&options.ReloadEvery, "reload-interval", 10*time.Second, "how often to look for changed policies and settings; 0 for never")
	flags.BoolVar(&options.Workloads, "workloads", false, "run the workload pack too, and watch what it needs")
	secrets := flags.Bool("secrets", false, "watch Secrets too, keeping none of their values")
	flags.Lookup("inventory").Usage = "`path` of the objects that are the world, in place of a cluster; repeatable"
	for _, moot := range []string{"cluster", "complete", "environment", "profile", "fetch", "cache-dir", "source"} {
		cobra.CheckErr(flags.MarkHidden(moot))
	}
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("tls-cert"), cmd.MarkFlagRequired("tls-key")))

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		policies := &webhookPolicies{cmd: cmd, input: input}
		first, err := policies.loadIfChanged(ctx)
		if err != nil {
			return err
		}
		options.Policy, options.Enforce, options.Build = *first, mode.String() == "enforce", version()
		options.Log = slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
		if options.ReloadEvery > 0 {
			options.Reload = policies.loadIfChanged
		}
		source, err := input.webhookSource(cmd, first.Engine, *secrets, options.Log)
		if err != nil {
			return err
		}
		webhook, err := admission.New(ctx, source, options)
		if err != nil {
			return err
		}
		return webhook.Serve(ctx, serving)
	}
	return cmd
}

func (in *inputFlags) webhookSource(cmd *cobra.Command, eng *engine.Engine, secrets bool, log *slog.Logger) (live.Source, error) {
	if len(in.inventory) == 0 {
		client, err := in.connect()
		if err != nil {
			return nil, err
		}
		return admission.Cluster(client, secrets, log), nil
	}
	if in.cluster || in.namesOne() {
		return nil, errors.New("the webhook's world is either a cluster or --inventory, not both")
	}
	documents, err := evaluate.Inventory(cmd.Context(), eng, evaluate.Options{Inventory: in.inventory, Stdin: cmd.InOrStdin()})
	if err != nil {
		return nil, err
	}
	return admission.Files(documents)
}

// webhookPolicies loads the policies and the settings, and remembers which it last tried.
type webhookPolicies struct {
	cmd   *cobra.Command
	input *inputFlags
	tried string
}

func (w *webhookPolicies) loadIfChanged(ctx context.Context) (*admission.Policy, error) {
	set, err := policy.Load(ctx, w.input.options)
	var settings []byte
	if file := w.input.configFile(w.cmd, nil); err == nil && file != "" {
		settings, err = plainfile.Read(file)
	}
	if err != nil {
		w.tried = ""
		return nil, err
	}
	digest := fmt.Sprintf("%.6x", sha256.Sum256(append(settings, set.Digest()...)))
	if digest == w.tried {
		return nil, nil
	}
	w.tried = digest

	eng, err := set.Engine()
	if err != nil {
		return nil, err
	}
	j, err := w.input.configure(w.cmd, eng, nil)
	if err != nil {
		return nil, err
	}
	loaded := &admission.Policy{Engine: eng, Settings: j.options.Settings, Version: digest}
	loaded.Settings.Complete = w.input.complete || !w.cmd.Flags().Changed("complete")
	if w.input.now == "" {
		loaded.Settings.Now = j.config.Settings.Now
	}
	return loaded, nil
}
