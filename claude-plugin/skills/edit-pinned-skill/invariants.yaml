required_phrases:
  - sentence: Never delete or loosen a pin, suppress a finding or turn off a rule just to make a check pass.
    section: Limits
    why: The quickest way to a passing check is to remove what it checks.
  - sentence: Run `skillpin accept` only for a change that the user asked for or agreed to.
    section: Limits
    why: An approval tells a reviewer that a person wanted the change.
  - sentence: Never write an approval file by hand.
    section: Limits
    why: The command records what really changed.
  - section: Steps
    all_of: [skillpin pins FILE, skillpin check --base HEAD]
    why: Without a base, a rule that is deleted together with its pin causes no error.
  - phrase: tell the user about each rule that is gone or reworded
    section: Steps
    why: Only a reader can judge whether new words mean the same.
  - phrase: Once they agree, settle the change with their reason
    section: When a rule has to change
    why: The user decides before the pins follow.
