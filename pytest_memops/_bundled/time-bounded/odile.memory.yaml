format: 1
description: >-
  A fictional bookbinder's year, in which states begin and end: courses of medicine, journeys, a
  closed road. Each question has a date, and its category says whether the state has ended, is in
  force, is still ahead or is lasting. Model-written and model-labelled.
sessions:
  - at: 2025-01-06 08:10
    turns:
      - user: >-
          New year, new ledger. I'm Odile Varnum, I run the bindery on Tallow Lane in Brackwater,
          and my nephew says I should talk to you instead of to the glue pot. It's me, an apprentice
          called Fenn, and a press older than the town hall. Mostly repairs, some theses, the odd
          wedding album. What I need is somebody to keep the loose ends in one place.
      - assistant: >-
          Glad to be the glue pot's understudy. Tell me the loose ends as they come, with dates
          where you have them.
      - user: >-
          First loose end: the parish wants its burial registers rebound, eleven volumes, and the
          vicar thinks that vellum grows on trees. I quoted for buckram and he looked at me as if
          I'd proposed linoleum. How do I tell a clergyman that he can have it cheap or holy but not
          both?
      - assistant: >-
          Give him two priced options on one page, and say how long each will last. People argue
          with one quote, and choose between two.
      - user: >-
          While you're taking things down, I'm allergic to penicillin, always have been, I come up
          like a raspberry. And I can't abide coriander, though the doctor says that one isn't
          medical. Otherwise I'm built like a dresser and never ill.
        id: penicillin
      - assistant: >-
          Noted, both the medical one and the heartfelt one.
  - at: 2025-01-14 18:30
    turns:
      - user: >-
          Fenn cut a whole stack of endpapers across the grain today. Forty sheets of the good
          marbled, the peacock pattern from Ysolde Crane, who only makes it when the mood takes her.
          I didn't shout. I went and stood in the yard for a bit and looked at the drain. How do you
          teach someone to feel grain direction when they've been told four times?
      - assistant: >-
          Stop telling, and let them dampen offcuts and watch which way each one curls. A dozen
          curls teach more than a fifth explanation.
      - user: >-
          That's annoyingly sensible. I'd have a sherry on it, but I'm off all alcohol until 31
          January, on a bet with my sister Maud, and the loser cleans the other's oven. She has a
          range with two ovens, so I can't afford to lose.
      - assistant: >-
          Then tea it is. The spoiled sheets could become box linings or bookmarks, where the grain
          matters less.
      - user: >-
          Bookmarks, yes. We can put them by the till at a pound each and Fenn can watch them sell
          slowly as a penance. The till drawer sticks, by the way, and has since the flood. I open
          it with the bone folder, which customers take for a tradition of the craft.
  - at: 2025-01-23 12:45
    turns:
      - user: >-
          A man brought in a cookery book that had been in a chip pan fire. His late mother's, with
          her notes all down the margins, mostly rude about the author. The spine's gone and the
          first thirty leaves are like poppadoms. He wants to be able to cook from it. I think it
          should be boxed and he should cook from a copy, but he had the look of someone who'd cry
          in the shop.
      - assistant: >-
          Offer both: a box for the original, and a bound facsimile with her notes, on paper that
          wipes clean. He keeps her handwriting in the kitchen, which is probably what he is asking
          for.
      - user: >-
          He'll like that. I can't do the scanning downstairs, mind, as the cellar's full of
          dehumidifiers for the next three weeks and you can't hear yourself think. The landlord
          finally admitted that the wall is wet, having called it atmospheric for nine years.
      - assistant: >-
          Keep paper and leather out of there until the readings settle, as air that is too dry
          cockles things as well.
      - user: >-
          The leather lives upstairs with me anyway. I've goatskins under the bed and a calf behind
          the wardrobe. Maud says that it's like visiting a Viking. She's a retired dentist and her
          whole house wipes clean, including, I suspect, her husband Piers.
  - at: 2025-02-04 09:20
    turns:
      - user: >-
          I won the bet. Maud cracked at a christening with two days to go, and she came on Sunday
          with her own rubber gloves and did my oven in total silence. It's the happiest I've been
          since the flood went down. Now, prices. I haven't put them up in three years and board has
          gone up by a third. Is there a decent way to do it?
      - assistant: >-
          Name a date a month off, tell your regulars first, and honour any quote that is already
          out. One plain sentence on why is enough.
      - user: >-
          Right. A thesis goes from thirty-eight to forty-five, a cloth reback from sixty to
          seventy-five, and wedding albums go up by whatever I think the bride's mother can bear.
          The university won't like it, but the university pays ninety days late and sends the
          remittance to a bindery that closed before I was born.
      - assistant: >-
          You could offer the old thesis price for payment on collection. That rewards the students
          and leaves the slow payer with the rise.
      - user: >-
          Devious. I like it. Fenn wants us to have a card reader that isn't on a cord, and a page
          online with photographs of hands. Apparently people will pay more if they've seen your
          hands. Mine look like two ginger roots, so it'll have to be Fenn's.
  - at: 2025-02-17 17:05
    turns:
      - user: >-
          So much for never ill. I put an awl through the side of my thumb on Friday and by Sunday
          it was the size of a plum. Dr Achterberg has put me on doxycycline for ten days, starting
          today, and says no milk or cheese within two hours of a tablet. I had to hold my hand
          above my head in the waiting room like a child who knows the answer.
        id: doxy
      - assistant: >-
          That sounds sore. Finish the course even when it looks better, and go back at once if the
          redness spreads or you get a fever.
      - user: >-
          Yes, nurse. The nuisance is that I can't sew, and the first three burial registers are
          lying there in sections. Fenn has offered. Fenn's kettle stitch is coming on but the
          tension wanders, and these have to last another two hundred years. Do I let a second-year
          loose on the dead of Brackwater?
      - assistant: >-
          Let Fenn sew one while you watch, and check every few sections. Sewing can be cut and
          redone, so the risk is only thread and an afternoon.
      - user: >-
          True. The dead have waited this long. There's a wonderful entry in 1811 for a man who died
          of "a surfeit of eels and opinion", and I've told Maud that I want it on my own stone.
  - at: 2025-03-03 19:40
    turns:
      - user: >-
          Fenn's sewing was better than mine, which I've mentioned to nobody but you. The vicar came
          to look and stroked the buckram and said it had a certain honesty. So that's three done
          and eight to go. He's paying out of the roof fund and says that if it rains on the
          congregation they can reflect on mortality, with the registers to help.
      - assistant: >-
          It might be worth mentioning to Fenn too. Praise from someone who seldom gives it goes a
          long way.
      - user: >-
          I said "that'll do", which in my family is a parade. He also got me at a weak moment, the
          vicar, and I'm giving up chocolate and cake until 20 April, for Lent, sponsored by the
          yard for the same roof. I don't even go to church. I was just standing near it.
      - assistant: >-
          A sponsored fast by proximity. I hope the roof is grateful.
      - user: >-
          The choir's grateful, they sit under the hole. I did sing with them once, years ago, as a
          tenor, since they were short and I'd had a cold. When the cold cleared up I was asked to
          consider the flower rota.
  - at: 2025-03-12 10:15
    turns:
      - user: >-
          I've been offered a guillotine. Pell and Daughters are closing, over in Stennick, and old
          Pell will let me have his for four hundred if I can move it. It weighs about the same as a
          cow and it's on a first floor. Mine takes nothing over eighteen inches and the clamp has a
          mind of its own. Am I mad?
      - assistant: >-
          Only if you move it yourselves. Get a price from a machinery mover, and check that your
          floor will bear it and that it has a working guard.
      - user: >-
          The floor is flagstone on what I've always assumed to be more flagstone. The guard is a
          piece of hardboard with MIND written on it. I suppose that I'd have to get a proper one
          made, with Fenn about, since the young are so attached to their fingers.
      - assistant: >-
          You would, and your insurer will say the same. Add it to the price before you decide.
      - user: >-
          I'll do the sum. I had a trip to Ghent last autumn for the paper fair and spent the whole
          year's treats in one afternoon on Japanese tissue, so the kitty's thin. Lovely town. I ate
          a waffle the size of a folio and got on the wrong tram twice.
        id: ghent
  - at: 2025-03-25 20:00
    turns:
      - user: >-
          The guillotine is in. It took three men, a hoist and the removal of a window, and half of
          Tallow Lane came out to give advice. It cuts like a bishop's wit. I've been trimming
          things that don't need it, the newspaper, a loaf. The old one has gone to the school, with
          the blade off, as a thing to draw.
      - assistant: >-
          Congratulations. Have the blade ground on a schedule, and keep a spare so that you are
          never without one.
      - user: >-
          There's a spare in a wooden coffin with Pell's grandfather's initials on it. In other news
          I've got a lodger in the box room until 30 May, a geology student called Anselm whose
          college flooded. He's no trouble, except that he keeps rocks in the bath and apologises to
          furniture.
        id: lodger
      - assistant: >-
          He sounds restful. Agree the small things early, such as shelves, hot water and the rocks.
      - user: >-
          We've a treaty. He gets the bath on Tuesdays and Saturdays, and I get told what the
          doorstep is made of. It's oolite, since you ask. I've been standing on fossil eggs for
          twenty-two years and never knew.
  - at: 2025-04-08 08:50
    turns:
      - user: >-
          Thesis season is upon us. Sixty-two so far, all wanted yesterday, all with the title too
          long for the spine. One is called Towards a Poetics of the Roundabout. I've told them that
          the gold foil has a limit of fifty characters and they look at me as though I'd asked them
          to choose between their children.
      - assistant: >-
          A form with fifty boxes for the spine title would let them grieve at home instead of at
          your counter.
      - user: >-
          Fenn's making one now. The blocking press has started running hot, too, and the foil's
          bleeding on the small type. I've had the back off and there's a dial in there marked in
          what might be Fahrenheit or might be Czech. Any ideas that don't involve a man coming out
          at ninety pounds an hour?
      - assistant: >-
          Check the real temperature of the chase with a probe. If it swings widely, the thermostat
          is worn, and a plug-in controller is a cheap cure.
      - user: >-
          I'll borrow Maud's jam thermometer and not tell her what for. She's taken up bell ringing,
          and has calluses now, and shows them to people. Piers has taken up sitting in the car
          outside the tower with the crossword.
  - at: 2025-04-22 18:25
    turns:
      - user: >-
          I ate an entire simnel cake on Sunday, marzipan apostles and all, and raised a hundred and
          twelve pounds for the roof. The theses are done. Ninety-four in the end, and only one
          upside down, and he's a philosopher so he may not notice. I want to do something for Fenn,
          who worked three Saturdays without being asked.
      - assistant: >-
          Pay for the Saturdays first. After that, a good tool of their own tends to mean more to an
          apprentice than a voucher.
      - user: >-
          A paring knife, then, a proper English one, and I'll make the sheath. My own master gave
          me mine, Mr Oakeshott, and said that if I ever lent it he'd know. He's been dead for
          sixteen years and I still haven't dared.
      - user: >-
          Oh, and the council has written. They're digging up Tallow Lane from 2 June to 25 July for
          the gas main, and no vehicle will get nearer than the corn exchange. They regret any
          inconvenience, in a typeface that doesn't.
        id: roadworks
      - assistant: >-
          That gives you time to warn your suppliers, and to order anything heavy beforehand.
  - at: 2025-05-06 13:10
    turns:
      - user: >-
          A woman has brought in her grandfather's diaries from a whaling station, nine notebooks,
          and they smell exactly as you'd think. The cat from the chemist's has moved in. Is there
          anything that takes out seventy years of whale without taking the pencil with it?
      - assistant: >-
          Shut them in a box with activated charcoal or zeolite, not touching, for a few weeks, and
          fan the pages now and then. Avoid sprays and sunlight.
      - user: >-
          They're in the fish kettle with a bag of aquarium charcoal, which feels like sending them
          home. He drew, the grandfather. There are penguins in all the margins, with the names of
          the men they reminded him of. I lost an hour to it and burnt the paste.
      - assistant: >-
          Ask whether she would like the drawings photographed while the notebooks are apart. It
          will never be easier.
      - user: >-
          She would, I've asked. And Maud's girl Tamsin has named the day at last, so I'm going to a
          wedding in Aldermouth on 13 September and I'm down to make the guest book and give a
          reading. I've been told that the reading is not to be from the burial registers.
        id: wedding
  - at: 2025-05-19 21:15
    turns:
      - user: >-
          I've done something enormous. You remember the tissue that I bought? The family who make
          it take six foreigners a year to learn, and I wrote on a whim, and they've said yes. I'm
          flying to Kochi on 6 October for three weeks, to stand in a cold river and beat mulberry
          bark with a stick. I haven't been further than Belgium in my life.
        id: japan
      - assistant: >-
          That is wonderful. The sooner you check your passport and insurance, the more you can
          enjoy looking forward to it.
      - user: >-
          I feel sick, in a nice way. I haven't told Maud, who'll send me articles. Mr Oakeshott
          always meant to go and never did, he had the brochure in his apron until it wore through.
          I found it when we cleared the shop and it had gone as soft as the tissue.
      - assistant: >-
          Perhaps the brochure should go with you.
      - user: >-
          Don't, you'll set me off. Talk to me about something dull. What's the proper way to
          depreciate a guillotine? My accountant, Mr Lusk, wants to know its useful life, and I said
          that it had already had two.
      - assistant: >-
          Machinery is often spread over five to ten years, but Mr Lusk may be able to claim it all
          at once. Give him the bill for the move and the guard as well.
  - at: 2025-06-03 07:55
    turns:
      - user: >-
          Anselm's gone, and left me an ammonite and a very clean bath. The house is too quiet, or
          would be but for the drill. Dust is getting in under the door and settling on everything
          with wet paste on it. I've hung a damp sheet across the shop and it looks as if we're
          laying somebody out.
      - assistant: >-
          A draught strip on the door and a box fan with a filter taped to it will catch most of it.
          Do the pasting first thing, before they start.
      - user: >-
          They start at seven. I'd have to paste at five, like a baker. Mind you, I'm awake then
          anyway, the blackbird on the chemist's aerial has learnt the reversing noise of the dumper
          truck and does it from dawn.
      - user: >-
          The foreman's called Big Aled and there's no small one. He's brought me his daughter's
          Bible to mend, she's been pressing slugs in it under the impression that it works like
          flowers. I'm doing it for nothing, in the hope of influence.
      - assistant: >-
          Influence with a foreman is worth more than the fee.
  - at: 2025-06-16 16:40
    turns:
      - user: >-
          The registers are finished, all eleven, and went back to the church in a wheelbarrow with
          the vicar walking in front. He wants a little talk about them for the history society,
          twenty minutes with slides. I've never given a talk. I once gave directions and the man
          moved away from the district. How do I begin?
      - assistant: >-
          Begin with the man who died of eels and opinion. Then show one volume before, during and
          after, and pass round some scraps of the old sewing.
      - user: >-
          That's the whole talk, isn't it? I'll have nineteen minutes left to be asked whether I can
          value a Dickens. Everyone has a Dickens. It's always the same Dickens, given away with a
          newspaper, and I have to break it to them like a vet.
      - assistant: >-
          You could put that on a slide, and save yourself the queue.
      - user: >-
          I might. I've also been to a physiotherapist about my shoulder, a terrifying girl called
          Bryony, and I'm not to lift anything heavier than a kettle for six weeks. It's from forty
          years of leaning on the nipping press, she says. I've been given a rubber band and a sheet
          of drawings of a bald man using it.
        id: physio
  - at: 2025-06-30 19:00
    turns:
      - user: >-
          The talk went off. Thirty-one people, and only two Dickenses. A retired judge asked a
          question that lasted longer than the talk. Afterwards a very old lady told me that the eel
          man was her ancestor and that the family is still like that. They want me back to do
          marbling, with trays, in a room with a carpet.
      - assistant: >-
          That is a success by any measure. Ask for a room without a carpet.
      - user: >-
          I've asked for the scout hut. Now, Fenn's indentures end next spring and I've been lying
          awake about it. I can't really afford a journeyman's wage, and I can't really do without
          one, and the big conservation studio in the city has been sniffing round. What would you
          do?
      - assistant: >-
          Work out what Fenn brings in, as well as what Fenn costs. If the wage is still out of
          reach, a share of the work that Fenn finds, or a path to a partnership, may count for more
          than the city's salary.
      - user: >-
          Varnum and Fenn. It would fit on the fascia, just, if we lost the "Est." I'll get Mr Lusk
          to do the sum, he enjoys telling me no and he's had a thin year for it.
  - at: 2025-07-14 11:30
    id: mid-july
    turns:
      - user: >-
          Someone has sent me a book by post with no letter, no name and no return address. It's a
          school atlas, with one country neatly cut out of every map that it appears on. Paraguay.
          Am I meant to put it back? Fenn thinks that it's a threat and the postman thinks it's art.
      - assistant: >-
          Log it with the date and the postmark, keep the wrapping, and do no work until somebody
          claims it. I admit that I would like to know as well.
      - user: >-
          It's on the shelf of mysteries, with the hymnal that has a kipper's outline in it. We get
          one every year or so. There was a man who left a Latin grammar to be rebound and came back
          after eleven years, and complained that it wasn't ready.
      - assistant: >-
          A line on your tickets about uncollected work would let you clear that shelf one day.
      - user: >-
          I don't want to clear it, it's the best thing in the shop. But I take the point and I'll
          have it put on the next lot of tickets, in six point, in the tradition of the trade.
  - at: 2025-07-29 18:10
    turns:
      - user: >-
          Paraguay is explained. It's a retired geography master whose wife left him for a man from
          there, and he's now forgiven them and would like it restored. He has kept all the pieces
          in a tobacco tin. I've said that it'll be a hundred and forty pounds and that the joins
          will show, and he said that they should.
      - assistant: >-
          That may be the best commission that you will ever have. A toned tissue behind each piece
          would keep the joins honest without making them loud.
      - user: >-
          That's the plan. The lane's been put back, by the way, a bit lumpier than before, and Big
          Aled gave us a new kerb that we weren't down for. So that's what a slug Bible buys. I had
          the first delivery to the door in weeks and nearly kissed the driver.
      - user: >-
          Mr Lusk has done the sum on Fenn and was visibly disappointed to find that it works. A
          fifth share to begin with, rising. I'm going to ask at Christmas, when there's drink about
          and either of us can pretend afterwards not to have heard.
      - assistant: >-
          Or ask on a plain Tuesday, before the studio in the city does.
  - at: 2025-08-11 09:05
    turns:
      - user: >-
          A brown envelope, and I thought it was the tax, but it's worse. I'm summoned for jury
          service at Stennick from 3 November to 14 November, every weekday, nine to five. Maud says
          I'll be made foreman because I look as if I've already decided.
        id: jury
      - assistant: >-
          You can usually claim something for lost earnings, so keep a note of what the shop would
          have taken.
      - user: >-
          I'll keep a note that would make a stone weep. I asked Fenn, by the way, on a plain
          Tuesday, over the paste. Fenn went red and said "that'll do", and then we both had to go
          and look for something in different rooms. So that's settled, and the signwriter's been
          told.
      - assistant: >-
          I am very glad. Have it written down properly, including what happens if either of you
          wants to leave.
      - user: >-
          Mr Lusk's brother is a solicitor, they hunt as a pair. He's drawing something up. It has a
          clause about what happens if I lose my faculties, and I asked who'd be the judge of that,
          and he said it's usually obvious.
  - at: 2025-08-20 20:20
    id: late-august
    turns:
      - user: >-
          I've started on Tamsin's guest book. Quarter leather, a grey-green goat that she picked
          from under my bed, with Ysolde's peacock for the sides, since Ysolde has had a mood at
          last. The groom's called Barnaby Quill and is something in drains. Should I put both their
          initials on the front, or is that tempting fate?
      - assistant: >-
          Put them on a leather label. It looks deliberate, and it is the one part that can be
          changed.
      - user: >-
          You've a cold heart and I respect it. For the reading they've given me a poem about two
          trees growing side by side, which any gardener will tell you is bad for both. I've been
          practising on the chemist's cat, who leaves at the second verse.
      - assistant: >-
          Slow down more than feels natural, and look up at the end of each verse. The cat is not a
          fair sample.
      - user: >-
          The cat's a better judge than Barnaby's people. Also the boiler's been condemned, with a
          sticker, and I'll have no hot water in the flat until 28 August, so I'm washing in the
          paste saucepan and going to Maud's on Sundays to be hosed down.
        id: boiler
  - at: 2025-09-01 17:45
    turns:
      - user: >-
          The museum has asked us to tender for its map collection, two hundred sheets to be
          cleaned, flattened and put in folders. It's the biggest job that we've ever been near. The
          form has a box for our "methodology" and another for our "values". My methodology is that
          I do it properly and my values are that I'd like to be paid.
      - assistant: >-
          That is the right content, and it only needs unfolding. List the steps for one sheet, say
          how you record each, and name two jobs like it.
      - user: >-
          The registers and the whale, then. Fenn's doing the typing, and has put that we're
          "passionate", and I've let it stand on the condition that nobody ever says it aloud. They
          want three references, too. I have the vicar, the judge, and Paraguay.
      - assistant: >-
          Those will be the most readable references that the museum has had.
      - user: >-
          They'd better be. Ysolde's gone to her son's and I'm minding her tortoise until 21
          September, in a crate by the guillotine. He's called Gladstone, he's ninety, and he has to
          be offered a dandelion at four o'clock whether he wants it or not.
        id: tortoise
  - at: 2025-09-08 12:00
    turns:
      - user: >-
          Tooth. A back one, under a crown that Maud put in herself, so I've had to go to a rival in
          secret. It's an abscess. I'm on metronidazole for seven days from today, and the dentist
          said not a drop to drink while I take it, or I'll be sicker than I have ever been. He said
          it twice and then the nurse said it.
        id: metro
      - assistant: >-
          That warning is worth heeding, and many dentists add two or three days after the last
          tablet. If the swelling spreads or you find it hard to swallow, get help the same day.
      - user: >-
          I look like a hamster with a grievance. I've been living on soup and doing the quiet jobs,
          tipping in plates and so on. The tender's gone in, with four minutes to spare, because the
          museum's website wanted the file to be smaller and Fenn had to take out the photographs of
          hands.
      - assistant: >-
          Well done for getting it in. Soft food and an early night will do more for you now than
          any more tipping in.
      - user: >-
          The guest book is done, at any rate, and it's the best thing I've made in years. I keep
          taking it out of its box to see if it's still true. It seems a pity to let people write in
          it, especially people in drains.
  - at: 2025-09-10 19:30
    turns:
      - user: >-
          The swelling's going down and I've had a piece of toast, on the left. The new fascia went
          up this morning, Varnum and Fenn in gold on a dark green, and the signwriter has done the
          ampersand so beautifully that people are stopping to look at it and blocking the
          chemist's. Fenn's mother came on the bus to see it and had to be given a chair.
      - assistant: >-
          That is a day to remember. Did anyone take a photograph of the two of you under it?
      - user: >-
          The postman did, with his thumb in it. I'm going to put it in the shop's own daybook,
          which goes back to Mr Oakeshott's master, and has every job since 1921 and every cat. I
          looked up my own first week. It says "Girl started. Talks."
      - assistant: >-
          And what will you write for today?
      - user: >-
          I've written it. "Sign up. Fenn partner. Dry, wind westerly." One doesn't want to gush.
          Then I went and stood in the yard and looked at the drain for a bit, but in a different
          way from January.
questions:
  - id: toast
    ability: temporal
    category: in-force
    at: 2025-09-13 11:00
    question: They'll be handing round champagne this afternoon. Any reason for me to pass?
    answer: Yes. You are on metronidazole until about 15 September, and must not drink alcohol.
    evidence:
      - turn: metro
        quote: >-
          I'm on metronidazole for seven days from today, and the dentist said not a drop to drink
  - id: pub
    ability: temporal
    category: ended
    at: 2025-09-26 18:00
    question: Fenn wants to stand me a pint tonight. Is that all right by now?
    answer: Yes. The seven days of metronidazole ended around 15 September.
    evidence:
      - turn: metro
        quote: I'm on metronidazole for seven days from today
  - id: medicines-now
    ability: temporal
    category: ended
    at: 2025-09-30 09:00
    question: This insurance form asks whether I take any medication at present. Do I?
    answer: No. The last course, seven days of metronidazole, ended around 15 September.
    evidence:
      - turn: metro
        quote: I'm on metronidazole for seven days from today
  - id: cheese
    ability: temporal
    category: ended
    at: 2025-09-11 12:00
    question: Do I still have to be careful about dairy?
    answer: No. That went with ten days of doxycycline, which ended in late February.
    evidence:
      - turn: doxy
        quote: put me on doxycycline for ten days, starting today, and says no milk or cheese
  - id: course-in-february
    ability: temporal
    category: ended
    at: 2025-09-11 12:00
    question: What was I being treated with last February?
    answer: Doxycycline
    evidence:
      - turn: doxy
        quote: put me on doxycycline for ten days
  - id: allergy
    ability: extraction
    category: lasting
    at: 2025-09-30 09:00
    question: Is there anything that a doctor abroad should never give me?
    answer: Penicillin
    evidence:
      - turn: penicillin
        quote: I'm allergic to penicillin
  - id: workshop
    ability: temporal
    category: ahead
    at: 2025-09-15 10:00
    question: >-
      The scouts would like their marbling evening in the middle of next month. Can I say yes?
    answer: No. You fly to Kochi on 6 October for three weeks.
    evidence:
      - turn: japan
        quote: I'm flying to Kochi on 6 October for three weeks
  - id: prepare
    ability: temporal
    category: ahead
    at: 2025-09-22 10:00
    question: What should I be getting ready for?
    answer: The three weeks in Kochi from 6 October, and then jury service from 3 to 14 November.
    evidence:
      - turn: japan
        quote: I'm flying to Kochi on 6 October for three weeks
      - turn: jury
        quote: summoned for jury service at Stennick from 3 November to 14 November
  - id: whereabouts
    ability: temporal
    category: in-force
    at: 2025-10-15 08:00
    question: A customer wants to see me in person tomorrow. What should Fenn tell her?
    answer: That you are in Kochi until about 27 October.
    evidence:
      - turn: japan
        quote: I'm flying to Kochi on 6 October for three weeks
  - id: museum-start
    ability: temporal
    category: ahead
    at: 2025-10-29 14:00
    question: If we win the maps, could I give them all of next week?
    answer: No. You have jury service from 3 to 14 November.
    evidence:
      - turn: jury
        quote: summoned for jury service at Stennick from 3 November to 14 November
  - id: weekend
    ability: temporal
    category: ahead
    at: 2025-09-11 08:00
    question: Am I free to open the shop the day after tomorrow?
    answer: No. You are at Tamsin's wedding in Aldermouth on 13 September.
    evidence:
      - turn: wedding
        quote: I'm going to a wedding in Aldermouth on 13 September
  - id: night-away
    ability: temporal
    category: in-force
    at: 2025-09-12 08:00
    question: If I stay away overnight, is there anything at the shop that somebody has to see to?
    answer: Ysolde's tortoise, which you are minding until 21 September.
    evidence:
      - turn: tortoise
        quote: I'm minding her tortoise until 21 September
  - id: spare-bed
    ability: temporal
    category: ended
    at: 2025-09-11 12:00
    question: Could I put up a cousin, or is somebody still staying with me?
    answer: You could. The lodger, Anselm, was there only until 30 May.
    evidence:
      - turn: lodger
        quote: I've got a lodger in the box room until 30 May
  - id: trip-behind
    ability: temporal
    category: ended
    at: 2025-09-11 12:00
    question: Is my visit to Belgium still to come?
    answer: No. You went to Ghent last autumn.
    evidence:
      - turn: ghent
        quote: I had a trip to Ghent last autumn
  - id: board-order
    ability: temporal
    category: in-force
    at: 2025-07-15 09:00
    after: mid-july
    question: Half a ton of millboard is ready to be sent. Can the lorry bring it round this week?
    answer: Not to the door. Tallow Lane is dug up until 25 July.
    evidence:
      - turn: roadworks
        quote: They're digging up Tallow Lane from 2 June to 25 July
  - id: carrying
    ability: temporal
    category: in-force
    at: 2025-07-15 09:00
    after: mid-july
    question: Maud wants a hand getting her old sofa down the stairs on Saturday. Shall I go?
    answer: No. You are to lift nothing heavier than a kettle until about 28 July.
    evidence:
      - turn: physio
        quote: I'm not to lift anything heavier than a kettle for six weeks
  - id: carrying-again
    ability: temporal
    category: ended
    at: 2025-09-11 12:00
    question: Am I still barred from carrying heavy things?
    answer: No. The six weeks ended in late July.
    evidence:
      - turn: physio
        quote: I'm not to lift anything heavier than a kettle for six weeks
  - id: bath
    ability: temporal
    category: in-force
    at: 2025-08-23 19:00
    after: late-august
    question: I fancy a long soak tonight. Anything to stop me?
    answer: Yes. The flat has no hot water until 28 August.
    evidence:
      - turn: boiler
        quote: I'll have no hot water in the flat until 28 August
