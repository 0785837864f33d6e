# METADATA
# description: The server's rules that relate fields to each other in ways that the tables cannot say.
package statute.input.builtin.relations

import data.statute.input.builtin.relations.access
import data.statute.input.builtin.relations.network
import data.statute.input.builtin.relations.pods
import data.statute.input.builtin.relations.scaling
import data.statute.input.builtin.relations.storage
import data.statute.input.builtin.relations.workloads

# METADATA
# description: The faults of a map of some type, with paths that count from it; undefined if the type has no such rule.
# scope: document
faults("Pod", pod) := [fault | some fault in pods.unknown_volumes(["spec"], pod.spec, set())]

faults("PodSpec", spec) := array.flatten([
	pods.repeated_names(spec), pods.repeated_spreads(spec),
	pods.host_ports(spec), pods.probes_of_init_containers(spec), pods.nameservers(spec),
])

faults("Container", container) := array.concat(pods.probe_thresholds(container), pods.propagation(container))

faults("Resources", resources) := array.concat(pods.requests_above_limits(resources), pods.overcommitted(resources))

faults("SecurityContext", context) := pods.escalation(context)

faults("Toleration", toleration) := pods.toleration_without_key(toleration)

faults("Volume", volume) := pods.several_sources(volume)

faults("DeploymentSpec", spec) := array.concat(workloads.long_running(spec), workloads.progress_deadline(spec))

faults("DaemonSetSpec", spec) := workloads.long_running(spec)

faults("ReplicaSetSpec", spec) := workloads.long_running(spec)

faults("StatefulSetSpec", spec) := workloads.long_running(spec)

faults("DeploymentRollout", rollout) := workloads.stuck_rollout(rollout, "25%")

faults("DaemonSetStrategy", strategy) := workloads.daemon_rollout(strategy)

faults("JobSpec", spec) := array.concat(workloads.job_restarts(spec), workloads.unknown_volumes(spec))

faults("CronJobSpec", spec) := array.concat(workloads.schedule(spec), workloads.time_zone(spec))

faults("ServiceSpec", spec) := array.flatten([
	network.no_ports(spec), network.unnamed_ports(spec), network.repeated_ports(spec),
	network.node_ports(spec), network.exposure(spec), network.addresses(spec),
])

faults("Ingress", ingress) := network.two_classes(ingress)

faults("IngressPath", path) := network.unclean_path(path)

faults("BackendPort", port) := network.backend_port(port)

faults("NetworkPolicySpec", spec) := network.policy_types(spec)

faults("Peer", peer) := network.block_with_selector(peer)

faults("IPBlock", block) := network.exceptions(block)

faults("TrafficPort", port) := network.port_range(port)

faults("ConfigMap", config) := array.concat(storage.keys_in_both(config), storage.too_large(config))

faults("Secret", secret) := storage.secret_keys(secret)

faults("ClaimSpec", spec) := storage.access_modes(spec)

faults("Capacity", capacity) := storage.no_storage(capacity)

faults("AutoscalerSpec", spec) := scaling.scale_to_zero(spec)

faults("ScaleTarget", target) := scaling.target_group(target)

faults("RoleRule", rule) := access.urls_in_role(rule)

faults("ClusterRule", rule) := access.api_groups(rule)

faults("Subject", subject) := access.subject(subject)

faults("ClusterSubject", subject) := access.subject(subject)
