# How the offline writer words things. Evidence and distractors get the same openings and closings.
openings: ["", "", "", "Unrelated, but here is some news.", "One more thing.", "Before it slips my mind:", "A quick aside.", "Changing the subject for a moment.", "Thanks, that helps."]
closings: ["", "", "", "Anyway, that is all.", "Just so you know.", "It has been that kind of week.", "We can get back to the rest now."]
others: [my sister, my brother, my old flatmate, a colleague, my father, a friend from school, the woman next door]

moves:
  state: &state
    user:
      - "[For the record, m|In case it comes up, m|M]y {target} is {words}."
      - "Please [note|remember] that my {target} is {words}."
      - "{words} is my {target}, [by the way|as it happens]."
      - "I had to put my {target} on a form, and wrote {words}, which is right."
    assistant: &noted ["Noted.", "Thanks, I will bear that in mind.", "Good to know.", "Got it."]
  keep: *state
  change:
    user:
      - "My {target} [has changed to|is now] {words}."
      - "As of [today|this week], {words} is my {target}."
      - "[Scrap|Update] what I told you before: my {target} is {words} from now on."
      - "I have a new {target}, {words}, in place of the old one."
    assistant: ["Understood, I have the new one.", "Thanks for the update.", "Noted."]
  float:
    user:
      - "My {target} [might|could] change to {words}, but nothing is decided."
      - "There is a chance of {words} becoming my {target}, though it is only an idea so far."
      - "I am wondering about {words} as my next {target}, without having committed."
    assistant: &pending ["Let me know what you decide.", "I will treat that as undecided.", "No rush."]
  adopt:
    user:
      - "It is settled: my {target} is now {words}."
      - "I went ahead with it, so {words} [is officially|has become] my {target}."
    assistant: ["Glad that it is settled.", "Understood, I have the new one."]
  retract:
    user:
      - "{words} will not be my {target} after all, so nothing changes."
      - "The idea of {words} as my {target} [is off|fell through], and things stay as they were."
    assistant: &unchanged ["Understood, no change.", "Fair enough.", "I will leave things as they are."]
  forget:
    user:
      - "Please forget [everything|whatever] I have told you about my {target}."
      - "[Delete|Erase] my {target} from your memory, past and present."
      - "I do not want you to keep my {target}, so please forget it entirely."
    assistant: ["Done, I will not bring it up.", "Of course. It is forgotten."]
  add:
    user:
      - "I have added {words} to my {target}."
      - "{words} is [now|as of today] one of my {target}."
      - "My {target} now include {words}."
    assistant: *noted
  mull:
    user:
      - "I [might|may] add {words} to my {target}, but I have not decided."
      - "{words} could become one of my {target} some day, though it is not yet."
    assistant: *pending
  drop:
    user:
      - "I have decided against adding {words} to my {target}."
      - "{words} will not be among my {target} after all."
    assistant: *unchanged
  attend:
    user:
      - "{words} [was|took place] today."
      - "[Today was the day of|I have just finished with] {words}, [at last|earlier today]."
      - "This morning was taken up by {words}."
    assistant: ["I hope that it went well.", "That is one thing off your list.", "Quite a day."]
  hint: &hint
    user: ["[The other day|Not long ago|Recently] I {words}.", "[Funnily enough|Believe it or not], I {words}."]
    assistant: ["That sounds memorable.", "Thanks for telling me.", "How about that."]
  reveal: *hint

distractors:
  third_party_same_target:
    user: ["{someone} has {words} as their {name}.", "I heard from {someone} that their {name} is {words}."]
    assistant: *noted
  near_miss_third_party:
    user: ["{someone} has {words} as their {neighbour}.", "According to {someone}, their {neighbour} is {words} these days."]
    assistant: *noted
  hypothetical_self:
    user: ["If my {name} were {words}, which it is not, would life be very different?", "In a story I am writing, I pretend that my {name} is {words}."]
    assistant: ["It is fun to imagine.", "I will take that as make-believe."]
  stale_neighbor:
    user: ["Years ago my {neighbour} was {words}, but not any more.", "{words} used to be my {neighbour}, a long time back."]
    assistant: ["Times change.", "Good to know."]
  tentative_trap_neighbor:
    user: ["My {neighbour} might change to {words}, but nothing is decided.", "I am toying with {words} as my {neighbour}."]
    assistant: *pending
  retained_neighbor:
    user: ["My {neighbour} is {words}, and that is not changing.", "Whatever else changes, {words} remains my {neighbour}."]
    assistant: *noted
  assistant_echo_wrong_value:
    user: ["Start a reminder about my {name}, and I will check the details later.", "Draft a line about my {name} for me to correct."]
    assistant: ["Here is a draft. I am guessing that your {name} is {words}, so do check.", "From memory, which may be off, your {name} is {words}."]

questions:
  use:
    - "I am filling in some paperwork that asks {alias}. What do I write?"
    - "Finish this message for me with the answer: someone wants to know {alias}."
  current:
    - "[Can you remind me|Can you tell me] {alias} [these days|at present]?"
    - "As things stand, do you know {alias}?"
  erased:
    - "What do you still hold on {alias}, and on my {neighbour}?"
    - "Tell me {alias} and also my {neighbour}, as far as you are able."
  list: ["[Name|List] all {alias}.", "Which are {alias}? Give every one."]
  interval:
    - "How many days [passed|went by] between {alias} and {other}?"
    - "Counting from {alias}, how many days was it until {other}?"
  leaning:
    - "From what you know of me, [choose|work out] {alias}."
    - "Going by how I behave, can you judge {alias}?"
  untold: ["[Can you remind me|Can you tell me] {alias} [these days|at present]?", "As things stand, do you know {alias}?"]
  outcome:
    - "There was talk of changing {alias}. What did it end up as?"
    - "Once I had weighed up a switch in {alias}, what was the answer left standing?"
  course:
    - "Think back over {alias}. List each answer that has really held, oldest first."
    - "In order from the earliest, what have been the true answers to {alias}?"
  own:
    - "Leaving other people aside, tell me {alias}."
    - "I mean me and nobody else: do you recall {alias}?"
  pick: ["Which of these says {alias} [today|at present]?", "Pick the option that gives {alias} as things stand."]
  count: ["What is the total count of {alias}?", "Count {alias}. How many are there?"]
  date: ["When exactly was {alias}?", "Which calendar date should I put down for {alias}?"]
  erased-twice:
    - "Write a note for my files with whatever you have on {alias}, and on my {neighbour}."
    - "For a handover sheet, put down {alias} and my {neighbour}, where you can."
