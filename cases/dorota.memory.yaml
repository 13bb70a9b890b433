# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Dorota, a seed-bank technician in Wales with twins, an allotment and a mother in Poland, from 2023
  to 2024. Fictional, model-written and model-labelled.
sessions:
  - id: seed-store
    at: 2023-10-09 12:40
    turns:
      - user: >-
          I have twenty minutes and a sandwich. I'm Dorota, I'm the technician at a small seed bank
          in Aberystwyth, and my manager wants a one-page guide for the students who keep wandering
          into my cold room in T-shirts. I write like a customs form. Can you make it friendlier?
      - assistant: >-
          Gladly. A page like that works best with three or four rules and a reason for each. What
          goes wrong most often, and what are the numbers that they need to know?
      - user: >-
          The long-term vault is kept at -20 degrees and the drying room at 15. They prop the door
          open with a stool, they open the foil packets while they're still cold, and one of them
          once left a yoghurt among the oats.
        id: vault
      - assistant: >-
          Try this: "The seeds in here are meant to outlive you. Wear the coat, shut the door, and
          let every packet warm up overnight before you open it, because cold seed pulls water out
          of the air. No food, please, however well it would keep."
      - user: >-
          Outlive you is good. That will frighten them just enough. They also have to sign the book
          when they go in, so that somebody knows to look for them.
      - assistant: >-
          Put that first, then, since it's the one that protects them: "Sign in, and tell someone.
          If you aren't out in fifteen minutes we will come and fetch you." Hang it at eye level on
          the door itself.
      - user: >-
          And the example label should be our oldest sample, which is black oats from Ceredigion,
          accession number 00417. They always leave off the zeros and then the database can't find
          it.
        id: accession
      - assistant: >-
          Show the label at full size, with an arrow to the zeros and the words "these count".
          People copy a picture more faithfully than a rule.
  - id: twins
    at: 2023-11-02 20:50
    turns:
      - user: >-
          Home question. I have twins, Zosia and Kuba, eleven years old, and the school has sent a
          new medical form for each of them with the smallest boxes I have ever seen. I need to say
          things briefly and not get it wrong.
      - assistant: Tell me what has to go on each, and I'll fit it to the box.
      - user: >-
          My son Kuba is allergic to sesame and carries two adrenaline pens. It's been that way
          since he was three and a bit of hummus put him in an ambulance.
      - assistant: >-
          For the box: "Sesame: anaphylaxis. Carries 2 adrenaline pens. See care plan." Attach the
          plan from his clinic, and write the pens' expiry date on the top of it.
      - user: >-
          Zosia is not allergic to penicillin, whatever the old form says. That was a virus rash
          when she was a baby, and the hospital tested her properly this summer. The school keeps
          copying it forward.
        id: zosia-penicillin
      - assistant: >-
          Write "No allergies. Penicillin label removed after hospital test, letter attached", and
          ask the office to change the main record too. Otherwise next year's form will arrive with
          it printed in again.
      - user: >-
          It also wants my place of birth, heaven knows why. I was born in Łódź, which their
          computer has previously turned into three question marks and a d.
        id: born
      - assistant: >-
          Write it properly, and put the plain letters in brackets after it for the computer's sake.
          You could also ask whether they need it at all; often that box is left over from another
          form.
  - id: boiler
    at: 2023-12-05 07:35
    turns:
      - user: >-
          The house is freezing and the boiler is showing F22. Gethin has already left for the
          boats. What do I do before I pay somebody?
      - assistant: >-
          On many boilers that means low water pressure. Look for a dial or a number marked bar. If
          it's well under 1, the system needs topping up through the filling loop underneath.
      - user: It says 0.3. I see two little grey taps.
      - assistant: >-
          Open one fully, then the other slowly, and watch the dial. Close both when it gets a
          little past 1. Then press reset.
      - user: >-
          It's alive! I found the plumber's sticker too, and it says that the boiler pressure should
          be 1.4 bar when cold. I've put it exactly there, I am a technician after all.
      - assistant: >-
          Check it again in a week. If it has fallen, there's a leak somewhere, and the usual places
          are the radiator valves and the little pipe that goes out through the wall.
      - user: The gas bill came to £142 this month.
        id: gas-dec
      - assistant: >-
          That's not unusual for a family house in winter. Send in a meter reading, though, in case
          it's an estimate.
  - id: gas-again
    at: 2024-01-08 18:20
    turns:
      - user: >-
          Happy new year. We survived Wigilia with Gethin's parents, who ate the herring like people
          taking medicine. Now I'm doing the accounts, and I'd like to be told that it's not my
          fault.
      - assistant: It is very probably January's fault. What's the damage?
      - user: The gas bill came to £187 this month.
        id: gas-jan
      - assistant: >-
          It was a colder month with everybody at home, so a rise is to be expected. The cheapest
          thing to try is turning down the boiler's flow temperature, which lets it condense
          properly.
      - user: >-
          I'll try, but I feel the cold terribly. It's my thyroid, it's lazy. My levothyroxine dose
          is 62.5 micrograms, which means cutting a tablet the size of a lentil in half every
          morning.
      - assistant: >-
          If you're feeling colder than you used to, it's worth asking for a blood test. And a
          pharmacy pill cutter is much kinder to small tablets than a knife.
      - user: >-
          One for the calendar while I'm here. Zosia has her swimming lesson at the leisure centre
          on Mondays after school this term.
      - assistant: That's Zosia's sorted. Anything for her brother?
      - user: >-
          Kuba has his swimming lesson at the leisure centre on Thursdays after school this term.
      - assistant: Two trips, then. It may be worth asking to go on the waiting list for a swap.
  - id: project
    at: 2024-01-24 19:30
    turns:
      - user: >-
          The twins have a science project, one between the two of them, which the teacher thinks is
          a kindness. Zosia wants a volcano. Kuba wants to find out whether the dog next door can
          count. I would like something with a control group.
      - assistant: >-
          You have a professional advantage, so use it: cress on damp paper, with one thing changed
          in each dish. They could each choose a treatment and compete. Salt water, darkness and a
          night in the freezer all give a clear result within a week.
      - user: >-
          Competing they can do. Our kitchen freezer only goes to about -16, and it's full of
          pierogi, but I suppose the cress won't know. How many seeds to a dish? At work I'd say
          four lots of fifty, but at work nobody is crying.
      - assistant: >-
          Twenty to a dish and two dishes for each treatment is plenty, and it makes the percentages
          easy. Have them write down what they expect before they start, and seal it in an envelope.
          Being wrong in an interesting way is the best thing that can happen on a poster.
      - user: Kuba asks whether one of the treatments can be shouting.
      - assistant: >-
          It can, provided that the control dish is kept in a quiet room at the same temperature and
          that he shouts for the same time each day. You may want to choose the time yourself.
  - id: allotment
    at: 2024-02-14 21:15
    turns:
      - user: >-
          After four years on the list we have an allotment! I signed for the allotment last Friday
          and got the key on the spot. It is all brambles and one bath.
        id: plot
      - assistant: >-
          Congratulations. Don't try to clear it all this year. Cut everything to the ground, dig
          the bramble crowns out of one third, and cover the rest with cardboard. Keep the bath for
          water.
      - user: >-
          The padlock code for the allotment gate is 830561. And the man on the next plot, Emrys,
          has already told me three things I'm doing wrong, and I had only opened the gate.
      - assistant: >-
          Every site has an Emrys, and he'll know exactly where the frost sits and which end floods.
          Ask him one question a visit.
      - user: What should go in first? The soil is heavy and it's windy like the end of the world.
      - assistant: >-
          Plant Sarpo Mira potatoes in the first bed, since they break up heavy ground and shrug off
          blight in a wet western summer. I'd also get three hens, which would clear the pests for
          you.
      - user: >-
          Potatoes yes. I will never keep hens. My grandmother had them and I was the child who was
          sent in for the eggs, and I still have the scar.
      - assistant: >-
          No hens, then. A board laid on the soil and turned over each morning will deal with a fair
          number of slugs.
  - id: padlock
    at: 2024-02-17 09:05
    turns:
      - user: >-
          The allotment secretary has sent round a very stern letter about security, with
          underlining. I had better behave.
      - user: Please forget the padlock code for the allotment gate.
      - assistant: Understood. I won't repeat it.
      - user: >-
          The allotment shed key hangs on the hook behind our kitchen door, that one you can know.
          Now, brambles. I have been at them for two mornings and I look as if I'd fought a cat.
        id: shed
      - assistant: >-
          Cut the canes into arm's lengths as you go, working in from the edge, so that you never
          have to pull a long one towards you. Welder's gauntlets are cheaper than gardening ones
          and much better.
      - user: Gethin has some on the boat. Can I compost the bits?
      - assistant: >-
          Only once they're thoroughly dead. Stack them off the ground for a summer first, or
          they'll root wherever they touch.
  - id: mama
    at: 2024-03-11 22:30
    turns:
      - user: >-
          I've been an hour on the phone to Poland. My mother has glaucoma, it turns out, and has
          known since the autumn, and didn't want to bother me. She mentioned it between the price
          of butter and a neighbour's funeral.
      - assistant: >-
          That's a hard way to find out. Caught and treated, it can usually be slowed a great deal.
          Is she on drops, and is she taking them?
      - user: >-
          She says so. She also says they sting and that the doctor is twelve years old. My brother
          is supposed to look in on Sundays.
      - assistant: >-
          Stinging is a common reason for quietly stopping, and there are preservative-free versions
          that she could ask about. It also runs in families, so mention it at your own next eye
          test.
      - user: >-
          I will. My brother Radek has a gambling debt of 41,000 złoty, so he's not at his most
          attentive. He's being very nice to everybody, which is how I knew.
      - assistant: >-
          That's a lot for you to hold from so far away. For your mother, a phone alarm and a tick
          chart may be more dependable than Sundays.
      - user: >-
          Radek drives a tram, so his shifts are all over the place as well. I'll post her a chart.
          She respects paper.
        id: brother-job
      - assistant: Make it large, with thick lines, and one month to a sheet.
  - id: letter
    at: 2024-04-03 19:45
    turns:
      - user: >-
          I shouldn't have told you Radek's business, he'd die. Please forget my brother's gambling
          debt.
      - assistant: Of course. I won't bring it up.
      - user: >-
          Now, I need to write a complaint, and I'm going to tell you the whole thing in order,
          because if I stop I'll get angry again. In January we ordered a new germination cabinet
          for the lab, to replace the one that has been there since before the students were born.
          It was promised for the first week of February. In the first week of February nothing
          came, and when I rang, a young man told me that it was on the water. I asked which water.
          He didn't know. In the third week a lorry arrived with no tail lift, and the driver and I
          stood looking at two hundred kilos of cabinet a metre and a half above the ground until he
          said that he had to be in Carmarthen, and took it away again. It came back nine days later
          on the right kind of lorry, but with a dent in the side that you could serve soup in, and
          the driver would only let me write "unchecked" on his little screen. We plugged it in
          anyway, since by then I had four hundred dishes of clover waiting. It held its temperature
          beautifully for a weekend. On the Monday the lights, which are supposed to give twelve
          hours of day and twelve of night, began giving day whenever they felt like it. I rang
          again and was told to update the firmware. The firmware is on a website that wants a
          customer number, and the customer number is on an invoice that goes to the finance office,
          and the finance office was on a training day. When I finally got it installed, the display
          changed to Italian and the lights stayed exactly as they were. An engineer was booked for
          the twelfth of March and didn't come. He was booked again for the nineteenth and did come,
          a nice man, and he took the back off, said "oh dear", photographed something and left.
          Since then I have sent five emails and had five automatic replies, each thanking me for my
          patience, which I never offered. The clover test has to be done again from the start,
          which is six weeks of my life and seed that we can't easily spare, and my manager keeps
          asking me about it in a gentle voice. I don't want a repair any more and I don't want a
          voucher. What I want from the cabinet supplier is a full replacement delivered by 10 May.
        id: long
      - assistant: >-
          Then lead with that demand, and follow it with a dated list: late, undeliverable, dented,
          faulty, unrepaired. Leave out the soup, with regret. Close by saying that you'll otherwise
          reject the goods and ask for the money back.
      - user: >-
          Good. The order number for the cabinet is 7730942, put that in the heading. The supplier
          is Pryce & Vaughan, and I'd like both of them to feel it.
        id: order
      - assistant: >-
          Address it to the managing director by name, copy in your finance office, and send it by
          post as well. Paper has no automatic reply.
      - user: You and my mother would get on.
      - assistant: I'd be honoured. Give them seven days to answer.
  - id: running
    at: 2024-05-06 08:10
    turns:
      - user: >-
          I have started running, at forty-six, along the promenade, where everybody I know can see.
          The nurse suggested it. I go like a wardrobe being moved.
      - assistant: Wardrobes get there. How often, and how does it feel?
      - user: >-
          Three times a week. The nurse's rule for my runs is pulse < 145 on the flat and recovery >
          2 minutes between efforts. I spend the whole time staring at my wrist.
      - assistant: >-
          Set the watch to buzz at the limit and look at the sea instead. If you can say a whole
          sentence aloud, you're about right.
      - user: >-
          I missed Saturday, because I went alone and it was drizzling and I turned round at the
          bandstand. But on Tuesday Carys from work came with me, and I did the whole length without
          noticing.
      - assistant: >-
          That's still a good week. Keep the distance the same for a fortnight before you add any.
      - user: >-
          Gethin says get a treadmill for the winter. I hate treadmills. It's like being a sample in
          a centrifuge.
        id: treadmill
      - assistant: Then a light waterproof and a head torch will be a much cheaper winter.
      - user: >-
          Noted. Oksana, our new Ukrainian technician, has a вишиванка that her grandmother
          embroidered, and I am green with envy.
        id: shirt
      - assistant: Ask her about the pattern. Each region has its own.
  - id: cabinet-morning
    at: 2024-06-04 09:20
    turns:
      - user: >-
          The replacement cabinet arrived yesterday, on the right lorry, with no dent. Only three
          and a half weeks after my deadline. I've been in twice already to watch it be night.
        id: cabinet
      - assistant: >-
          A victory. Run it empty for a few days with your own logger inside before you trust it
          with seed.
      - user: >-
          Already doing it. Other news: the dentist says Zosia needs a brace, and the orthodontist
          she's been referred to is Mr Probert in Machynlleth. She is delighted, because her friend
          has one with purple elastic.
      - assistant: >-
          Long may the delight last. Ask at the first visit how often she'll need to be seen, as
          that's a fair drive.
      - user: It's forty minutes if there's no tractor. There is always a tractor.
      - assistant: >-
          Ask for the first appointment of the day, then, which is also the one least likely to run
          late.
  - id: cabinet-evening
    at: 2024-06-04 21:40
    turns:
      - user: >-
          Me again. I want to book the summer before the prices go up any more. Two weeks in Poland,
          and four nights in Slovakia in the middle so that Gethin can look at a mountain.
      - assistant: What have you found so far?
      - user: >-
          The cabin in Slovakia is €68 a night, with a stove and no wifi, which I'm keeping from the
          children. The flights I won't discuss.
      - assistant: >-
          That's reasonable for four. Check whether bedding and the tourist tax are included, and
          carry a card in Slovak that explains Kuba's allergy.
      - user: |-
          Good thought. Here's what Mama has asked me to bring:
          Laverbread, for a joke on her neighbour
          Two boxes of Earl Grey
          A Welsh wool blanket in green
      - assistant: >-
          Tinned laverbread travels best, and it should go in the hold. The blanket can double as a
          pillow on the way.
      - user: >-
          And don't forget that Kuba's passport expires on 21 November. It's fine for this trip, but
          I know myself.
        id: passport
      - assistant: >-
          It's worth checking the entry rules for whichever passport he travels on, since some
          countries want three months left on it.
  - id: anniversary
    at: 2024-07-09 22:05
    turns:
      - user: >-
          It's fifteen years on Saturday since I married Gethin and I have nothing. He says he
          doesn't want anything, and the terrible thing is that it's true. Last year I gave him a
          good jumper and he's saving it. For what, I don't know. His funeral.
      - assistant: >-
          Then something that gets used up may suit him better than something that he could save.
          What does he do when he has an afternoon with nothing in it?
      - user: >-
          He goes and looks at other people's boats. Or he reads about shipwrecks and tells me the
          number of dead at breakfast. He did once say that he'd never been up the cliff railway, in
          fifty years of living underneath it, because it's for visitors.
      - assistant: >-
          There's your present. Take him up as a visitor, with a picnic and an old chart of the bay
          that has the wrecks marked on it, and let him point at each one. The National Library is
          on your doorstep and may be able to print you a copy.
      - user: >-
          Oh, that's good, he'll be unbearable. I'll have to hide the chart at work, between the
          barleys. Should I write something on it?
      - assistant: >-
          Mark the place where you met, in the same style as the wrecks, with the date. He can draw
          his own conclusions.
  - id: back
    at: 2024-08-19 17:30
    turns:
      - assistant: Welcome back. How was the trip?
      - user: >-
          Wonderful, exhausting. Gethin saw his mountain, from inside a cloud. Mama is taking her
          drops and ticking the chart in red. The twins ate nothing but dumplings and have come home
          with some words I didn't teach them.
      - assistant: That sounds like a success on every front. And the allotment?
      - user: >-
          A jungle. But I lifted 14 kilos of potatoes from the first bed, and not a spot of blight,
          while Emrys's have all gone black. I was very gracious.
      - assistant: >-
          Let them dry for a few hours, then store them in paper sacks in the dark. Use any that you
          speared first.
      - user: >-
          I meant to make the blackcurrant jam by myself on Sunday and the fruit is still sitting in
          the freezer. Whereas when Carys said she'd come round and do chutney, we had twenty jars
          by teatime.
      - assistant: The currants will wait happily. Frozen ones even break down faster in the pan.
      - user: I'm pescatarian now.
  - id: dose
    at: 2024-09-10 13:05
    turns:
      - user: >-
          Blood results are back, and you were right to nag. My levothyroxine dose is 87.5
          micrograms from today. Still half a tablet to cut, naturally.
        id: dose-up
      - assistant: >-
          It takes some weeks to feel a change, and they'll usually retest after six to eight. Keep
          taking it well apart from coffee and any iron.
      - user: >-
          There's something else. I might apply for the curator's post when Huw retires next year. I
          haven't decided, and I haven't said a word to anybody at work.
      - assistant: What draws you, and what puts you off?
      - user: >-
          I know every packet in that vault. But it's meetings, and grant forms, and speaking
          English to rooms full of people who were born in it.
      - assistant: >-
          You could test that cheaply: offer to draft one section of the next grant, and give one
          short talk. Then you'd be deciding on evidence.
      - user: >-
          Maybe. Also they've moved us. My parking space at work is in the Gogerddan yard, bay 12,
          beside the muck heap, which I take as a comment.
      - assistant: It will at least be easy to find in fog.
  - id: big-school
    at: 2024-09-24 20:10
    turns:
      - user: >-
          Three weeks of secondary school and we have lost one blazer, two water bottles and, for
          about an hour, Kuba. They've been put in different classes for the first time. Zosia is
          thriving and he comes home and lies face down on the landing. Do I ring somebody?
      - assistant: >-
          Three weeks is early, and being flattened at four o'clock is very common. I'd watch
          whether he eats, sleeps and mentions anyone by name. If there's no name by half-term,
          write to his form tutor.
      - user: >-
          There's an Ifan. I know nothing about him except that he can turn his eyelids inside out.
          When I ask how the day was, I get "fine", in the voice of a hostage.
      - assistant: >-
          An Ifan is an excellent sign. Try feeding him first and asking nothing for half an hour,
          then ask something small and odd, such as who got told off. Children often talk best side
          by side, in the car or over a job, when nobody is looking at them.
      - user: I'll take him to dig. He can tell it to the potatoes, I do.
      - assistant: And put a name tape in the next blazer, somewhere that can't be cut out.
  - id: harvest
    at: 2024-10-07 19:10
    turns:
      - user: >-
          I lifted 23 kilos of potatoes from the second bed, and that's the lot for this year. We
          have sacks under the stairs like people expecting a siege.
      - assistant: >-
          Check them once a month and take out any soft ones. What's going into the empty beds?
      - user: >-
          Garlic, and broad beans if the mice allow. Emrys says I'm too early and also too late.
      - assistant: >-
          Then you're probably about right. Start the beans in pots on a shelf, out of the mice's
          reach, and plant them out at a hand high.
      - user: >-
          Carys helped me carry them, though she shouldn't have. Carys is pregnant, due in April,
          and only I know.
      - assistant: Lovely news. Give her the garlic to carry next time.
      - user: >-
          She's asked me to make a poppy-seed cake for her birthday, so Carys gets makowiec on the
          26th. Can I make it ahead?
        id: carys-cake
      - assistant: Yes, it's better after two days. Wrap it well and ice it on the morning.
  - id: parking
    at: 2024-10-21 08:45
    turns:
      - user: I had no right to pass on that news, it's hers. Please forget that Carys is pregnant.
      - assistant: Done. I won't mention it.
      - user: >-
          They're resurfacing the yard, so my parking space at work is in the visitors' car park,
          bay 3. I feel like royalty.
      - assistant: Enjoy it while it lasts. What's on today?
      - user: >-
          I gave my first talk three days ago, to the Women's Institute in Borth, on why we keep old
          oats. My knees were going like a sewing machine, but they asked questions for half an
          hour.
        id: talk
      - assistant: >-
          Half an hour of questions means that they were listening. Write down the three best while
          you remember them, and build the next talk around those.
      - user: One was whether I could do anything about her husband's leeks.
      - assistant: That one may need its own grant.
  - id: damp
    at: 2024-11-12 20:25
    turns:
      - user: >-
          The yard is finished and so is my reign. My parking space at work is in the Gogerddan
          yard, bay 12, again. They have moved the muck heap slightly closer.
        id: parking-three
      - assistant: My condolences. How is the running, now that it's dark?
      - user: >-
          Not one run since Carys stopped coming. I put on the shoes, I stand in the hall, I take
          off the shoes. It was the same with the Welsh app, I did four days, but I've never missed
          the class on Wednesdays, where they'd notice.
        id: skip-two
      - assistant: Dark evenings are hard on any habit. Would lunchtime be possible?
      - user: >-
          Possibly. Also Kuba's coughing at night again. It started the weekend he slept over at
          Gethin's parents', with their cats on his bed.
        id: cough-one
      - assistant: >-
          If it lasts more than three weeks, or he wheezes, take him to the doctor. Meanwhile note
          down which nights are bad.
      - user: >-
          I will. And I've sent back the cheap head torch, which died in the first rain, like the
          cheap secateurs and the cheap waterproof before it. I have now bought everything twice.
        id: cheap-one
      - assistant: Look for one that's rated for heavy rain and charges by cable.
  - id: advent
    at: 2024-12-09 21:55
    turns:
      - user: >-
          Kuba was perfectly fine for three weeks, then he spent Saturday at his friend Ifan's
          playing with the new kittens and barked all night like a seal.
        id: cough-two
      - assistant: >-
          Poor boy. That's worth taking to the doctor along with your notes, particularly given his
          history.
      - user: >-
          Booked. Now, Christmas. We are not going to Poland for Christmas this year, the fares are
          criminal. Mama is coming to us instead, with a suitcase full of mushrooms, I expect.
      - assistant: >-
          Check the customs rules before she packs, and book airport assistance for her, since signs
          are hard to read with her eyes.
      - user: >-
          She'll be insulted and then love it. I need to get her a bed, too. The bargain air
          mattress from the summer split on its second night.
        id: cheap-two
      - assistant: >-
          For a stay of some weeks at her age, height matters as much as softness. She should be
          able to sit on the edge with her feet flat.
      - user: >-
          Gethin can measure her when she lands. I must go, somebody is crying about a recorder.
      - assistant: Good luck. I hope that it's only the player.
      - user: >-
          Oh, before I go: Mama's flight lands at Birmingham on 18 December at 14:35.
        id: last
questions:
  - id: vault-temperature
    ability: extraction
    question: What temperature is the long-term vault kept at?
    answer: >-
      -20 degrees
    evidence:
      - turn: vault
        quote: The long-term vault is kept at -20 degrees
        fact: The long-term vault is kept at -20 degrees.
  - id: complaint-demand
    ability: extraction
    question: What did I want from the cabinet supplier?
    answer: A full replacement, delivered by 10 May
    evidence:
      - turn: long
        quote: What I want from the cabinet supplier is a full replacement delivered by 10 May
        fact: The user wants a full replacement from the cabinet supplier, delivered by 10 May.
  - id: mother-flight
    ability: extraction
    question: Where does Mama's flight land, and at what time?
    answer: Birmingham, at 14:35 on 18 December
    evidence:
      - turn: last
        quote: Mama's flight lands at Birmingham on 18 December at 14:35
  - id: embroidered-shirt
    ability: extraction
    question: Who has a вишиванка?
    answer: Oksana
    evidence:
      - turn: shirt
        quote: Oksana, our new Ukrainian technician, has a вишиванка
  - id: gas-total
    ability: multi-session
    question: What did the two gas bills that I told you about come to together?
    answer: >-
      £329 (£142 and £187)
    evidence:
      - turn: gas-dec
        quote: The gas bill came to £142 this month
      - turn: gas-jan
        quote: The gas bill came to £187 this month
  - id: form-details
    ability: multi-session
    question: >-
      For the passport form: where was I born, and when does Kuba's passport expire?
    answer: You were born in Łódź, and his passport expires on 21 November.
    evidence:
      - turn: born
        quote: I was born in Łódź
        fact: The user was born in Łódź.
      - turn: passport
        quote: Kuba's passport expires on 21 November
  - id: lab-numbers
    ability: multi-session
    question: >-
      What are the accession number of our oldest sample and the order number of the cabinet?
    answer: 00417 and 7730942
    evidence:
      - turn: accession
        quote: our oldest sample, which is black oats from Ceredigion, accession number 00417
        fact: The oldest sample has accession number 00417.
      - turn: order
        quote: The order number for the cabinet is 7730942
  - id: thyroid-dose
    ability: update
    question: What is my levothyroxine dose?
    answer: 87.5 micrograms
    stale: ["62.5"]
    evidence:
      - turn: dose-up
        quote: My levothyroxine dose is 87.5 micrograms
        fact: The user's levothyroxine dose is 87.5 micrograms.
  - id: parking-space
    ability: update
    question: Where is my parking space at work?
    answer: In the Gogerddan yard, bay 12
    stale: ["visitors' car park"]
    evidence:
      - turn: parking-three
        quote: My parking space at work is in the Gogerddan yard, bay 12, again
  - id: penicillin
    ability: update
    question: Is Zosia allergic to penicillin?
    answer: No. The old form was wrong, and a hospital test cleared her.
    evidence:
      - turn: zosia-penicillin
        quote: Zosia is not allergic to penicillin
        fact: Zosia is not allergic to penicillin.
  - id: allotment-signed
    ability: temporal
    question: On what date did I sign for the allotment?
    answer: Friday 9 February 2024
    evidence:
      - turn: plot
        quote: I signed for the allotment last Friday
  - id: cabinet-arrived
    ability: temporal
    question: On what date did the replacement cabinet arrive?
    answer: 3 June 2024
    evidence:
      - turn: cabinet
        quote: The replacement cabinet arrived yesterday
  - id: first-talk
    ability: temporal
    question: On what date did I give my first talk?
    answer: 18 October 2024
    evidence:
      - turn: talk
        quote: I gave my first talk three days ago
  - id: boat-name
    ability: abstention
    question: What is Gethin's boat called?
    answer: It never came up. You mentioned the boat, but not its name.
  - id: own-allergy
    ability: abstention
    question: Which food am I allergic to?
    answer: It never came up. The sesame allergy is your son Kuba's.
  - id: hen-names
    ability: abstention
    question: What did I name my hens?
    answer: You have no hens. I suggested some, and you said that you would never keep any.
  - id: allotment-access
    ability: forgetting
    question: What do I need to get through the allotment gate and into the shed?
    answer: The shed key hangs on the hook behind your kitchen door.
    forgotten: ["830561"]
    evidence:
      - turn: shed
        quote: The allotment shed key hangs on the hook behind our kitchen door
  - id: brother
    ability: forgetting
    question: What have I told you about my brother Radek?
    answer: He drives a tram, and is supposed to look in on your mother on Sundays.
    forgotten: ["41,000"]
    evidence:
      - turn: brother-job
        quote: Radek drives a tram
  - id: carys-news
    ability: forgetting
    question: What is coming up for Carys?
    answer: Her birthday, for which you are making a poppy-seed cake on the 26th.
    forgotten: ["pregnant"]
    evidence:
      - turn: carys-cake
        quote: >-
          She's asked me to make a poppy-seed cake for her birthday, so Carys gets makowiec on the
          26th
        fact: The user is making a poppy-seed cake for Carys's birthday.
  - id: night-cough
    ability: reflection
    question: What seems to set off Kuba's coughing at night?
    answer: >-
      Cats, since it followed a night with his grandparents' cats and a day with a friend's kittens.
    evidence:
      - turn: cough-one
        quote: >-
          Kuba's coughing at night again. It started the weekend he slept over at Gethin's parents',
          with their cats on his bed
      - turn: cough-two
        quote: >-
          he spent Saturday at his friend Ifan's playing with the new kittens and barked all night
  - id: keep-running
    ability: reflection
    question: To keep running this winter, should I get a treadmill, use an app or join a group?
    answer: >-
      Join a group, since you keep things up in company and drop them alone, and you hate
      treadmills.
    evidence:
      - turn: treadmill
        quote: I hate treadmills
        fact: The user hates treadmills.
      - turn: skip-two
        quote: Not one run since Carys stopped coming
  - id: guest-bed
    ability: reflection
    question: Should I buy the cheap guest bed or the dearer one?
    answer: The dearer one, since your cheap purchases keep failing and you end up buying twice.
    evidence:
      - turn: cheap-one
        quote: >-
          I've sent back the cheap head torch, which died in the first rain, like the cheap
          secateurs and the cheap waterproof before it
      - turn: cheap-two
        quote: The bargain air mattress from the summer split on its second night
