required_phrases:
  - id: one-line
    phrase: Anything after the first line is truncated by the parent
    section: Return contract
    why: Long replies from many sub-agents would fill the parent's context.
    enforced_by: scripts/first-line.py
