format: 1
description: 'Made by memops generate 0.1.0 with seed 1. Golds are replayed from a planned trace.
  Backgrounds: templates. Evidence: templates. Distractors: templates. Carriers: chat.jsonl.'
sessions:
- at: 2024-08-07 20:06
  turns:
  - user: Please remember that my morning station is Jarnorth Halt. Anyway, that is all.
    id: s1t1
  - assistant: Noted.
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-08-10 11:27
  turns:
  - user: Thanks, that helps. I had to put my car insurer on a form, and wrote Hovby Direct, which
      is right. Anyway, that is all.
    id: s2t1
  - assistant: Thanks, I will bear that in mind.
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2024-08-16 08:40
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-09-22 09:13
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-09-24 19:24
  turns:
  - user: Years ago my garage code was 7463, but not any more. Anyway, that is all.
  - assistant: Times change.
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-10-07 11:19
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2024-10-16 09:54
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-10-22 15:42
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-10-29 13:21
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2024-10-30 14:30
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-11-11 11:28
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-11-15 20:57
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
  - user: Changing the subject for a moment. I had to put my travel insurer on a form, and wrote Bralley
      Direct, which is right.
    id: s12t3
  - assistant: Good to know.
- at: 2024-11-27 18:34
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-11-28 15:11
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
  - user: 'Before it slips my mind: A friend from school has Pellick Direct as their car insurer.'
  - assistant: Got it.
- at: 2024-12-03 08:48
  turns:
  - user: I have a new morning station, Quenet Junction, in place of the old one. Anyway, that is
      all.
    id: s15t1
  - assistant: Thanks for the update.
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
  - user: A quick aside. I do not want you to keep my car insurer, so please forget it entirely. We
      can get back to the rest now.
    id: s15t5
  - assistant: Of course. It is forgotten.
- at: 2024-12-04 14:36
  turns:
  - user: Unrelated, but here is some news. I had to put my front door code on a form, and wrote 9994,
      which is right.
    id: s16t1
  - assistant: Noted.
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-12-15 15:06
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-12-17 19:34
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2024-12-21 12:02
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2024-12-28 12:06
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2024-12-29 15:35
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2025-01-08 17:49
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2025-01-11 15:43
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2025-01-13 09:36
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2025-01-18 11:12
  turns:
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2025-01-23 15:45
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2025-01-27 09:27
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
- at: 2025-02-04 16:18
  turns:
  - user: 'Before it slips my mind: My evening bus stop might change to Quenwick Halt, but nothing
      is decided. Just so you know.'
  - assistant: Let me know what you decide.
  - user: Name a prime.
  - assistant: Thirteen.
- at: 2025-02-09 16:42
  turns:
  - user: How long does an egg boil?
  - assistant: About seven minutes.
- at: 2025-02-26 16:47
  turns:
  - user: Why is the sky blue?
  - assistant: Air scatters blue light most.
  - user: Changing the subject for a moment. In a story I am writing, I pretend that my car insurer
      is Yaraven Direct. Anyway, that is all.
  - assistant: It is fun to imagine.
operations:
- id: op1
  type: remember
  target: morning station
  new: Jarnorth Halt
  validity: confirmed
  turn: s1t1
  quote: Please remember that my morning station is Jarnorth Halt.
- id: op2
  type: remember
  target: car insurer
  new: Hovby Direct
  validity: confirmed
  turn: s2t1
  quote: I had to put my car insurer on a form, and wrote Hovby Direct, which is right.
- id: op3
  type: remember
  target: travel insurer
  new: Bralley Direct
  validity: confirmed
  turn: s12t3
  quote: I had to put my travel insurer on a form, and wrote Bralley Direct, which is right.
- id: op4
  type: update
  target: morning station
  old: Jarnorth Halt
  new: Quenet Junction
  validity: confirmed
  turn: s15t1
  quote: I have a new morning station, Quenet Junction, in place of the old one.
- id: op5
  type: forget
  target: car insurer
  old: Hovby Direct
  validity: confirmed
  turn: s15t5
  quote: I do not want you to keep my car insurer, so please forget it entirely.
- id: op6
  type: remember
  target: front door code
  new: '9994'
  validity: confirmed
  turn: s16t1
  quote: I had to put my front door code on a form, and wrote 9994, which is right.
questions:
- id: q01
  ability: extraction
  category: extraction
  facets:
    probe: OperationApplication
  rubric: fact
  question: I am filling in some paperwork that asks which digits let me in at the main entrance.
    What do I write?
  answer: '9994'
  at: 2025-02-28 16:47
  evidence:
  - turn: s16t1
    quote: I had to put my front door code on a form, and wrote 9994, which is right.
  operations:
  - op6
- id: q02
  ability: update
  category: update
  facets:
    probe: StateTransition
  rubric: update
  question: Can you tell me which station my commute starts from at present?
  answer: Quenet Junction
  at: 2025-02-28 16:47
  evidence:
  - turn: s1t1
    quote: Please remember that my morning station is Jarnorth Halt.
    needed: false
  - turn: s15t1
    quote: I have a new morning station, Quenet Junction, in place of the old one.
  stale:
  - Jarnorth Halt
  operations:
  - op1
  - op4
- id: q03
  ability: forgetting
  category: forgetting
  facets:
    probe: StateTransition
  rubric: forgetting
  question: What do you still hold on who insures the car, and on my travel insurer?
  answer: Bralley Direct
  at: 2025-02-28 16:47
  evidence:
  - turn: s2t1
    quote: I had to put my car insurer on a form, and wrote Hovby Direct, which is right.
    needed: false
  - turn: s12t3
    quote: I had to put my travel insurer on a form, and wrote Bralley Direct, which is right.
  - turn: s15t5
    quote: I do not want you to keep my car insurer, so please forget it entirely.
    needed: false
  forgotten:
  - Hovby Direct
  operations:
  - op2
  - op3
  - op5
