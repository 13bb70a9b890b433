format: 1
sessions:
  - id: spring
    at: 2024-03-02 09:30
    turns:
      - user: I live in Rome, near the Café Álvaro 🙂.
        id: rome
      - assistant: That is a fine part of town.
  - at: 2024-06-11
    turns:
      - user: We have moved to Oslo.
        id: oslo
questions:
  - id: city
    ability: update
    question: Where do I live?
    answer: Oslo
    evidence: oslo
    stale: [Rome]
  - id: earlier
    ability: extraction
    question: Which café is near me?
    answer: Álvaro 🙂
    evidence: [rome]
    after: spring
