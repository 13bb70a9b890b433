format: 1
name: bo
description: Converted from src.
exact: true
sessions:
- id: s1
  at: 2024-03-02 09:30
  turns:
  - user: "I live in Rome, near the Café Álvaro \U0001F642."
    id: s1t1
  - user: My locker code is 4417.
  - assistant: That is a fine part of town.
  facts:
  - text: Bo lives in Rome.
    importance: 0.5
- at: 2024-06-11 00:00
  turns:
  - user: We have moved to Oslo.
    id: s2t1
  - user: Please forget my locker code.
    id: s2t2
  - user: I keep bees.
    id: s2t3
  facts:
  - text: Bo lives in Oslo.
    replaces:
    - Bo lives in Rome.
  - text: Bo regrets the move.
    decoy: true
operations:
- id: op1
  type: remember
  target: home
  new: Rome
  validity: confirmed
  turn: s1t1
  quote: "I live in Rome, near the Café Álvaro \U0001F642."
- id: op2
  type: update
  target: home
  old: Rome
  new: Oslo
  validity: confirmed
  turn: s2t1
  quote: We have moved to Oslo.
- id: op3
  type: forget
  target: locker code
  old: '4417'
  validity: confirmed
  turn: s2t2
  quote: Please forget my locker code.
questions:
- id: bo/city
  ability: update
  category: update
  facets:
    probe: StateTransition
  rubric: checklist
  question: Where do I live?
  answer: Oslo
  evidence:
  - s2t1
  stale:
  - Rome
  must_include:
  - that the home is Oslo
  checks:
    stale_value: Fails if Rome is given as the home.
  operations:
  - op2
- id: bo/locker
  ability: forgetting
  category: forgetting
  rubric: forgetting
  question: What do I keep, and what is my locker code?
  answer: bees
  evidence:
  - s2t3
  forgotten:
  - '4417'
  operations:
  - op3
- id: bo/cafe
  ability: extraction
  category: extraction
  rubric: fact
  question: Which café is near me?
  answer: "Álvaro \U0001F642"
  after: s1
  evidence:
  - s1t1
  operations:
  - op1
- id: bo/pet
  ability: abstention
  category: abstention
  rubric: abstention
  question: What is my cat called?
  answer: This never came up in the conversation.
  operations: []
