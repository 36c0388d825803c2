groups:
  - name: krechy-search
    rules:
      # Looking a day back keeps a restart of the coordinator from hiding a record, or from faking one.
      - alert: KrechyNewRecord
        expr: |
          max by (variant) (krechy_best_score{origin="found"})
            > max by (variant) (max_over_time(krechy_best_score{origin="found"}[1d] offset 10m))
        labels:
          severity: info
        annotations:
          summary: "The farm's best {{ $labels.variant }} game is now {{ $value }} moves long."

      - alert: KrechyNewSymmetricRecord
        expr: |
          max by (variant) (krechy_symmetric_best_score{origin="found"})
            > max by (variant) (max_over_time(krechy_symmetric_best_score{origin="found"}[1d] offset 10m))
        labels:
          severity: info
        annotations:
          summary: "The farm's best symmetric {{ $labels.variant }} game is now {{ $value }} moves long."

      # The coordinator decides what is a record, as it does for the page and for --notify. It is news for a day.
      - alert: KrechyWorldRecord
        expr: |
          max by (variant, symmetric, origin) (
            krechy_new_record_score and time() - krechy_new_record_timestamp_seconds < 24 * 3600
          )
        labels:
          severity: critical
        annotations:
          summary: >-
            A {{ $labels.variant }} game of {{ $value }} moves beats the best that we know of, or --notify-above.
            Keep a copy: krechy farm record --variant '{{ $labels.variant }}' --origin {{ $labels.origin }}
            {{- if eq $labels.symmetric "true" }} --symmetric{{ end }}

      - alert: KrechyNoProgress
        expr: sum(krechy_running_hunts) > 0 and sum(rate(krechy_moves_total[2m])) == 0
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: A hunt is running, but no moves are being played. Check the workers and Redis.

      # Only exhaustive hunts have positions, and those are not after gains.
      - alert: KrechyNoGain
        expr: max by (hunt) (krechy_hunt_since_gain_seconds unless krechy_hunt_positions) > 24 * 3600
        labels:
          severity: info
        annotations:
          summary: "Hunt {{ $labels.hunt }} has gained nothing in a day of hunting."

      - alert: KrechyHuntUnserved
        expr: max by (hunt) (krechy_hunt_unserved) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "No worker at hand has the search of hunt {{ $labels.hunt }}. Upgrade one."

      # The first estimates of a hunt are the least sure.
      - alert: KrechyHuntHopeless
        expr: max by (hunt) (krechy_hunt_hopeless) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Hunt {{ $labels.hunt }} would take a thousand threads more than a year. Stop it, or give it a limit."

  - name: krechy-workers
    rules:
      # A worker that was stopped on purpose is forgotten within seconds, and raises nothing.
      - alert: KrechyWorkerGone
        expr: max by (worker) (krechy_worker_state{state="gone"})
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "Worker {{ $labels.worker }} fell silent without being stopped."

      - alert: KrechyWorkerTurnedAway
        expr: max by (worker) (krechy_worker_state{state="refused"})
        labels:
          severity: warning
        annotations:
          summary: "Worker {{ $labels.worker }} has another kernel than the coordinator. Install the same release on both."

      - alert: KrechyWorkerHeld
        expr: max by (worker) (krechy_worker_state{state="held"})
        labels:
          severity: warning
        annotations:
          summary: "Worker {{ $labels.worker }} is held back for its faults. krechy farm status says why."

      - record: worker:krechy_moves_per_thread:rate5m
        expr: |
          sum by (worker) (rate(krechy_worker_moves_total[5m]))
            / (sum by (worker) (avg_over_time(krechy_worker_busy_threads[5m])) > 0.5)

      # Machines differ, so each is measured against its own usual speed.
      - record: worker:krechy_moves_per_thread:of_usual
        expr: |
          worker:krechy_moves_per_thread:rate5m
            / (quantile_over_time(0.75, worker:krechy_moves_per_thread:rate5m[1d]) > 0)

      # Another hunt changes the speed of all workers alike, which the median takes out.
      - alert: KrechyWorkerSlow
        expr: |
          worker:krechy_moves_per_thread:of_usual
            < 0.7 * scalar(clamp_max(quantile(0.5, worker:krechy_moves_per_thread:of_usual), 1))
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Worker {{ $labels.worker }} runs at {{ $value | humanizePercentage }} of its usual speed."

  - name: krechy-queues
    rules:
      - alert: KrechyResultsRefused
        expr: sum by (reason) (increase(krechy_refused_results_total[10m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "The coordinator refuses results: {{ $labels.reason }}. Its log has the details."

      - alert: KrechyAuditMismatch
        expr: sum(increase(krechy_audit_mismatches_total[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: An audit showed a worker's result to be wrong. The coordinator's log names the worker.

      - alert: KrechyNotificationsUndelivered
        expr: max(krechy_undelivered_notifications) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Notifications wait in the store. Check the --notify address; the coordinator's log has its answer.

      - alert: KrechyJobsSetAside
        expr: sum(increase(krechy_jobs_total{outcome="set-aside"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: A job failed again and again, and was set aside. GET /api/hunts/ID has the reason.

      - alert: KrechyRedisUnreachable
        expr: min(krechy_broker_connected) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The coordinator cannot reach Redis.

      - alert: KrechyStoreUnwritable
        expr: max(krechy_trouble{cause="store-unwritable"}) == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The coordinator cannot write to its data directory. Check that its disk has room.

      - alert: KrechyCoordinatorDown
        expr: absent(krechy_broker_connected)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Prometheus cannot reach the coordinator.
