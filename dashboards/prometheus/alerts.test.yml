# promtool test rules alerts.test.yml
rule_files:
  - alerts.yml

evaluation_interval: 1m

tests:
  - name: a find is news for ten minutes, and an import never is
    interval: 1m
    input_series:
      - series: krechy_best_score{variant="5T", origin="found"}
        values: 170x19 172x20
      - series: krechy_best_score{variant="5T", origin="derived"}
        values: 0x14 178x25
      - series: krechy_best_score{variant="5T", origin="imported"}
        values: 0x14 178x25
    alert_rule_test:
      - { alertname: KrechyNewRecord, eval_time: 19m, exp_alerts: [] }
      - alertname: KrechyNewRecord
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: info, variant: 5T }
            exp_annotations: { summary: "The farm's best 5T game is now 172 moves long." }
      - { alertname: KrechyNewRecord, eval_time: 31m, exp_alerts: [] }

  - name: after an outage, only a better game is news
    interval: 1m
    input_series:
      - series: krechy_best_score{variant="5T", origin="found"}
        values: 170x9 _x30 170x5
      - series: krechy_best_score{variant="5D", origin="found"}
        values: 78x9 _x30 80x5
    alert_rule_test:
      - alertname: KrechyNewRecord
        eval_time: 41m
        exp_alerts:
          - exp_labels: { severity: info, variant: 5D }
            exp_annotations: { summary: "The farm's best 5D game is now 80 moves long." }

  - name: a symmetric find is news of its own
    interval: 1m
    input_series:
      - { series: 'krechy_best_score{variant="5T", origin="found"}', values: 178x39 }
      - { series: 'krechy_symmetric_best_score{variant="5T", origin="found"}', values: 120x19 130x20 }
    alert_rule_test:
      - { alertname: KrechyNewSymmetricRecord, eval_time: 19m, exp_alerts: [] }
      - { alertname: KrechyNewRecord, eval_time: 21m, exp_alerts: [] }
      - alertname: KrechyNewSymmetricRecord
        eval_time: 21m
        exp_alerts:
          - exp_labels: { severity: info, variant: 5T }
            exp_annotations: { summary: "The farm's best symmetric 5T game is now 130 moves long." }

  - name: passing the published score is not enough, and a new record is news for a day
    interval: 1m
    input_series:
      - { series: 'krechy_world_record_score{variant="5T#"}', values: 190x10 }
      - { series: 'krechy_best_score{variant="5T#", origin="found"}', values: 191x10 }
      - { series: 'krechy_new_record_score{variant="5T", symmetric="true", origin="found"}', values: _ 137x9 }
      - series: krechy_new_record_timestamp_seconds{variant="5T", symmetric="true", origin="found"}
        values: _ -86100x9
      - { series: 'krechy_new_record_score{variant="5D", symmetric="false", origin="derived"}', values: _x7 83x3 }
      - series: krechy_new_record_timestamp_seconds{variant="5D", symmetric="false", origin="derived"}
        values: _x7 400x3
    alert_rule_test:
      - { alertname: KrechyWorldRecord, eval_time: 0m, exp_alerts: [] }
      - alertname: KrechyWorldRecord
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, variant: 5T, symmetric: "true", origin: found }
            exp_annotations:
              summary: >-
                A 5T game of 137 moves beats the best that we know of, or --notify-above.
                Keep a copy: krechy farm record --variant '5T' --origin found --symmetric
      - { alertname: KrechyWorldRecord, eval_time: 6m, exp_alerts: [] }
      - alertname: KrechyWorldRecord
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, variant: 5D, symmetric: "false", origin: derived }
            exp_annotations:
              summary: >-
                A 5D game of 83 moves beats the best that we know of, or --notify-above.
                Keep a copy: krechy farm record --variant '5D' --origin derived

  - name: a hunt that stays hopeless is named, and one whose estimate recovers is not
    interval: 1m
    input_series:
      - { series: 'krechy_hunt_hopeless{hunt="1"}', values: 1x15 }
      - { series: 'krechy_hunt_hopeless{hunt="2"}', values: 1x3 0x12 }
    alert_rule_test:
      - { alertname: KrechyHuntHopeless, eval_time: 3m, exp_alerts: [] }
      - alertname: KrechyHuntHopeless
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, hunt: "1" }
            exp_annotations:
              summary: Hunt 1 would take a thousand threads more than a year. Stop it, or give it a limit.

  - name: a hunt that no worker can run is named, unless one is upgraded soon
    interval: 1m
    input_series:
      - { series: 'krechy_hunt_unserved{hunt="1"}', values: 1x15 }
      - { series: 'krechy_hunt_unserved{hunt="2"}', values: 1x3 0x12 }
    alert_rule_test:
      - { alertname: KrechyHuntUnserved, eval_time: 3m, exp_alerts: [] }
      - alertname: KrechyHuntUnserved
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, hunt: "1" }
            exp_annotations:
              summary: No worker at hand has the search of hunt 1. Upgrade one.

  - name: one mismatch is enough, and notifications may wait a little
    interval: 1m
    input_series:
      - { series: krechy_audit_mismatches_total, values: 0x4 1x70 }
      - { series: krechy_undelivered_notifications, values: 1x9 0 2x20 }
    alert_rule_test:
      - { alertname: KrechyAuditMismatch, eval_time: 4m, exp_alerts: [] }
      - alertname: KrechyAuditMismatch
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: An audit showed a worker's result to be wrong. The coordinator's log names the worker.
      - { alertname: KrechyAuditMismatch, eval_time: 70m, exp_alerts: [] }
      - { alertname: KrechyNotificationsUndelivered, eval_time: 20m, exp_alerts: [] }
      - alertname: KrechyNotificationsUndelivered
        eval_time: 27m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Notifications wait in the store. Check the --notify address; the coordinator's log has its answer.

  - name: standing still is a fault only while a hunt runs
    interval: 30s
    input_series:
      - { series: krechy_running_hunts, values: 1x40 0x20 }
      - { series: 'krechy_moves_total{strategy="archive"}', values: 0+1000x20 20000x40 }
      - { series: 'krechy_moves_total{strategy="random"}', values: 0x61 }
    alert_rule_test:
      - { alertname: KrechyNoProgress, eval_time: 13m, exp_alerts: [] }
      - alertname: KrechyNoProgress
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              { summary: "A hunt is running, but no moves are being played. Check the workers and Redis." }
      - { alertname: KrechyNoProgress, eval_time: 28m, exp_alerts: [] }

  - name: a day without a gain matters unless the hunt is exhaustive
    interval: 1m
    input_series:
      - { series: 'krechy_hunt_since_gain_seconds{hunt="3"}', values: 86390 86450 5 }
      - { series: 'krechy_hunt_since_gain_seconds{hunt="4"}', values: 90000x2 }
      - { series: 'krechy_hunt_positions{hunt="4"}', values: 1000x2 }
    alert_rule_test:
      - { alertname: KrechyNoGain, eval_time: 0m, exp_alerts: [] }
      - alertname: KrechyNoGain
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: info, hunt: "3" }
            exp_annotations: { summary: Hunt 3 has gained nothing in a day of hunting. }
      - { alertname: KrechyNoGain, eval_time: 2m, exp_alerts: [] }

  - name: a silent worker and a refused one are named, and one that restarts is not
    interval: 1m
    input_series:
      - { series: 'krechy_worker_state{worker="attic", state="gone"}', values: _ 1x5 }
      - { series: 'krechy_worker_state{worker="desk", state="gone"}', values: _ 1 stale }
      - { series: 'krechy_worker_state{worker="desk", state="working"}', values: 1 stale 1x5 }
      - { series: 'krechy_worker_state{worker="shed", state="refused"}', values: _ 1x5 }
    alert_rule_test:
      - { alertname: KrechyWorkerGone, eval_time: 2m, exp_alerts: [] }
      - alertname: KrechyWorkerGone
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning, worker: attic }
            exp_annotations: { summary: Worker attic fell silent without being stopped. }
      - { alertname: KrechyWorkerTurnedAway, eval_time: 0m, exp_alerts: [] }
      - alertname: KrechyWorkerTurnedAway
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning, worker: shed }
            exp_annotations:
              summary: Worker shed has another kernel than the coordinator. Install the same release on both.

  - name: a worker is held back, and the disk fills
    interval: 1m
    input_series:
      - { series: 'krechy_worker_state{worker="attic",state="held"}', values: _ _ 1 1 1 }
      - { series: 'krechy_trouble{cause="store-unwritable"}', values: 0 0 1 1 1 }
      - { series: 'krechy_trouble{cause="redis-down"}', values: 1 1 0 0 0 }
    alert_rule_test:
      - { alertname: KrechyWorkerHeld, eval_time: 1m, exp_alerts: [] }
      - alertname: KrechyWorkerHeld
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: warning, worker: attic }
            exp_annotations: { summary: Worker attic is held back for its faults. krechy farm status says why. }
      - { alertname: KrechyStoreUnwritable, eval_time: 1m, exp_alerts: [] }
      - alertname: KrechyStoreUnwritable
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The coordinator cannot write to its data directory. Check that its disk has room.

  - name: a worker that falls to half speed is named; one that was always slow, lost threads or is idle is not
    interval: 1m
    input_series:
      - { series: 'krechy_worker_moves_total{worker="attic"}', values: 0+6000x60 363000+3000x40 }
      - { series: 'krechy_worker_busy_threads{worker="attic"}', values: 4x101 }
      - { series: 'krechy_worker_moves_total{worker="old"}', values: 0+600x101 }
      - { series: 'krechy_worker_busy_threads{worker="old"}', values: 4x101 }
      - { series: 'krechy_worker_moves_total{worker="desk"}', values: 0+6000x60 363000+3000x40 }
      - { series: 'krechy_worker_busy_threads{worker="desk"}', values: 4x60 2x40 }
      - { series: 'krechy_worker_moves_total{worker="idle"}', values: 0+6000x60 360000x40 }
      - { series: 'krechy_worker_busy_threads{worker="idle"}', values: 4x60 0x40 }
    alert_rule_test:
      - { alertname: KrechyWorkerSlow, eval_time: 20m, exp_alerts: [] }
      - { alertname: KrechyWorkerSlow, eval_time: 70m, exp_alerts: [] }
      - alertname: KrechyWorkerSlow
        eval_time: 90m
        exp_alerts:
          - exp_labels: { severity: warning, worker: attic }
            exp_annotations: { summary: Worker attic runs at 50% of its usual speed. }

  - name: a hunt that slows every worker alike names none
    interval: 1m
    input_series:
      - { series: 'krechy_worker_moves_total{worker="attic"}', values: 0+6000x60 362000+2000x40 }
      - { series: 'krechy_worker_busy_threads{worker="attic"}', values: 4x101 }
      - { series: 'krechy_worker_moves_total{worker="old"}', values: 0+600x60 36200+200x40 }
      - { series: 'krechy_worker_busy_threads{worker="old"}', values: 4x101 }
    alert_rule_test:
      - { alertname: KrechyWorkerSlow, eval_time: 90m, exp_alerts: [] }

  - name: a single refused result or abandoned job is enough
    interval: 1m
    input_series:
      - { series: 'krechy_refused_results_total{reason="illegal-game"}', values: 0x4 1x70 }
      - { series: 'krechy_refused_results_total{reason="malformed"}', values: 0x75 }
      - { series: 'krechy_jobs_total{outcome="failed"}', values: 0+1x75 }
      - { series: 'krechy_jobs_total{outcome="set-aside"}', values: 0x4 1x70 }
    alert_rule_test:
      - { alertname: KrechyResultsRefused, eval_time: 4m, exp_alerts: [] }
      - alertname: KrechyResultsRefused
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, reason: illegal-game }
            exp_annotations: { summary: "The coordinator refuses results: illegal-game. Its log has the details." }
      - { alertname: KrechyResultsRefused, eval_time: 16m, exp_alerts: [] }
      - { alertname: KrechyJobsSetAside, eval_time: 4m, exp_alerts: [] }
      - alertname: KrechyJobsSetAside
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A job failed again and again, and was set aside. GET /api/hunts/ID has the reason.
      - { alertname: KrechyJobsSetAside, eval_time: 70m, exp_alerts: [] }

  - name: outages of Redis and of the coordinator are told apart, and a restart is none
    interval: 1m
    input_series:
      - { series: krechy_broker_connected, values: 1 0 1 0 0 1 stale 1 stale _ _ }
    alert_rule_test:
      - { alertname: KrechyRedisUnreachable, eval_time: 1m, exp_alerts: [] }
      - alertname: KrechyRedisUnreachable
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: The coordinator cannot reach Redis. }
      - { alertname: KrechyCoordinatorDown, eval_time: 4m, exp_alerts: [] }
      - { alertname: KrechyCoordinatorDown, eval_time: 6m, exp_alerts: [] }
      - alertname: KrechyCoordinatorDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: Prometheus cannot reach the coordinator. }
      - { alertname: KrechyRedisUnreachable, eval_time: 9m, exp_alerts: [] }
