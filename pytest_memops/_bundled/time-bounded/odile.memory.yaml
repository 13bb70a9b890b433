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
  - at: 2025-01-09 17:20
    turns:
      - user: >-
          Stocktaking. We own nine hundred yards of linen thread, in a colour that Mr Oakeshott
          bought by mistake in 1988, and no black cloth at all. There's also a drawer of brass
          letters with no E, which explains why he was so fond of the word "Works" and would go a
          long way round to avoid "Letters". I've found a mouse too, but long retired.
      - assistant: >-
          A simple list with a level at which to reorder would stop the black cloth from happening
          again. Ten lines would cover most of what you use.
      - user: >-
          Ten lines I can manage. Board, cloth, thread, mull, paste, foil, and four kinds of tea.
          The traveller from the cloth mill used to come round every month and just look at the
          shelves and know, but he's been replaced by a website, which doesn't know anything and
          never has a biscuit. I miss him. He had a glass eye that was a slightly better blue than
          the other.
      - user: >-
          A customer came in while we were counting and asked if we sold books. I said no, we only
          mend them, and she said what a shame, and did we know anywhere that did. There's a
          bookshop directly opposite. It has a sign in the shape of a book. I took her to the door
          and turned her round by the shoulders.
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
  - at: 2025-01-18 10:40
    turns:
      - user: >-
          Maud's been on the telephone for an hour about Piers, who has been given tablets for his
          blood pressure and reads the leaflet aloud at meals. He's had every side effect so far in
          alphabetical order, and is up to "dizziness". She wants to know whether he can have
          grapefruit, and I said I'm a bookbinder. Why does everyone in my family ask me about
          medicine when she's the one with the certificate?
      - assistant: >-
          Perhaps because you answer the telephone. The grapefruit question is a real one for some
          of those tablets, and his pharmacist can settle it in a minute.
      - user: >-
          I'll send him across to our chemist, Mr Dacre, who loves an interaction. He keeps a big
          book of them under the counter, which I rebacked for him, and he reads it as other men
          read westerns. His cat is called Senna. She comes in here for the warm patch under the
          blocking press and leaves hairs in the work of the great poets.
      - user: >-
          We had the first snowdrop in the yard today, in the crack by the drain. It comes up every
          year in a place where I've been tipping paste water since the nineties, and I've never
          known if it's because of that or in spite. Fenn wanted to press it and I said that not
          everything has to be flattened.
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
  - at: 2025-01-30 15:00
    turns:
      - user: >-
          The cookery book man came for his facsimile. He opened it at the Christmas pudding, where
          she's written "LIES" next to the cooking time, and he had to go and look at the endpaper
          samples for a while. Then he paid in cash and tried to give me a jar of her chutney, the
          last one, and I wouldn't take it. There are limits.
      - assistant: >-
          You were right, and he will be glad of it later. It sounds as though the copy did just
          what he needed.
      - user: >-
          It's made me think we could do more of that. Everybody has one book in the house that's
          falling apart from love, and it's never the valuable one. It's a road atlas, or a book
          about a rabbit. Fenn says we should have an open day and call it a book hospital, with
          white coats, and I said over my dead body, and Fenn has been pricing white coats.
      - assistant: >-
          An open day costs little, and people who would never walk into a bindery will bring a
          child and a rabbit book.
      - user: >-
          I'll think about it. I don't care for the public in quantity. They pick things up and ask
          what they're for, and when you tell them they say "well I never" and put them down
          somewhere else. I lost a band nipper for two years that way, and found it in the umbrella
          stand.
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
  - at: 2025-02-10 19:10
    turns:
      - user: >-
          I went to the pictures with Ysolde, a thing about a lighthouse keeper that lasted about as
          long as the job would. Afterwards we had a pint in the Drovers and she told me her secret
          for the peacock pattern, and I was so tired that I can't remember it. Something about ox
          gall and the moon. I daren't ask again, as she'd know I wasn't listening.
      - assistant: >-
          You could ask to watch her do it. That is a compliment, where asking again is a
          confession.
      - user: >-
          She doesn't let people watch. She marbles in a shed with the curtains drawn and the
          wireless on, and her husband used to leave her dinner on the step. She's eighty-one and
          there's nobody to come after her. I've thought of sending Fenn round to be adopted, but
          she doesn't like the young, she says that they breathe on the size.
      - user: >-
          The Drovers has been done up, incidentally. They've taken out the dartboard and put in a
          wall of old books, bought by the yard and glued to the shelves. One of them is a rather
          good county history, and I could see from my seat that it has the folding map. I spent the
          evening wanting to get at it with a butter knife.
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
  - at: 2025-02-24 08:35
    turns:
      - user: >-
          A solicitor's clerk has brought in a deed box that's been in a loft with pigeons. I won't
          describe it. There are forty documents, on parchment, folded small and set hard, like
          ship's biscuit, and they need to read one of them to find out who owns a hedge. Two
          families haven't spoken since 1974. What's the gentlest way to get them open?
      - assistant: >-
          Slow humidity, never water: a closed chamber with a damp blotter well away from the skin,
          checked often, and then dry them under light weight. Wear a proper mask for what the
          pigeons left.
      - user: >-
          I've rigged up two cat litter trays and a sheet of the stuff that anoraks are made of.
          It's very like proving dough. The first one has relaxed enough to show that it's about a
          different hedge. The clerk rings every afternoon and I tell him that parchment can't be
          hurried, and he writes it down and charges somebody for it.
      - user: >-
          Fenn has a cold and is being brave about it at a volume that I find hard to work through.
          I've offered a day off, lemon, and a scarf. Apparently the modern treatment is to carry on
          exactly as usual while describing it.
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
  - at: 2025-03-07 16:15
    turns:
      - user: >-
          The hedge belongs to neither of them. It belongs to a college, which didn't know. Both
          families are now united against the college and were seen having lunch. I feel I've done
          more for peace than I was paid for, and the clerk has sent a bottle of something
          Portuguese, which I've put by for a rainy day, or Thursday.
      - assistant: >-
          A happy ending, of a kind. Did the rest of the box hold anything?
      - user: >-
          A marriage settlement, a list of somebody's spoons, and an apprentice's indenture from
          1790 in which he promises not to haunt taverns or play at dice or contract matrimony. I
          read it out to Fenn, who said that on these wages it's hardly a sacrifice. I've had it
          copied and hung it over the sink.
      - user: >-
          My nephew Col came to look at the computer, which had started to make a noise like a
          distant moped. He took a felt of dust out of it that I could have bound a pamphlet in.
          He's off to Canada for a year in the summer, to count salmon, and his mother's knitting as
          if he were going to the Pole.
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
  - at: 2025-03-18 20:45
    turns:
      - user: >-
          I can't sleep, so you're getting the benefit. I've been reading a life of a Victorian
          binder who went mad and threw all his type in the river, a few pounds at a time, at night,
          so that his partner shouldn't have it. It took him the best part of a year. I keep
          thinking, what a back he must have had. And what a lot of walking.
      - assistant: >-
          It is a very thorough sort of grudge. Is it the book that is keeping you up, or something
          else?
      - user: >-
          It's the guillotine, really, and the window that has to come out. The landlord says that I
          can do as I like so long as it goes back the same, and it's never been the same, it's been
          a rhombus since the war. The glazier came and looked at it and sucked his teeth so hard
          that I thought he'd lose one.
      - assistant: >-
          Photograph it and measure it before anyone touches it, and send both to the landlord. Then
          "the same" has a meaning.
      - user: >-
          I will. I've made cocoa with water, it being Lent, and then realised that it's the cocoa
          I've given up and not the milk, and poured it away. So now I'm drinking hot water and
          feeling like a governess. The blackbird's started already. He has no idea what time it is,
          with the new street lamp.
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
  - at: 2025-04-01 12:30
    turns:
      - user: >-
          Fenn told me this morning that the government is bringing in a standard size for all
          books, and I was halfway through a letter to the newspaper before I looked at the
          calendar. It was a good letter, too. I've kept it in case. In revenge I've sent Fenn to
          the ironmonger's for a left-handed bone folder, but the ironmonger has ordered one.
      - assistant: >-
          Then you will have to pay for it, and admire it.
      - user: >-
          Anselm has had his parents to tea, in my kitchen. The father's a bishop's secretary and
          the mother breeds something, I didn't catch what, but they have to be kept apart. They
          brought a fruit loaf that I couldn't touch, and I sat and watched it go round like a dog
          at a window. They asked whether he was any trouble and he apologised to the teapot.
      - user: >-
          We had a school party in the afternoon, twenty-six eight-year-olds, and each one sewed a
          pamphlet. Only one bled. A boy asked me if I'd made the Bible, and I said only some of
          them. The teacher says they'd like to come every year, and I said that we'd have to see
          how the building took it.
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
  - at: 2025-04-14 18:00
    turns:
      - user: >-
          A student has just asked if I can bind her thesis so that it looks longer. I said that I
          could use thicker paper, and she thought about it and said, would that be ethical, and I
          said what's the subject, and she said ethics. We've gone with the hundred and twenty gram.
          I've been at the bench since six and my dinner was a cheese sandwich with gold leaf on it.
      - assistant: >-
          Edible, at least. Do stop for long enough to stretch, as the season has a week to run.
      - user: >-
          I stretch when I reach for the next one. The jam thermometer says that the press swings by
          forty degrees, so you were right, and Col has sent a little box with a plug on it and now
          it holds steady as a rock. Maud wants the thermometer back for her marmalade, and I can't
          get the foil off it, so her next batch will be rather grand.
      - user: >-
          The courier's new, and parks across the chemist's door with his hazard lights on as if
          they made him invisible. He brought twelve boxes of somebody else's yoghurt last week. I
          signed for them before I looked, and we had to go up and down the lane giving it away,
          like a very dull Father Christmas.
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
  - at: 2025-04-29 09:15
    turns:
      - user: >-
          I gave Fenn the knife. I'd meant to say a few words, and what came out was "mind, it's
          sharp". Fenn has pared everything in the shop since, including the edge of the rent book.
          The sheath came out well, in a scrap of the red goat, with a blind line round it, and I
          put the date inside where it won't be found until the stitching goes.
      - assistant: >-
          That is a good place for a date. It will be found by someone who knows what it means.
      - user: >-
          We've got the quiet month now, and I always think I'll use it to bind something for
          myself. I've had a set of unbound sheets of a book on bees under the counter for nineteen
          years. I know just how I'd do it, in honey-coloured pigskin with a single gold cell on the
          front. I get it out every May and look at it, and then somebody brings in a Dickens.
      - assistant: >-
          Put it in the order book under your own name, with a date, and treat yourself as a
          difficult customer.
      - user: >-
          I'd never put up with me. But I've written it in, O. Varnum, bees, no hurry. Maud and
          Piers are off on a cruise round the fjords, and she has asked me to water her orchids,
          with a written schedule and a syringe. One of them has to be spoken to.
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
  - at: 2025-05-12 19:50
    turns:
      - user: >-
          The book hospital happened. I wore the coat. We had sixty-odd people through and a queue
          as far as the chemist's, and I saw more rabbits than a vet. Fenn did triage at the door
          with a clipboard and coloured stickers. One little girl had brought a telephone directory,
          because she hadn't any broken books and didn't want to be left out, so we gave it a
          bandage.
      - assistant: >-
          It sounds like a triumph, coat and all. Did it bring in any work?
      - user: >-
          Fourteen proper jobs and a man who wants to learn, who's a retired anaesthetist and has
          lovely steady hands but keeps asking me to count backwards. We gave out squash and
          biscuits and ran out by eleven. The paper sent a photographer, who had me hold a
          stethoscope to a dictionary, and I'm told that I look as if the news is bad.
      - user: >-
          I found the band nipper in the umbrella stand again afterwards. I'm starting to think that
          it goes there by itself, to die, like an elephant. And someone has left a pushchair, with
          nobody in it, I did check.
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
  - at: 2025-05-27 14:25
    turns:
      - user: >-
          The whale diaries have gone home, smelling of hardly anything, just a sort of distant
          harbour. She cried at the penguins. It turns out that one of them, labelled Olsen, is her
          other grandfather, and nobody in the family knew that they'd met. She's going to write to
          the museum in Norway, and has asked if I'd mind being mentioned, and I said I'd bear it.
      - assistant: >-
          That is the second family history you have mended this year by accident.
      - user: >-
          It's the glue, it gets everywhere. I've ordered in heavy before the lane's shut, as you
          said, and the shop's so full of board that we go about sideways. Fenn has made a sort of
          burrow to eat lunch in. The mill sent grey instead of green for two of the rolls, and says
          that it's a green called Pewter.
      - user: >-
          The retired anaesthetist has started coming on Fridays. His name's Dr Imrie and he's
          making a notebook, very slowly, and enjoying it more than I've ever enjoyed anything. He
          says it's the first time that he's worked on something that couldn't die. I said wait till
          you try vellum.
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
  - at: 2025-06-10 18:35
    turns:
      - user: >-
          They've found something in the trench. Work stopped at ten and a young woman came from the
          county with a trowel, and it's a row of tanning pits, medieval, right outside my door. So
          people have been doing unpleasant things to skins on this spot for seven hundred years. I
          feel like the last of a dynasty. Big Aled is beside himself, as he has a bonus riding on
          it.
      - assistant: >-
          Will it hold them up for long?
      - user: >-
          Two days, she says, she only wants to draw them. I took her out a mug of tea and she
          showed me a shoe. Just the sole, a child's, with the stitch holes as neat as you like,
          eight to the inch. I've been thinking about whoever did that all afternoon. Eight to the
          inch, for a child, who'd have grown out of it by harvest.
      - user: >-
          The bookshop opposite is having a terrible time with no passing trade, and has put a table
          of thrillers on the duckboards. I bought one out of solidarity. It's perfect bound, which
          is the worst-named thing in the world, and page ninety came away in my hand just as the
          detective was about to explain.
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
  - at: 2025-06-23 07:45
    turns:
      - user: >-
          It's too hot to paste. It goes off in the pot by ten o'clock and the boards curl up like
          sandwiches. We've been starting at six and stopping at one, like a hotter country, and I
          spend the afternoon in the cellar, which is now the driest, coolest room in Brackwater and
          has a deckchair in it. The landlord's talking of charging extra.
      - assistant: >-
          Make paste in small batches and keep it in the refrigerator, and let boards dry under
          weight for longer than you think they need.
      - user: >-
          The refrigerator's full of Fenn's oat milk and a thing in a jar that's being fermented. I
          don't ask. Col flew off on Saturday, and we all went to the airport, and his mother gave
          him a cake to take that was over the weight allowance by itself. He's sent a photograph of
          a salmon. I suppose that's one.
      - user: >-
          I've been making the slides for the history society. Fenn says that I can't have a slide
          that's only words, or one that's only a picture of mould. That leaves four. I timed myself
          in the cellar and it came to seven minutes, so I'll have to either find more to say or say
          it as the vicar would.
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
  - at: 2025-07-07 20:05
    turns:
      - user: >-
          Maud's had a fall, off a kerb, not a bell rope, and has her wrist in plaster for a month.
          She's a dreadful patient. She's told the fracture clinic how to run itself and has been
          put on some painkiller that makes her affectionate, which none of us knows how to deal
          with. She told me yesterday that I'd always had lovely molars.
      - assistant: >-
          Treasure it, since it may not survive the prescription. Is Piers coping?
      - user: >-
          Piers has discovered the kitchen, like Columbus, with no idea that people were already
          living there. He rang to ask me which one is the grill. I've been going over with a pie
          every other day, on the bus, and coming back with the dish and a list of what was wrong
          with the last one.
      - user: >-
          Dr Imrie has finished his notebook, after seven Fridays, and can't bring himself to write
          in it. I told him that it's the commonest complaint in the trade and that the cure is to
          spill something on page one. He's going to start a second notebook, to put the things in
          that aren't good enough for the first.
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
  - at: 2025-07-21 17:30
    turns:
      - user: >-
          A dealer from the city came in today, in a linen suit, with a first edition that he wanted
          "improved". What he meant was that he had another copy with a better title page, and would
          I move it across and not mention it. I said I'd do it with pleasure, and put a note inside
          the back board to say so, and he said that wouldn't be necessary, and I said that it
          would.
      - assistant: >-
          Well done. A made-up copy is legitimate only while it says that it is one.
      - user: >-
          He's taken it to somebody else, who'll do it. It was three hundred pounds, and I thought
          about it all through lunch. Mr Oakeshott used to say that a binder's the only person who
          knows what's under the pastedown, and so has to be the kind of person who can be left
          alone with that. Mind you, he also said that about sausages.
      - user: >-
          The bees are sewn, by the way. I did it on Sunday with the door locked, on five raised
          cords, for no reason except that nobody was paying. It's sitting in the press now looking
          like a real book. I've missed having it under the counter to feel bad about.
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
  - at: 2025-08-04 12:20
    turns:
      - user: >-
          We shut for two days and I went to the seaside with Ysolde, to a boarding house that she's
          been going to since 1961 and where they still call her the new lady. It rained sideways.
          We sat in a shelter and she looked at the oil on a puddle for a quarter of an hour and
          said "I could do better". I had whelks, and regretted them at leisure.
      - assistant: >-
          It sounds like a proper holiday. Did you get the peacock out of her?
      - user: >-
          I didn't have to. She said on the train home that she's written it all down and it's in
          the tortoise's winter box, and that it's for Fenn when she's gone, as Fenn is the only one
          who's ever sent back an offcut with a note to say it was too good to throw away. I didn't
          know about that. I had to look out of the window as far as Stennick.
      - user: >-
          Came home to find that the shop had been perfectly all right without me, which was
          wounding. There were nine messages on the machine, of which six were the same man,
          gradually working out that it was a machine.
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
  - at: 2025-08-15 18:55
    turns:
      - user: >-
          Paraguay has been reinstated, on all fourteen maps. The geography master went through it
          page by page with a magnifying glass and found that I'd put one in a degree too far east,
          and was so pleased to be able to tell me that I've left it. He's sending it to them for
          their silver wedding. I asked if he was sure, and he said that it's time they had
          somewhere to live.
      - assistant: >-
          I think that is the best ending it could have had.
      - user: >-
          The university has paid for last year's theses, to the right bindery, and I nearly rang to
          ask if they were well. I've put half by for the tax and spent some of the rest on a stool
          with a back to it. Bryony says that I've been sitting like a prawn for four decades and
          it's a wonder that I can see over the counter.
      - user: >-
          Fenn's been reading about partnerships and wants us to have meetings. I said that we're in
          the same room for nine hours a day, what would be the difference, and apparently the
          difference is a biscuit and somebody writing it down. We had the first one today. It was
          resolved to get more biscuits.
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
  - at: 2025-08-27 09:40
    turns:
      - user: >-
          Tamsin came for a fitting, of the book, I mean, she wanted to try signing it. She's in
          that state where she has opinions about napkins and then bursts into tears at having them.
          Barnaby's mother wants a string quartet and Barnaby wants a man he knows with an
          accordion. Maud has produced a seating plan with the guests coloured by the state of their
          teeth.
      - assistant: >-
          Your part, at least, is finished or nearly so. That makes you the calmest person she
          knows.
      - user: >-
          I've the hat still to get. Maud says that I can't wear the one from Mr Oakeshott's
          funeral, even with a different feather. I tried on eleven in Stennick and looked in every
          one like a woman who's come about the drains, which in that company might be taken as a
          compliment.
      - user: >-
          The plums are in, and every customer brings a bag, as if it were a currency. We've had
          nine pounds since Monday. I've made jam with the gold thermometer and Fenn's made
          something with them in the jar, which ticks. Mr Dacre says that he's never sold so little
          senna in his life.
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
  - at: 2025-09-04 19:25
    turns:
      - user: >-
          The bees are finished. Honey pigskin, one gold cell, just as I've seen it for nineteen
          years, and now that it's in front of me I think that it should have been green. I've
          written "collected" against it in the order book and charged myself nothing, and
          complained about the wait. I might even read it. I gather that they have a queen.
      - assistant: >-
          Congratulations to both the binder and the customer. What goes under the counter in its
          place?
      - user: >-
          Nothing yet, and it's draughty. Dr Imrie thinks I should write a manual, since all the
          good ones are out of print and the new ones are mostly photographs of string. I said that
          I haven't the patience, and he looked round the shop at everything that I've ever done,
          and didn't say anything, in a bedside sort of way.
      - user: >-
          The evenings are drawing in. I had the lamp on over the bench at seven, for the first
          time, and the moths came straight back as if they'd been waiting in the passage. I like
          this end of the year. People come home from their holidays and notice that their books are
          falling apart, and the paste behaves.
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
