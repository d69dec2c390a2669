required_phrases:
  - id: stop-on-lag
    phrase: Stop the rollout if a replica falls behind
    before_cut: true
    why: A model that never sees this rule keeps migrating through an outage.
