required_conditions:
  - id: malformed-order
    when: malformed JSON
    then: { any_of: [reject, refuse] }
    qualifier: before writing
    section: Input
    why: A guessed repair could order the wrong goods.
validation_prose:
  - id: no-parser
    section: Input
    why: The model retypes the order for a tool, and mends it as it goes.
