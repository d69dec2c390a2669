overrides:
  - skills: ["deploy-*"]
    required_sections:
      - section: Boundaries
        why: Every skill that deploys must say where to stop.

documents:
  - files: [TEAM.md]
    required_phrases:
      - sentence: Never deploy during a freeze.
        why: Nobody is on call then.

identical:
  - [regions.txt, "deploy-*/regions.txt"]
