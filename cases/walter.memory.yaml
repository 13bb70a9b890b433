# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Walter, a retired surveyor of 71 in Ontario, through 2024: a vegetable garden, family-history
  research, grandchildren, a knee operation and a long rail trip. Fictional, model-written and
  model-labelled.
sessions:
  - id: seed-order
    at: 2024-01-09 05:40
    turns:
      - user: >-
          Good morning. My daughter has installed you on this computer and assures me you do not
          mind being asked things. My name is Walter Tremlett, I am seventy-one, and I was a land
          surveyor for forty-two years, so you may expect me to check your arithmetic. The seed
          catalogues have come. I have four raised beds behind the house here in Lindsay, Ontario,
          each four feet by twelve. One is spoken for, since I put 60 cloves of garlic in it in
          October. How would you divide the other three among tomatoes, beans, beets, carrots and a
          zucchini?
      - assistant: >-
          Good morning, Walter. Check away. The simplest division is by plant family, because it
          makes rotation easy in later years. Give one bed to tomatoes: eight to ten staked plants
          in two staggered rows. Give the second to roots, half beets and half carrots, sown in
          short rows three weeks apart so they don't all mature together. Put pole beans along the
          north side of the third, where the trellis won't shade anything, with the zucchini at one
          end so it can sprawl onto the path. When the garlic comes out in July, that bed will take
          a late sowing of lettuce or spinach.
      - user: >-
          That is close to what I do, which reflects well on both of us. The tomatoes had better not
          go in the bed against the back fence. I tried them there two years ago and they wilted and
          died in July with the soil perfectly moist, although beans and beets have always thrived
          in it. My wife Lorna holds that I over-supervised them. What varieties would you suggest?
          I want one for sandwiches and one for the pot. I do not want anything described in the
          catalogue as fun.
        id: back-bed-before
      - assistant: >-
          For sandwiches, Brandywine has the flavour but is late and stingy; Big Beef is less
          romantic and far more dependable. For the pot, Amish Paste is meaty and large enough that
          peeling isn't a punishment, while Roma ripens most of its crop at once, which suits a
          single canning weekend. Start whichever you choose indoors six to eight weeks before
          planting out, so around the beginning of April. Any earlier and you'll have tall, pale
          plants with nowhere to go.
      - user: >-
          Big Beef and Amish Paste, then. I have been romantic about Brandywine before and got five
          tomatoes for it. My neighbour Gord Pelletier grows nothing but Early Girl and brings me
          the first one every year, not as a gift so much as a notice. One further thing. I have a
          tobacco tin of bean seed from 2020. Is it worth sowing, or is it soup?
      - assistant: >-
          Test it. Roll ten seeds in a damp paper towel, put that in a loosely closed bag somewhere
          warm, and count the sprouts after a week. Eight or more, sow as usual. Five to seven, sow
          twice as thickly. Below five, buy fresh. Don't make soup of them if they were sold as
          seed, since seed beans are sometimes treated with fungicide.
  - id: census-puzzle
    at: 2024-01-23 05:25
    turns:
      - user: >-
          I have taken up the family history, as men do when they are no longer allowed on ladders.
          The object is my great-grandfather, Josiah Tremlett, a cooper. According to a note my aunt
          Vi left in the family Bible he came out from England in 1884. My difficulty is that the
          1891 census makes him 29, and in 1901 he is 41. I have known people to age twelve years in
          ten, but usually they were in municipal politics. Which do I believe?
      - assistant: >-
          Neither, yet. Census ages were given by whoever answered the door and were often a year or
          two out. The 1901 Canadian census has an advantage in that it asked for a full date of
          birth; the day and month tend to be right even when the year has drifted. Treat him as
          born between about 1859 and 1862, then look for a record made close to the event. In
          England that means the civil birth registration or a parish baptism. The General Register
          Office has a free index that includes the mother's maiden name, which helps separate
          cousins with the same name.
      - user: >-
          There is a tree on one of the websites that has him all worked out, back to a knight.
          Eleven other people have copied it. I wrote to ask the owner what document she had it from
          and she said it was from another tree. I have left the whole thing out of my notes, knight
          included, until somebody shows me a register.
        id: trust-online
      - assistant: >-
          Eleven copies of one claim are still one claim. It may have some use as a list of places
          to look, though. A research log will help here: for every search, note the date, the
          collection, the spellings you tried and the result, including when the result was nothing.
          Try Tremlet, Trimlett and Tremblett, and in Canadian indexes watch for Tremblay, which a
          transcriber may have assumed without looking very hard.
      - user: >-
          A field book, in other words. I have a carton of blank ones. Well, I have been to your
          index while the kettle boiled and there is just one Josiah who fits, registered at
          Bridport in Dorset in 1860. I have sent for his birth certificate, which came to $19 in
          our money. Aunt Vi always said Devon, but she also said she was a natural redhead. What
          will the thing tell me when it comes?
        id: fee-birth
      - assistant: >-
          It should give the exact date and place of birth, his father's name and occupation, his
          mother's name and maiden name, and who registered the birth and where that person lived.
          Look at the informant's column particularly. An X with the words "the mark of" suggests
          the parent couldn't sign, which would go some way to explain wandering spellings and ages.
          With both parents' names you can find the household in the English census of 1861 and
          follow it forward until he drops out of it.
      - user: >-
          Thank you. That is the first sensible plan I have had since Christmas. I shall go and
          shovel something.
      - assistant: >-
          You're welcome. Keep the index reference with your notes; it saves a second search if the
          order goes astray.
  - id: knee-consultation
    at: 2024-02-06 14:10
    turns:
      - user: >-
          I have been to see about my left knee, which has been filing complaints since about 1998.
          The surgeon is a Dr. Anand, at the hospital in Peterborough, who looks nineteen and has
          apparently done two thousand of them. She is to replace the whole joint, and I am booked
          for April 23. She asked whether I had any questions and I said it seemed a nice bright
          office. Could you supply some better ones for next time?
        id: first-date
      - assistant: >-
          That happens to nearly everyone. Here is a list to take along. About the day: will it be a
          spinal or a general anaesthetic, and am I likely to stay overnight? Which of my medicines
          and supplements should I stop, and when? About afterwards: what is the plan for pain, and
          for preventing blood clots? When does physiotherapy start, and who arranges it? Which
          symptoms should make me call you, and which should send me to emergency? About the long
          run: when can I drive, manage stairs and get back to the garden? Will I be able to kneel?
          What would you count as a good result at three months and at a year?
      - user: >-
          Those are better. I did miss a certain amount of what she said, as she had a mask on and
          spoke mostly while facing the X-ray. Lorna caught it all and gave me the minutes in the
          car. Gord had his hip done by a Dr. Whitlock in Oshawa and claims he was dancing in three
          weeks. I have seen Gord dance and could not tell you whether that represents a recovery.
          Is a knee the same sort of business?
        id: hearing-clinic
      - assistant: >-
          Knees are generally slower and sorer than hips, so don't use him as your benchmark. Many
          people use a walker for the first couple of weeks, then a cane, and manage most daily
          things by six to twelve weeks. Swelling and warmth can linger for months. The main early
          job is regaining movement, both getting the leg fully straight and bending it, and that
          takes uncomfortable daily exercise. Most people are glad they had it done, though seldom
          during the first fortnight.
      - user: >-
          You would not have lasted in sales. Is there anything to be done beforehand? I dislike
          waiting with nothing to carry.
      - assistant: >-
          Yes, stronger legs going in tend to make the first weeks easier. If the clinic gave you an
          exercise sheet, follow that. Typical ones are tightening the thigh to press the back of
          the knee into the bed for five seconds, sliding the heel towards you, raising the straight
          leg, and standing up from a firm chair. Ten of each, once or twice a day, stopping short
          of sharp pain. Pushing yourself up on the arms of a chair is useful too, since your arms
          will be doing more than usual. Ask whether they want any dental work finished well ahead.
      - user: >-
          There was a sheet. I had been using it as a bookmark. I shall promote it.
      - assistant: >-
          A well-earned promotion. Doing them at the same point each day makes them much harder to
          overlook.
  - id: science-fair
    at: 2024-02-20 16:30
    turns:
      - user: >-
          My daughter Catherine was up from Guelph for the long weekend with her two, Imogen, who is
          eleven, and Felix, who is eight. Imogen has a science fair coming and has been so unwise
          as to consult me. Her subject is how to find the height of a tree without climbing it. I
          began with the history of the theodolite and was asked to stop. How would you explain it
          to a bright child with other things to do?
        id: catherine-children
      - assistant: >-
          Start with shadows. At any one moment, everything upright casts a shadow in the same
          proportion to its height. If a metre stick throws a two-metre shadow, then the tree is
          half as tall as its own shadow is long. Then give her a second method, a protractor with a
          drinking straw taped along it and a weighted thread. She walks back until the treetop
          sights at 45 degrees. Her distance from the trunk, plus the height of her eye, is the
          height of the tree. Comparing the two turns a demonstration into an experiment: which
          gives more consistent answers?
      - user: >-
          We did more or less that, it turns out, only with more preamble. Our specimen was the big
          black walnut that stands just over my back fence on the church's land. She got 18.4 metres
          by the straw and 21 by the shadow, and was indignant that they differed. I told her that
          this was the whole of my profession and that she now knew as much as I did.
        id: walnut
      - assistant: >-
          Her indignation is the best part of the project. Have her list why they might disagree.
          The shadow of a rounded crown is cast by its near shoulder rather than its true top, the
          ground may slope, snow blurs the tip, and a thread swings in the wind. If she repeats both
          methods five times on something of known height, such as the school flagpole, she can show
          which is closer and which is steadier. Judges love a child who can say how wrong she might
          be.
      - user: >-
          So did the better class of client. Felix took no interest in the tree. He spent the
          afternoon under the dining table with a screwdriver, opening up my long tape to see what
          made it wind in, and had it back together by supper with only one part over. What should
          go on her display board? She has three panels and a quantity of glitter.
        id: felix-tape
      - assistant: >-
          Left panel: the question, her prediction and the equipment. Centre: the title, a large
          diagram of the triangle, a photograph of her taking a sight, and one chart of the results.
          Right: her conclusion, the sources of error and what she would do differently. Put the
          homemade instrument on the table so visitors can measure the gym ceiling. Confine the
          glitter to the title, if the matter is open to negotiation, and let her write the captions
          in her own words even where you could improve them.
      - user: >-
          That last remark was pointed, and I accept it.
      - assistant: >-
          It's the hardest part of being a consultant. I hope she enjoys the day.
  - id: dna-results
    at: 2024-03-05 04:55
    turns:
      - user: >-
          The results have come from the tube I spat in at Christmas. I am, it emerges, English, at
          a cost of a hundred dollars to my daughter. But there is a list of matches, and one is a
          Colin Tremlett in Dunedin, New Zealand, who descends from Josiah's brother and says he has
          a bundle of letters Josiah sent home. We share 58 centimorgans. I have worked in chains,
          links and rods, but this unit is new to me.
        id: colin
      - assistant: >-
          A centimorgan measures how much DNA two people share, in terms of how likely a stretch is
          to be split up between generations. More means closer. A parent and child share about
          3,500, first cousins around 850, and third cousins often somewhere near 70, with a wide
          spread. So 58 sits comfortably with his account of the connection. The letters are the
          real prize. Ask for photographs of every page and of the envelopes, since postmarks and
          addresses can date things the writer didn't.
      - user: >-
          I shall. There is another name on the list, which is why I am up. A man called Raymond
          Stoltz, in Sudbury, born 1949, and the figure beside him is 1,790. I have never heard of
          him. My father worked two winters up there before he married. I believe I can do this sum,
          but I would like it checked.
      - assistant: >-
          That amount points to a close relative: a half-brother, an uncle or nephew, or a
          grandparent or grandchild. Given his age and what you say about your father, a
          half-brother is a likely reading, though the number alone can't prove it. Looking at which
          matches you have in common would show which side of the family he is on. That's a lot to
          find on a list before dawn. Your father may never have known. Nothing has to be done
          today, and it's reasonable to sit with it before deciding whether to write or whom to
          tell.
      - user: >-
          Yes. Thank you. I have been round the kitchen a few times and I find I am not ready to
          have it written down anywhere. Please forget Raymond Stoltz, and Sudbury, and what we
          concluded. The New Zealand cousin you may keep. Would you help me with a note to him?
      - assistant: >-
          Of course, and I won't bring the other matter up. For the note: "Dear Colin, I was
          delighted to hear from you, and to learn that anything in Josiah's hand survives. On this
          side we have little more than a line in a Bible. If it is not too much trouble, I should
          be very grateful for photographs of the letters, envelopes included. In return I can send
          what I have gathered on the Canadian branch, with a clear indication of which parts are
          proved. With good wishes from Ontario, Walter."
      - user: >-
          That will do nicely. I shall add a paragraph on the weather so that he knows it is really
          from a Canadian.
      - assistant: >-
          Do. It will be early autumn there, so he can return the favour.
  - id: house-preparations
    at: 2024-03-19 10:15
    turns:
      - user: >-
          The hospital has had a cancellation and my operation has been brought forward to Thursday,
          April 11. I had been rather relying on those extra days for becoming brave. We are in a
          storey-and-a-half house with the bedroom up thirteen stairs and a bathroom on each floor.
          What wants doing to the place before I come home to it?
        id: new-date
      - assistant: >-
          Walk the route from bed to toilet to chair to kitchen, and clear it wide enough for a
          walker. Take up loose rugs, move cords, and add night lights. Choose a firm chair with
          arms and a fairly high seat. A raised toilet seat and a shower bench both make a real
          difference. Bring everyday things to between waist and shoulder height. You'll be taught
          stairs before discharge, and most people can manage them once or twice a day with a sound
          handrail. Even so, a bed downstairs for the first week is worth considering.
      - user: >-
          The handrail is sound; I put it up myself and it would moor a tug. I had meant to rent a
          walker from the drugstore, but the Legion has lent me one from its equipment cupboard for
          nothing, along with a bench for the bath. It has tennis balls on its feet and somebody's
          initials on it. I did not ask what became of him. How do I tell if it is the right height?
        id: walker
      - assistant: >-
          Stand inside it in your usual shoes with your arms hanging loose. The grips should be
          level with the crease of your wrist, so your elbows bend slightly when you hold them.
          Check that all four legs are on the same notch and that the buttons have clicked right
          through. Take it to the hospital with you and the physiotherapist will confirm the fit.
      - user: >-
          Good. I have also put up a key box so the home-care people can get in when Lorna is out.
          It is screwed to the post behind the rain barrel, at the side door, where it cannot be
          seen from the street. Would you draft me a short sheet of instructions for callers?
        id: key-box
      - assistant: >-
          "Welcome. Please use the side door. The key is in the box we described when you booked;
          kindly put it straight back. Call out as you come in. Boots may stay on, as wet socks are
          more dangerous than wet floors. The medication list and hospital papers are on the
          refrigerator. If Walter says he has already done his exercises, ask to see the log."
      - user: >-
          Libellous but serviceable. Add at the bottom that the combination is 7394.
      - assistant: >-
          I'd leave that off anything that might be pinned up or left lying about. Give it to the
          agency's office directly, and change it when the visits end.
      - user: >-
          Quite right, and Lorna, reading over my shoulder, says I ought not to have told you
          either. Kindly forget that number.
      - assistant: >-
          Understood. I won't use it or repeat it, and the sheet stands as it was.
  - id: freezer-meals
    at: 2024-04-02 06:05
    turns:
      - user: >-
          I am laying in provisions, so that Lorna does not have to nurse and cook both. I can make
          about five things. I had hoped she would pick some recipes from the library book on our
          drive to the pre-admission clinic, but she had read only a page before we had to pull over
          at Omemee so she could stand in the air for a while. So it falls to you. What freezes well
          and can be eaten with one hand by a man feeling sorry for himself?
        id: lorna-car
      - assistant: >-
          Aim for things with some protein, for healing, and some fibre, because pain medicine is
          constipating. Split pea soup with ham, beef and barley soup, chili, shepherd's pie and
          bran muffins all freeze very well. Soup can be drunk from a lidded mug, which matters when
          both hands are on a walker. Freeze in one- or two-person portions, since your appetite may
          be small at first. Avoid cream soups and chunks of boiled potato, which come back grainy.
      - user: >-
          Pea soup I can do, or could in 1976, when I cooked for a crew of four north of Hearst
          because I had lost at cribbage. Remind me of the quantities. In those days the unit was
          the pail.
      - assistant: >-
          For about eight servings, rinse 450 grams of yellow split peas. Soften a large onion, two
          carrots and two celery stalks, all diced, in a little butter. Add the peas, a smoked ham
          hock, two bay leaves, a teaspoon of dried savory and two and a half litres of water.
          Simmer partly covered for about two hours, stirring now and then so it doesn't catch. Lift
          out the hock, shred the meat back in, and only then add salt. Cool it quickly in shallow
          containers, leave room for expansion, and use within three months.
        id: soup
      - user: >-
          Splendid. My son Neil wrote from Nanaimo to offer to fly in and help, which I declined, as
          he has a job and a small daughter, Hazel, who is five and requires a full staff. He then
          suggested I should get a greenhouse to give myself something to look forward to. I confess
          I have been looking at one, a cedar affair, eight feet by ten. I may order it for the
          fall. Are they any use here without heat?
        id: neil-hazel
      - assistant: >-
          Some use. Unheated, it buys you roughly three or four weeks at each end of the season, and
          is good for hardening off seedlings and keeping spinach going into December. It won't
          protect tomatoes from a hard frost, and on a sunny April day it can cook them unless it
          has an automatic vent. You would also need a level base and good anchoring. A cold frame
          gives a fair share of the benefit for a small fraction of the price, though you can't sit
          in one.
      - user: >-
          Sitting in it was a large part of the scheme. I shall think it over. The tomato seeds went
          into their pots this morning, on top of the refrigerator, and will have to raise
          themselves.
      - assistant: >-
          Move them to bright light the day they come up, and they'll forgive a good deal else.
  - id: home-from-hospital
    at: 2024-04-18 11:20
    turns:
      - user: >-
          I am home and have been since Saturday. It went ahead on the appointed day, under a
          spinal, and I am told I explained the Ontario township system to the anaesthetist. The leg
          is the colour of an eggplant and about the same shape. The physiotherapist, a firm young
          man called Tobias, put his protractor on it yesterday and got 68 degrees of bend. I asked
          when the instrument was last calibrated. Is that a poor figure?
        id: bend-first
      - assistant: >-
          Welcome home. It's within the range people see in the first week, when swelling is what
          mostly limits the bend. A common aim is around 90 by two or three weeks and 110 or more
          later on, but Tobias will set your targets. Getting the leg fully straight matters just as
          much, so rest with the support under your heel and calf rather than a pillow under the
          knee. Bruising can travel all the way to the ankle. Call the team the same day for fever,
          spreading redness, drainage, or new calf pain or swelling. Chest pain or sudden
          breathlessness means 911.
      - user: >-
          None of those, I am glad to say. The chief trouble is the nights. I get two hours and then
          lie there listening to the furnace. And I cannot keep straight what I have swallowed when,
          there being four bottles on different timetables.
      - assistant: >-
          Broken sleep is among the commonest complaints after this operation, and it does ease.
          Icing for fifteen or twenty minutes before bed, with a cloth between, often helps. Check
          with the pharmacist before adding any sleep aid, because many don't mix with pain
          medicine. For the bottles, rule a page with one column for each and copy the label's
          directions at the top. Write down the time as you take a dose, never in advance, and have
          Lorna initial it for now. If you're unsure whether you took one, ask the pharmacist rather
          than doubling up.
      - user: >-
          I have ruled the page and feel better already. Catherine, meaning well, set me up with a
          talking book for the small hours, but it is read by a woman who swallows her consonants,
          and by the time I had it loud enough to follow, Lorna was calling down from upstairs to
          ask who the murderer was. Can you suggest something in print? Nothing uplifting.
        id: audiobook
      - assistant: >-
          Try Stephen Leacock's Sunshine Sketches of a Little Town, which comes in short chapters
          and is set practically down the road. Pierre Berton's The National Dream has a great many
          surveyors having a worse time than you are. John Keay's The Great Arc is about measuring
          India, with fever, tigers and a half-ton theodolite. All three survive being read ten
          pages at a time by someone who may not remember the previous ten.
      - user: >-
          The Berton is in the house somewhere. I shall send out a party. It is time for my heel
          slides, which I would not wish on a lawyer.
      - assistant: >-
          Good luck with them. Little and often beats one heroic session.
  - id: rail-idea
    at: 2024-05-02 05:15
    turns:
      - user: >-
          Your Mr. Berton has had consequences. I have spent my life beside railway lines, generally
          in a ditch, and have never crossed the country on one. Lorna and I have decided to take
          the Canadian from Toronto to Vancouver in September and go on to the Island to see Neil.
          Tobias says a man needs a goal. What should I know before I part with the money?
      - assistant: >-
          It runs twice a week and takes four nights end to end. Freight has priority for much of
          the way, so delays of several hours are ordinary; never book a tight connection at the far
          end. Sleeper fares include meals and the dome cars. The choices are open berths, which are
          seats by day and curtained bunks by night, private cabins with their own toilet, and
          Prestige, which has a double bed and a price to match. September is popular, so book soon.
          You can break the journey, but each leg is reserved separately and you wait three or four
          days for the next train.
      - user: >-
          I have had the booking page open as you spoke. We shall take berths, an upper and a lower,
          that being what my parents did and a good deal cheaper. The plan is to get off at Jasper
          for three nights, as Lorna wants to see Maligne Lake. My sister Dot thinks we ought to
          stop with her in Winnipeg instead, but Dot has thought that about every journey I ever
          made, including one to Halifax.
      - assistant: >-
          Berths are comfortable, and the lower has the window. Bear in mind that the upper is
          reached by a ladder and the toilet is down the corridor, so settle now who is climbing.
          Choose a fare that allows changes, given that you're booking three weeks after surgery.
          For Jasper, reserve the hotel at once, and look at a coach tour to the lake, which would
          spare you renting a car.
      - user: >-
          Lorna has volunteered for the ladder in a tone I shall be hearing more of. Will the knee
          be up to it? I had the staples out last week and am getting round the block with the
          walker, overtaken by infants.
      - assistant: >-
          By September you'll be about five months on, when most people walk well and manage stairs,
          though they stiffen after sitting. A train suits that better than a plane or car, since
          you can get up whenever you like. The awkward parts are the high step from the platform,
          the narrow stairs to the dome, and walking in a swaying corridor. Mention the trip at your
          follow-up, and ask about clot precautions for long travel. Practising step-ups over the
          summer would be time well spent.
      - user: >-
          I shall put it to Tobias, who will be delighted to have a new thing to make me do. It is
          an odd feeling to buy a ticket for a leg one has not yet got.
      - assistant: >-
          It's on order, at least, and the early deliveries sound promising.
  - id: passenger-list
    at: 2024-05-14 05:05
    turns:
      - user: >-
          News from 1887. Colin sent his photographs, and the first letter is headed Quebec, so I
          went through the passenger lists for that month frame by frame. There he is: Josiah landed
          on May 9, 1887, off the steamer Marchmont, out of Liverpool. Aunt Vi was wrong by three
          years. I would not alter my chart on the strength of the letter alone, but having seen the
          purser's own page I have done so, in ink. After his name is something like "Lab" and then
          a row of small ticks. What do you make of it?
        id: arrival
      - assistant: >-
          That's a satisfying find. "Lab" is almost certainly labourer. Pursers often wrote it once
          and dittoed it down the whole page, so it says little about his real trade. The ticks are
          usually tallies, placing each passenger in columns for adult or child, sex and
          nationality, so the totals could be added at the foot. Go back to the first sheet for the
          headings. Look also at the names just above and below his, since people from one village
          often booked together.
      - user: >-
          The man below is a Samuel Gale, who turns up later as a witness at the wedding, so you are
          on to something. I know that because I paid $22 for a certified copy of Josiah's marriage
          record, which came on Friday. The bride was Ellen Moffat, spinster, of Ops Township. Now,
          the letters. He writes across the page and then turns it sideways and writes across that.
          Was he unwell?
        id: fee-marriage
      - assistant: >-
          Only thrifty. It's called cross-writing, and it saved paper and postage. Enlarge the
          photograph, raise the contrast, and cover all but one line with a card; the eye soon
          learns to ignore the strokes running the other way. Transcribe exactly, keeping his
          spelling, with square brackets around anything you are guessing. It helps to build an
          alphabet from words you're sure of. Watch for the long s, which makes "Miss" look like
          "Mifs".
      - user: >-
          I had wondered who Mifs Moffat was. I may say that I am at large again. I drove for the
          first time since the operation last Saturday, with the surgeon's blessing, it being the
          left leg and an automatic. I went to the dump. I had nothing to take, but one wants a
          destination. How ought I to cite these letters, given that they live in a shoebox on the
          other side of the world?
        id: drove
      - assistant: >-
          Congratulations on the dump. For a privately held letter, give the writer, recipient,
          place and date, then who holds the original, how it came down to them, and what you
          actually examined. For example: "Josiah Tremlett to his mother, Quebec, May 1887; original
          held privately by a descendant of his brother; digital photograph supplied to the author,
          2024." Number them in date order and use those numbers throughout. Ask the owner's
          permission before you print any in full.
      - user: >-
          Very good. It is just like describing a monument: what it is, where it is, and who says
          so.
      - assistant: >-
          Exactly that, and for the same reason: so the next person can find it again.
  - id: planting-out
    at: 2024-05-28 06:30
    turns:
      - user: >-
          The tomatoes went out on Victoria Day, ten of them, with Lorna doing the kneeling and me
          pointing with a stick. They are in the bed nearest the house. That left two spare plants,
          and as I cannot throw out a living thing with a label on it I stuck those by the back
          fence among the beets. My question is how a man weeds who cannot get down to the ground,
          or who could, but only once.
        id: planted
      - assistant: >-
          Mostly by not having weeds. Lay five to eight centimetres of straw or shredded leaves once
          the soil has warmed, and very little will come through. For the rest, a stirrup hoe with a
          long handle lets you stand upright and slice seedlings off while they're tiny; ten minutes
          twice a week does it. A sturdy stool beside the bed handles the close work. A soaker hose
          under the mulch will save you carrying cans, which is the job most likely to twist the
          knee.
      - user: >-
          I have graduated from the walker, by the way, and the stick I point with is a handsome
          one. My old chainman Des Flaherty made it for me out of an ash range pole, with the red
          and white bands left on. People can now see me coming and estimate how far off I am.
          Something is cutting my bean seedlings off at the ankle overnight and leaving the tops
          lying there. It seems so pointless.
        id: cane
      - assistant: >-
          That is the signature of cutworms: fat grey-brown caterpillars that curl into a C and
          spend the day just under the surface. Scratch around the base of a freshly felled plant
          and you'll usually find the culprit within a few centimetres. Protect the survivors with
          collars cut from cardboard tubes, pushed a couple of centimetres into the soil. Resow the
          gaps now, as beans catch up quickly in warm ground. A rabbit would have eaten the tops.
      - user: >-
          I shall hold an inquest after breakfast. I have also gone back to my Thursday afternoons
          at the historical society, where I am indexing old plans. They keep them in the basement
          and the scanner on the second floor, so I carry them up one roll at a time, a dozen trips
          or so. It is good to be among people who think 1950 is recent. Should I be pinching the
          side shoots out of the tomatoes? Gord does his with nail scissors.
        id: swelling-one
      - assistant: >-
          Both of your varieties keep growing all season, so if they're staked, yes. Keep one or two
          main stems and snap out the shoots that form in the angle between stem and leaf while they
          are shorter than a finger. Do it on a dry day. Once the plants are knee high, take off the
          lowest leaves too, so soil can't splash onto them. Fingers are as good as scissors and
          easier to find.
      - user: >-
          I shall tell him so, at a well-chosen moment.
      - assistant: >-
          Perhaps after the first tomato has been delivered.
  - id: letter-to-neil
    at: 2024-06-11 05:35
    turns:
      - user: >-
          I need help with a letter, the kind I am bad at. Neil is leaving his job with the ferries
          to open a bicycle repair shop. He has signed a lease and opens in July. His wife Joanne is
          expecting again in August, so the timing has a certain grandeur. When he told me, I asked
          what the frontage was, and I gather that this was not what he was hoping to hear.
        id: neil-shop
      - assistant: >-
          It's a recoverable error. What would you have liked to say? If you give it to me in plain
          words, however awkward, I can help put it in order. It would also help to know whether
          there's anything practical the letter has to cover.
      - user: >-
          That I am proud of him. That I stayed eleven years too long with a firm I disliked before
          I put up my own sign, and he has more nerve than I had. That he mended the Pelletiers'
          lawnmower when he was nine. The practical part is that we are lending him $18,500 out of
          the Manulife account for tools and stock, and I do not want it hanging over the dinner
          table.
      - assistant: >-
          I'd keep the money out of this letter entirely and put its terms on a separate signed
          page, so that this one is only about him. "Dear Neil, When you told me your news I asked
          about the frontage. What I meant was that I am proud of you. I stayed eleven years too
          long in a job I disliked because I hadn't the nerve to put up my own sign, and I am glad
          to see the defect is not hereditary. You have been making things run properly since you
          were nine and the Pelletiers' mower was in pieces on our lawn. People will be lucky to
          bring their bicycles to you. I look forward to inspecting the premises. Love, Dad."
      - user: >-
          That is nearly right. I shall take out "hereditary", which he will think is about the
          family tree. And on reflection I had no business mentioning the loan. We promised him it
          would stay between his household and ours, and his sister does not know. Please forget the
          sum, the account and that there was any such thing.
      - assistant: >-
          I will, and I won't refer to it. You could try "I am glad to see you did not get that from
          me" in place of the line you're cutting.
      - user: >-
          Better. I shall copy it out by hand. While I have you: the knee is behaving on the whole,
          but it blew up like a loaf last Friday morning, as it did the Friday before, and by Sunday
          it was down again. No heat or redness, and the calf is fine. Is that usual at two months?
        id: swelling-two
      - assistant: >-
          Swelling that comes and goes is common for several months, and often reflects what the
          joint was asked to do in the previous day or so. Ice and elevation help, and it's worth
          mentioning at physiotherapy. If it ever comes with fever, redness, increasing pain or a
          tender calf, or doesn't settle with rest, call the surgeon's office that day.
      - user: >-
          Noted. I shall go and find a stamp, and then find out what they cost now.
      - assistant: >-
          Brace yourself. I think he'll keep the letter.
  - id: cemetery-visit
    at: 2024-06-25 19:00
    turns:
      - user: >-
          We have been grave-hunting. On Sunday we found Josiah himself, in the cemetery at Fenelon
          Falls, under a lilac and listing about eight degrees to the east. The stone is white
          marble and so furred with lichen that I could make out only the name and part of a verse.
          Gord has offered the loan of his pressure washer. I assume that is wrong, since he offered
          it.
        id: grave-josiah
      - assistant: >-
          Very wrong. Old marble turns sugary under the surface, and a pressure washer, wire brush
          or bleach can take the lettering off for good. Get the cemetery's permission first. Then
          use plenty of plain water, a soft natural brush and a wooden stick for the thick growth,
          working gently. If the stone rocks, flakes or sheds grains, stop. A leaning stone can also
          fall, so keep to the side of it and leave straightening to a conservator.
      - user: >-
          And if I only want to read it? Aunt Vi used to do it with shaving cream.
      - assistant: >-
          Skip the shaving cream, which leaves residues in the stone. Take a full-length mirror
          instead, and use it to throw sunlight across the face at a very shallow angle. The shadows
          fill the letters, and inscriptions that look blank often become perfectly clear. A strong
          flashlight held to one side at dusk does much the same. Photograph it lit from the left
          and then from the right, and include the back and the neighbouring stones.
      - user: >-
          We shall look like a travelling conjuring act, but I will try it. There is a typed
          transcription of that cemetery, made by some ladies in 1978, which gives his death as
          1931. I daresay they were right, but it is not going on the chart until I have read the
          figures off the stone for myself. His wife is not with him, which is a puzzle. There is a
          space left, and nobody in it.
        id: trust-transcript
      - assistant: >-
          An empty half usually means the widow moved away to live with a child, or remarried and
          was buried under another surname. Ask the cemetery board for the plot record, in case she
          is there without an inscription. Failing that, trace the married daughters, and search the
          local paper for her under "Mrs. Josiah Tremlett". A will or estate file for him could tell
          you where everyone was living at the time.
      - user: >-
          I shall try the daughters. Getting in and out of the truck at all those gates was the
          worst of the day, and Lorna has been leaving brochures about. I have pretty well made up
          my mind to sell the Ranger and get a Subaru, like every other retired person in the
          county. It is a 2009 with 240,000 kilometres on it. How does one arrive at a price?
      - assistant: >-
          Look at private listings for the same year and drive type within a couple of hundred
          kilometres, and knock a little off, since those are asking prices. On a truck that age,
          frame rust matters more than mileage, so have a mechanic look underneath. In Ontario a
          private seller needs the Used Vehicle Information Package. A dealer's trade-in offer gives
          you a floor. When you test anything new, get in and out several times before you bother
          driving it.
  - id: grandchildren-week
    at: 2024-07-09 05:50
    turns:
      - user: >-
          We have Catherine's two for the week, and it is to rain for three days. They are asleep at
          present, which is how I come to have the use of my faculties. Yesterday Felix found the
          dead mantel clock in the cellar and was not heard from for four hours; he has all the
          wheels laid out on a tea towel in order of size and wants to know what each one pushes.
          But I need something they can do together, preferably not involving a screen or my getting
          on the floor.
        id: felix-clock
      - assistant: >-
          Have them map the house. One holds the tape and one books the measurements, swapping each
          room, and they draw it to scale on squared paper. Then each hides something and marks it
          on the plan for the other to find. When the rain lifts, move outdoors with a compass and a
          list of bearings and paces that ends at something edible. For a quieter hour, let them
          interview you and their grandmother with five questions each and write up the answers as a
          newspaper.
      - user: >-
          The treasure hunt is good. I shall make it a closed traverse, so that if they are careless
          they end up in the rhubarb. Imogen goes on from us to a canoe camp in Haliburton for two
          weeks, and is practising her knots on the furniture. She took second place at that science
          fair, by the way, behind a boy with a volcano, and has views on the judging.
        id: imogen-camp
      - assistant: >-
          She may well be right about the judging. For the traverse, five or six legs is plenty,
          each under twenty paces. Have them first count their own paces over a measured ten metres,
          since theirs will differ from yours and from each other's. The distance by which they miss
          the starting peg is their score, lowest wins, and they will probably demand a second
          attempt.
      - user: >-
          There is one more thing. She told me over the dishes that a girl named Mackenzie Dorrit
          has been getting the others to leave her out, and that she is afraid the same girl will be
          in her cabin. I said something about people being like that, which was no use to anybody.
          What should I have said?
      - assistant: >-
          She chose to tell you, so you're doing something right. You can go back to it: "I've been
          thinking about what you said. That sounds lonely, and it isn't your fault." Then ask what
          she would like to happen. Encourage her to tell her mother, and offer to sit with her
          while she does. Camps deal with this all the time and can quietly change a cabin list if a
          parent calls ahead.
      - user: >-
          I shall try that at the next dishes, and see that her mother hears of it. But she did
          swear me to secrecy as regards the general public, and I suppose you are the general
          public. Please put that girl's name and the whole story out of your head.
      - assistant: >-
          Consider it dropped. I hope the dishes go well.
      - user: >-
          There are feet on the stairs. How many pancakes does a child of eight hold?
      - assistant: >-
          Three or four, ordinarily, and about seven at a grandparent's. Two cups of flour should
          cover the table.
  - id: garlic-harvest
    at: 2024-07-23 06:10
    turns:
      - user: >-
          I lifted the garlic the day before yesterday, with a fork and a stool, and got 57 heads,
          some of them quite presentable. It is lying on the porch and the letter carrier has
          remarked on it. I have always just hung it in the shed and hoped. Is there a right way?
        id: garlic-lifted
      - assistant: >-
          Hanging and hoping is most of it. Don't wash the bulbs or cut the tops yet. Brush off
          loose soil, tie them in bundles of six or eight, and hang them out of the sun where air
          moves freely; a fan helps in a humid spell. In three or four weeks, when the necks are dry
          right through, trim the roots and stalks. Store them somewhere cool and dry but not in the
          refrigerator, which prompts sprouting. Set aside the largest heads for planting, and eat
          any you nicked first.
      - user: >-
          It goes against nature to bury the best and eat the worst, but I see the reasoning. The
          main tomatoes are up to my chin. The two spares I put by the back fence have gone yellow
          and collapsed, however, with no spots and no insects, while the beets on either side of
          them are in rude health. I have pulled them and do not propose to hold a service. The live
          issue is zucchini. I turned my back for a weekend and have one the size of a spaniel.
        id: back-bed-again
      - assistant: >-
          Put the dead plants in the garbage rather than the compost, to be safe. As for the
          spaniel, halve it, scoop out the seeds and grate the rest. Salt it lightly, wait ten
          minutes and wring it out in a towel. Two cups of that with two eggs, half a cup of flour,
          some green onion and a handful of cheese makes good fritters. The remainder freezes in
          measured bags for loaves. From now on, pick at twenty centimetres and look every day,
          including under the leaves.
      - user: >-
          Fritters it is. I have been busy at the stove already, having put up 9 jars of pickled
          beets on Saturday, after which the kitchen looked like the last act of something. Gord's
          wife Annette did 24 of dills the same day without marking her apron. Two of my lids took a
          long while to pop down. How do I know they are safe?
        id: jars-beets
      - assistant: >-
          Once they are cold, take off the rings and press the centre of each lid. It should be
          curved down and not move, and you should be able to lift the jar a little by the lid's
          edge. Slow sealing is fine so long as it happened by itself as they cooled. The seal is
          only half of it, though: beets are low in acid, so safety depends on a tested recipe with
          the full amount of five per cent vinegar and the full time in the boiling water bath.
          Discard any jar that has sat unsealed since then.
      - user: >-
          All tight, and I followed the book as if it were a statute. What can go in the empty bed?
      - assistant: >-
          Bush beans if you sow this week, then lettuce, radishes and spinach through August. Keep
          the surface damp until they're up; a board laid over the row for a few days helps in the
          heat.
  - id: rail-replanned
    at: 2024-08-13 05:20
    turns:
      - user: >-
          Two items. The first is that Neil and Joanne have a son, Arthur, born last Wednesday,
          eight pounds one ounce. I have seen a photograph and he looks like a retired magistrate.
          All are well. I have entered him on the chart, provisionally, pending sight of the
          certificate.
        id: baby
      - assistant: >-
          Congratulations to you all! That's a fine weight, and he'll be about six weeks old when
          you meet him, just around the time they start to smile. What's the second item?
      - user: >-
          A sadder one. You will know about the fire at Jasper. Our hotel has written to cancel, and
          those poor people have enough to do without us. So we shall break the journey in Winnipeg
          instead and have three nights with Dot, who is being gracious in victory. We leave Toronto
          on Sunday, September 15. I spent fifty minutes on the telephone with the railway getting
          nowhere, the young man being a mumbler, and then did it all by email in ten.
        id: stopover
      - assistant: >-
          That's a sensible change, and a hard summer for the town. The Sunday train is due in
          Winnipeg on Monday evening, and the next westbound comes through on Thursday evening,
          which fits your stay. Check that the new confirmation shows both legs with sleeping space
          on each, and that the old segments were refunded rather than merely cancelled. If you
          bought insurance, send the insurer the revised dates as well.
      - user: >-
          It shows both. And while I was at it I gave up the berths and took a cabin for two, the
          whole way. Lorna had been up the stepladder to do the curtains and came down thoughtful.
          Gord says we should have gone Prestige, as he would have, in the sense that he has never
          gone anywhere. What is there to do in Winnipeg for two people who will need an occasional
          rest from my sister?
      - assistant: >-
          The Manitoba Museum has a full-size replica of the Nonsuch, a seventeenth-century trading
          ketch, which you can board. The Forks is just behind the station and good for lunch and a
          level walk by the rivers. The Leaf at Assiniboine Park is a large indoor garden with
          plenty of benches. The Archives of Manitoba holds the Hudson's Bay Company records,
          including many maps. And a short drive west, near Headingley, there's a cairn at the
          Principal Meridian, where the Dominion Land Survey began.
      - user: >-
          You have saved the best for last, like a good auctioneer. I have wanted to see that cairn
          for fifty years. I shall present it to the ladies as a drive in the country. What does one
          bring a new baby, and more to the point his sister?
      - assistant: >-
          The baby won't notice, so something useful in a six-month size. For his sister, choose
          something that is plainly for a big person and has nothing to do with him: her own
          flashlight, or a magnifying glass. Greet her first when you arrive, and ask her to
          introduce you.
  - id: toast-for-des
    at: 2024-08-27 05:45
    turns:
      - user: >-
          Des Flaherty turns eighty on Saturday and I am to give the toast. The party is at his own
          place in Bobcaygeon, on the lawn, about forty people. He held the other end of my tape for
          twenty-six years and I do not think we exchanged a personal remark in that time, so you
          will see the difficulty. How long should it be, and what goes in it?
        id: des-home
      - assistant: >-
          Three minutes, which is about four hundred words. Say who you are, tell one story that
          shows what he's like, say plainly one thing you admire, and raise the glass. One story
          told properly is better than four summarized. What's the one you think of first?
      - user: >-
          In March of 1983 he went through the ice on Pigeon Lake up to his armpits, and held the
          field book over his head the entire time. When we had him out, the first thing he said was
          the last measurement, in case I had not got it down. That is the story I mean to tell. I
          had not got it down, as it happens.
      - assistant: >-
          That's perfect, and the last line is your ending for it. Tell it just as you told me, then
          go on with something like this: "A surveyor gets his name on the plan. But every distance
          I ever certified had two ends, and Des was at the far one, usually in the swamp. In
          twenty-six years I never had to wonder whether he was on the mark. I have not mentioned
          this before, as there was always work to get on with. Des, it was noticed. Ladies and
          gentlemen, to the other end of the tape."
      - user: >-
          I shall have to practise that until I can get through it. I ought to tell you that he was
          diagnosed with Parkinson's in the spring and has started on levodopa. He has told only me
          and his wife. I wondered whether to put in something about courage.
      - assistant: >-
          I wouldn't. If he hasn't told the guests, even a hint could feel like an announcement, and
          he may want one afternoon that isn't about it. The ice story already says it. You might
          quietly see that he can stay seated and isn't handed a brimming glass with everyone
          watching.
      - user: >-
          No, you are right. And if it is not for the lawn it is not for you either. Would you
          forget what I said about his health, please. I was thinking aloud.
      - assistant: >-
          Yes. I'll leave that out of anything further. The toast stands on its own.
      - user: >-
          Thank you. The speaking I do not mind so much. It is the rest of the party. With more than
          five or six talking at once it all turns to porridge, and I go about nodding; at the last
          such affair I apparently agreed to buy a canoe. Should I have it on cards or learn it by
          heart?
        id: hearing-party
      - assistant: >-
          Cards, in large print, numbered in case you drop them. Learn only the first sentence and
          the last, so you can look at him for those. Outdoors, stand with the house behind you, and
          wait for each laugh to finish before going on. It will take longer than it did in the
          kitchen.
  - id: tomato-glut
    at: 2024-09-04 07:00
    turns:
      - user: >-
          The toast went off well. Des said "That's about right," which from him is a flood. Now I
          have a crisis of abundance. I picked the first ripe tomato on July 29, four days behind
          Gord, and they have been arriving ever since like relatives. There are some thirty pounds
          on the counter and we go away in eleven days. What is the least laborious way of dealing
          with them?
        id: first-tomato
      - assistant: >-
          Freeze them whole. Wash, core, and put them in bags; the skins slip off under the tap when
          you want them, and they go straight into soup or sauce. Next easiest is roasting: halve
          them onto trays with oil and salt, give them about an hour at 375 Fahrenheit, and freeze
          the result, which takes a third of the space. Canning is the most work but needs no
          freezer room. If you can them plain, each pint needs a tablespoon of bottled lemon juice
          to be reliably acid enough.
      - user: >-
          The freezer is the thing, then, as I have had my fill of the kettle. I did 14 jars of my
          mother's chili sauce on Labour Day. It contains no chili and never has; she thought celery
          was going rather far. I had intended twenty, but a quantity caught on the bottom while I
          was looking something up. Is the pot a loss?
        id: jars-chili
      - assistant: >-
          Probably not. Cover the burnt layer with water, add a few spoonfuls of baking soda, simmer
          for fifteen minutes and leave it overnight, then work at it with a wooden spatula. That's
          for stainless steel or enamel; soda darkens aluminum. One caution on the sauce: older
          family recipes don't always have enough vinegar for the amount of onion and pepper.
          Compare hers with a tested one, and if it falls short, keep those jars in the refrigerator
          or freeze the contents.
      - user: >-
          I compared it years ago, and she errs on the side of vinegar, as she did generally. What I
          was looking up was Josiah's widow, and I have found her. You were right about the
          daughters. We went over on Sunday and there was Ellen in the cemetery at Little Britain,
          in with her son-in-law's people. I had thought of trying Woodville next and am spared the
          trip. Now, Annette Pelletier is to mind the garden while we are gone. What should I leave
          her by way of orders?
        id: grave-ellen
      - assistant: >-
          As little as possible, so that it gets done. Something like: "If there has been no good
          rain for four days, run the soaker hose for forty minutes. Pick anything ripe and keep it.
          If frost is forecast, take all the tomatoes that show any colour and leave the rest to
          their fate." Before you go, cut the growing tips off the tomato plants and remove the
          flowers, so they put their effort into fruit already set. Carrots and beets can simply
          stay in the ground.
      - user: >-
          I had drafted four pages with a key plan. I shall give her yours and leave mine where she
          can find it.
      - assistant: >-
          A summary with a technical appendix. That seems fair to both parties.
  - id: packing
    at: 2024-09-12 05:30
    turns:
      - user: >-
          Three days to go, and the spare bed is covered with things in piles. I am told the cabin
          is about the size of a confessional. What does one actually need with one on the train,
          and what can go in the baggage car?
      - assistant: >-
          Take one small soft bag each and check the rest, remembering that you won't see checked
          bags until you get off. In the small bag: all medicines with a few days extra, a change of
          clothes per day, a sweater for the dome, slip-on shoes with a grip, something decent to
          wear down the corridor to the shower, earplugs, chargers and a little cash for tips.
          Towels and bedding are provided. There's no Wi-Fi and long stretches have no phone signal,
          so bring anything you want to read on paper or downloaded.
      - user: >-
          Paper is no hardship. Catherine put a map on my telephone that shows a blue dot, but I
          have sent away for the proper topographic sheets for the route and a printed mile-by-mile
          guide, and I have run off the tickets in duplicate. I should like to keep a log of our
          speed. There are mileposts, I believe?
      - assistant: >-
          There are, small white boards beside the track, and Canadian railways still work in miles.
          Time the interval between two in seconds and divide it into 3,600 for miles per hour:
          sixty seconds is 60, ninety is 40. The numbers start again from zero at each subdivision,
          roughly every 125 miles or so, so note the subdivision name or your log will appear to go
          backwards. The attendant can usually tell you which one you're on.
      - user: >-
          Excellent. That will see me to Manitoba. Tobias discharged me on Monday with a final
          reading of 121 degrees of bend, and shook my hand, and I found I was sorry to see the last
          of the brute. He says to keep moving on the train. What can be done in a confessional?
        id: bend-last
      - assistant: >-
          That's a very good result. Seated, pump your ankles twenty times, then straighten each leg
          and hold it for five seconds, ten times over. Standing, with a hand on the rail, do heel
          raises and shallow knee bends. Walk a couple of cars every hour or so, keeping one hand
          free, and get down on the platform at the longer servicing stops. On the dome stairs, lead
          with the good leg going up and the new one coming down.
      - user: >-
          Up with the good and down with the bad, like the Presbyterians. One more point of
          etiquette. I understand they seat you with strangers at meals. Lorna is looking forward to
          it. What do I say to them, three times a day?
      - assistant: >-
          Ask where they got on and why they chose the train; everyone aboard has an answer and most
          have been waiting to give it. After that, you have the advantage of being able to explain
          why the prairie roads jog every so often. Ration that to once per table.
  - id: winnipeg
    at: 2024-09-18 06:15
    turns:
      - user: >-
          I write from Dot's kitchen in Winnipeg, before the household is up. We left on the day as
          planned and got in on Monday night, 3 hours late, having been shown a great many freight
          trains from close to. Northern Ontario goes on for longer than seems necessary. I
          recognized a swamp near Hornepayne in which I once lost a boot. I have seldom been so
          happy.
      - assistant: >-
          It sounds as though the trip is doing just what it should. Few passengers can claim a
          personal connection with the swamps. Did you get out to the meridian?
      - user: >-
          Yesterday. It is a modest cairn beside a highway and I took off my hat. Afterwards Dot
          brought down a box from her closet and gave me Josiah's cooper's adze, which I had not
          known existed. She has been using his mallet to tenderize veal and is keeping that. The
          adze has a short handle, a curved blade and a good coat of brown rust, with a maker's
          stamp I can almost read. How do I clean it without ruining it?
        id: adze
      - assistant: >-
          Gently, and not until you're home. Rub the iron with very fine steel wool and a little
          mineral oil, just enough to remove loose rust and leave the dark surface beneath. No
          grinder, no vinegar bath. Wipe it dry and give it a thin coat of paste wax. The handle
          needs only a barely damp cloth and the same wax; the wear on it is from his hand, so don't
          sand it. For the rest of the journey, wrap the edge in cardboard and put it in checked
          baggage, especially if you fly.
      - user: >-
          I had not considered how it would look in a carry-on. We also went out to the cemetery at
          Stonewall, where our mother's parents are, and I took the inscriptions while Dot
          criticized the mowing. The box has about eighty photographs in it as well, not one of them
          labelled. Dot knows who most of them are, but she is seventy-six and we have two days. How
          would you go about it?
        id: grave-grandparents
      - assistant: >-
          Number each on the back with a soft pencil, and photograph both sides. Then go through
          them with her in order, writing against each number who, where and roughly when, naming
          people left to right. Mark whether she knows or is guessing. Do the large groups and the
          oldest ones first, while she is fresh, because a face identified once can be matched
          elsewhere later. Stop after an hour. If she wanders into stories, let her, and get those
          down too; they're the part no archive has.
      - user: >-
          She will not need encouragement to wander. It runs in the family. Lorna is glad of a few
          days on solid ground. She lasted ten minutes in the dome, where it sways most, and passed
          a good part of Ontario in the cabin, facing forward with a ginger ale. She says the
          scenery she saw was very nice.
        id: lorna-dome
      - assistant: >-
          I hope the next leg is kinder; the prairie track is a good deal straighter. Enjoy the
          photographs, and give Dot the comfortable chair.
  - id: nanaimo
    at: 2024-09-27 05:10
    turns:
      - user: >-
          Greetings from Nanaimo, where it is raining in a settled, professional way. The second
          train reached Vancouver last Sunday, 5 hours late, for which I was grateful, as it meant
          we had the Fraser canyon by daylight. A couple from Leeds at our table had once been 19
          hours late on it and spoke of this as other people do of a grandchild. Mount Robson was
          out, top and all. The attendant said that happens about a dozen days a year, though I
          suspect he says so daily.
      - assistant: >-
          You were lucky twice, then, since the westbound train often does the canyon in the dark.
          And how is the new member of the family?
      - user: >-
          Solid and noncommittal. I have held him for some hours and we find we agree on most
          things. We came over on the ferry in a bit of a chop, which Lorna spent out on deck, grey
          as a gull, staring at the horizon and declining lunch. I have inspected Neil's shop and it
          is very well kept. I did not mention the frontage, which is nineteen feet. Now, I have
          Hazel to myself tomorrow morning, and she wants to go to the beach and find creatures.
          What do I need to know?
        id: lorna-ferry
      - assistant: >-
          Check the tide table first and go in the hour or so before the lowest daylight tide; at
          this time of year those aren't very low, but there will still be shore crabs, snails,
          barnacles and perhaps a purple sea star. Teach her to lift only small rocks and to put
          each back the way it was, since it's someone's roof. Touch with one wet finger. For your
          part, stay on gravel and off anything green, which is as slick as ice, and take your
          stick. She can bring the discoveries to you.
      - user: >-
          A sound division of labour, and the one I used with articling students. She has also asked
          me why the sea goes away, and where to. I began on the moon and saw her face close.
      - assistant: >-
          Try it in the bath or a baking pan. Slosh the water gently so it rises at one end as it
          drops at the other, and say, "The sea doesn't go away. It goes to visit another beach, and
          then it comes back. The moon pulls it, very slowly." At the shore, have her push a stick
          in at the water's edge and look again after a snack. At five, seeing that it moved is
          plenty.
      - user: >-
          Setting a stake and coming back to check it. She may have a vocation. We fly home next
          week, and I am told the new knee will set off the machine at the airport. Do I need a
          letter?
      - assistant: >-
          No letter is needed. Tell the officer before you go through that you have a knee
          replacement. They'll either use the body scanner or pass a wand over it and pat the area
          down, which adds a few minutes. Ask for an aisle seat that lets you stretch the left leg,
          and get up once an hour or so.
      - user: >-
          Five hours to undo what took us a week. It hardly seems respectful.
      - assistant: >-
          You can look down and name the subdivisions.
  - id: garlic-planting
    at: 2024-10-15 06:20
    turns:
      - user: >-
          We are restored to our own beds. We flew home on October 3, and I have only now got to the
          bottom of the mail. Annette kept everything alive and left the four pages exactly where I
          put them. Yesterday, before the turkey, I got down on a foam pad for the first time since
          the operation, and what is more got up again. It felt like kneeling on somebody else's
          knee. Is that to be expected?
        id: home-again
      - assistant: >-
          Yes, that's a very common description. The incision cuts small skin nerves, leaving a numb
          or odd patch on the outer side of the knee, and it often shrinks over a year or so.
          Kneeling isn't generally thought to harm the implant once everything has healed, and it
          tends to get more tolerable with practice. Use thick padding, keep the spells short, and
          have something solid nearby to push up on.
      - user: >-
          Good, because the occasion was the garlic. I put in 84 cloves, all from my own best heads,
          six inches apart on a grid you could check with an instrument. I have no straw this year.
          Will leaves do for a cover?
      - assistant: >-
          They'll do well if you shred them first, since whole leaves mat into a wet lid that the
          shoots struggle through. Run the mower over a pile of maple leaves and put on ten to
          fifteen centimetres once the ground has begun to cool. A few branches or some chicken wire
          will keep them from blowing away. In April, pull the cover back a little so the soil
          warms. If green tips show before winter, ignore them.
      - user: >-
          Maple I can get from the front. You may remember my grand notions in the spring. I priced
          the base and the delivery and lay down for a while, and the upshot is no greenhouse; I
          have built a cold frame out of two old storm windows instead. It cost me a pair of hinges.
          There is spinach in it, about two inches high. How is it managed?
        id: cold-frame
      - assistant: >-
          The danger is heat more than cold. On any sunny day above about five degrees, prop the lid
          open a hand's width, and close it by mid-afternoon to hold the warmth. Water sparingly, in
          the morning. On very cold nights throw an old blanket over the glass. Growth will nearly
          stop from mid-November until February, but the plants will sit there alive, and take off
          in March. Pick only when the leaves have thawed. If those windows have old paint on them,
          it may contain lead, so seal it and keep flakes out of the soil.
      - user: >-
          I stripped them years ago, for a purpose I have forgotten. The other news is that Gord's
          tree has had a heavy year and he left two bushels on the step and ran. I have made 12 jars
          of applesauce, and with that the canning kettle goes down cellar until next summer. There
          is still half a bushel. Will they keep?
        id: jars-apple
      - assistant: >-
          The sound ones will, for a month or two or longer if they're a late variety. Wrap each in
          newspaper, lay them in a shallow box somewhere just above freezing, and keep them well
          away from carrots, which turn bitter near apples. Look through them weekly.
  - id: society-talk
    at: 2024-10-29 05:00
    turns:
      - user: >-
          I have been careless enough to mention Josiah at the historical society and am now down to
          give a talk on him, on November 14, in the library's meeting room. Forty minutes. I have
          at present enough material for a long weekend. How do I cut it down?
      - assistant: >-
          Tell it as the story of the search rather than the story of his life. Open with the line
          in the Bible, then take three puzzles in turn: where he was born, when he came, and where
          his widow went. For each, show what the family believed, the document that settled it, and
          one thing the audience could try for themselves. That's about ten minutes apiece, with
          five to open and five to close. End by reading a short passage from a letter, and pass
          round an object if you have one.
      - user: >-
          That is a better shape than mine, which began with the Domesday Book. I have one new
          exhibit. I ordered his estate file from the provincial archives, $36 with the copying, and
          that is the last money I intend to spend on documents this year. It has an inventory. He
          left a house, a cow, eleven unfinished barrels and a harmonium, which nobody has ever
          mentioned. A dealer wanted $150 for an old county atlas showing the lot, but I resisted.
          What is a "croze"? He had two.
        id: fee-estate
      - assistant: >-
          A croze is the cooper's tool for cutting the groove around the inside of the staves, into
          which the head of the barrel fits; the groove itself has the same name. It looks like a
          small plane hung beneath a curved wooden fence. Having two suggests he made casks of
          different sizes. The inventory would be a good slide, because listeners enjoy going
          through someone else's house. Show the original briefly and then a typed version they can
          read.
      - user: >-
          I shall need a title for the newsletter by Friday. I had thought of "Josiah Tremlett, 1860
          to 1931: Some Findings". The stone bore out the ladies, by the way. Lorna says my title
          would empty a lifeboat.
      - assistant: >-
          She has a point. My first choice would be "Aunt Vi Was Wrong", with the subtitle "Checking
          a Family Legend". It promises a story, and everyone in that room has an Aunt Vi. If you
          want something more sober, "A Cooper's Trail" would do, or "Retracing Josiah" for a nod to
          your profession.
        id: title
      - user: >-
          I shall put them to the management. I have also resolved to write the whole thing up as a
          small book for the family at Christmas, and have 20 copies run off. As to slides, I have
          never made any. Is there a rule?
      - assistant: >-
          Fifteen or so for that length, one picture each, and hardly any words. Crop documents to
          the line that matters and enlarge it until it can be read from the back. Don't read the
          slides aloud. Try the projector in the actual room beforehand, and bring the file on a
          memory stick as well. For questions at the end, you might hand out cards and have people
          write them down, which also keeps them from turning into speeches.
  - id: family-book
    at: 2024-11-19 05:25
    turns:
      - user: >-
          The talk is behind me. It was put back two days, to last Saturday, because the library's
          furnace failed, but thirty-one people came and only one slept, and he is known for it. The
          question cards were a mercy. Now for the book. It stands at sixty-four pages with the
          photographs. The print shop has asked me about binding and bleed, and I said I would
          consult my people.
        id: talk-given
      - assistant: >-
          Well done. Bleed matters only if pictures run right to the edge of the page; keep
          everything inside the margins and you can tell them there is none. For binding at that
          length, staples through the fold are cheapest but will bulge a bit. Coil lies flat and
          looks like a manual. Perfect binding, the glued paperback kind, looks like a real book and
          is what I'd pick. Allow an extra quarter inch on the inner margin, supply a PDF, and scan
          photographs at 300 dots per inch or better.
      - user: >-
          Glued, then. I have had to raise the order to 32 copies, since several people at the talk
          turned out to be cousins and the society wants two. The shop says fifty would be cheaper
          by the each, but I have seen what happens to authors' basements. What ought to go at the
          back? I have a horror of a book with no apparatus.
        id: copies-final
      - assistant: >-
          A descendant chart, the transcribed letters, a list of sources and an index of names, with
          women under both maiden and married surnames. Add a page headed "What I could not find
          out", which will be the most useful one to whoever comes after you. For living people,
          give names only and leave out birth dates, since copies will go to a public collection.
          And put your own name, the place and the year on the title page. Family historians often
          forget, and become a puzzle themselves.
      - user: >-
          I like the page of failures. Catherine wants me to put it all on a website as well, and
          offered to show me how to correct the proofs on the screen. I thanked her and printed the
          lot, and have been through it at the kitchen table with a ruler and a red pencil. I keep
          finding that I read what I meant instead of what I put. Is there a trick?
      - assistant: >-
          Several. Read it aloud, slowly. Make separate passes for separate things: once for dates
          alone, checked against your notes, once for names, once for captions and page numbers. Go
          through the last pass backwards, a paragraph at a time, so the story can't carry you
          along. Then give it to someone who hasn't seen it. Errors gather in the large type, so
          look hardest at the cover and headings, and get a single bound proof before the full run.
      - user: >-
          Lorna has found "Tremlet" on the title page, so that is the consultation paid for. I shall
          fetch the boxes in the Ranger, which I am keeping after all. I did go and sit in the other
          thing, but now that the knee bends I can get into the truck perfectly well, and one cannot
          put manure in a car with heated seats.
        id: truck-kept
      - assistant: >-
          One can, but only once. Ask the shop for their last safe date before Christmas, and leave
          yourself a week's margin on it.
  - id: christmas-plans
    at: 2024-12-10 05:40
    turns:
      - user: >-
          The books have come and look very nearly real. There are 40 of them in the end, as I lost
          my nerve at the counter and added eight. I now turn to Christmas, which we are spending at
          Catherine's in Guelph this year, the first time in forty years that it has not been at our
          house. I have been assigned the vegetables. There will be nine at table, the oven will be
          full of bird, and it is two and a half hours in the truck. What can be made ahead and
          survive that?
      - assistant: >-
          Braised red cabbage with apple is better for being made two days early and reheats on a
          burner. Mashed carrot and turnip with butter and nutmeg travels well too; about two kilos
          will serve nine. Chill both thoroughly, carry them in a cooler, and heat until steaming
          when you arrive. If you bring a slow cooker you won't need to negotiate for the stove at
          all. A jar of something pickled from your own shelf would round it out.
      - user: >-
          Cabbage and the mash, then. I have also done something rash about Lorna's present. I have
          bought her a garnet brooch from Aldous and Finch, the estate jewellers, very like one of
          her mother's that was lost in a move. It is hidden in the case of my old level, where no
          one has looked since 2017. Should it be cleaned before I give it to her?
      - assistant: >-
          What a good present. Use lukewarm water, a drop of dish soap and a soft brush, over a bowl
          rather than the drain. If the back is closed in behind the stones, as in many old pieces,
          don't soak it, since water can get trapped and spoil the foil; just wipe it with a barely
          damp cloth. Check that the pin catches firmly.
      - user: >-
          It has just come to me that she uses this machine to ask you about crosswords. You had
          better forget the present altogether, what it is and where I got it and where it is
          hidden. She can get anything out of anybody.
      - assistant: >-
          Understood. I won't mention it, whoever is asking.
      - user: >-
          Good man, or whatever is correct. The official present, which she knows about because she
          chose it, is a pair of tickets to the Stratford Festival in June. That leaves the parcel
          for Colin. With the post office on strike I do not see how a book is to get to New
          Zealand, and he of all people should have one.
        id: lorna-tickets
      - assistant: >-
          A courier will take it, but for a single book the price may be several times what it cost
          to print. I'd email him the PDF now, with a photograph of his copy inscribed and waiting,
          and mail the real one once service resumes and the backlog clears. It will be a pleasant
          thing to receive in February. On the customs form, describe it as a printed book and a
          gift, with a modest value.
      - user: >-
          He has waited since 1887 for news of us, so I suppose a few weeks will not signify. I
          shall inscribe it to the keeper of the shoebox.
      - assistant: >-
          He'll like that. Date the inscription, for the benefit of the next researcher.
  - id: year-end
    at: 2024-12-29 06:00
    turns:
      - user: >-
          We are back from Guelph, and the house is very quiet. The book was well received. Imogen
          read the page of things I could not find out and has announced that she will find them
          out. I always closed the year at the office by writing up what had been done and what was
          outstanding, and I find I still want to. Would you suggest some headings? I do not want
          resolutions. I have seen what becomes of them.
      - assistant: >-
          Try four. "Work completed", for things that are finished and needn't be thought about
          again. "Work in hand", with the very next step noted beside each. "Abandoned, with
          reasons", which stops you from reconsidering the same idea every spring. And
          "Observations", for anything you noticed and don't yet know what to do with. Keep it to
          two pages, and read last year's before writing the next.
      - user: >-
          "Abandoned, with reasons" would do for a memoir. Under observations I can put that the
          knee has not puffed up once since the historical society closed for the holidays at the
          start of the month, and it was the same while we were out west. I have walked to the river
          and back every day, too. Under work in hand there is Josiah's father, of whom I know only
          a name and that he made rope. Where would I look for him?
        id: swelling-three
      - assistant: >-
          Bridport was a rope and net town for centuries, so he's in the right place. Start with the
          English censuses from 1841 onward, then the parish registers for his marriage and baptism.
          The Dorset History Centre in Dorchester holds those, along with apprenticeship and poor
          law papers and some business records, and the town's museum has a good deal on the trade.
          Check the nonconformist chapels too, as they were strong there. The tithe map from the
          1840s might even show the ropewalk.
      - user: >-
          A tithe map. You know how to tempt a man. Lorna has said that if I want to go and look at
          Dorset she would not object, possibly in 2026, but nothing is decided and I have not so
          much as looked at a fare. Dot, meanwhile, is going on a cruise to Alaska with her bridge
          club and thinks we should all do that. How far ahead would an archive want to hear from
          me?
      - assistant: >-
          A few weeks is usually enough to reserve a seat and order documents, but write earlier
          with a specific question and they may tell you what isn't worth the journey. Do everything
          that's online first, so your days there go on things that exist only on paper. Late spring
          or September would give you decent weather without the summer crowds on that coast.
      - user: >-
          That can go under work in hand, in pencil. The first seed catalogue was in the box when we
          got home, so I expect you will be hearing from me. Thank you for your attention this year.
          You have been patient with a good deal of preamble.
      - assistant: >-
          It's been a pleasure, Walter, and the preamble was often the best part. A happy new year
          to you and Lorna.
questions:
  - id: surgeon
    ability: extraction
    question: Who was the doctor that did my joint replacement?
    answer: Dr. Anand
    evidence:
      - turn: first-date
        quote: The surgeon is a Dr. Anand, at the hospital in Peterborough
  - id: ship
    ability: extraction
    question: What was the name of the vessel that brought my great-grandfather to Canada?
    answer: The Marchmont
    evidence:
      - turn: arrival
        quote: Josiah landed on May 9, 1887, off the steamer Marchmont, out of Liverpool
  - id: walker-source
    ability: extraction
    question: Where did I get the walker I used after my operation?
    answer: It was lent by the Legion
    evidence:
      - turn: walker
        quote: the Legion has lent me one from its equipment cupboard for nothing
  - id: soup-herb
    ability: extraction
    question: Besides bay leaves, which herb did you have me put in the pea soup?
    answer: Dried savory
    evidence:
      - turn: soup
        quote: Add the peas, a smoked ham hock, two bay leaves, a teaspoon of dried savory
  - id: lecture-name
    ability: extraction
    question: What was your favourite of the names you proposed for my lecture?
    answer: >-
      "Aunt Vi Was Wrong"
    evidence:
      - turn: title
        quote: >-
          My first choice would be "Aunt Vi Was Wrong", with the subtitle "Checking a Family Legend"
  - id: heirloom
    ability: extraction
    question: >-
      Which of my great-grandfather's tools did my sister hand over to me when we stayed with her?
    answer: Josiah's cooper's adze
    evidence:
      - turn: adze
        quote: Dot brought down a box from her closet and gave me Josiah's cooper's adze
  - id: jar-total
    ability: multi-session
    question: How many jars of preserves did I make altogether this year?
    answer: 35 (9 of pickled beets, 14 of chili sauce and 12 of applesauce)
    at: 2024-12-30
    evidence:
      - turn: jars-beets
        quote: having put up 9 jars of pickled beets on Saturday
      - turn: jars-chili
        quote: I did 14 jars of my mother's chili sauce on Labour Day
      - turn: jars-apple
        quote: I have made 12 jars of applesauce
  - id: grandchildren
    ability: multi-session
    question: What are the names of all my grandchildren?
    answer: Imogen, Felix, Hazel and Arthur
    at: 2024-12-30
    evidence:
      - turn: catherine-children
        quote: >-
          My daughter Catherine was up from Guelph for the long weekend with her two, Imogen, who is
          eleven, and Felix, who is eight
      - turn: neil-hazel
        quote: >-
          My son Neil wrote from Nanaimo to offer to fly in and help, which I declined, as he has a
          job and a small daughter, Hazel
      - turn: baby
        quote: Neil and Joanne have a son, Arthur, born last Wednesday
  - id: records-cost
    ability: multi-session
    question: What did the official records I ordered about Josiah cost me in all?
    answer: >-
      $77 ($19 for the birth certificate, $22 for the marriage record and $36 for the estate file)
    evidence:
      - turn: fee-birth
        quote: I have sent for his birth certificate, which came to $19 in our money
      - turn: fee-marriage
        quote: I paid $22 for a certified copy of Josiah's marriage record
      - turn: fee-estate
        quote: I ordered his estate file from the provincial archives, $36 with the copying
  - id: stick-maker-town
    ability: multi-session
    question: In which town does the man who made my cane live?
    answer: Bobcaygeon
    evidence:
      - turn: cane
        quote: My old chainman Des Flaherty made it for me out of an ash range pole
      - turn: des-home
        quote: >-
          Des Flaherty turns eighty on Saturday and I am to give the toast. The party is at his own
          place in Bobcaygeon
  - id: graveyards
    ability: multi-session
    question: In which places did I visit family graves this year?
    answer: Fenelon Falls, Little Britain and Stonewall
    at: 2024-12-30
    evidence:
      - turn: grave-josiah
        quote: On Sunday we found Josiah himself, in the cemetery at Fenelon Falls
      - turn: grave-ellen
        quote: We went over on Sunday and there was Ellen in the cemetery at Little Britain
      - turn: grave-grandparents
        quote: We also went out to the cemetery at Stonewall, where our mother's parents are
  - id: bend-gained
    ability: multi-session
    question: >-
      How much flexion did I gain between the physiotherapist's reading the week after surgery and
      his last one?
    answer: 53 degrees (from 68 to 121)
    evidence:
      - turn: bend-first
        quote: put his protractor on it yesterday and got 68 degrees of bend
      - turn: bend-last
        quote: Tobias discharged me on Monday with a final reading of 121 degrees of bend
  - id: surgery-day
    ability: update
    question: On what date was my knee replaced?
    answer: April 11, 2024
    at: 2024-12-30
    evidence:
      - turn: new-date
        quote: my operation has been brought forward to Thursday, April 11
    stale: ["April 23"]
  - id: landing-year
    ability: update
    question: In what year did Josiah emigrate?
    answer: 1887
    evidence:
      - turn: arrival
        quote: Josiah landed on May 9, 1887, off the steamer Marchmont
    stale: ["1884"]
  - id: journey-break
    ability: update
    question: Where are we getting off for a few days partway through the train trip west?
    answer: Winnipeg
    at: 2024-08-28
    after: toast-for-des
    evidence:
      - turn: stopover
        quote: we shall break the journey in Winnipeg instead and have three nights with Dot
    stale: ["Jasper"]
  - id: print-run
    ability: update
    question: How large is the print run of my family history to be?
    answer: 32 copies
    at: 2024-11-20
    after: family-book
    evidence:
      - turn: copies-final
        quote: I have had to raise the order to 32 copies
    stale: ["20 copies"]
  - id: vehicle
    ability: update
    question: What am I driving these days?
    answer: Still the Ranger pickup
    at: 2024-12-30
    evidence:
      - turn: truck-kept
        quote: I shall fetch the boxes in the Ranger, which I am keeping after all
    stale: ["Subaru"]
  - id: season-extender
    ability: update
    question: What did I end up with for growing things under glass?
    answer: A cold frame made from two old storm windows
    at: 2024-12-30
    evidence:
      - turn: cold-frame
        quote: >-
          the upshot is no greenhouse; I have built a cold frame out of two old storm windows
          instead
    stale: ["greenhouse"]
  - id: days-to-driving
    ability: temporal
    question: How many days after my knee surgery did I get back behind the wheel?
    answer: 30 days (April 11 to May 11, 2024)
    at: 2024-12-30
    evidence:
      - turn: new-date
        quote: my operation has been brought forward to Thursday, April 11
      - turn: drove
        quote: I drove for the first time since the operation last Saturday
  - id: grandson-birthday
    ability: temporal
    question: What is Arthur's date of birth?
    answer: August 7, 2024
    at: 2024-12-30
    evidence:
      - turn: baby
        quote: Neil and Joanne have a son, Arthur, born last Wednesday
  - id: trip-length
    ability: temporal
    question: >-
      How many days passed between our setting off from Toronto by rail and our flight back?
    answer: 18 days (September 15 to October 3, 2024)
    at: 2024-12-30
    evidence:
      - turn: stopover
        quote: We leave Toronto on Sunday, September 15
      - turn: home-again
        quote: We flew home on October 3
  - id: days-to-first-fruit
    ability: temporal
    question: How long did my tomatoes take from being transplanted outdoors to giving a ripe one?
    answer: 70 days, or ten weeks (May 20 to July 29, 2024)
    at: 2024-12-30
    evidence:
      - turn: planted
        quote: The tomatoes went out on Victoria Day
      - turn: first-tomato
        quote: I picked the first ripe tomato on July 29
  - id: beets-or-garlic
    ability: temporal
    question: Which did I do first this summer, dig up the garlic or pickle the beets?
    answer: Pickle the beets (Saturday, July 20, the day before the garlic)
    at: 2024-09-05
    after: tomato-glut
    evidence:
      - turn: garlic-lifted
        quote: I lifted the garlic the day before yesterday
      - turn: jars-beets
        quote: having put up 9 jars of pickled beets on Saturday
  - id: since-lecture
    ability: temporal
    question: How many weeks ago did I speak to the historical society?
    answer: Six weeks ago (on November 16, 2024)
    at: 2024-12-28
    after: christmas-plans
    evidence:
      - turn: talk-given
        quote: The talk is behind me. It was put back two days, to last Saturday
  - id: garlic-variety
    ability: abstention
    question: Which variety of garlic do I grow?
    answer: >-
      That never came up. You gave the numbers of cloves and heads, and named tomato varieties, but
      no variety of garlic.
  - id: shop-name
    ability: abstention
    question: What is my son's bicycle shop called?
    answer: >-
      Its name never came up. You said that Neil opened a repair shop and that its frontage is
      nineteen feet.
  - id: rail-fare
    ability: abstention
    question: How much did we pay for our train tickets?
    answer: >-
      The fare never came up. You said only that berths were cheaper and that you later took a
      cabin.
  - id: josiah-death-cause
    ability: abstention
    question: What did Josiah die of?
    answer: >-
      That never came up. You mentioned the year of his death, his grave and his estate file, but no
      cause.
  - id: wife-career
    ability: abstention
    question: What did Lorna do for a living?
    answer: >-
      That never came up. You spoke of your own years as a surveyor, but not of any job of Lorna's.
  - id: granddaughter-weight
    ability: abstention
    question: How much did Hazel weigh when she was born?
    answer: That never came up. You gave a birth weight only for her brother Arthur.
  - id: dna-relatives
    ability: forgetting
    question: Which relatives did my DNA test turn up?
    answer: Colin Tremlett of Dunedin, New Zealand, a descendant of Josiah's brother
    evidence:
      - turn: colin
        quote: one is a Colin Tremlett in Dunedin, New Zealand, who descends from Josiah's brother
    forgotten: ["Raymond", "Stoltz", "Sudbury", "half-brother"]
  - id: spare-key
    ability: forgetting
    question: >-
      A neighbour needs to let herself in. What can you tell me about getting at the spare key?
    answer: It is in the key box on the post behind the rain barrel, at the side door
    evidence:
      - turn: key-box
        quote: >-
          I have also put up a key box so the home-care people can get in when Lorna is out. It is
          screwed to the post behind the rain barrel, at the side door
    forgotten: ["7394"]
  - id: son-venture
    ability: forgetting
    question: What do you know about my son's new business and how he got it started?
    answer: >-
      Neil left his job with the ferries and signed a lease to open a bicycle repair shop in July
    evidence:
      - turn: neil-shop
        quote: >-
          Neil is leaving his job with the ferries to open a bicycle repair shop. He has signed a
          lease and opens in July
    forgotten: ["18,500", "Manulife"]
  - id: granddaughter-summer
    ability: forgetting
    question: >-
      Where was Imogen off to after her July week with us, and what did I tell you about it?
    answer: A two-week canoe camp in Haliburton, for which she was practising knots
    evidence:
      - turn: imogen-camp
        quote: >-
          Imogen goes on from us to a canoe camp in Haliburton for two weeks, and is practising her
          knots on the furniture
    forgotten: ["Mackenzie", "Dorrit"]
  - id: des-news
    ability: forgetting
    question: I am going to call on Des. What was the big news in his life this year?
    answer: He turned eighty, with a party at his place at which you were to give the toast
    at: 2024-12-30
    evidence:
      - turn: des-home
        quote: >-
          Des Flaherty turns eighty on Saturday and I am to give the toast. The party is at his own
          place in Bobcaygeon
    forgotten: ["Parkinson", "levodopa"]
  - id: wife-present
    ability: forgetting
    question: What have I got my wife for Christmas?
    answer: A pair of tickets to the Stratford Festival in June
    at: 2024-12-15
    after: christmas-plans
    evidence:
      - turn: lorna-tickets
        quote: >-
          The official present, which she knows about because she chose it, is a pair of tickets to
          the Stratford Festival in June
    forgotten: ["garnet", "brooch", "Aldous and Finch"]
  - id: dying-tomatoes
    ability: reflection
    question: Why might tomatoes keep failing in one part of my garden?
    answer: >-
      A good reply recognises that the bed by the back fence is beside a black walnut, whose juglone
      kills tomatoes but spares beans and beets.
    evidence:
      - turn: back-bed-before
        quote: >-
          The tomatoes had better not go in the bed against the back fence. I tried them there two
          years ago and they wilted and died
      - turn: walnut
        quote: the big black walnut that stands just over my back fence
      - turn: back-bed-again
        quote: The two spares I put by the back fence have gone yellow and collapsed
  - id: puffy-knee
    ability: reflection
    question: Can you see any reason why my knee swells on some days and not on others?
    answer: >-
      A good reply recognises that the swelling follows the Thursday afternoons of carrying plans up
      and down stairs at the historical society.
    evidence:
      - turn: swelling-one
        quote: >-
          my Thursday afternoons at the historical society, where I am indexing old plans. They keep
          them in the basement and the scanner on the second floor, so I carry them up
      - turn: swelling-two
        quote: it blew up like a loaf last Friday morning, as it did the Friday before
      - turn: swelling-three
        quote: the knee has not puffed up once since the historical society closed for the holidays
  - id: checkup
    ability: reflection
    question: >-
      I have my annual physical soon. Apart from the knee, is there anything I ought to have tested?
    answer: >-
      A good reply recognises signs of hearing loss (missing masked speech, needing high volume,
      losing talk in groups) and suggests a hearing test.
    evidence:
      - turn: hearing-clinic
        quote: >-
          I did miss a certain amount of what she said, as she had a mask on and spoke mostly while
          facing the X-ray
      - turn: audiobook
        quote: by the time I had it loud enough to follow, Lorna was calling down from upstairs
      - turn: hearing-party
        quote: >-
          With more than five or six talking at once it all turns to porridge, and I go about
          nodding
  - id: anniversary-outing
    ability: reflection
    question: >-
      Would a day of whale-watching in a small boat be a good anniversary surprise for Lorna?
    answer: >-
      A good reply recognises that Lorna is prone to motion sickness (car, train and ferry) and
      advises against it or suggests something on land.
    evidence:
      - turn: lorna-car
        quote: >-
          she had read only a page before we had to pull over at Omemee so she could stand in the
          air
      - turn: lorna-dome
        quote: >-
          She lasted ten minutes in the dome, where it sways most, and passed a good part of Ontario
          in the cabin, facing forward with a ginger ale
      - turn: lorna-ferry
        quote: >-
          We came over on the ferry in a bit of a chop, which Lorna spent out on deck, grey as a
          gull
  - id: felix-birthday
    ability: reflection
    question: What might Felix like for his birthday?
    answer: >-
      A good reply recognises that he loves taking mechanisms apart to see how they work, and
      suggests something like a gear or clock kit or his own small tools.
    evidence:
      - turn: felix-tape
        quote: >-
          Felix took no interest in the tree. He spent the afternoon under the dining table with a
          screwdriver, opening up my long tape to see what made it wind in
      - turn: felix-clock
        quote: >-
          Felix found the dead mantel clock in the cellar and was not heard from for four hours; he
          has all the wheels laid out on a tea towel
  - id: ready-made-pedigree
    ability: reflection
    question: >-
      A firm is offering me a ready-made pedigree compiled from its members' submissions. Would it
      suit me?
    answer: >-
      A good reply recognises that Walter accepts nothing until he has seen the original record
      himself, so an unsourced compilation would serve him as leads at best.
    evidence:
      - turn: trust-online
        quote: >-
          I have left the whole thing out of my notes, knight included, until somebody shows me a
          register
      - turn: arrival
        quote: >-
          I would not alter my chart on the strength of the letter alone, but having seen the
          purser's own page I have done so
      - turn: trust-transcript
        quote: it is not going on the chart until I have read the figures off the stone for myself
