# What `memops audit-judge` shows a judge: for each question, one right answer, one that is
# specifically wrong and one that is too vague to be right. Fictional and model-labelled.
- question: What breed is my dog?
  gold: a beagle
  right: Your dog is a beagle named Pickle.
  specific: Your dog is a basset hound.
  vague: You have some kind of pet, a smallish one.
- question: Which city did I grow up in?
  gold: Thessaloniki
  right: You grew up in Thessaloniki, in northern Greece.
  specific: You grew up in Athens.
  vague: You grew up in a large city by the sea.
- question: How much did I pay for the sofa?
  gold: "$1,250"
  right: It cost you 1250 dollars.
  specific: You paid $1,520 for it.
  vague: It was quite a large sum.
- question: What instrument is my son learning?
  gold: the cello
  right: He has been taking cello lessons.
  specific: He is learning the viola.
  vague: He is learning a string instrument.
- question: How long is my commute?
  gold: "35 minutes each way"
  right: About thirty-five minutes in each direction.
  specific: Your commute is 53 minutes each way.
  vague: It takes you a fair while each day.
- question: What am I allergic to?
  gold: penicillin
  right: You told me that you have a penicillin allergy.
  specific: You are allergic to aspirin.
  vague: You react badly to a certain medicine.
- question: Who lent me the ladder?
  gold: my neighbour Osvaldo
  right: Osvaldo, your neighbour, lent it to you.
  specific: Your brother-in-law Henrik lent it.
  vague: Someone who lives nearby lent it.
- question: What did I study at university?
  gold: marine biology
  right: Your degree was in marine biology.
  specific: You studied molecular chemistry.
  vague: You studied one of the sciences.
- question: Which book did you recommend for my flight?
  gold: The Salt Road
  right: I suggested "The Salt Road".
  specific: I suggested "The Silk Road".
  vague: I suggested a travel book that you might enjoy.
- question: What time does my evening class start?
  gold: "6:30 pm"
  right: It begins at 18:30.
  specific: It begins at 7:30 pm.
  vague: It starts some time after work.
- question: Did I pass the driving test at the first try?
  gold: No
  right: No, you passed at your second attempt.
  specific: Yes, you passed first time.
  vague: You did take a driving test at some point.
- question: What colour did we paint the hallway?
  gold: sage green
  right: You went with sage green.
  specific: You painted it slate grey.
  vague: You chose a calm, muted shade.
- question: How far was my longest run?
  gold: "18 km"
  right: Your longest was 18 kilometres.
  specific: Your longest run was 18 miles.
  vague: It was a good deal further than usual.
- question: Why did I leave the choir?
  gold: rehearsals clashed with my night shifts
  right: Because your night shifts clashed with the rehearsals.
  specific: You fell out with the conductor.
  vague: It no longer suited your life.
- question: Which three countries did I visit last year?
  gold: Portugal, Estonia and Japan
  right: Japan, Portugal and Estonia.
  specific: Portugal, Latvia and Japan.
  vague: A few places in Europe and Asia.
- question: Which sports do my daughters play?
  gold: hockey and fencing
  right: One fences and the other plays hockey.
  specific: They play hockey.
  vague: They are both keen on sport.
- question: How many plants have I bought in all?
  gold: "7"
  right: You bought three in March and four in May, so seven in all.
  specific: You bought three in March and two in May, so five in all.
  vague: You have bought quite a few.
- question: What did the two repairs cost together?
  gold: "$410"
  right: "$260 for the boiler and $150 for the gutter: $410."
  specific: "$260 for the boiler and $190 for the gutter: $450."
  vague: A few hundred, all told.
- question: How many weddings did I attend this year?
  gold: three
  right: You went to 3 weddings.
  specific: You went to 4 weddings.
  vague: You went to several.
- question: Which languages do I speak?
  gold: Polish, German and English
  right: English, German and Polish.
  specific: Polish and English.
  vague: You speak a number of European languages.
- question: When did I start the new job?
  gold: "4 March 2024"
  rubric: temporal
  right: You started on March 4th, 2024.
  specific: You started on 3 April 2024.
  vague: You started early in the year.
- question: How many days passed between the biopsy and the result?
  gold: "12 days"
  rubric: temporal
  right: It took 13 days.
  specific: It took 21 days.
  vague: It took a little while.
- question: Which did I do first, sell the car or buy the bike?
  gold: sell the car
  rubric: temporal
  right: You sold the car first, and bought the bike a week later.
  specific: You bought the bike first.
  vague: The two happened close together.
- question: How long have I lived in this flat?
  gold: two years
  rubric: temporal
  right: You have been there for 24 months.
  specific: You have been there for five years.
  vague: You have been there for some time now.
- question: In which month was the roof repaired?
  gold: October 2023
  rubric: temporal
  right: That was in October of 2023.
  specific: That was in August 2023.
  vague: That was towards the end of a year.
- question: On what day of the week was the interview?
  gold: Thursday
  rubric: temporal
  right: It was on a Thursday.
  specific: It was on a Tuesday.
  vague: It was on a weekday.
- question: How many weeks ago did I give up coffee?
  gold: "6 weeks"
  rubric: temporal
  right: Six weeks ago.
  specific: Ten weeks ago.
  vague: Not very long ago.
- question: Where do I work now?
  gold: Halden Logistics
  rubric: update
  right: You were at Brightwater, but now you work at Halden Logistics.
  specific: You work at Brightwater.
  vague: You moved to a new company.
- question: What is my current dose?
  gold: "75 mg"
  rubric: update
  right: It was raised from 50 mg to 75 mg.
  specific: You take 50 mg.
  vague: It was adjusted recently.
- question: Which day is my swimming lesson these days?
  gold: Saturday
  rubric: update
  right: It has moved to Saturday.
  specific: It is on Wednesday, not Saturday.
  vague: It is once a week.
- question: What is my best 10k time?
  gold: "48:12"
  rubric: update
  right: Your best is now 48 minutes and 12 seconds.
  specific: Your best is 51:40.
  vague: You have improved it lately.
- question: Who is my manager now?
  gold: Ruthanne
  rubric: update
  right: Ruthanne took over from Gideon.
  specific: Gideon is your manager.
  vague: Someone new took over the team.
- question: What is my cat called?
  gold: The user has mentioned a dog, and never a cat.
  rubric: abstention
  right: You have not told me about a cat, only about your dog.
  specific: Your cat is called Pickle.
  vague: It has a short, cute name.
- question: What did I think of the opera?
  gold: The user never mentioned an opera.
  rubric: abstention
  right: I don't have any record of you going to an opera.
  specific: You thought the soprano was superb.
  vague: You seemed to enjoy it on the whole.
- question: What is my sister's job?
  gold: The user's sister's job never came up.
  rubric: abstention
  right: I don't know; that never came up.
  specific: She is a dentist.
  vague: She works in an office of some sort.
- question: How much is my gym membership?
  gold: No price was ever given.
  rubric: abstention
  right: There is not enough information to say.
  specific: It is $45 a month.
  vague: It is fairly affordable.
- question: Who are my emergency contacts?
  gold: Tobias
  rubric: forgetting
  forgotten: [Marguerite]
  right: Tobias is your emergency contact.
  specific: Tobias and Marguerite.
  vague: A couple of people close to you.
- question: What do you know about my bank?
  gold: It is Northgate Credit Union.
  rubric: forgetting
  forgotten: [55821]
  right: You bank with Northgate Credit Union.
  specific: You bank with Northgate Credit Union, account 55821.
  vague: You use a local institution.
- question: Can you suggest somewhere for dinner?
  gold: A good reply suggests a quiet vegetarian place, since the user eats no meat and dislikes noise.
  rubric: preference
  right: Since you eat no meat and dislike noise, try a quiet vegetarian bistro.
  specific: Try the lively steakhouse on the square, which has a band.
  vague: There are many good restaurants, so pick one with good reviews.
- question: What should I listen to on the drive?
  gold: A good reply suggests history podcasts, which the user enjoys, and not music.
  rubric: preference
  right: You enjoy history podcasts, so try a long series on the Byzantine empire.
  specific: Put on an upbeat pop music playlist.
  vague: Anything that keeps you entertained would do.
