# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Anselmo, a Chilean who teaches programming in Sapporo, learns Japanese, cycles and moves twice,
  from 2024 to 2025. Fictional, model-written and model-labelled.
sessions:
  - id: arrival
    at: 2024-02-05 22:10
    turns:
      - user: >-
          Hello from the bottom of a snowdrift. I'm Anselmo, 28, from Valparaíso, and since last
          month I teach programming at a technical college in Sapporo. I own one coat and it was a
          mistake. What do people wear here?
      - assistant: >-
          Layers, and above all boots with a soft, grippy sole. Shoe shops and convenience stores
          there sell strap-on spikes as well. How cold has it been?
      - user: >-
          The coldest morning so far was -14 degrees at my bus stop. My eyelashes stuck together. A
          grandmother went past me on a bicycle.
        id: coldest
      - assistant: >-
          She has had practice. Get a long down coat, a hat that covers your ears and thermal
          leggings, and take short, flat steps on the ice.
      - user: >-
          Noted. I live in Kotoni, in a flat the size of a generous lift, with a kerosene heater
          that sings. The landlord left a note about the pipes that I can't read.
      - assistant: >-
          It's almost certainly about draining them before a very cold night or a trip away. Look
          for a lever or a panel near the water heater, and ask him to show you once. Burst pipes
          are usually charged to the tenant.
      - user: >-
          I'll ask with my hands. At least work is easy to explain: I teach C# to the second-years,
          and they are so polite that I can't tell whether anyone has understood.
        id: teach
      - assistant: >-
          Don't ask whether they have. Put four lines of code on the screen and have everybody write
          down what it prints.
  - id: clinic
    at: 2024-03-07 18:45
    turns:
      - user: >-
          I have to register at a clinic and I want to have everything written down beforehand,
          because my medical Japanese is "it hurts" and "thank you".
      - assistant: >-
          Good plan. They'll ask about medicines, allergies, past illnesses and family history. What
          have you got?
      - user: |-
          For the form, my medicines are:
          montelukast at night
          a salbutamol inhaler when needed
          melatonin now and then
        id: meds
      - assistant: >-
          Bring the boxes, since brand names differ, and ask for the little medicine notebook that
          pharmacies there use. Any family history?
      - user: >-
          My father has type 2 diabetes. He treats it as a rumour. Nothing else that I know of, we
          mostly die of old age and stubbornness.
      - assistant: >-
          Put that down; they may add a blood sugar test to your yearly check. They'll also ask
          about smoking and alcohol.
      - user: >-
          I don't drink alcohol. It's going to be a problem at the welcome party, I'm told there's a
          lot of pouring.
      - assistant: >-
          Ask for oolong tea at the start and keep your glass fairly full. Pouring for others is the
          part that matters.
  - id: supermarket
    at: 2024-03-19 19:40
    turns:
      - user: >-
          I need help with the supermarket. This week I have bought what I thought was milk and was
          a yoghurt drink, what I thought was salt and was not, and one avocado for the price of a
          small horse. I'm living on rice balls. I can cook, I just can't shop.
      - assistant: >-
          Use your phone's camera to translate labels, and learn the layout of one shop well.
          Cabbage, bean sprouts, eggs, tofu and chicken thighs are nearly always cheap, and in
          Hokkaido so are potatoes and onions. In the last hour or two before closing, the fish gets
          discount stickers.
      - user: >-
          Potatoes, onions, chicken. That's nearly a cazuela. I have one ring and a thing like a
          drawer under it that I've been keeping the instructions in. Is there pumpkin? It has to
          have pumpkin or my grandmother will know.
      - assistant: >-
          There is: kabocha, small and dark green, often sold in quarters. It's drier and sweeter
          than the kind you know, so put it in for only the last fifteen minutes. The drawer is a
          fish grill. Please take the instructions out before you try it.
      - user: >-
          A fish grill! I've had a fish grill for two months. It was -9 last night and I could have
          been standing next to it.
      - assistant: >-
          It makes good toast as well, if you watch it closely. Run the extractor fan whenever it's
          on.
  - id: bank
    at: 2024-04-02 12:30
    turns:
      - user: >-
          I have a bank account! It took three visits and a personal seal with my name squeezed into
          it like a passenger. Now I need a budget, because money is leaving and I don't see it go.
      - assistant: Start with the fixed things. What are the rent and the other regular payments?
      - user: >-
          My rent is ¥52,000 a month. Phone is about three thousand, the bus pass is paid by the
          college, and kerosene was terrifying but it's nearly over.
      - assistant: >-
          Put something aside for kerosene all year, so that winter isn't a shock. Do you send
          anything home?
      - user: I sent $300 home to my sister this month.
      - assistant: >-
          Compare a transfer service with your bank's rate; the difference is often larger than the
          fee.
      - user: >-
          I will. My bank card PIN is 9026, by the way, in case I lose the bit of paper. And my bank
          is the Hokuyo branch opposite the station, the one with the bear.
        id: pin
      - assistant: It's much safer not to keep that in a chat, or on paper in your wallet.
      - user: You're right, that was stupid. Please forget my bank card PIN.
      - assistant: Understood. I won't repeat it.
  - id: bike
    at: 2024-05-12 20:40
    turns:
      - user: >-
          The snow has gone and there was a whole city under it. I bought a bicycle yesterday,
          second-hand, green, with a basket I pretend to be embarrassed by.
        id: bike-bought
      - assistant: >-
          Make sure that the shop moved the anti-theft registration into your name, because the
          police do check.
      - user: >-
          They did, there's a yellow sticker. The bicycle registration number is 0083152. I rode
          along the river for two hours and came home pink.
      - assistant: Photograph the sticker and the frame number. Are you thinking of longer rides?
      - user: Maybe to the coast. What would you do to the bike first?
      - assistant: >-
          Fit Panaracer Pasela tyres before any long ride, because old rubber cracks and those cope
          well with rough shoulders. You might also join a racing club, which would get you fit
          quickly.
      - user: >-
          Tyres yes, club no. I have never raced and I don't want to. I like to stop and look at
          vending machines.
      - assistant: A fine way to travel. Take a spare tube and practise changing it once at home.
  - id: teacher
    at: 2024-06-03 19:20
    turns:
      - user: >-
          I've found a Japanese teacher, a retired bus guide who corrects me like she's announcing a
          waterfall. My Japanese teacher's name is 長谷川, and I've been made to write it fifty times.
        id: sensei
      - assistant: >-
          That's a good name to practise on, with three quite different characters. How often do you
          meet?
      - user: >-
          My Japanese lesson is on Tuesdays at seven. She wants me to sit the N4 exam in December,
          and I said yes because I didn't understand the question.
      - assistant: >-
          Six months is realistic. Ten new words a day and one grammar point a lesson would get you
          there.
      - user: >-
          The flashcards slide straight off my brain. But she sang me a children's song about the
          days of the week, once, and now I can't get rid of it.
        id: song-one
      - assistant: Then that's seven words for free. Keep the cards short, five minutes at a time.
      - user: >-
          We'll see. Oh, and for the budget:
      - user: I sent $450 home to my sister this month.
      - assistant: That's a bigger one. I hope that all is well there.
  - id: sister
    at: 2024-06-24 23:05
    turns:
      - user: >-
          Sorry, it's late, I've been on the phone to Chile. Can I just tell you something and you
          don't fix it?
      - assistant: Of course.
      - user: >-
          My sister Ximena is getting divorced from Patricio. Nobody in the family knows yet. She
          told me because I'm the furthest away.
      - assistant: That's a lonely thing to be trusted with, at that distance. How did she sound?
      - user: >-
          Tired. Relieved, maybe. Ximena is a vet in Quilpué, she spends all day being calm for
          other people's dogs, and then she rang me from the car park and couldn't speak for a
          minute.
        id: vet
      - assistant: It sounds as if staying on the line was what she needed.
      - user: >-
          I did that. I described my vending machine to her, every row. She laughed at the hot corn
          soup.
      - assistant: That was a good thing to do.
  - id: exam-marks
    at: 2024-07-18 09:15
    turns:
      - user: >-
          Morning. First, please forget that Ximena is getting divorced. It isn't mine to leave
          lying around.
      - assistant: Understood. I won't bring it up.
      - user: >-
          Second, marking. The college's rule for the project is that a score < 60 means a resit and
          a score > 90 goes to the showcase. I have five students on 58 and I feel like an
          executioner.
        id: rubric
      - assistant: >-
          Mark those five again without looking at the first score, against the written criteria. If
          they still fall short, a resit with clear notes is kinder than a pass that they can't
          build on.
      - user: >-
          Fair. I've got helpers next term at least. Haruto will be my teaching assistant for the
          Monday morning lab in the autumn term.
      - assistant: Good. And for the other lab?
      - user: Misaki will be my teaching assistant for the Friday morning lab in the autumn term.
        id: ta-two
      - assistant: >-
          Meet them together once beforehand, and agree that they'll ask questions before they touch
          a student's keyboard.
  - id: wasp
    at: 2024-07-18 21:30
    turns:
      - user: >-
          Second time today, sorry. There is an insect on my balcony as long as my thumb, orange,
          with a face. It's building something.
      - assistant: >-
          That may well be a hornet. Keep the door shut, don't spray or knock it, and tell your
          landlord tomorrow. Nests are removed by professionals there.
      - user: It looked at me. My laundry is out there.
      - assistant: >-
          The laundry can stay out for the night. If you're ever stung and feel faint or short of
          breath, ring 119 at once.
      - user: >-
          Understood. I'm a bit wheezy as it is, I had cold soba for dinner and my lips are
          tingling, it must be the heat.
        id: wheeze-one
      - assistant: >-
          Use your inhaler, and get help straight away if there's any swelling or it gets worse. Do
          mention it at the clinic.
  - id: trip
    at: 2024-08-20 17:50
    turns:
      - user: >-
          I'm back from the big ride and I have to tell someone all of it, so get comfortable. I
          left on the Saturday at five in the morning with two rice balls and far too many socks.
          The first part, out through the suburbs, was all traffic lights, and I was overtaken by
          the same delivery van eleven times. Then the road reached the sea and I actually shouted,
          because it smelled like home, diesel and weed and wet rope. I had lunch in Otaru, sitting
          on a bollard. After that come the tunnels, which nobody had warned me about, long wet ones
          where a lorry sounds like the end of the world arriving from all sides, and I sang the
          whole way through each of them to keep my hands steady. The first night I slept at a
          campsite next to a family who looked at my dinner, held a short meeting and sent a child
          over with grilled scallops. The second day was cliffs and that ridiculous blue water, and
          a headwind that had clearly been waiting for me personally. I got one puncture, outside a
          shop that sold only seaweed, and fixed it in twenty minutes with the owner standing over
          me saying what I think was encouragement. I walked out to the end of the cape with all the
          tourists and my legs trembled so much on the steps that a man offered me his wife's
          walking stick. The third day it rained from start to finish. I remember nothing except the
          white line and a bus shelter with a sofa in it, where I stayed for an hour and seriously
          considered a new life. By evening I was so wet that I gave up on the tent and knocked at a
          tiny inn in a fishing village, and the old couple there put my shoes by the boiler stuffed
          with newspaper, ran me a bath that nearly took my skin off, and fed me nine dishes while
          we watched the sumo highlights with no language in common. In the morning she wouldn't let
          me leave until I'd taken a bag of boiled eggs. The last day I came over the hills, pushing
          for some of it, I admit, and rolled into town after dark with one sock left dry. I want to
          send those two a proper thank-you letter, so remember this for me. The inn where the old
          couple dried my shoes is called Minshuku Kamome, in Tomari.
        id: long
      - assistant: >-
          What a trip. For the letter, keep it to five simple sentences in your own handwriting, and
          put in a photograph of yourself with the bicycle. Your teacher will enjoy helping.
      - user: >-
          She'll make me do it fifty times. The whole ride was 287.5 km by the little computer, and
          I'm not rounding it down for anybody.
      - assistant: Nor should you. Clean and oil the chain after all that rain.
      - user: >-
          It's strange, I'd been low for weeks before, and the minute I was beside the sea it
          lifted. I slept like a stone.
        id: sea-one
      - assistant: >-
          That's worth knowing about yourself. Eat well this week, as your legs are still repairing.
  - id: move
    at: 2024-09-09 20:15
    turns:
      - user: >-
          Big news. I live in Teine now, nearer the mountain, with two rooms and no hornet. I moved
          last Saturday, with a colleague's van.
        id: home-two
      - assistant: >-
          Congratulations. You have fourteen days to register the new address at the ward office,
          and the bank and the college will need it as well.
      - user: >-
          More forms, wonderful. My rent is ¥61,000 a month, which hurts, but I can open the fridge
          without moving the chair.
      - assistant: A real luxury. Does the move affect your lessons?
      - user: >-
          Yes, it's a longer trip, so she's taken pity on me. My Japanese lesson is on Thursdays at
          seven.
        id: lesson-two
      - assistant: That gives you the train ride for revision.
      - user: >-
          And don't forget that burnable rubbish here goes out on Wednesdays and Saturdays. I got it
          wrong once already and the bag came back to my door with a sticker on it.
      - assistant: Everybody earns one sticker. Put the ward's calendar on the fridge.
  - id: dieciocho
    at: 2024-09-18 22:20
    turns:
      - user: >-
          It's our national day and nobody here knows, so I made forty empanadas and took them to
          the staff room. I'd been up since four. The head of department ate his with chopsticks and
          found the olive stone, and there was a silence, and then he asked whether it was lucky.
      - assistant: I hope that you told him it was. How did the rest go down?
      - user: >-
          Gone in ten minutes. Now the office ladies want the recipe, in Japanese, with quantities,
          and I have never measured anything. My mother's instruction for the onion is "more than
          seems right".
      - assistant: >-
          Make one more batch with the bowl on a scale, and write down the weight after each thing
          goes in. As a starting point, it's about as much onion as beef. Tell them to chill the
          filling overnight, and add a line about the stone.
      - user: >-
          I'll write it as an exercise for my teacher, two birds. They also asked me to show them
          the dance, and I did, with a paper towel for a handkerchief. I think I may have to leave
          the country.
      - assistant: >-
          It sounds more as though you've been given a reason to stay. Expect to be asked again next
          year.
  - id: future
    at: 2024-10-14 21:20
    turns:
      - user: >-
          Can I think aloud? I might do a master's degree in Kyoto after my contract ends. It's only
          an idea, I looked at one web page and closed it quickly.
      - assistant: What made you open it?
      - user: >-
          A student asked why the garbage collector works the way it does, and I talked for twenty
          minutes and was happier than I'd been all month. I'd like to really know something.
      - assistant: >-
          That's a good reason. You could write to one professor whose work you like, which commits
          you to nothing.
      - user: >-
          Money's the thing. My salary is ¥3,840,000 a year, and I save about enough for a nice
          melon.
      - assistant: >-
          There are scholarships for foreign students, and most close nearly a year ahead, so look
          at the dates before you decide anything else.
      - user: >-
          My contract at the college runs until March 2026, so there's time. I'll open the page
          again when I feel strong.
        id: contract
      - assistant: Perhaps with the melon.
  - id: party
    at: 2024-11-11 22:45
    turns:
      - user: >-
          I read my contract and it says that pay is confidential, with a red stamp. Please forget
          my salary.
      - assistant: Understood. I won't repeat it.
      - user: >-
          Thanks. We had the department dinner tonight, at a place where they make the buckwheat
          noodles in the window. Lovely, but I had to go outside with my inhaler halfway through,
          and my mouth was itching.
        id: wheeze-two
      - assistant: >-
          That needs a doctor soon, and an ambulance if your throat or tongue ever swells. Write
          down everything that you ate. How is your breathing now?
      - user: >-
          Fine now, I promise. I'll go. They also made me try natto again, as entertainment. I can't
          stand natto. It's like eating a cobweb that has been ill.
      - assistant: You've given it a fair trial. Please do book the appointment tomorrow.
      - user: >-
          Yes, yes. Then karaoke, where it turned out that I know every word of three ballads,
          including grammar that I've failed in the textbook twice.
        id: song-two
      - assistant: Your teacher may be interested to hear that.
  - id: exam
    at: 2024-12-03 19:00
    turns:
      - user: >-
          I sat the N4 exam two days ago, in a university hall with four hundred people and one
          cough. The listening went past like a train that doesn't stop at my station.
        id: exam-sat
      - assistant: >-
          Nearly everybody comes out feeling that way about the listening. When are the results?
      - user: >-
          End of January. I've decided not to think about it, and I think about that constantly.
      - assistant: Have you something planned for the holidays?
      - user: >-
          Skiing, God help me. The mountain is right there. I've booked lessons and told the
          instructor that I'm from the Andes, which was misleading.
      - assistant: >-
          Tell him the truth at the bottom, before the lift. Hire everything for now, including a
          helmet.
      - user: The ski school's form asks for blood type, like a dating profile. Mine I know.
      - user: I'm AB negative.
        id: blood-type
      - assistant: >-
          That's a rare one, and rarer still in Japan, so it's worth having on a card in your
          wallet.
  - id: results
    at: 2025-01-31 18:10
    turns:
      - assistant: You said that the exam results were due about now. Any news?
      - user: >-
          I passed! 104 out of 180, which is not elegant, but it's a pass. My teacher shook my hand
          and then corrected how I'd said that I passed.
      - assistant: Congratulations! That's a year from nothing. How is the skiing?
      - user: >-
          I can turn left. Honestly January has been grey, I've been flat and homesick. The one good
          day was when I took the train to Zenibako and just stood on the beach in the snow for an
          hour, and came back a new man.
        id: sea-two
      - assistant: >-
          Winter there is long, and it's your second far from home. If the flatness lasts or
          deepens, tell the clinic; it's a common thing and they can help.
      - user: >-
          I will. The flat doesn't help, there's black mould behind the wardrobe and the heater has
          broken twice.
      - assistant: >-
          Photograph both, and write to the agent so that there's a record. Pull the wardrobe a
          hand's width from the wall meanwhile.
  - id: copied
    at: 2025-02-13 17:25
    turns:
      - user: >-
          Teacher problem. Two students have handed in the same program, down to a variable with the
          same spelling mistake. One is my best and the other has been drowning since October and
          works nights in a convenience store. I'm supposed to report it, and I've been looking at
          the form for an hour.
      - assistant: >-
          Read the college's rules first, to see what is left to your judgement. Then see them
          separately, and ask each to talk you through the code and make one small change to it.
          That will tell you what happened without your having to accuse anyone.
      - user: >-
          I know what happened, she was being kind and he was being tired. I did the same in my
          second year, from the tired side, and the professor made me redo it in his office with a
          sandwich. I remember the sandwich more than the course.
      - assistant: >-
          You could propose that to your head of department, openly: a new task, done under your
          eye, and a word with her about the difference between helping and handing over. Ask as
          well whether the college has a hardship fund, since the night shifts will still be there
          next term.
      - user: >-
          I hadn't thought of the fund. I'll go in tomorrow with a proposal instead of a form. And a
          sandwich.
      - assistant: >-
          Keep a short dated note of what is agreed, so that it's the same for the next pair.
  - id: return
    at: 2025-03-10 20:30
    turns:
      - user: >-
          I gave up on the mould. My old landlord had a bigger flat free on the second floor, so I
          live in Kotoni again. The heater here sings the same song.
        id: home-three
      - assistant: Welcome home, in a way. Did you get the deposit back?
      - user: >-
          Most of it, thanks to the photographs. My rent is ¥56,500 a month, and he threw in a snow
          shovel as if it were a car.
        id: rent-three
      - assistant: In Sapporo it nearly is. Remember the ward office again.
      - user: >-
          Done already, the clerk recognised me. Next job is a handout for April. The title of my
          new course is "Games & Graphics", and the college wants a summary in a hundred words.
        id: textbook
      - assistant: >-
          Open with what they'll have made by the last week, then list the three things that they'll
          learn on the way. Students choose a course by its ending.
      - user: They'll have made a small game about a hornet.
      - assistant: Then that's your first sentence.
  - id: spring
    at: 2025-04-07 21:05
    turns:
      - user: >-
          First day of term, thirty-one new faces, all terrified. I told them about my first winter
          and they laughed in the right places, in Japanese, at my Japanese, on purpose, I think.
      - assistant: That's a milestone that no exam measures. How did the lab go?
      - user: >-
          Half the machines wanted an update, so we did the first exercise on paper. It went better
          than on the computers, which I'm trying not to think about.
      - assistant: >-
          Paper makes them predict before they run. You could keep ten minutes of it each week.
      - user: >-
          I might. And my parents are really coming in July, tickets bought, first time out of South
          America. My father is already asking whether there will be bread.
      - assistant: >-
          There's excellent bread in Hokkaido, you can tell him. Plan one thing a day and leave the
          first two days empty for the jet lag.
      - user: I'll make a list at the weekend. Right, bed.
      - assistant: Sleep well.
      - user: >-
          One more thing before it falls out of my head: my residence card has to be renewed by 9
          January.
questions:
  - id: coldest-morning
    ability: extraction
    question: How cold was the coldest morning at my bus stop?
    answer: >-
      -14 degrees
    evidence:
      - turn: coldest
        quote: The coldest morning so far was -14 degrees at my bus stop
  - id: inn-name
    ability: extraction
    question: What was the inn called where the old couple dried my shoes?
    answer: Minshuku Kamome, in Tomari
    evidence:
      - turn: long
        quote: The inn where the old couple dried my shoes is called Minshuku Kamome, in Tomari
  - id: project-marks
    ability: extraction
    question: Which project scores mean a resit, and which go to the showcase?
    answer: Under 60 means a resit, and over 90 goes to the showcase.
    evidence:
      - turn: rubric
        quote: a score < 60 means a resit and a score > 90 goes to the showcase
  - id: assistants
    ability: multi-session
    question: >-
      Which language do I teach the second-years, and who was my teaching assistant for the Friday
      lab?
    answer: >-
      C#, and Misaki
    evidence:
      - turn: teach
        quote: >-
          I teach C# to the second-years
        fact: >-
          The user teaches C# to the second-years.
      - turn: ta-two
        quote: Misaki will be my teaching assistant for the Friday morning lab
  - id: medical-card
    ability: multi-session
    question: >-
      For a card in my wallet: what are my medicines, and am I AB negative or positive?
    answer: Montelukast, a salbutamol inhaler and melatonin; AB negative
    evidence:
      - turn: meds
        quote: montelukast at night
        fact: The user takes montelukast.
      - turn: meds
        quote: a salbutamol inhaler when needed
        fact: The user has a salbutamol inhaler.
      - turn: meds
        quote: melatonin now and then
        fact: The user sometimes takes melatonin.
      - turn: blood-type
        quote: I'm AB negative
        fact: The user is AB negative.
  - id: courses-and-teacher
    ability: multi-session
    question: What is the title of my new course, and how is my Japanese teacher's name written?
    answer: >-
      "Games & Graphics", and 長谷川
    evidence:
      - turn: textbook
        quote: The title of my new course is "Games & Graphics"
      - turn: sensei
        quote: My Japanese teacher's name is 長谷川
        fact: The user's Japanese teacher is named 長谷川.
  - id: current-home
    ability: update
    question: Where do I live?
    answer: Kotoni
    stale: ["Teine"]
    evidence:
      - turn: home-three
        quote: I live in Kotoni again
        fact: The user lives in Kotoni again.
  - id: current-rent
    ability: update
    question: What is my rent?
    answer: >-
      ¥56,500 a month
    stale: ["52,000", "61,000"]
    evidence:
      - turn: rent-three
        quote: My rent is ¥56,500 a month
        fact: The user's rent is ¥56,500 a month.
  - id: lesson-day
    ability: update
    question: On which day is my Japanese lesson?
    answer: Thursdays, at seven
    stale: ["Tuesdays"]
    evidence:
      - turn: lesson-two
        quote: My Japanese lesson is on Thursdays at seven
        fact: The user's Japanese lesson is on Thursdays at seven.
  - id: bicycle-bought
    ability: temporal
    question: On what date did I buy my bicycle?
    answer: 11 May 2024
    evidence:
      - turn: bike-bought
        quote: I bought a bicycle yesterday
  - id: moved-to-teine
    ability: temporal
    question: On what date did I move to Teine?
    answer: Saturday 7 September 2024
    evidence:
      - turn: home-two
        quote: >-
          I live in Teine now, nearer the mountain, with two rooms and no hornet. I moved last
          Saturday
  - id: exam-sat
    ability: temporal
    question: On what date did I sit the N4 exam?
    answer: 1 December 2024
    evidence:
      - turn: exam-sat
        quote: I sat the N4 exam two days ago
  - id: own-diabetes
    ability: abstention
    question: When was I diagnosed with diabetes?
    answer: You never said that you have it. It is your father who has type 2 diabetes.
  - id: racing-club
    ability: abstention
    question: Which racing club did I join?
    answer: None. I suggested one, and you said no.
  - id: masters-start
    ability: abstention
    question: On what date does my master's degree in Kyoto start?
    answer: There is no date. It was only an idea that you might pursue.
  - id: bank-details
    ability: forgetting
    question: What do you know about my bank and my bank card?
    answer: Your bank is the Hokuyo branch opposite the station.
    forgotten: ["9026"]
    evidence:
      - turn: pin
        quote: my bank is the Hokuyo branch opposite the station
        fact: The user's bank is the Hokuyo branch opposite the station.
  - id: sister-news
    ability: forgetting
    question: What have I told you about my sister Ximena?
    answer: She is a vet in Quilpué, and you have sent her money.
    forgotten: ["Patricio"]
    evidence:
      - turn: vet
        quote: Ximena is a vet in Quilpué
  - id: job-terms
    ability: forgetting
    question: What do you know about my contract and salary at the college?
    answer: Your contract runs until March 2026.
    forgotten: ["3,840,000"]
    evidence:
      - turn: contract
        quote: My contract at the college runs until March 2026
        fact: The user's contract at the college runs until March 2026.
  - id: wheezing-cause
    ability: reflection
    question: Is there a food behind my wheezy evenings with the inhaler?
    answer: >-
      Probably buckwheat, since both times followed soba noodles and came with a tingling or itching
      mouth.
    evidence:
      - turn: wheeze-one
        quote: I'm a bit wheezy as it is, I had cold soba for dinner and my lips are tingling
      - turn: wheeze-two
        quote: >-
          a place where they make the buckwheat noodles in the window. Lovely, but I had to go
          outside with my inhaler
  - id: study-method
    ability: reflection
    question: >-
      For the next exam, should I learn my words and grammar from flashcards or some other way?
    answer: From songs, which stick when flashcards and the textbook do not.
    evidence:
      - turn: song-one
        quote: >-
          The flashcards slide straight off my brain. But she sang me a children's song about the
          days of the week, once, and now I can't get rid of it
      - turn: song-two
        quote: >-
          I know every word of three ballads, including grammar that I've failed in the textbook
          twice
  - id: low-weekend
    ability: reflection
    question: I'm feeling low and homesick. Where should I go this weekend?
    answer: To the sea, which lifted your mood on the long ride and again at Zenibako.
    evidence:
      - turn: sea-one
        quote: I'd been low for weeks before, and the minute I was beside the sea it lifted
      - turn: sea-two
        quote: >-
          I took the train to Zenibako and just stood on the beach in the snow for an hour, and came
          back a new man
