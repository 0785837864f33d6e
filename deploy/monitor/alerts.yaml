# A rule file for Prometheus. For its operator, put `groups` under the `spec` of a PrometheusRule.
groups:
  - name: statute-findings
    rules:
      - alert: StatuteErrors
        expr: statute_rule_violations{severity="error"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} errors of rule {{ $labels.rule }}"
          description: Run `statute eval --cluster` to see each, with its fix.
      - alert: StatuteFleetNotReady
        expr: statute_fleet_ready_deployments < statute_fleet_desired_deployments
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.kind }} {{ $labels.workspace }}/{{ $labels.name }} is not ready on every cluster"
          description: "Run `statute explain {{ $labels.kind }}/{{ $labels.workspace }}/{{ $labels.name }} --cluster`."
      - alert: StatuteBMCRotationOverdue
        expr: statute_bmc_next_rotation_due_timestamp_seconds < time() - 24 * 3600
        labels: {severity: warning}
        annotations:
          summary: "A credential of {{ $labels.name }} has been due for rotation for over a day"
      - alert: StatuteBMCUpgradeAtRisk
        expr: statute_bmc_upgrade_at_risk == 1
        labels: {severity: critical}
        annotations:
          summary: "An upgrade of {{ $labels.name }} would fail on its BMC credentials"
      - alert: StatuteMeshModernizationStalled
        expr: statute_rule_violations{rule=~"mesh/stalled.*"} > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Modernization of the mesh has stalled
  - name: statute-health
    rules:
      - alert: StatuteMonitorStale
        expr: time() - statute_last_success_timestamp_seconds > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The monitor cannot evaluate its input, so its metrics are old
      - alert: StatuteBehindTheCluster
        expr: statute_world_behind == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is behind the cluster; a webhook denies nothing meanwhile"
      - alert: StatuteWebhookFailsOpen
        expr: sum(rate(apiserver_admission_webhook_fail_open_count{name=~".*webhook.statute"}[10m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Changes are passing the webhook unchecked
      - alert: StatuteWebhookKindNotSynced
        expr: statute_kind_synced == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The webhook cannot follow {{ $labels.kind }}"
      - alert: StatuteWebhookPoliciesDoNotLoad
        expr: statute_policy_reload_failing == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The webhook is running on its last good policies
      - alert: StatuteWebhookCertificateExpiring
        expr: statute_certificate_expiry_timestamp_seconds - time() < 7 * 24 * 3600
        labels: {severity: warning}
        annotations:
          summary: The webhook's certificate expires within a week
