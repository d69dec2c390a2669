required_phrases:
  - sentence: Never restore the snapshot.
    lead_in: 'If customers have written data since the deploy:'
    why: The snapshot would erase what they wrote.
  - section: Steps
    all_of: [Freeze other deploys, Deploy the last good release, Tell the support team]
    why: A rollback that stops halfway is worse than none.
