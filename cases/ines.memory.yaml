# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Ines, a chatty hospital pharmacist in her thirties, moves city during 2025, trains for an
  open-water swim and helps care for her father. Fictional, model-written and model-labelled.
sessions:
  - id: swim-plan
    at: 2025-01-12 10:15
    turns:
      - user: >-
          Good morning! I have done something rash and I need an accomplice. Last night, after one
          and a half glasses of wine, I signed up for the Travessia do Farol, which is a 3 km sea
          swim up on the north coast, on 6 September. The entry was 45 euros and it's
          non-refundable, which I suspect is the only thing that will keep me honest. For context,
          I'm Ines, I'm 34, I'm a hospital pharmacist here in Coimbra, and my entire athletic
          history is swimming lessons until I was fifteen followed by two decades of walking briskly
          down corridors. My friend Marta talked me into it and then, the traitor, put herself down
          for the 1.5 km.
        id: signup
      - assistant: >-
          Eight months is a comfortable amount of time for that distance, so it's less rash than it
          feels. Two things will shape the plan: how far you can swim now without stopping, and how
          many sessions a week you can keep up when work is at its worst. Do you have a recent time
          for any distance?
      - user: >-
          I do, because I went and tested myself this morning like a penitent. I managed 1,500
          metres in 39 minutes, with a few little pauses at the wall where I pretended to adjust my
          cap. I can only breathe to the right, my legs sink, and a gentleman of about eighty
          overtook me twice. I think three sessions a week is realistic. I'm on call one week in
          five, and in those weeks I can promise nothing to anyone, including my cat, Bolus, who is
          sitting on my towel as I type and who regards any absence as a personal insult.
        id: baseline
      - assistant: >-
          That's a perfectly good base. For the first twelve weeks, give each of the three sessions
          its own job. One is for technique: about 1,200 m of short repeats, with side kicking,
          catch-up drill and a few lengths breathing to the left. One is for pace: warm up, then
          eight times 100 m with twenty seconds of rest, trying to make the last as quick as the
          first. One is simply long and easy, starting at 1,500 m and adding 100 m a week. Let the
          on-call week be your recovery week, with a single gentle swim, so that it's part of the
          plan rather than a failure of it. Sinking legs usually come from looking forward, so try
          keeping your eyes on the tiles directly beneath you.
      - user: >-
          Is the breathing to the left really necessary? I ask because when I try it I drink so much
          of the pool that I feel I should be charged for it. And when do I have to get into the
          real sea? I grew up next to that water and I know exactly what it's like, it's the kind of
          cold that makes your teeth ache in August.
      - assistant: >-
          You don't have to race breathing on both sides, but you should be able to switch, because
          on the day the chop or the sun may be on your good side. Four lengths a session is enough
          to learn it. The sea can wait until late spring or early summer, and then only with a
          group. Until then, work on breathing out steadily underwater, which is also the skill that
          will settle you in the cold.
  - id: dad-fall
    at: 2025-01-28 21:40
    turns:
      - user: >-
          I need to think out loud, sorry in advance. My father fell in his yard last Thursday,
          carrying a ladder he had no business carrying. Nothing broken, they scanned his head and
          it was clear, but he's bruised from hip to knee and the X-ray showed that the hip is badly
          worn anyway. He's 74, his name is Armindo, and he's lived alone in Vila do Conde since my
          mother died. I drove up at the weekend and found his tablets in a biscuit tin. Loose! All
          together, like a pick-and-mix! I spend my working life preventing exactly this and my own
          father has been choosing by colour.
        id: fall
      - assistant: >-
          That must have been a fright, and the tin a second one. You know the medicines better than
          I do, so perhaps I'm most useful on the system around them. What does he take, and who
          else is around to notice if something slips?
      - user: >-
          He's on warfarin for atrial fibrillation, plus bisoprolol and a statin, and paracetamol
          when he admits to pain, which is never. As for who's around: my brother Duarte lives in
          Luxembourg and contributes mainly opinions. There's my aunt Lurdes, Dad's sister, ten
          minutes away, but she's 79 and doesn't drive. And the next-door neighbour, Senhor Abel,
          who was the one who found him and who has a way of appearing at the wall whenever anything
          happens. I'm an hour and a half away by car on a good day. I want a chart for the fridge
          that he'll really look at, and he has a horror of anything that looks like it came from a
          hospital.
        id: warfarin
      - assistant: >-
          Make it one landscape page, with rows named for moments in his day, such as with coffee,
          with dinner and at bedtime, rather than clock times. Put a life-size photograph of each
          tablet beside a plain reason for taking it. Keep anything with a variable dose on a
          separate dated card, so that there's only ever one current version in the house. His local
          pharmacy may be able to prepare weekly packs for the rest. I'd also ask his family doctor
          for a falls assessment, including lying and standing blood pressure, and think about a
          pendant alarm.
      - user: >-
          The pendant will go straight in a drawer, I can tell you that now, but the photographs are
          clever. I did try to go through it all with him on Sunday. It was hard going, because he
          has the television on at volume 48 these days and I was talking from the kitchen, and he
          just carried on watching the football as if I hadn't said a word. Then at the door he gave
          me a bag of lemons and told me I looked tired. I cried a bit at the service station, ate a
          terrible sandwich and felt better. How do I bring up the ladder without starting a war?
        id: telly
      - assistant: >-
          Sit down with him at a quiet moment and ask what the ladder was for. If it's the gutters
          or the lemon tree, offer to do that job together on your next visit, with him directing
          from the ground. People give up a task more readily when they keep authority over it. And
          make it one request at a time: the tin this month, the ladder the next.
  - id: cover-letter
    at: 2025-02-11 20:05
    turns:
      - user: >-
          So, I've been doing sums about motorway tolls and about how many years my father has left
          of being more or less fine, and I've decided to look for work further north. There are two
          posts open, one in Braga, in oncology compounding, and one in Porto, in antimicrobial
          stewardship. I've been at my hospital for nine years, since my very first day as a
          trainee, so I have never written a cover letter as an adult. My first attempt begins "I
          hereby wish to express", and I fell asleep reading it. The thing I'm proudest of is a
          project on switching patients from intravenous to oral antibiotics sooner, which cut IV
          days on two surgical wards by 18 percent.
      - assistant: >-
          Then open with that. For example: "On two surgical wards, I led a programme that moved
          suitable patients to oral antibiotics sooner and reduced intravenous treatment days by 18
          percent. It worked because the surgeons and nurses came to see it as theirs, and that is
          the kind of pharmacy I want to keep practising." Follow it with a paragraph on what each
          hospital needs, and close with one sentence about wanting to settle in the north. For the
          compounding post, stress the auditing and the care over procedure. Who will you give as a
          reference?
      - user: >-
          Well, that's delicate. The obvious person would be my section head, Graça Pimentel, but
          she's been suspended while they look into missing fentanyl ampoules, and nobody outside
          the department is meant to know. I don't believe for a second that she did anything, I
          think it's a recording mess, but I can hardly put her name on a form at the moment, and I
          feel like a rat for even thinking about it in those terms.
      - assistant: >-
          Choosing someone who is available to answer isn't disloyal, and you don't need to explain
          the choice. A clinician who saw your project from the ward side could be a stronger voice
          in any case.
      - user: >-
          True. Then my referee will be Dr Amadeu Seixas, the chief of surgery, who fought me for
          six months and now tells everybody that the whole thing was his idea. He writes like a
          bishop but he's fond of me, and he answers his phone, which is more than you can say for
          most surgeons. Could you give me two lines to ask him? He likes to be flattered but not so
          that he notices.
        id: referee
      - assistant: >-
          Try: "I'm applying for two posts nearer my father, and as nobody saw the switch project
          more closely than you did, I would value your reference above any other. I'd be grateful
          if you could keep it between us for now." Attach the adverts and three bullet points he
          can borrow.
      - user: >-
          Sent. And listen, I shouldn't have told you that about my section head. It's confidential
          and it isn't my story. Please forget her name and the whole investigation.
      - assistant: >-
          Understood. I won't bring it up or use it again. Send me the full letter whenever you have
          a draft and I'll help you trim it to a page.
  - id: freezer-meals
    at: 2025-02-27 19:20
    turns:
      - user: >-
          I'm going up to Dad's on Saturday and I want to fill his freezer, because as far as I can
          establish he is living on bread, tinned sardines and spite. Constraints: he won't touch
          anything with coriander in it, which he calls a southern vice, he thinks pasta is for
          children, and it has to go from frozen to plate with one saucepan because he doesn't trust
          the microwave. I've got about four hours tomorrow night and two big pots. Don't worry
          about the vitamin K side of things, I'll keep his greens steady, that part I can do in my
          sleep.
        id: freezer
      - assistant: >-
          Three dishes will give you about eighteen portions. In the first pot, make a white bean
          and pumpkin soup, left fairly thick. In the second, braise a kilo and a half of beef shin
          with onion, carrot, bay and a glass of red wine for two and a half hours. When the soup
          pot is free, use it for chickpeas with salt cod, onion and tomato. Leave potatoes out of
          all three, as they turn grainy when frozen. Cool everything quickly in shallow trays and
          freeze it flat in single portions, so that each slab fits the saucepan and melts with a
          splash of water.
      - user: >-
          Flat slabs, he'll like that, he can stack them like planks. He was a shipwright for forty
          years, wooden fishing boats, and he still files everything by thickness. You know, the
          physio gave him a lovely sheet of exercises after the fall and he hasn't done one, but
          when Aunt Lurdes brought round a wobbly stool he was on his feet in the shed all
          afternoon, whistling. I got a full report from her. She says that the stool is now the
          only level thing in her house and it makes the rest look bad.
        id: stool
      - assistant: >-
          It sounds as though the stool did well out of it. Label the bags in thick marker with the
          dish and the date, and put the heating instructions on the freezer door once rather than
          on every bag. How is your own week going, among all this?
      - user: >-
          Oh, patchy. I'd pencilled in swims for Monday and Wednesday after work and both times I
          got home, sat down to take my shoes off, and that was that. I did make Tuesday's, the 6:45
          one before my shift, and it was gorgeous, I had a lane to myself and the windows were just
          going pink. The long swim is up to 2,000 metres. Marta has bought a watch that tells her
          how efficient she is and she's become unbearable. Also, is it normal to be this hungry? I
          ate a colleague's yoghurt by accident and then a second one on purpose.
        id: evening-one
      - assistant: >-
          Very normal. Have something with protein and starch within an hour of getting out, such as
          a cheese roll or oats with milk, and keep a stash at work so that your colleague's
          yoghurts are safe. Don't try to make up missed sessions by doubling the next one. Your
          long swim is progressing, and that's the one that matters most at this stage.
  - id: interview-prep
    at: 2025-03-16 23:10
    turns:
      - user: >-
          Both hospitals want to see me! Braga is tomorrow morning, by video, and Porto is on
          Tuesday, in person, with a panel of four. It's eleven at night and I have just taken my
          second orange cake out of the oven, and I don't even much like cake, so the porters are
          going to have a good Monday. Anyway. Can you be a panel for me? Be horrible. I haven't
          been interviewed since I was twenty-five and all I remember is that I called the director
          "Mum".
        id: bake-one
      - assistant: >-
          Very well. First question: a senior consultant has had a stable patient on a
          broad-spectrum antibiotic for nine days. Cultures support something much narrower. You
          have left two notes and both have been ignored. What do you do, and what do you do if he
          then tells you, in front of his team, to stick to counting boxes?
      - user: >-
          Ha, that's not even horrible, that's a normal Wednesday. I'd stop leaving notes, for a
          start. I'd find him before the round, on his own, with the culture result in my hand, and
          ask what he's worried about, because usually there's some patient from years ago who went
          badly and he's really treating that one. Then I'd offer something reversible, like
          narrowing today and reviewing together in forty-eight hours. If he was rude in public I'd
          stay pleasant, write down my recommendation and take it to the infectious diseases lead.
          And then I'd go and say some words in the cold room, where it's soundproof.
      - assistant: >-
          Strong answer. Leave out the cold room, and add one real case with an outcome, since
          panels score evidence rather than intentions. Expect three more questions: an error you
          made and what changed afterwards, what you would measure in your first six months, and why
          you're leaving. For the error, choose a real one, own it in the first sentence and spend
          most of the time on the fix. For leaving, mention family once and then talk about the job.
      - user: >-
          Good. Oh, and I've just reread the email, thank God. I said Tuesday for Porto, but the
          Porto interview is on Thursday the 20th, at half past two. Tuesday is the dentist. Imagine
          if I'd turned up to each with the preparation for the other. What do I ask them at the
          end? I always go blank and say that they've covered everything, which makes me sound as if
          I have no inner life.
      - assistant: >-
          Ask this: "What did the last person in this post find hardest to change?" It shows that
          you expect resistance, and the way they glance at one another will tell you a great deal
          about the team. If there's time for another, ask how many hours a week are protected for
          ward work when the dispensary is short-staffed. Then write three examples on a card, put
          it by the laptop and go to bed.
        id: ask-panel
  - id: two-offers
    at: 2025-04-02 18:45
    turns:
      - user: >-
          They BOTH said yes. I've been walking around all day with a face like a stunned fish.
          Braga pays about 140 a month more, the unit is brand new and rents are lower, so at the
          moment I think I'm going to take Braga. Porto is the work I really love, but the pharmacy
          is in a basement that smells of wet cardboard and everybody tells me that finding a flat
          there is like finding a unicorn with a parking space. I have until the 11th to answer. I
          made a list of pros and cons and it came out exactly even, because I kept adding things
          until it did.
      - assistant: >-
          Congratulations, twice. A list that you keep balancing usually means that the items have
          very different weights. Try just three questions. Which job would you still want on a dull
          day in your third year? From which city could you reach your father on a weeknight without
          it costing you the whole evening? And is the difference in money something you would
          notice, or something you need?
      - user: >-
          I'd more than notice it, to be honest, because my savings are not what they should be. I
          lent Duarte 6,500 euros in the autumn when his food truck went under, and I haven't seen
          any of it back, and Dad has no idea about either the loan or the collapse. So every time I
          look at a deposit plus a month in advance plus a van I feel slightly sick, and then I feel
          mean for feeling sick, because he'd do the same for me.
      - assistant: >-
          Then separate the one-off cost from the monthly one. Moving will cost roughly the same
          wherever you go, so it shouldn't decide between the cities. Work out what you can put
          towards it today, counting only money that is in your account, and then compare the two
          salaries after rent and travel.
      - user: >-
          Right. Counting only what exists, I've got 4,200 euros set aside for the move, in an
          account that I've named Do Not Touch. On your other questions: from Porto I could get the
          metro all the way to Dad's and read a book, and from Braga it would always be the car. And
          in the third year, hmm. Compounding is beautiful, precise work, but you're in a sealed
          room dressed as an astronaut and you can't chat. You may have noticed that I like to chat.
        id: move-fund
      - assistant: >-
          I had an inkling. Before you answer either hospital, ask each for fifteen minutes on the
          phone with someone who does the job now. Then spend one day behaving as though you had
          accepted the first offer, and another as though you had accepted the second, and see which
          morning you wake up lighter.
      - user: >-
          I'll try it. One thing, though: please wipe what I said about lending my brother money,
          and why he needed it. He'd be mortified, and I promised that I'd never tell a soul. What
          I've saved for the move you can keep, I'll need nagging about that.
      - assistant: >-
          Of course. I'll leave that out of everything from now on, and work only from the moving
          fund.
  - id: resignation
    at: 2025-04-13 16:00
    turns:
      - user: >-
          Decision made, contract signed, no going back. I turned Braga down and I'm taking the
          stewardship job in Porto. I did your pretend-for-a-day thing, and on the day when I was
          supposedly going to be an astronaut I caught myself being sad in the cheese aisle. I start
          on 16 June. Now I have to write a resignation letter to a place where I've spent my whole
          adult life, and everything I write sounds either like a legal summons or like I'm leaving
          a husband. My last working day will be 6 June, with the holiday I'm owed.
        id: chose-porto
      - assistant: >-
          Keep the formal letter short and save the feeling for the people. Something like: "Please
          accept this as notice of my resignation. Taking account of my remaining leave, my last
          working day will be 6 June. I learned my profession in this department and I am deeply
          grateful to the colleagues who taught it to me. I will prepare a full handover and will
          gladly help to train my successor." Check the notice period with human resources before
          you send it, and tell your director in person first.
      - user: >-
          That's so much better than mine, which had a paragraph about the view from the loading
          bay. I rang Dad to tell him, and it was like a comedy sketch. I said "I've got a new job"
          three times and he kept asking who had got a new dog, and in the end he passed the phone
          to Senhor Abel, who relayed it. And yet when I'm sitting across the table from him he's
          sharp as a tack, he corrected my arithmetic last week. When it finally got through he said
          "well, the fish is better up here", which from him is practically an aria.
        id: phone
      - assistant: >-
          That does sound like approval. For the handover, start a running document now and add to
          it whenever you do something that only you know how to do. It will be far more complete
          than anything you could write from memory in your last week.
      - user: >-
          Oh, that's going to be a long document. I'm the only one who knows how to make the label
          printer work, you have to open and close the lid twice. They've already started being nice
          to me, too, it's unsettling. Yesterday was the department outing to the Serra da Estrela,
          and I spent the whole coach ride up those bends grey in the face with a carrier bag on my
          knees, and couldn't look at the famous lunch. Lovely views, I'm told. What should I give
          the technicians as a leaving present? There are seven of them and they've saved my neck
          more times than I can count.
        id: coach-trip
      - assistant: >-
          Give them something shared that improves every shift, such as a decent coffee machine or a
          good radio for the packing room, and then a separate card for each person naming one
          specific time they helped you. The cards are what they'll keep. If you're willing, copy
          the same praise to their manager, where it can count towards their appraisals.
  - id: kit-shopping
    at: 2025-04-27 12:30
    turns:
      - user: >-
          I have been to the triathlon shop and I've come out a poorer and more rubbery woman. I
          bought a wetsuit for 185 euros, last year's model, down from 260. Marta paid 320 for hers
          and it's got panels that supposedly correct your hips. It took me a quarter of an hour to
          get into mine and the boy in the shop had to talk me through it from outside the curtain
          like a midwife. It feels very tight round the chest and neck. He swore that it's supposed
          to, but he would, wouldn't he? I've got fourteen days to take it back as long as it stays
          dry.
        id: wetsuit
      - assistant: >-
          It should feel tighter on land than seems reasonable, but you must be able to take a full
          breath and reach overhead without the shoulders dragging you back. Most chest tightness
          comes from the suit sitting too low. Put it on again, work the legs up until there's no
          gap at the crotch, then ease spare material from each forearm up towards the shoulder. Use
          your fingertips rather than nails. If you still can't breathe deeply after five minutes,
          exchange it. A hollow at the small of the back would mean that it's too big.
      - user: >-
          OK, I've just done all that in the hall with the cat watching, and you're right, there was
          about a hand's width of suit hiding round my knees. I can breathe! I also got a pair of
          mirrored racing goggles for 32 euros, tiny little things that sit right in the eye socket
          and make me look like an angry wasp. My old clear ones are so scratched that it's like
          swimming through milk, but I'll keep them in the bag as spares. Is there anything else
          that I truly need? He was trying to sell me gloves, socks, a hood and a sort of dressing
          gown for standing in car parks.
        id: goggles
      - assistant: >-
          Before you go in the sea you'll want a bright tow float, so that boats and lifeguards can
          see you, and some anti-chafe balm for your neck. Earplugs help if cold water makes you
          dizzy. Gloves and socks are often barred in races, so read the rules before buying them,
          and an old fleece does the job of the dressing gown. Rinse the suit in cool fresh water
          after each swim and dry it inside out, away from the sun.
      - user: >-
          Good, I'll get the float nearer the time. Meanwhile I'd like to practise this
          looking-where-you're-going business, because in the pool I have a black line to follow and
          I gather that the Atlantic doesn't provide one. I tried it on Friday and every time I
          lifted my head my whole body went vertical, like a seahorse, and the woman behind swam
          into me. We've agreed never to speak of it.
      - assistant: >-
          You're probably lifting enough to breathe, which is too much. Raise only your eyes above
          the surface as your leading arm presses down, then turn your head to the side and breathe
          as usual. Do it every eight strokes on a few lengths, with a water bottle on the deck as
          your target. One blurry glimpse is enough, because the next will correct it.
  - id: flat-hunt
    at: 2025-05-11 19:00
    turns:
      - user: >-
          Report from the front. I saw three flats yesterday and I've lost my faith in photography.
          The one in Paranhos was 850 a month and ten minutes' walk from the hospital, but the
          bedroom has no window, just a sort of hatch onto the stairs. The one in Cedofeita was
          gorgeous, 1,100, and directly above a bar. And the one in Campanhã had been so freshly
          painted, on one wall only, that I could practically hear the mould breathing behind it.
          There was meant to be a fourth but the agent never turned up. I've told myself that 950 is
          the ceiling. Am I being too fussy? Marta says that I inspect flats as if I were going to
          close them down.
        id: viewings-one
      - assistant: >-
          A window, sleep and dry walls are reasonable demands. It may help to fix three things that
          you won't compromise on and consciously let the rest go. At viewings, open the wardrobes
          and smell them, look behind furniture on outside walls, run the shower, and ask to see a
          winter electricity bill. Good flats go quickly, so have your contract, payslips and
          identification in a single file that you can send from the pavement.
      - user: >-
          My three would be daylight, the cat being allowed, and being able to walk to a metro
          station. I'd love a bath and a balcony but I would also love to be taller. The cat is
          turning out to be the real obstacle, two agents stopped answering the moment I mentioned
          him. Can you write me something that makes us both sound like the sort of tenants that
          landlords dream of? He's nine, he's neutered, and his only vice is sitting in the sink.
      - assistant: >-
          Try: "I'm a hospital pharmacist relocating for a permanent post and looking for a
          long-term home from June. I don't smoke, and I live with one quiet, older indoor cat. My
          present landlord is happy to confirm that the flat is in excellent condition. I can view
          this weekend and supply all documents the same day." Send it within an hour of a listing
          appearing, and never transfer money before you've been inside and checked who owns the
          place.
      - user: >-
          Perfect, saved. Sorry if I'm a bit flat, I've had a headache round my eyebrows since this
          morning's swim. It was a good one, too, 2,400 metres, and the first outing for the
          mirrored goggles, so at least I looked fast. Then I spent the afternoon refreshing
          property sites, which can't have helped. I keep imagining myself on the first day of the
          new job, living in the car and doing my hair in the wing mirror. What's the fallback if I
          have nothing by the end of the month?
        id: headache-one
      - assistant: >-
          Book a room with free cancellation for your first four weeks, so that the deadline stops
          choosing for you, and get a price for a month's storage. You may well need neither. For
          tonight, set up alerts so that the sites come to you, have some food and water, and close
          the laptop.
  - id: lease
    at: 2025-05-22 21:15
    turns:
      - user: >-
          I HAVE A FLAT. I took Tuesday off and saw two more, a gloomy ground floor in Ramalde and
          then a third floor in Bonfim, and I knew on the stairs. It's got a kitchen with yellow
          tiles, a glassed-in veranda that gets the morning sun, and a view of somebody else's
          magnolia. No lift, no bath, don't care. That's the end of viewings for me, I've deleted
          all the apps. The landlady is Dona Odete, a retired geography teacher who lives on the
          first floor, and she asked to see a photograph of the cat before she asked to see my
          payslips.
        id: viewings-two
      - assistant: >-
          Wonderful news, and a landlady with her priorities in order. Have you had the contract
          yet? I can help you go through it before you sign.
      - user: >-
          It came tonight. The rent is 920 a month, with two months' deposit, for a year, renewable,
          starting on the first of June. It's only four pages and she's clearly typed it herself.
          There's a clause which says that the tenant is responsible for "all repairs of whatever
          nature", which seems a lot, and there's nothing about pets at all, even though she's
          already calling him "the young gentleman". I don't want to go in like a lawyer and spoil
          things, she gave me a slice of quince paste to take on the train.
        id: rent-first
      - assistant: >-
          Both are worth fixing, and you can do it warmly. Write: "Thank you, I'm delighted. Could
          we add two small clarifications so that neither of us has to remember them? First, that
          one cat is permitted. Second, that I cover minor upkeep and any damage I cause, while the
          structure, plumbing, wiring and water heater remain with the owner." Also ask for an
          inventory and confirmation that the lease will be registered. On the day you get the keys,
          photograph every wall and all the meters and email the pictures to her, so that they're
          dated.
      - user: >-
          Sent, and she's already replied "naturally, menina". I love her. Now I just need to get my
          training back on the rails. I paid for a block of six technique classes, Thursdays at
          eight in the evening, and I've been to precisely none, tonight's included, as you can see.
          Whereas I haven't missed a single dawn swim since Easter, so I'm not a complete fraud.
          With the packing and the goodbye dinners I think that the next month is going to be a
          write-off. How little can I get away with and not lose everything?
        id: evening-two
      - assistant: >-
          Two swims a week will hold nearly all of it for a month. Make one about forty minutes with
          some brisk hundreds, and the other a steady 2,000 m. Feel for the water fades sooner than
          fitness, so even twenty minutes is better than skipping. Carrying boxes will provide the
          strength work whether you want it or not.
  - id: packing
    at: 2025-06-03 20:30
    turns:
      - user: >-
          I am writing to you from inside a fort made of saline boxes. The hospital stores have been
          very generous. I had three quotes for the move and I've gone with Mudanças Andorinha, at
          540 euros, because they were the only ones who asked how many stairs there were. The
          cheapest was 380, but that was a man called Zé who said that he'd "see how he felt".
          They're booked for Friday the 13th, which was available for some reason. I've packed
          eleven boxes and they're all books, and the flat looks exactly the same as it did before.
          Please give me an order to do things in, because I keep finding old letters and sitting
          down on the floor.
        id: movers
      - assistant: >-
          Pack by how soon you'll miss things. This week, do winter clothes, pictures, spare bedding
          and anything on a high shelf. At the weekend, do the kitchen, except for one pan, one
          plate and the coffee pot. Two days before, defrost the freezer and take apart whatever
          needs it, taping the screws to the furniture. Last comes a box that travels with you, with
          sheets, a towel, chargers, toilet paper, a light bulb and your work clothes for the first
          day. All letters go unread into one box marked Later. Label the sides rather than the
          tops, since the tops disappear when you stack them.
      - user: >-
          "Later" is going to be a big box. The only thing that I'm really frightened for is my
          mother's sewing machine, a black treadle one with an iron base that weighs as much as a
          calf. She made my first lab coat on it, with my initials inside the pocket. I can't sew a
          button, but it's coming with me wherever I go until I die. The sofa I'm giving to Marta,
          since it would never get round the turn of the stairs. And then there's Bolus, who has
          been in a car twice and screamed both times like a soul in purgatory.
        id: sewing-machine
      - assistant: >-
          For the machine, remove the head from the table if you can, wrap it in blankets and take
          it in your own car. Tie the treadle so that it can't swing, and tell the movers that cast
          iron cracks if it's dropped. For the cat, leave the carrier open in the living room from
          tonight and feed him in it. On the day, shut him in the emptied bathroom with a sign on
          the door, then cover the carrier and belt it in. At the other end, give him one closed
          room until the movers have gone. If his last trips were that bad, ring the vet this week
          rather than the day before.
      - user: >-
          He's already got into the carrier, out of pure contrariness. It's strange, you know, I
          thought I'd be sadder. I walked back along the river tonight and tried to have a big
          feeling about it, and mostly I thought about whether I'd cancelled the internet. Is that
          awful? I did my degree here, I've had every haircut of my adult life here.
      - assistant: >-
          Not awful at all. The feelings often wait until the list is finished, and then arrive over
          something small. If there's a place you would regret not visiting once more, put it in the
          diary like an appointment. And do check the internet, as they usually want notice.
  - id: first-week
    at: 2025-06-18 22:00
    turns:
      - user: >-
          Greetings from Porto, where I live! The van broke down on the Friday, naturally, so we
          actually moved last Saturday, a day late, and I spent an extra night on a bare floor with
          a furious cat. The movers were so sorry that they put the bed together for me, although
          they didn't knock a cent off. Nothing was broken except a salad bowl I'd always disliked.
          And I started on Monday as planned, so I've now had three days of not knowing where
          anything is. I went from being the person everyone asks to being the person who has to be
          shown how the door works. I got lost today and ended up in the laundry.
        id: moved
      - assistant: >-
          Welcome to your new city. Going from expert to newcomer in a week is tiring in a way that
          people underestimate. How does the team seem so far?
      - user: >-
          Nice, I think, but busy. My boss is Dr Helena Quaresma, an infectious diseases physician
          who speaks very quietly so that everybody has to lean in, and I can't tell yet whether she
          likes me. I share a desk with a pharmacist called Rui, who has been there for ever and
          keeps bees. On call is one week in six here, so that's a small promotion. My trouble is
          that I can already see five things that I'd do differently, and I heard myself say "in
          Coimbra we used to" twice before lunch. I saw Rui's eyelid flicker. How do I not become
          that person?
      - assistant: >-
          Keep a private list of everything that surprises you, and don't propose any of it for your
          first forty days. In that time, turn each item into a question, such as "how did this come
          to be done this way?" Some will have good reasons, some will turn out to annoy everybody,
          and those are the ones to start with, because you'll have allies. Meanwhile ask each
          ward's head nurse what pharmacy could do to make their day easier, and fix one small thing
          quickly. It will buy you more credit than any amount of being right.
      - user: >-
          I've started the list on the back of my induction pack. The best thing so far is that
          yesterday I finished work, got on the metro and had supper with my father, just like that,
          on a Tuesday, like a person in an advert. He pretended not to be pleased and then produced
          a whole sea bream. He's limping much more than he lets on, though, he goes along the hall
          touching the furniture. The surgeon has put him on the list for a new hip and says that it
          could be quite soon if there's a cancellation. Now, urgent local question: it's São João
          next week and Rui says that I'll be hit on the head with a plastic hammer. Is there any
          way to opt out?
      - assistant: >-
          None that has ever worked. Buy a hammer of your own, wear shoes you can walk home in, eat
          the sardines early before the queues build, and choose a spot for the fireworks that you
          can leave easily. Shut the cat in an inner room with the radio on, because it will be loud
          until very late.
  - id: first-sea-swim
    at: 2025-06-29 15:20
    turns:
      - user: >-
          I did it, I've been in the actual ocean! Yesterday was my first sea swim of the whole
          project, at Matosinhos, with a club called the Gaivotas who meet by the lifeguard hut. The
          water was fifteen degrees. For the first two minutes I couldn't put my face in, I just lay
          there gasping like something on a slab, and I thought, well, that's the entry fee gone.
          Then the coach, Nuno, who is about sixty and built like a wardrobe, told me to hum. And it
          worked! I did 900 metres, humming. Afterwards they gave me tea out of a flask and called
          me Doutora, sarcastically, so I think that I've been accepted.
        id: first-sea
      - assistant: >-
          That gasping is the cold shock response, and it eases noticeably after five or six
          exposures. Humming works because it forces a long breath out. Next time, wade in slowly,
          wet your face and neck, let a little water into the suit and wait until you can speak a
          whole sentence before you set off. Get dressed promptly afterwards too, since you go on
          cooling for a while after you come out.
      - user: >-
          That explains why I was fine on the beach and then shook so hard in the car that I
          couldn't get the key in. I finally bought the tow float, by the way, 28 euros, bright
          pink, from a woman in the club who sells them out of her boot. It follows me around like a
          stupid loyal pig. The other thing I wasn't ready for was not seeing the bottom. I know
          perfectly well that there's nothing down there but sand and the odd flatfish, but a bit of
          weed touched my foot and I left my body. Does that go away or do you all just lie about
          it?
        id: float
      - assistant: >-
          It mostly fades, and everybody still jumps at weed. Give your mind a job: count twenty
          strokes, sight, check that your hands are relaxed, and start again. Rehearse a reset as
          well, while you're calm, by rolling on to your back, holding the float and taking five
          slow breaths. Knowing that you can stop anywhere takes a lot of the fear out of carrying
          on.
      - user: >-
          I'll practise that. I did have that same ache over my eyes all afternoon, and I'd blame
          the cold, except that I got it in the heated pool on Wednesday as well, both times in my
          full wasp look with the mirrored pair. Never mind, I slept for eleven hours and today I
          feel marvellous. My neck, on the other hand, looks as if I've been unsuccessfully hanged,
          because I forgot the balm. I've got a ward round tomorrow and it's too hot for a scarf.
          And how should I divide things between the pool and the sea now, with ten weeks to go?
        id: headache-two
      - assistant: >-
          Keep the graze clean, cover it with plain petroleum jelly and let it close before the suit
          goes on again. For training, do one sea swim a week with the club, adding five to ten
          minutes each time, and two in the pool, one for pace and one for distance. Aim to have
          covered close to the full distance once by the middle of August. If the headaches keep
          coming, or one is sudden or severe, have them looked at.
  - id: operation-eve
    at: 2025-07-08 23:35
    turns:
      - user: >-
          There was a cancellation, and Dad's hip replacement is tomorrow morning, first on the
          list. It's the left one. They rang ten days ago and I've been running ever since. I'm at
          his house, he's asleep, and I've been through the anticoagulation plan with the
          anaesthetist so many times that she's started calling me "colleague" in a particular tone.
          I know the statistics. I have personally reassured hundreds of families with those
          statistics. Could you just help me to check that the house is ready for when he comes
          home? I'd like to have a list to tick.
        id: operation
      - assistant: >-
          Of course. Walk the route from his bed to the toilet to his chair, and remove every rug,
          cable and low table on it. Check that there's a light he can reach from the bed and a
          night light in the hall. He'll need a firm, high chair with arms, a raised toilet seat, a
          non-slip mat, a long shoehorn and a grabber. Move everyday things in the kitchen to
          between waist and shoulder height. For the hospital, pack closed slippers, loose clothes,
          his glasses, a charger and the current list of medicines.
      - user: >-
          Rugs are up, toilet seat's on, and he has already modified the grabber. I hadn't thought
          of the night light. I'll have to clear the kitchen before I can move anything, mind you,
          because since supper I seem to have made sixty almond biscuits and a loaf, and he's nil by
          mouth and I'm not hungry. There's flour on the radio. The nurses can have them. Before he
          went to bed he showed me where the deeds to the house are, very casually, as if he were
          pointing out a bird, and I said "don't be ridiculous" and then went and stood in the yard
          for a while.
        id: bake-two
      - assistant: >-
          That's a hard thing to be shown, however lightly it's done. It may just be his way of
          putting his tools in order before a job. Tomorrow you don't have to be the pharmacist,
          since there will be one on duty. Is anybody going to wait with you?
      - user: >-
          Duarte is, amazingly. He flew in this afternoon, his first trip home this year, and he's
          staying for a week. He's snoring on the sofa with his feet over the end. I've been rude
          about him to you, but he got Dad laughing at dinner, which I couldn't have done, and he's
          taken it on himself to deal with Aunt Lurdes, who has lit so many candles that she's a
          hazard to shipping. What should I ask the surgeon afterwards? I know that I'll go stupid
          the moment I see the green pyjamas.
        id: duarte-july
      - assistant: >-
          Write down four questions. Did everything go as expected? How much weight can he put on
          it, and which movements should he avoid? Who decides when his usual medicines restart? And
          whom do you ring, at night, if something worries you at home? Give your brother the job of
          noting the answers. Now leave the washing-up and lie down, even if you don't sleep.
  - id: care-rota
    at: 2025-07-20 17:10
    turns:
      - user: >-
          Sorry for the silence, it all went well! He was standing the next day and complaining
          about the soup the day after. They kept him a bit longer than planned because his blood
          pressure kept dipping, and he came home last Tuesday. I've been sleeping in my old bedroom
          under a poster of a boy band and commuting from there, and I can't keep it up, I nearly
          labelled something with my own name on Friday. The cat's been lodging with Dona Odete and
          apparently doesn't miss me. I need to make a proper rota so that I can go home.
        id: discharge
      - assistant: >-
          I'm very glad that he's through it. For the rota, list what needs another person, such as
          washing, meals, shopping, exercises and appointments, and then who can reliably cover
          what. Put paid help on the heaviest tasks, and keep your own visits partly for being his
          daughter. Who do you have?
      - user: >-
          I've found a home carer, Dona Fátima, who'll come on Mondays, Wednesdays and Fridays from
          nine to twelve, at 11 euros an hour. She's buried two husbands and isn't remotely afraid
          of him. The physio comes on Tuesdays and Thursdays. Aunt Lurdes will do lunches if someone
          fetches her, and I can do two evenings and Sunday. The gap is Saturday morning, when I'm
          supposed to be in the sea, and I feel monstrous even mentioning it.
      - assistant: >-
          Keep the swim. It's two hours, and you'll look after him better for it. Ask the neighbour
          to look in on Saturdays at a fixed time, as people find a small, specific favour easy to
          grant. Leave a notebook on the kitchen table where each visitor writes the date, what he
          ate and how far he walked. How will everyone get in?
      - user: >-
          I've put up a key safe, and the code is 7391, the registration of the first boat that he
          built. Can you put that into a short note for all the helpers, with the notebook thing and
          my number at the bottom?
      - assistant: >-
          Here's a draft: "Thank you for helping. Please ring first, then let yourself in with the
          key from the safe, code 7391, and put it straight back. Write a line in the kitchen
          notebook before you leave. For a fall, chest pain or sudden breathlessness, call 112 and
          then me. For fever, a leaking wound or a swollen calf, call me at once."
      - user: >-
          Hmm, no, seeing it written down I've realised that's idiotic of me. I'll tell each of them
          in person. Please forget the code, 7391, I don't want it stored anywhere at all.
      - assistant: >-
          Understood, I won't keep it or repeat it. Change that sentence to "let yourself in as we
          arranged" and the rest of the note can stay as it is.
      - user: >-
          Done. And if the safe ever jams, the spare key is with Senhor Abel next door, who has hung
          it on a nail with a label and is taking the responsibility extremely seriously. He's said
          yes to Saturdays too. I think he's been waiting for years to be asked. I'm going home
          tonight to sleep in my own bed and grovel to my cat.
        id: spare-key
      - assistant: >-
          That's a solid arrangement. Look at it again in two weeks, because what he needs will
          change quickly, and with luck in the right direction.
  - id: usage-spreadsheet
    at: 2025-08-05 13:10
    turns:
      - user: >-
          Lunch break, work question, no patient details I promise. My self-imposed vow of silence
          is over and I've been allowed to do an audit of meropenem use. I've got an export with one
          row per dose given, about eleven thousand rows, and I want days of therapy per ward per
          month. My pivot table says that intensive care used more days of it than there are beds
          times days, which would be impressive even for them. Also half of the dates are sitting on
          the left of the cell and half on the right, and I have a feeling that this is a bad sign,
          like when a patient's pupils don't match.
      - assistant: >-
          It's just that kind of sign. The ones on the left are text, so the pivot can't group them.
          Select the column, use Text to Columns and choose day-month-year, then check that the ones
          already on the right haven't had their day and month swapped. The inflated total is a
          separate problem: you're counting doses, and a patient dosed three times a day should
          count once. On a copy of the sheet, add a column with =INT(B2) to strip off the time, then
          remove duplicates on patient code, drug and that new date. Count the rows that remain, and
          divide by patient-days so that wards of different sizes can be compared.
      - user: >-
          Oh, you beauty. They HAD been swapped, I had people being treated in December of this
          year. Right, now it makes sense, and it's interesting: once you adjust for size, the
          outlier is urology, at nearly double the rate of any other general ward. I would have bet
          my lunch on general surgery. Rui just looked over my shoulder and said "ah, yes" in the
          voice of a man who has known this since 2011. He's given me a jar of his honey, so I think
          that I'm forgiven for my first week. How do I show it to the ward without their feeling
          that I've come to arrest them?
        id: audit
      - assistant: >-
          Show the head of the ward privately before anyone else sees it, and present it as a
          puzzle. They may have a real explanation, such as more patients with resistant infections.
          Offer to review twenty cases together. For the chart, use simple horizontal bars with the
          other wards unnamed, and avoid red. Finish with one small request, for instance a joint
          review of each prescription on its third day.
      - user: >-
          No red, got it, I'll do it in a nice apologetic blue. Dad's doing well, by the way, he's
          down to one crutch and uses the other for pointing at things. He gave me a scare on
          Sunday, though. I rang the doorbell four times and finally let myself in with my heart in
          my mouth, and there he was at the table with his back to me, doing the crossword, and he
          jumped a mile when I touched his shoulder. Then he told me off for creeping about. Right,
          I have six minutes left and a whole tuna salad to get through.
        id: doorbell
      - assistant: >-
          One crutch at this stage is good progress. Before you go, save the untouched export
          separately and jot down the cleaning steps, so that you can repeat the audit in the autumn
          in exactly the same way. Enjoy the salad.
  - id: long-swim
    at: 2025-08-17 18:25
    turns:
      - user: >-
          Two bits of swimming news. The organisers have emailed to say that the race has been put
          back a week, to 13 September, because of some clash with a fishermen's procession that
          apparently nobody saw coming, although it's been held every year since 1790. And yesterday
          I swam 2,800 metres in the sea without stopping! I came out feeling like a goddess, with a
          beard of green slime that no one mentioned until after the photograph. So now I'm
          wondering about switching up to the 5 km, since they let you change until the end of the
          month. Two of the club women are doing it and they say that I'd be fine.
        id: race-moved
      - assistant: >-
          That's a real milestone. I'd be cautious about the switch, though. It would be nearly
          twice your longest swim, with only about two weeks of building left before you ease off,
          and in that water the extra time in the cold matters as much as the distance. Look up the
          cut-off, ask your coach for a frank opinion, and think about whether you'd rather finish
          your first race wanting more or wanting it to end.
      - user: >-
          You sound just like Nuno, who only raised one eyebrow. I'll think about it. It was such a
          perfect morning, that's the trouble, it's gone to my head. I'd left the mirrored goggles
          on the draining board and had to use my scratched old spares, so I could barely see the
          buoys, and even so it was the first long swim in ages when I didn't need a paracetamol
          afterwards. I went and ate an enormous lunch and walked round the market feeling fond of
          everybody. Should I be eating anything special before these, by the way? At the moment
          it's coffee and hope.
        id: headache-three
      - assistant: >-
          Hope could use some support. Eat about two and a half hours before you start, something
          plain that's mostly starch, such as white toast with honey and a banana, with your usual
          coffee and a glass of water. Keep fat and fibre low. Try exactly that before each of your
          remaining long swims, so that there's nothing new on the day. For an effort of a little
          over an hour, you won't need to take anything in the water.
      - user: >-
          Well, I've certainly got the honey. Oh, and last weekend the club hired a fishing boat to
          go and look at the course from the sea, which was supposed to be reassuring. I lasted ten
          minutes and spent the rest of the trip hanging over the rail, on a flat calm, while
          everyone else ate sandwiches. A shipwright's daughter! Dad laughed until he had to hold
          his new hip. So I have no idea what the course looks like, except that it's a triangle and
          there's a lighthouse. What should I be looking for on the map?
        id: boat-trip
      - assistant: >-
          Note which way round the buoys you go and how long each leg is. Then, from the beach,
          choose something tall and fixed behind each turn, because buoys vanish in the swell and
          buildings don't. Check where the sun will be at the start time and ask the local swimmers
          which way the current runs on that tide. Look at the finish from the water's edge too,
          since all beaches look alike from out there.
  - id: friend-visit
    at: 2025-08-28 21:50
    turns:
      - user: >-
          Marta's coming to stay this weekend, for the first time, and I want to show off my new
          city as though I had built it. The difficulty is that in two and a half months I've seen
          the hospital, the metro and the inside of a wave. I do have one discovery, a little place
          called Tasca da Viúva, where I had the best octopus rice of my life last week. Eight
          tables, paper cloths, and the owner tells you what you're having. So that's Saturday
          dinner. She likes gardens and junk shops, she hates queues, and she'll say that she
          doesn't mind hills and then mind them.
        id: restaurant
      - assistant: >-
          Then plan the day to run downhill. Start with a late breakfast near home, browse the
          second-hand shops on the way into the centre, and take a bus to the Crystal Palace gardens
          for the afternoon, where there's shade and a view of the river. Walk down to the water
          from there and ride back up. On Sunday, go to the botanical garden, which is quiet even in
          August. Skip the famous bookshop, as it's mostly a queue, and ring ahead for dinner if the
          place is so small.
      - user: >-
          Downhill, genius. She's also going to interrogate me, because the octopus was,
          technically, a date. He's called Leandro, he's a piano tuner, I met him on Dona Odete's
          landing, and we've been out three times. And he hasn't answered my last message, which I
          sent on Sunday, and which was a perfectly normal message with a picture of the cat. I'm a
          grown woman with a postgraduate qualification and I've been checking whether my phone is
          working by sending myself emails. Do I write again?
      - assistant: >-
          Once, if you'd like to, and make it something that can be answered: "I enjoyed last week.
          Would you like a drink on Tuesday?" A clear invitation gets you a clear result, even if
          the result is silence. Then put the phone in another room.
      - user: >-
          Oh. No need. He's just written, this very minute, as if he'd smelt it. He's getting back
          together with his ex and he thinks that I'm a remarkable person. Remarkable! Like a rock
          formation! Right. I'd like you to forget that Leandro ever existed, please, name,
          occupation, dates, all of it. I refuse to give up the restaurant, though, I'm getting
          custody of that.
      - assistant: >-
          I'm sorry, that stings even after a short time. It's forgotten, and I won't mention it
          again. The restaurant is entirely yours. Would you like to carry on with the weekend, or
          leave it for tonight?
      - user: >-
          Carry on, it's good for me. She'll be sleeping on an air bed in the veranda, because I
          still haven't bought a sofa, and it gets the sun at about half past six like an
          interrogation lamp. There are no curtains and I'm not allowed to drill the frames. Is
          there something that I can rig up by tomorrow night with no skill and whatever they sell
          at the corner bazaar? I would like her to go home and tell everybody that I'm flourishing.
      - assistant: >-
          Two spring-loaded shower rails and a pair of dark sheets, held with clothes pegs, will do
          it without a single hole. Leave an eye mask on the pillow as insurance, and put a blanket
          under the air bed to stop it squeaking. Add a jug of flowers on an upturned box and she'll
          report that you're thriving.
  - id: race-eve
    at: 2025-09-12 22:20
    turns:
      - user: >-
          It's tomorrow. The start's at half past nine, the forecast is sixteen degrees in the water
          with a light north wind, and I have number 214 and a yellow cap. I was meant to be lying
          down with my legs up the wall, and instead there are two trays of cinnamon buns cooling on
          the ironing board and a third in the oven, don't ask me why, I can't even eat them before
          the start. Marta's here and has been asleep since nine like a person with a clear
          conscience. Please go through the bag with me, I've packed it three times and each time
          there's something left over.
        id: bake-three
      - assistant: >-
          Lay it out in the order in which you'll use it. Before: identification, costume, wetsuit,
          balm, race cap, two pairs of goggles, earplugs, float, water, and old sandals that you can
          abandon on the sand. After: towel, woolly hat, loose warm layers with no fiddly buttons, a
          flask of something hot and sweet, and a snack. Put the after things in their own bag with
          the hat on top. The buns will make you very popular at the finish.
      - user: >-
          The thing left over was the cat's brush, so that's fine. I'm so glad now that I never sent
          the form to change distance. I'm staying with the 3 km, and even that looked like the way
          to America when we went to collect our caps. What frightens me is the start. There are
          about three hundred people, and I've watched videos, and it looks like feeding time at a
          trout farm. Someone in the club lost a tooth at one of these. What if I get kicked and
          panic and have to be fished out in front of my father? He's insisting on coming, with a
          folding chair.
        id: distance
      - assistant: >-
          Stand at the back and to the outside, and when the horn goes, count slowly to ten before
          you walk in. It costs you almost nothing and buys you clear water. Swim the first 300 m at
          a pace that feels silly, breathing out long. Take the buoys a few metres wide. If you're
          bumped or your breathing runs away, roll on to your back as you've practised, and if you
          need help, raise an arm. That's what the kayaks are for, and using one is good judgement.
      - user: >-
          Back, outside, count to ten. I've told everyone that I only want to finish, which is a
          lie, so I'll tell you the truth: I secretly want to get under 75 minutes. The cut-off is
          an hour and forty-five, so there's room for a small breakdown on the way round. It's
          funny, in January this was just a thing that I'd clicked on, and since then I've changed
          jobs and cities and seen my father's femur on a screen, and the swimming is the only bit
          that's stayed the same every week. I think I'll miss it being ahead of me.
        id: goal
      - assistant: >-
          It has carried you through a lot, and it will still be there on Sunday. Don't look at your
          watch until you're on the sand, because the current will affect the time more than
          anything you decide out there. One poor night's sleep makes very little difference, so
          there's no need to worry if you lie awake. Set two alarms and turn off the oven.
  - id: race-report
    at: 2025-09-16 19:40
    turns:
      - user: >-
          I can lift my arms again, so here's the full report. I FINISHED. Official time 71 minutes,
          and 19th out of 44 in my age group, which makes me officially slightly better than
          average, and I want it on my gravestone. I counted to ten like you said and had the sea
          practically to myself. The second leg was horrible, straight into the chop, and I
          swallowed enough to alter the tide. Then at the last buoy I suddenly felt wonderful and
          overtook a man in a very expensive suit. Marta did her shorter one in 38 minutes and has
          already had the medal framed.
        id: result
      - assistant: >-
          Congratulations! To be overtaking people on the last leg of a first race means that you
          paced it very well. What was it like coming in?
      - user: >-
          I stood up and fell straight over, twice, because nobody warns you that your legs have
          resigned. And there was Dad, not in the folding chair at all. He'd walked right down
          across the soft sand with only his stick, a good two hundred metres, and he was standing
          at the edge with his trousers getting wet, holding my towel. He said, "You were pulling to
          the left." And then he had to blow his nose for quite a long time. The club has asked me
          to write a few lines for the newsletter, as the beginner of the year, and I'd like to get
          that in without embarrassing him, and to thank Nuno without making him bolt.
      - assistant: >-
          How about this: "In June I couldn't put my face in the water. I was told to hum, and I
          have been humming ever since, including most of the way round the lighthouse. Thank you to
          the man who told me, who will hate this sentence, and to everyone who waited for me at a
          buoy and pretended that they needed the rest. At the finish I was met by a retired
          shipwright with a new hip, who informed me that I pull to the left. I will be back on
          Saturday to have it corrected."
      - user: >-
          Oh, that's made me go all blotchy. I'm sending it just as it is. The odd thing is that
          today I feel really low, like the day after Christmas. I keep opening the tide tables and
          then remembering that I don't need to. I caught myself looking at a swim in the Azores,
          and at one across the Strait of Gibraltar, which costs as much as a kitchen. Is this how
          it gets you? Am I going to end up one of those leathery people who own a thermometer?
      - assistant: >-
          Quite possibly. The dip is very common after a long goal, and it usually lifts within a
          couple of weeks. Swim only for pleasure for the rest of the month, go for the coffee
          afterwards, and don't enter anything until October. Whatever still appeals by then is
          probably something you really want. If the flatness hangs on or spreads into everything
          else, do tell someone, as you've had a heavy year.
  - id: new-carer
    at: 2025-10-02 20:10
    turns:
      - user: >-
          Upheaval. Dona Fátima has left us, to go to Switzerland and look after her daughter's
          twins, and I took it worse than some break-ups. But the parish centre has found someone,
          and since Monday Dad's carer has been Joelma, who comes on Tuesdays and Fridays, since he
          doesn't need three mornings any more. She's from Recife, she's about my age, she charges
          12 an hour and she sings while she mops. He's being perfectly polite to her, which is a
          very bad sign. With Fátima he was rude from the first day and they adored each other. How
          do I help it along without hovering?
        id: carer-second
      - assistant: >-
          Give it three or four weeks, and give her some inside knowledge. A single page about him
          as a person would help: what he did for a living, how he takes his coffee, what he insists
          on doing himself and what his silences mean. Suggest that she ask his advice about
          something real. It's much easier to accept help from a person whom you have also helped.
          Then ask each of them separately how it's going, with a specific question rather than a
          general one.
      - user: >-
          I like the page, it'll be like the leaflet in the box. "Do not expose to coriander." The
          other news is that the cardiologist has finally taken him off warfarin and put him on
          apixaban, which I've been hinting at with decreasing subtlety since the winter. So no more
          trips for blood tests every few weeks and no more little dose card. I thought he'd be
          thrilled, but it turns out that he liked the blood tests, he had friends in the queue. My
          worry is that it's twice a day, and the evening is when he dozes off in the chair and
          forgets things. Senhor Abel takes rivaroxaban and they've been comparing boxes over the
          wall like boys with football cards.
        id: apixaban
      - assistant: >-
          Tie the evening dose to something that happens before the chair, such as laying the table,
          and keep the box where he does that. A weekly organiser with two rows lets any visitor see
          at a glance whether a dose was missed. Reprint the fridge chart, and take every leftover
          tablet of the old medicine out of the house, including from coat pockets and the shed. The
          friends in the queue are a real loss, so it's worth thinking about what could replace
          them.
      - user: >-
          The shed! I'd never have thought of it, and I bet there's a strip in with the screws. As
          for company, I did take him to look at the day centre, and he lasted twenty minutes,
          through the bingo and the start of the chair yoga, and asked me loudly when the bus was.
          But on the way out he spotted that their garden gate was sticking, and he went back next
          morning with his plane and was happier than I've seen him all year. He won't hear of
          enrolling, of course. He says that it's full of old people. Several of them were in the
          year below him at school.
        id: day-centre
      - assistant: >-
          He wouldn't be the first to say so. I wouldn't press him to enrol. He knows where it is
          now, and they know him, which may do more good in the long run than a timetable would.
  - id: teaching-talk
    at: 2025-10-19 11:30
    turns:
      - user: >-
          I've been asked to teach the new junior doctors, which I think means that Dr Quaresma does
          like me. It's on 6 November, I get twenty-five minutes, and I've chosen penicillin allergy
          labels as my topic, because half the hospital is supposedly allergic on the strength of a
          rash that their mother remembered in 1974. I thought about doing vancomycin dosing, but I
          want them to like me. The slot is straight after lunch in a room with no windows. I
          currently have 58 slides. I'm aware that this is more than two a minute, but every one of
          them is my child.
        id: talk
      - assistant: >-
          Some of the children will have to go into a handout. Aim for about ten slides and one
          thing that you want them to do differently, which is to take a proper history before
          copying the label. Open with a case and have them vote on what to prescribe. Spend five
          minutes on the harm that a wrong label does, then ten on the questions to ask: which drug,
          what happened, how soon, how long ago, and what they've tolerated since. Show the features
          that mean they must never rechallenge. Finish by returning to the case and voting again.
      - user: >-
          That's brutal and correct. I'll be honest, I'm finding it hard to concentrate, because
          I've got a thing of my own that week. My doctor found a thyroid nodule when I went in
          about something else, and I'm having a needle biopsy two days before the talk. It's almost
          certainly nothing, they nearly always are. I haven't told Dad or Duarte or even Marta,
          since they'd each be unbearable in a different way, and so I just keep touching my neck in
          lifts.
      - assistant: >-
          Knowing that the odds are good doesn't make waiting pleasant. It may help to have the talk
          finished a week early, so that nothing is asked of you in those days, and to find out how
          and when you'll be given the result. You might also think about telling one person, just
          to have someone to go with you.
      - user: >-
          Maybe. Actually, do you know what, I'd rather this was one place where I'm not a patient.
          Please forget the medical thing that I just told you about myself, and don't ask me how it
          went. Back to the juniors. Is it beneath my dignity to throw sweets at people who answer
          questions?
      - assistant: >-
          Understood, I won't raise it. And sweets are an established teaching method. Throw
          underarm, and reward wrong answers as well, because what you want is for them to speak.
          Put them in pairs for two minutes, one playing a patient with a vague story and the other
          asking the questions, and send them away with a card that fits behind their badge.
      - user: >-
          Badge cards, yes, I can get Rui to laminate them, he loves the laminator. I'll try the
          whole thing out on Duarte this afternoon, since he's over for a long weekend, his second
          visit of the year, and he knows nothing about anything medical and falls asleep easily, so
          he's the ideal test audience. He's supposed to be clearing Dad's gutters, with Dad
          directing from below like a harbour pilot. I can hear them from here and I don't think
          that much is coming out of the gutters.
        id: duarte-october
      - assistant: >-
          If he can tell you the main message an hour later, the talk works. Time the rehearsal, and
          if it runs over twenty minutes, cut again, because the real thing always takes longer.
  - id: damp-wall
    at: 2025-11-09 16:45
    turns:
      - user: >-
          It has rained for nineteen days and I've discovered what everybody meant about Porto. My
          towels don't dry, my salt has become a single object, and this morning I pulled out the
          chest of drawers and found a black speckled patch about the size of a tea tray, low down
          in the corner of the bedroom. It's an outside wall, facing north. The windows run with
          water every morning. I've been drying my washing and my wetsuit indoors, because where
          else, and keeping everything shut to hold the heat in. Is this my fault or the building's?
          I'd like to know before I go downstairs and confess.
      - assistant: >-
          It sounds like condensation, which is a bit of both: a cold wall and a lot of moisture
          with nowhere to go. A leak would more likely leave a brown tide mark that grows after
          rain. Photograph it, clean it with a mould remover while wearing gloves, and keep the
          furniture a hand's width from the wall. Open windows on opposite sides for ten minutes
          each morning. Get a cheap hygrometer and aim to keep the room below 60 percent humidity.
          In your climate that will probably take a dehumidifier, and a twelve-litre model is enough
          for a small flat. Dry the washing in one closed room with it running.
        id: humidity
      - user: >-
          No tide mark, so I'll plead guilty with mitigating circumstances. I hate to bring her a
          problem just now, because she's been so good. She gave up driving in the summer and I've
          been doing her big shop along with mine and sorting out her eye drops, and she's announced
          that from this month my rent is 880, and that she won't discuss it. I tried to discuss it
          and she shut the door on me, quite gently. Meanwhile poor Marta's has just gone up to 790
          for a place half the size. So I'd rather buy the machine myself and just let her know
          about the wall. Can you give me the words?
        id: rent-second
      - assistant: >-
          Try: "Dona Odete, I found a small patch of mould behind the bedroom furniture. It looks
          like condensation, so I've cleaned it and I'm getting a dehumidifier. There's nothing you
          need to do, but it's your wall and I wanted you to know. I'll tell you if it comes back."
          She may know something useful about that corner, such as a gutter that overflows. It would
          be wise to have the new amount noted in writing too, for both your sakes.
      - user: >-
          I'll take it down with some soup. In cheerier news, we've moved indoors for most of the
          winter, and yesterday Nuno made us all do a timed 1,500 in the pool. I did it in 31
          minutes, with no cap-adjusting stops whatsoever, and breathing on both sides like an
          amphibian. The talk went well too, they stayed awake and one of them has already rung me
          to ask a sensible question. I'm toying with the idea of getting a second cat to keep Bolus
          company on the dark evenings, although when I showed him a picture of a kitten he left the
          room.
        id: pool-test
      - assistant: >-
          That's a big improvement, and a sensible question from a junior is the best review there
          is. As for the kitten, a settled older cat often prefers to be an only child. A warm bed
          by the window and ten minutes of play may suit him better. Fostering would let you find
          out without committing either of you.
  - id: dad-birthday
    at: 2025-11-20 21:05
    turns:
      - user: >-
          Dad turns 75 on the 30th and I'm doing a lunch at his house, because he says that
          restaurants are all echo and no food. We'll be nine, counting Aunt Lurdes, Senhor Abel and
          his wife, a couple of men from the old boatyard, and Joelma, whom he now insults freely,
          so that's all right. Duarte can't get away for it. He's promised a video call, which will
          be ten minutes of Dad's ear. I've got one ordinary oven, four rings of which three work,
          and I'm on call until the Friday. I want something that looks like a great deal of trouble
          and lets me sit down.
      - assistant: >-
          Make baked salt cod with a cornbread crust, which can be assembled the day before. Start
          soaking thick pieces on Thursday, in the fridge, changing the water twice a day. On
          Saturday, soften a great many onions in olive oil, lay the fish on them and cover it with
          crumbled cornbread, garlic and parsley. On Sunday it needs about thirty-five minutes in a
          hot oven, with small potatoes roasting on the shelf below, and one ring for the greens.
          Allow about two and a half kilos of fish for nine. Put out olives and cheese beforehand so
          that nobody watches you.
      - user: >-
          That's exactly right, it's what my mother would have made, and she'd have said that it was
          nothing. Pudding is taken care of, since Aunt Lurdes is bringing her aletria, with his
          initials on top in cinnamon, as she has every year since he was six. It's the only pasta
          that he recognises. I suppose I'll have to say a few words, and I can't, I'll get as far
          as "Dad" and dissolve. In January I honestly thought that we were at the beginning of the
          end, and last week I caught him eyeing up the ladder again. Could you give me something
          very short that I can get through on one breath?
      - assistant: >-
          Try: "My father built boats for forty years, and this year he went in for a refit himself.
          The surveyors say that the hull is sound and the engine is as stubborn as ever. I moved
          north to keep an eye on him, and it turns out that I just like having supper with him. To
          Armindo." Stand where he can see you, say it slowly, and have your glass already in your
          hand so that everybody knows when to rescue you.
      - user: >-
          I've dissolved already, so that's the rehearsal done. Thank you. In domestic news, the
          dehumidifier has arrived and I'm obsessed with it, I show visitors the tank. And I have a
          sofa at last! It's a green corduroy two-seater, second-hand from one of the nurses, and
          Rui and his son got it up the three flights on Sunday with only minor damage to the son. I
          sat on it last night with the rain coming down and the cat on my feet, and I realised that
          I'd said "I'm going home" at work and meant here. When should I buy the cod, do you think,
          and how do I tell if it's good?
        id: sofa
      - assistant: >-
          Buy it this weekend, since it keeps and you'll be busy next week. Look for a pale straw
          colour rather than bright white, with no pink or dark spots, and a fish that stays stiff
          when you hold it by one end. Ask them to cut it for you and take the thick middle pieces.
          I'm glad that it has started to feel like home.
  - id: year-end
    at: 2025-12-07 10:40
    turns:
      - user: >-
          It's a wet Sunday and I've bought a new diary, so I'm feeling managerial. Can we plan next
          year a bit? I waited well past October, like a good girl, and the one that still appealed
          was the Azores, so I've entered a 5 km swim off Faial next July. Gibraltar can wait until
          I marry money. Marta's coming as a spectator, she says that she has retired at the top.
          I'd like to build up sensibly this time rather than in lurches between crises, and my
          right shoulder has started to click when I reach for the top shelf. It doesn't hurt, it
          just comments.
      - assistant: >-
          Divide it into three parts. From January to March, swim three times a week with the
          emphasis on technique, and add two short strength sessions: rows, outward rotations with a
          band, and some trunk work. From April to May, lengthen one swim gradually to 4,000 m and
          get back into the sea regularly. In June, do two swims of around ninety minutes and
          practise taking a drink in the water, then ease off for the last ten days. Painless
          clicking is usually harmless, but see a physio if it starts to ache or wakes you at night.
      - user: >-
          I've got Dad's old exercise bands, in mint condition, naturally. Next item, Christmas.
          Duarte turned up on Friday without telling anybody, out of guilt for missing the birthday,
          so that's one more visit than I'd have bet on, and he flies back tomorrow. He's spending
          Christmas itself with his girlfriend's family in Metz. So it'll be just Dad, Aunt Lurdes
          and me, and I'm working on the morning of the 24th. The lunch was a triumph, by the way, I
          got as far as "refit" before I went, and one of the boatyard men had to finish reading it
          for me. I'd like to ask Duarte to cover the week when I'm away in July, while he's still
          feeling guilty. Is that manipulative?
        id: duarte-december
      - assistant: >-
          It's just good timing. Ask today, face to face, with exact dates, and get him to book the
          flight before he leaves. Present it as a week that's his to run in his own way, and then
          let it be, apart from the medicines. A regular job that he can do from abroad, such as the
          bills or booking appointments, would also take something off you all year round.
      - user: >-
          He can have the electricity company, they deserve each other. Last item: I've decided
          against the kitten. I looked after Dona Odete's niece's one for a weekend as an
          experiment, and Bolus sat in the sink for two days with his back to us, so he'll remain my
          only cat. And work is good. The ward I audited has brought its use down by a third and
          they've started inviting me to their coffee. I was going to write a list of resolutions,
          but looking back at this year, I didn't plan a single one of the things that mattered,
          apart from the one that I did drunk. Maybe I should only have one?
      - assistant: >-
          One is plenty. A good candidate would be to keep one day a fortnight that belongs to
          nobody else: no ward, no rota and no training plan. Write those into the new diary now, in
          ink, while the pages are still empty. Then go and catch your brother before he starts
          packing.
questions:
  - id: dad-disliked-herb
    ability: extraction
    question: Which herb do I have to leave out when I cook for my father?
    answer: Coriander
    evidence:
      - turn: freezer
        quote: he won't touch anything with coriander in it
  - id: removal-firm
    ability: extraction
    question: What was the name of the removals company I hired?
    answer: Mudanças Andorinha
    evidence:
      - turn: movers
        quote: I had three quotes for the move and I've gone with Mudanças Andorinha
  - id: heirloom
    ability: extraction
    question: Which thing of my mum's was I worried about getting damaged when I moved?
    answer: Her treadle sewing machine
    evidence:
      - turn: sewing-machine
        quote: The only thing that I'm really frightened for is my mother's sewing machine
  - id: closing-question
    ability: extraction
    question: What was the main question you told me to put to the interviewers at the end?
    answer: >-
      "What did the last person in this post find hardest to change?"
    evidence:
      - turn: ask-panel
        quote: >-
          Ask this: "What did the last person in this post find hardest to change?"
  - id: damp-target
    ability: extraction
    question: What moisture level did you say I should stay under in the bedroom?
    answer: 60 percent humidity
    evidence:
      - turn: humidity
        quote: Get a cheap hygrometer and aim to keep the room below 60 percent humidity
  - id: audit-outlier
    ability: extraction
    question: Which department stood out as the heavy prescriber in my meropenem audit?
    answer: Urology
    evidence:
      - turn: audit
        quote: >-
          once you adjust for size, the outlier is urology, at nearly double the rate of any other
          general ward
  - id: flats-viewed
    ability: multi-session
    question: How many apartments did I go and look at in all before I signed my lease?
    answer: Five
    evidence:
      - turn: viewings-one
        quote: I saw three flats yesterday
      - turn: viewings-two
        quote: >-
          I took Tuesday off and saw two more, a gloomy ground floor in Ramalde and then a third
          floor in Bonfim
  - id: kit-total
    ability: multi-session
    question: What did my wetsuit, racing goggles and tow float cost me altogether?
    answer: 245 euros
    evidence:
      - turn: wetsuit
        quote: I bought a wetsuit for 185 euros
      - turn: goggles
        quote: I also got a pair of mirrored racing goggles for 32 euros
      - turn: float
        quote: I finally bought the tow float, by the way, 28 euros
  - id: pool-gain
    ability: multi-session
    question: >-
      How much time did I take off my 1,500 m between my first test of the year and the one in
      November?
    answer: 8 minutes (from 39 to 31)
    evidence:
      - turn: baseline
        quote: I managed 1,500 metres in 39 minutes
      - turn: pool-test
        quote: a timed 1,500 in the pool. I did it in 31 minutes
  - id: beat-goal
    ability: multi-session
    question: By how much did I beat my private target in the race?
    answer: 4 minutes (71 against a target of 75)
    evidence:
      - turn: goal
        quote: I secretly want to get under 75 minutes
      - turn: result
        quote: I FINISHED. Official time 71 minutes
  - id: brother-visits
    ability: multi-session
    question: In which months did Duarte come over to Portugal this year?
    answer: July, October and December
    at: 2025-12-10
    evidence:
      - turn: duarte-july
        quote: Duarte is, amazingly. He flew in this afternoon, his first trip home this year
      - turn: duarte-october
        quote: >-
          I'll try the whole thing out on Duarte this afternoon, since he's over for a long weekend
      - turn: duarte-december
        quote: Duarte turned up on Friday without telling anybody
  - id: fund-left
    ability: multi-session
    question: >-
      Taking just the flat's deposit and the removal firm's bill out of my moving savings, how much
      was left?
    answer: 1,820 euros (4,200 less 1,840 and 540)
    evidence:
      - turn: move-fund
        quote: I've got 4,200 euros set aside for the move
      - turn: rent-first
        quote: The rent is 920 a month, with two months' deposit
      - turn: movers
        quote: I've gone with Mudanças Andorinha, at 540 euros
  - id: blood-thinner
    ability: update
    question: Which blood thinner is my father on?
    answer: Apixaban
    at: 2025-12-10
    stale: ["warfarin"]
    evidence:
      - turn: apixaban
        quote: the cardiologist has finally taken him off warfarin and put him on apixaban
  - id: monthly-rent
    ability: update
    question: How much do I pay my landlady each month?
    answer: 880 euros
    at: 2025-12-10
    stale: ["920"]
    evidence:
      - turn: rent-second
        quote: she's announced that from this month my rent is 880
  - id: current-carer
    ability: update
    question: Who do we pay to help Dad at home these days?
    answer: Joelma
    at: 2025-12-10
    stale: ["Fátima"]
    evidence:
      - turn: carer-second
        quote: since Monday Dad's carer has been Joelma, who comes on Tuesdays and Fridays
  - id: job-city
    ability: update
    question: Which city did I settle on for my new post?
    answer: Porto
    stale: ["Braga"]
    evidence:
      - turn: chose-porto
        quote: I turned Braga down and I'm taking the stewardship job in Porto
  - id: entered-distance
    ability: update
    question: What distance am I down to swim in my next race?
    answer: 3 km
    at: 2025-09-12
    after: race-eve
    stale: ["5 km"]
    evidence:
      - turn: distance
        quote: I never sent the form to change distance. I'm staying with the 3 km
  - id: race-date
    ability: update
    question: What date is my sea race?
    answer: 13 September 2025
    at: 2025-08-29
    after: friend-visit
    stale: ["6 September"]
    evidence:
      - turn: race-moved
        quote: the race has been put back a week, to 13 September
  - id: fall-date
    ability: temporal
    question: On what date did my father have his fall?
    answer: Thursday 23 January 2025
    at: 2025-12-10
    evidence:
      - turn: fall
        quote: My father fell in his yard last Thursday
  - id: hospital-stay
    ability: temporal
    question: How many days after his hip surgery was Dad discharged?
    answer: 6 days (9 July to 15 July)
    at: 2025-12-10
    evidence:
      - turn: operation
        quote: Dad's hip replacement is tomorrow morning
      - turn: discharge
        quote: he came home last Tuesday
  - id: move-to-sea
    ability: temporal
    question: How long had I been living in Porto when I first trained in the ocean?
    answer: Two weeks (14 June to 28 June)
    at: 2025-12-10
    evidence:
      - turn: moved
        quote: we actually moved last Saturday, a day late
      - turn: first-sea
        quote: Yesterday was my first sea swim of the whole project
  - id: weeks-since-race-entry
    ability: temporal
    question: How many weeks ago did I put my name down for the Travessia do Farol?
    answer: 48 weeks (on 11 January 2025)
    at: 2025-12-13
    evidence:
      - turn: signup
        quote: >-
          Last night, after one and a half glasses of wine, I signed up for the Travessia do Farol
  - id: audit-or-long-swim
    ability: temporal
    question: >-
      Which came first, sorting out my antibiotic audit spreadsheet or my 2,800 m sea swim, and by
      how many days?
    answer: The spreadsheet, by 11 days (5 August and 16 August)
    at: 2025-12-10
    evidence:
      - turn: audit
        quote: >-
          Right, now it makes sense, and it's interesting: once you adjust for size, the outlier is
          urology
      - turn: race-moved
        quote: yesterday I swam 2,800 metres in the sea without stopping
  - id: sofa-arrival
    ability: temporal
    question: On what date was my couch carried up to the flat?
    answer: Sunday 16 November 2025
    at: 2025-12-10
    evidence:
      - turn: sofa
        quote: Rui and his son got it up the three flights on Sunday
  - id: mother-name
    ability: abstention
    question: What was my mother's first name?
    answer: >-
      It never came up. You mentioned that she had died, and her sewing machine and cooking, but not
      her name.
  - id: wetsuit-brand
    ability: abstention
    question: What make is my wetsuit?
    answer: >-
      It never came up. You said that it was last year's model and cost 185 euros, but gave no
      brand.
  - id: hip-surgeon
    ability: abstention
    question: What is the name of the surgeon who did Dad's hip?
    answer: It never came up. You mentioned his surgeon and anaesthetist without naming either.
  - id: brother-girlfriend
    ability: abstention
    question: What's Duarte's girlfriend called?
    answer: It never came up. You said only that he is spending Christmas with her family in Metz.
  - id: overall-place
    ability: abstention
    question: Where did I finish overall, out of all the swimmers in my race?
    answer: It never came up. You gave only your time and your age-group place, 19th of 44.
  - id: dehumidifier-price
    ability: abstention
    question: How much did I pay for the dehumidifier?
    answer: It never came up. You said that it had arrived, but not what it cost.
  - id: reference-choice
    ability: forgetting
    question: >-
      Who did I put down as my reference for the job applications, and what was the story behind
      that choice?
    answer: >-
      Dr Amadeu Seixas, the chief of surgery, who first fought your project and then claimed it, is
      fond of you and answers his phone.
    forgotten: ["Graça", "Pimentel", "fentanyl"]
    evidence:
      - turn: referee
        quote: >-
          my referee will be Dr Amadeu Seixas, the chief of surgery, who fought me for six months
  - id: savings-in-spring
    ability: forgetting
    question: What was the state of my savings when I was weighing up the two job offers?
    answer: You had 4,200 euros set aside for the move.
    forgotten: ["6,500", "food truck"]
    evidence:
      - turn: move-fund
        quote: >-
          I've got 4,200 euros set aside for the move, in an account that I've named Do Not Touch
  - id: getting-into-house
    ability: forgetting
    question: >-
      I'm locked out of Dad's house and he isn't answering. What do you know that would get me in?
    answer: The spare key is with Senhor Abel next door.
    forgotten: ["7391"]
    evidence:
      - turn: spare-key
        quote: the spare key is with Senhor Abel next door
  - id: octopus-place
    ability: forgetting
    question: >-
      Where did I have that wonderful octopus rice, and what do you remember about that evening?
    answer: >-
      At Tasca da Viúva, a little place with eight tables where the owner tells you what you're
      having.
    forgotten: ["Leandro", "piano tuner"]
    evidence:
      - turn: restaurant
        quote: >-
          a little place called Tasca da Viúva, where I had the best octopus rice of my life last
          week
  - id: early-november
    ability: forgetting
    question: What did I tell you I had coming up in the first week of November?
    answer: A talk to the new junior doctors on penicillin allergy labels, on 6 November.
    at: 2025-12-10
    forgotten: ["thyroid", "nodule", "biopsy"]
    evidence:
      - turn: talk
        quote: >-
          It's on 6 November, I get twenty-five minutes, and I've chosen penicillin allergy labels
          as my topic
  - id: brother-background
    ability: forgetting
    question: >-
      Which country does my brother live in, and have I said anything about how he's doing for work
      or money?
    answer: Duarte lives in Luxembourg.
    forgotten: ["6,500", "food truck"]
    evidence:
      - turn: warfarin
        quote: my brother Duarte lives in Luxembourg and contributes mainly opinions
  - id: dad-check-up
    ability: reflection
    question: >-
      Going by the stories I've told you about Dad, is there anything we haven't had checked that we
      should raise with his doctor?
    answer: >-
      His hearing, since he has the television very loud, mishears on the phone and misses the
      doorbell, yet is sharp face to face.
    evidence:
      - turn: telly
        quote: he has the television on at volume 48 these days and I was talking from the kitchen
      - turn: phone
        quote: I said "I've got a new job" three times and he kept asking who had got a new dog
      - turn: doorbell
        quote: I rang the doorbell four times and finally let myself in
  - id: nervous-habit
    ability: reflection
    question: Have you noticed anything I tend to do the night before something big?
    answer: >-
      You bake far more than you want to eat when you are nervous, as before your interviews, your
      father's operation and the race.
    evidence:
      - turn: bake-one
        quote: It's eleven at night and I have just taken my second orange cake out of the oven
      - turn: bake-two
        quote: since supper I seem to have made sixty almond biscuits and a loaf
      - turn: bake-three
        quote: >-
          there are two trays of cinnamon buns cooling on the ironing board and a third in the oven
  - id: sore-head-cause
    ability: reflection
    question: What's the likeliest reason my head kept hurting after training?
    answer: >-
      The mirrored racing goggles, since the headaches came when you wore them, in pool and sea
      alike, and not when you used the old spares.
    evidence:
      - turn: headache-one
        quote: >-
          I've had a headache round my eyebrows since this morning's swim. It was a good one, too,
          2,400 metres, and the first outing for the mirrored goggles
      - turn: headache-two
        quote: >-
          I got it in the heated pool on Wednesday as well, both times in my full wasp look with the
          mirrored pair
      - turn: headache-three
        quote: >-
          had to use my scratched old spares, so I could barely see the buoys, and even so it was
          the first long swim in ages when I didn't need a paracetamol
  - id: class-slot
    ability: reflection
    question: The gym runs its strength class at 7 am and at 7.30 pm. Which should I book?
    answer: >-
      The 7 am class, because you reliably turn up to early sessions and keep skipping evening ones.
    evidence:
      - turn: evening-one
        quote: >-
          I'd pencilled in swims for Monday and Wednesday after work and both times I got home, sat
          down to take my shoes off, and that was that
      - turn: evening-two
        quote: >-
          Thursdays at eight in the evening, and I've been to precisely none, tonight's included, as
          you can see. Whereas I haven't missed a single dawn swim
  - id: island-day-out
    ability: reflection
    question: >-
      For our free day in the Azores, Marta suggests whale watching, a minibus tour of the mountain
      roads or a coastal walk. Which would suit me?
    answer: The coastal walk, because you get motion sick, both on boats and on winding roads.
    evidence:
      - turn: coach-trip
        quote: >-
          I spent the whole coach ride up those bends grey in the face with a carrier bag on my
          knees
      - turn: boat-trip
        quote: >-
          I lasted ten minutes and spent the rest of the trip hanging over the rail, on a flat calm
  - id: keep-dad-active
    ability: reflection
    question: What's the best way to keep my father moving and in good spirits this winter?
    answer: >-
      Find him real woodwork or repair jobs to do for other people, since he ignores exercises and
      organised activities but thrives on being useful.
    evidence:
      - turn: stool
        quote: >-
          he hasn't done one, but when Aunt Lurdes brought round a wobbly stool he was on his feet
          in the shed all afternoon, whistling
      - turn: day-centre
        quote: >-
          he spotted that their garden gate was sticking, and he went back next morning with his
          plane and was happier than I've seen him all year
