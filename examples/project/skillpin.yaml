# Once they are installed, write "@example/skill-policy" and "@example/skill-rules".
extends: [../policy/skillpin.yaml]
plugins: [../plugin/index.js]
rules:
  house/long-sentence: [error, { max: 30 }]
