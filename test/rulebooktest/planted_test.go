package rulebooktest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/statute/statute/test/synth"
)

func TestFindsExactlyThePlantedFaults(t *testing.T) {
	// Large enough for a fault of every kind.
	checkPlanted(t, synth.Shapes, 520)
	checkPlanted(t, synth.Stresses, 12)
}

func checkPlanted(t *testing.T, shapes []synth.Shape, size int) {
	for _, shape := range shapes {
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			file := must(os.Create(filepath.Join(t.TempDir(), "cluster.yaml")))(t)
			defer file.Close()
			cluster := must(shape.Write(file, size))(t)

			if err := cluster.Check(evaluated(t, read(t, file.Name()), settingsFor(t, filepath.Dir(file.Name()))).Violations); err != nil {
				t.Error(err)
			}
		})
	}
}
