required_conditions:
  - { when: already published, never: move, before_cut: true }
order:
  - [{ section: Boundaries }, Run the tests, Push the tag]
required_reads:
  - { reference: references/notes.md, section: Steps, qualifier: before }
budget: { max_bytes: 1000 }
