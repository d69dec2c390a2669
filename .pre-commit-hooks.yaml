- id: skillpin
  name: skillpin
  description: Checks agent skills against their pins.
  # For a commit, pre-commit sets unstaged changes aside but leaves untracked files. --tracked hides those.
  entry: skillpin check --tracked
  language: node
  # pre-commit never passes a deleted file's name, so every skill is linted on each run.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
