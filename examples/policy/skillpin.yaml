rules:
  hidden-character: error
  placeholder: error
defaults:
  budget: { max_bytes: 8000 }
  forbidden_phrases:
    - phrase: --no-verify
      except: [Never use --no-verify]
      why: The git hooks scan for secrets.
