format: 1
name: ana
description: Converted from src.
exact: true
sessions:
- id: s1
  at: 2024-03-02 09:30
  turns:
  - user: "I live in Rome, near the Café Álvaro \U0001F642."
    id: s1t1
  - assistant: That is a fine part of town.
- at: 2024-06-11 00:00
  turns:
  - user: We have moved to Oslo.
    id: s2t1
questions:
- id: ana/city
  ability: update
  category: update
  rubric: update
  question: Where do I live?
  answer: Oslo
  evidence:
  - s2t1
  stale:
  - Rome
- id: ana/earlier
  ability: extraction
  category: extraction
  rubric: fact
  question: Which café is near me?
  answer: "Álvaro \U0001F642"
  after: s1
  evidence:
  - s1t1
