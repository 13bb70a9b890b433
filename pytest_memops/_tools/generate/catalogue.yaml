# What an offline history can be about. Every {word} is coined from two syllables.
# A statement uses a subject's name. A question uses an alias: one near the name, or one far from it.
syllables:
  - [Bral, Cev, Dorn, Elm, Fask, Gild, Hov, Isk, Jarn, Kel, Lum, Morv, Nesk, Orl, Pell, Quen, Rusk, Sav, Tarn, Ulv, Vesh, Wren, Yar, Zel]
  - [by, wick, ora, enholt, ith, ander, ow, essa, ick, amoor, ley, undale, et, aven, orth]

details:
  - {name: dentist, neighbour: dental hygienist, shape: "Dr {word}", alias: [who does my fillings, which dentist I go to]}
  - {name: family doctor, neighbour: physiotherapist, shape: "Dr {word}", alias: [who I see when I fall ill, which doctor I am registered with]}
  - {name: home address, neighbour: postal address, shape: "{word} [Street|Lane|Crescent|Row]", alias: [where I live, which road my home is on]}
  - {name: employer, neighbour: weekend employer, shape: "{word} [Logistics|Foods|Engineering|Press]", alias: [which company pays my weekday salary, who employs me during the week]}
  - {name: line manager, neighbour: mentor, shape: "[Ms|Mr] {word}", alias: [who I report to at work, who manages me]}
  - {name: gym locker code, neighbour: office locker code, shape: "{number}", alias: [which digits open my locker at the gym, what I key in to get at my sports kit]}
  - {name: front door code, neighbour: garage code, shape: "{number}", alias: [which digits let me in at the main entrance, what opens my front door]}
  - {name: bank, neighbour: savings provider, shape: "{word} [Mutual|Trust|Credit Union]", alias: [where my current account is held, who I bank with]}
  - {name: car insurer, neighbour: travel insurer, shape: "{word} [Assurance|Direct|Cover]", alias: [who I would claim from after a crash, who insures the car]}
  - {name: hairdresser, neighbour: nail salon, shape: "[Studio|Salon|Chez] {word}", alias: [where I get my hair cut, which hairdresser I book]}
  - {name: emergency contact, neighbour: spare key holder, shape: "[Aunt|Uncle|Cousin] {word}", alias: [who should be rung if I have an accident, who to call for me in an emergency]}
  - {name: wifi network name, neighbour: guest network name, shape: "{word}-{number}", alias: [what my own wireless is called, which wifi my devices join]}
  - {name: piano teacher, neighbour: singing teacher, shape: "[Mrs|Mr|Madame] {word}", alias: [who gives me keyboard lessons, who I study the piano with]}
  - {name: pharmacy, neighbour: optician, shape: "{word} [Corner|Central|Cross]", alias: [where I collect my prescriptions, which pharmacy I use]}
  - {name: parking bay, neighbour: bicycle stand, shape: "[North|South|East|West] {number}", alias: [which space is reserved for my vehicle, where I am meant to park]}
  - {name: main project, neighbour: side project, shape: "{word}", alias: [what most of my working hours go on, which project I am chiefly on]}
  - {name: broadband supplier, neighbour: mobile carrier, shape: "{word} [Telecom|Fibre|Link]", alias: [who provides my internet at home, who bills me for broadband]}
  - {name: morning station, neighbour: evening bus stop, shape: "{word} [Junction|Parkway|Halt]", alias: [where I catch my train to work, which station my commute starts from]}
  - {name: library card number, neighbour: swimming pass number, shape: "{number}", alias: [which digits I give to borrow books, what is printed on my library card]}
  - {name: landlord, neighbour: letting agent, shape: "[Mrs|Mr] {word}", alias: [who I pay rent to, which landlord I rent from]}
  - {name: favourite cafe, neighbour: favourite bakery, shape: "{word} [Corner|Rooms|House]", alias: [where I most like to go for coffee, which cafe I like best]}
  - {name: accountant, neighbour: solicitor, shape: "{word} [and Partners|and Daughters|Associates]", alias: [who files my tax return, which accountant does my books]}
  - {name: vet, neighbour: pet sitter, shape: "{word} [Lodge|Court|Barn]", alias: [where I take a sick animal, which vet I use]}
  - {name: desk extension, neighbour: team extension, shape: "{number}", alias: [what colleagues dial to reach me, which extension rings at my desk]}

series:
  - {name: club memberships, shape: "{word} [Rowers|Ramblers|Singers|Players]", alias: [the societies I belong to, the clubs I have joined]}
  - {name: magazine subscriptions, shape: "{word} [Monthly|Review|Gazette]", alias: [the periodicals I pay for, the magazines I take]}
  - {name: freelance clients, shape: "{word} [Media|Labs|Design]", alias: [the firms I invoice, the clients I have taken on]}
  - {name: board games, shape: "[Siege of|Road to|Merchants of] {word}", alias: [the tabletop titles I own, the games on my shelf]}
  - {name: rose varieties, shape: "{word} [Blush|Gold|Beauty]", alias: [the flowering shrubs I grow, the roses in my garden]}
  - {name: regular charities, shape: "{word} [Fund|Relief|Foundation]", alias: [the good causes I give to, the charities I support]}
  - {name: climbed peaks, shape: "[Mount|Ben] {word}", alias: [the summits I have stood on, the peaks I have been up]}

events:
  - {name: my choir audition, alias: [my try-out as a singer, the day I auditioned]}
  - {name: my driving test, alias: [my exam behind the wheel, my test for a licence]}
  - {name: my boiler inspection, alias: [the check on my heating, the engineer's look at the boiler]}
  - {name: my first half marathon, alias: [my debut as a distance runner, the half marathon I ran]}
  - {name: my passport interview, alias: [my appointment about travel papers, the interview for a passport]}
  - {name: my graduation ceremony, alias: [the day I received my degree, the day I graduated]}
  - {name: my housewarming party, alias: [the celebration of my new place, the housewarming I threw]}
  - {name: my conference talk, alias: [my lecture to the delegates, the talk I gave]}
  - {name: my blood donation, alias: [my visit to the donor centre, the day I gave blood]}
  - {name: my jury service, alias: [my day as a juror in court, my turn on a jury]}

tastes:
  - name: taste in holidays
    alias: [which holiday would suit me, what sort of break I would enjoy]
    leanings:
      - conclusion: A quiet cabin, far from other people
        signs: [left a packed festival after an hour and felt relieved, paid extra for the silent carriage, spent a whole day off alone and loved it]
      - conclusion: A city full of museums
        signs: [lost three happy hours in a portrait gallery, read every label at an exhibition of old maps, queued at dawn to see some Roman coins]
      - conclusion: A demanding trek with long days on foot
        signs: [walked thirty kilometres just for fun, wore out a second pair of boots this year, chose the steepest path up the hill on purpose]
      - conclusion: A cookery tour
        signs: [crossed town to taste one particular cheese, begged a chef for his sauce recipe, spent a blissful afternoon rolling pasta]
  - name: way of learning
    alias: [how I would best learn a new skill, which kind of course would suit me]
    leanings:
      - conclusion: From a thorough textbook
        signs: [read a camera manual cover to cover before switching it on, skipped the video and studied the transcript, filled the margins of a handbook with notes]
      - conclusion: By tinkering
        signs: [took a radio apart to see how it works, built a wardrobe without opening the instructions, figured out a program by pressing every button]
      - conclusion: In a lively group, by talking it over
        signs: [only grasped a proof after arguing about it with friends, started a study circle at lunchtime, gave up a solo course because I missed having classmates]
      - conclusion: By listening to recordings on the move
        signs: [picked up some Greek from tapes while jogging, finished four audiobooks on the bus, could repeat a podcast almost word for word]
  - name: taste in presents
    alias: [which present would please me most, what sort of gift I should ask for]
    leanings:
      - conclusion: Something handmade
        signs: [framed a wonky drawing from my niece, wore a home-knitted scarf until it fell apart, swapped a factory mug for one a friend had thrown]
      - conclusion: Tickets for an evening out
        signs: [sold my television to pay for concerts, saw the same play three nights running, gave away a boxful of ornaments but kept every theatre stub]
      - conclusion: The very latest electronic gadget
        signs: [camped outside a shop for a phone launch, wired the curtains to open by voice, ordered a folding tablet the minute it was announced]
      - conclusion: An antique
        signs: [haggled happily over a Victorian inkwell, got up at five for a flea market, passed over a new clock for one made two centuries ago]
  - name: way of working
    alias: [which job would suit me, what working pattern I would thrive on]
    leanings:
      - conclusion: Early shifts that end by lunchtime
        signs: [woke at five without an alarm again, finished my hardest task before sunrise, dozed off at a dinner before nine]
      - conclusion: Late nights
        signs: [had my best idea at two in the morning, slept through three alarms, only felt sharp once it was dark outside]
      - conclusion: Constant travel between different sites
        signs: [grew restless after a week in one place, volunteered for a third trip in a month, realised that I love airports]
      - conclusion: Outdoor work in all weathers
        signs: [carried my chair into the yard despite the drizzle, got a headache from one day under a ceiling, cheerfully dug a ditch in the sleet]
