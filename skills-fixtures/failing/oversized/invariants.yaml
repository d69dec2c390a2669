budget: { max_bytes: 900 }
required_sections: [Boundaries]
required_phrases:
  - id: live-data
    phrase: Never restore over a live database
  - id: manifest
    phrase: Skip a backup that has no manifest
