package rulebooktest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/statute/statute/test/synth"
)

func TestFindsExactlyThePlantedFaults(t *testing.T) {
	for _, shape := range synth.Shapes {
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			file := must(os.Create(filepath.Join(t.TempDir(), "cluster.yaml")))(t)
			defer file.Close()
			// Large enough for a fault of every kind.
			cluster := must(shape.Write(file, 520))(t)

			if err := cluster.Check(judge(t, read(t, file.Name()), settingsFor(t, filepath.Dir(file.Name()))).Violations); err != nil {
				t.Error(err)
			}
		})
	}
}
