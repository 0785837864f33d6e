package synth

import (
	"fmt"
	"slices"
)

// Each region sends all of its bundles to all of its clusters.
const (
	clustersPerRegion = 50
	bundlesPerRegion  = 50
	bundlesPerRepo    = 5
)

type fleetCluster struct{ Name, Region string }

// Namespace holds the cluster's BundleDeployments.
func (c fleetCluster) Namespace() string {
	return "cluster-fleet-default-" + c.Name + "-" + digest(12, "fleet-default::", c.Name)
}

type gitRepo struct {
	Name, Region string
	Paths        []string
}

type bundle struct {
	Name, Path string
	Repo       gitRepo
}

type bundleDeployment struct {
	Bundle  bundle
	Cluster fleetCluster
	// Breaks is the rule that it breaks, if any.
	Breaks string
}

// writeFleet rounds the size up to a whole bundle.
func writeFleet(out *writer, size int) {
	var paths []string
	for i := 0; i*clustersPerRegion < size; i++ {
		paths = append(paths, fmt.Sprint("chart-", i))
	}
	written := 0
	for index, regionPaths := range slices.Collect(slices.Chunk(paths, bundlesPerRegion)) {
		region := fmt.Sprint("zone-", index)
		clusters := writeClusters(out, region)
		for _, made := range writeBundles(out, region, regionPaths) {
			for _, cluster := range clusters {
				rule := ruleBrokenBy(written, "fleet/not-ready", "fleet/modified", "fleet/wait-applied", "fleet/err-applied")
				if rule != "" {
					out.plant(rule, "BundleDeployment", cluster.Namespace(), made.Name)
				}
				out.object("BundleDeployment", bundleDeployment{made, cluster, rule})
				written++
			}
		}
	}
}

func writeClusters(out *writer, region string) []fleetCluster {
	out.object("ClusterGroup", region)
	clusters := make([]fleetCluster, clustersPerRegion)
	for i := range clusters {
		clusters[i] = fleetCluster{Name: fmt.Sprint(region, "-downstream-", i), Region: region}
		out.object("Cluster", clusters[i])
	}
	return clusters
}

func writeBundles(out *writer, region string, paths []string) []bundle {
	var bundles []bundle
	for repoPaths := range slices.Chunk(paths, bundlesPerRepo) {
		repo := gitRepo{Name: fmt.Sprint(region, "-apps-", len(bundles)/bundlesPerRepo), Region: region, Paths: repoPaths}
		out.object("GitRepo", repo)
		for _, path := range repoPaths {
			made := bundle{Name: repo.Name + "-" + path, Path: path, Repo: repo}
			out.object("Bundle", made)
			bundles = append(bundles, made)
		}
	}
	return bundles
}
