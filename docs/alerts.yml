# Example alert rules for Prometheus; see monitoring.md. They expect the scrape job to be named highwater, and the
# thresholds suit the default schedule of one refresh an hour. A table with daily folders lags by a day more.
#
# Every instance reports the same gauges, hence max; each counts only its own work, hence sum.
groups:
  - name: highwater
    rules:
      - alert: HighwaterDown
        expr: absent(up{job="highwater"} == 1)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No instance of Highwater answers a scrape.

      - alert: HighwaterWithoutDatabase
        expr: highwater_sample_age_seconds > 120
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has not been able to read its database for {{ $value | humanizeDuration }}."

      - alert: HighwaterTableWrong
        expr: max by (source, table) (highwater_table_warning{code="VERIFY_FAILED"}) == 1
        labels:
          severity: critical
        annotations:
          summary: A verify found that {{ $labels.source }}.{{ $labels.table }} differs from its files.

      - alert: HighwaterTableInDoubt
        expr: >-
          max by (source, table, code) (highwater_table_warning{code=~"MASS_DELETE|HISTORY_MISSING|SNAPSHOT_MISSING|FILES_REPLACED|FULL_DATA_CHANGED|FUTURE_TIMESTAMP|VALUES_UNKNOWN|REFRESH_FAILED"}) == 1
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.source }}.{{ $labels.table }} has the warning {{ $labels.code }}. The source's status says more."

      - alert: HighwaterTableFailing
        expr: max by (source, table) (highwater_table_failed) == 1 unless on (source, table) highwater_table_paused == 1
        labels:
          severity: warning
        annotations:
          summary: The last refresh of {{ $labels.source }}.{{ $labels.table }} failed. The source's status has the error.

      - alert: HighwaterTableBehind
        expr: max by (source, table) (highwater_table_lag_seconds) > 3 * 3600 unless on (source, table) highwater_table_paused == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.source }}.{{ $labels.table }} is {{ $value | humanizeDuration }} behind."

      - alert: HighwaterSourceStale
        expr: max by (source, table) (highwater_table_stale) == 1 unless on (source, table) highwater_table_paused == 1
        labels:
          severity: warning
        annotations:
          summary: No new file has come for {{ $labels.source }}.{{ $labels.table }}. Look at whatever writes to the lake.

      - alert: HighwaterRowsQuarantined
        expr: sum by (source, table) (increase(highwater_rows_quarantined_total[1h])) > 0
        labels:
          severity: info
        annotations:
          summary: Bad rows of {{ $labels.source }}.{{ $labels.table }} were set aside. The table's bad-rows lists them.

      - alert: HighwaterQueueStuck
        expr: max(highwater_queue_oldest_seconds) > 3600
        labels:
          severity: warning
        annotations:
          summary: A refresh that was queued {{ $value | humanizeDuration }} ago has not ended.

      - alert: HighwaterWebhooksUndelivered
        # One that has been given up stays on record for weeks, so it counts for a day.
        expr: >-
          max by (source, status) (highwater_webhooks_undelivered{status="PENDING"}) > 0
          or max by (source, status) (delta(highwater_webhooks_undelivered{status="FAILED"}[1d])) > 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} webhook deliveries of {{ $labels.source }} are {{ $labels.status }}. The source's deliveries say why."
