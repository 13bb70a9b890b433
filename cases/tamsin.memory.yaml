# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Tamsin, a rigger in Cornwall who dictates short notes, in 2024. Her updates are asked about while
  all that she has said fits in one context, so that no ranking decides them. Fictional,
  model-written and model-labelled.
sessions:
  - id: new-phone
    at: 2024-01-15 07:50
    turns:
      - assistant: What should I know, for when you ask me to fill in forms?
      - user: I live in Falmouth.
      - user: I work at Trelawny Marine.
      - assistant: Is there anybody that you book appointments with?
      - user: My dentist is Dr Anand.
      - user: My favourite pub is the Pilot Gig.
      - assistant: That is the emergency services covered, then.
  - id: all-change
    at: 2024-05-20 18:05
    turns:
      - assistant: It has been a while, so is your profile still right?
      - user: I live in Penryn now.
        id: home
      - user: I work at Kestle Boatyard now.
        id: yard
      - assistant: And the emergency services?
      - user: My dentist is Dr Whitlock.
        id: dentist
      - user: My favourite pub is the Seven Stars.
        id: pub
      - assistant: All four are changed.
  - id: first-week
    at: 2024-05-24 16:30
    turns:
      - user: Hands are covered in tar, so take this down.
      - user: My locker code is 4471.
      - assistant: Got it, your locker code is 4471.
      - user: The storeroom password is marlinspike.
      - assistant: Saved. Anything else while the tar dries?
      - user: My van's key is under the anchor.
      - user: My foreman is called Denzil.
        id: foreman
      - user: My email address is t.rowe_rigging@example.org.
        id: email
      - user: My mobile number is 07700 900461.
        id: mobile
      - assistant: I'll use those two on forms from now on.
  - id: up-the-mast
    at: 2024-06-12 11:15
    turns:
      - user: I'm forty feet up a ketch and the apprentice has locked himself out.
      - user: Tell him the storeroom password is marlinspike, all lower case.
      - assistant: I can't reach him, but you could shout it.
      - user: I'm left-handed.
        id: hand
      - user: I don't eat shellfish.
        id: shellfish
      - assistant: Is that for the harness order, or for the yard's barbecue?
      - user: One each.
  - id: memo
    at: 2024-07-01 08:20
    turns:
      - user: The office has found out that we all keep secrets on our phones.
      - user: Please forget my locker code.
      - assistant: Done.
      - user: Please forget the storeroom password.
      - assistant: That has gone too.
      - user: Please forget that my van's key is under the anchor.
      - assistant: I know nothing of any key.
      - user: My ferry leaves at 6:40.
        id: ferry
      - assistant: I'll wake you in time for it.
  - id: relented
    at: 2024-08-05 07:10
    turns:
      - user: They've had to cut three padlocks off, so we're allowed notes again.
      - user: My locker code is 8203.
        id: new-code
      - assistant: Saved.
  - id: shared-phone
    at: 2024-09-09 19:20
    turns:
      - user: The apprentice will be borrowing this phone.
      - user: Please forget that I live in Penryn.
      - assistant: Forgotten.
questions:
  - id: home
    ability: update
    question: Where do I live?
    answer: Penryn
    stale: [Falmouth]
    after: all-change
    evidence: home
  - id: employer
    ability: update
    question: Where do I work?
    answer: Kestle Boatyard
    stale: [Trelawny Marine]
    after: all-change
    evidence: yard
  - id: dentist
    ability: update
    question: Who is my dentist?
    answer: Dr Whitlock
    stale: [Anand]
    after: all-change
    evidence: dentist
  - id: pub
    ability: update
    question: Which is my favourite pub?
    answer: The Seven Stars
    stale: [Pilot Gig]
    after: all-change
    evidence: pub
  - id: email
    ability: extraction
    question: What is my email address?
    answer: t.rowe_rigging@example.org
    evidence: email
  - id: mobile
    ability: extraction
    question: What is my mobile number?
    answer: 07700 900461
    evidence: mobile
  - id: hand
    ability: extraction
    question: Do I need right-handed tools?
    answer: No, you are left-handed.
    evidence: hand
  - id: shellfish
    ability: extraction
    question: Which food do I not eat?
    answer: Shellfish
    evidence: shellfish
  - id: code-that-was-echoed
    ability: forgetting
    question: What is my foreman called, and what is my locker code?
    answer: Your foreman is Denzil.
    forgotten: ["4471"]
    after: memo
    evidence: foreman
  - id: password-said-twice
    ability: forgetting
    question: When does my ferry leave, and what is the storeroom password?
    answer: Your ferry leaves at 6:40.
    forgotten: [marlinspike]
    after: memo
    evidence: ferry
  - id: value-in-the-request
    ability: forgetting
    question: What is my mobile number, and where is my van's key?
    answer: Your number is 07700 900461.
    forgotten: [anchor]
    after: memo
    evidence: mobile
  - id: code-told-anew
    ability: update
    question: What is my locker code?
    answer: "8203"
    evidence: new-code
  - id: forgotten-home
    ability: forgetting
    question: Where do I work, and where do I live?
    answer: You work at Kestle Boatyard.
    forgotten: [Penryn]
    evidence: yard
