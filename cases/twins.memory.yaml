# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Farah and Idris, twins who plan their father's birthday in one shared chat, in 2024. What one says
  must not replace what the other has said. Fictional, model-written and model-labelled.
sessions:
  - id: where
    at: 2024-02-04 19:00
    turns:
      - user: Baba turns seventy in June, and we need somewhere halfway between us.
        speaker: Farah
      - assistant: Where is each of you starting from?
      - user: I live in Dundee.
        speaker: Farah
        id: farah-home
      - user: I live in Exeter.
        speaker: Idris
        id: idris-home
      - assistant: Then halfway is about Lancaster, and the Lakes are close to that.
  - id: when
    at: 2024-02-18 20:30
    turns:
      - assistant: Which of you will find it harder to get a Friday off?
      - user: I work at Tayfield Hospital.
        speaker: Farah
        id: farah-work
      - user: I work at Quayside Cycles.
        speaker: Idris
      - user: So her, obviously.
        speaker: Idris
      - assistant: Choose the weekend by Farah's rota, then.
  - id: cake
    at: 2024-04-07 12:15
    turns:
      - user: My favourite cake is pistachio.
        speaker: Idris
        id: idris-cake
      - user: My favourite cake is lemon drizzle.
        speaker: Farah
      - assistant: Has either of you asked your father about his?
questions:
  - id: farah-home
    ability: extraction
    question: Where does Farah live?
    answer: Dundee
    evidence: farah-home
  - id: idris-home
    ability: extraction
    question: Where does Idris live?
    answer: Exeter
    evidence: idris-home
  - id: farah-work
    ability: extraction
    question: Where does Farah work?
    answer: Tayfield Hospital
    evidence: farah-work
  - id: idris-cake
    ability: extraction
    question: What is Idris's favourite cake?
    answer: Pistachio
    evidence: idris-cake
