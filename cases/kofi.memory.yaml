# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Kofi runs a small bakery with a few staff and has two school-age children: suppliers, prices,
  equipment, a market stall and family life from autumn 2024 to summer 2025. Fictional,
  model-written and model-labelled.
sessions:
  - id: costing-a-loaf
    at: 2024-09-09 10:15
    turns:
      - user: >-
          I own a small bakery in Aldersby and we're shut on Mondays, so this is paperwork day. I
          need to know whether my large sourdough makes any money. It sells at £4.20. Each one takes
          520g of flour, which I get from Harcastle at £16 for a 16kg sack, plus salt and a paper
          bag. Keep it short, I've got a pile of invoices to get through.
      - assistant: >-
          Flour is £1 a kilo, so 52p a loaf. Allow 2p for salt and dusting and about 7p for the bag,
          and materials come to 61p. That's the small part. How many loaves are in a batch, how many
          hands-on hours does it take, and how many go unsold?
      - user: >-
          Sixty in a batch. Call it five hours between me and Marta, my other baker, if you count
          cleaning down. Oven's electric and greedy, maybe £14 a batch. Six left on the shelf on an
          ordinary day.
      - assistant: >-
          At £15 an hour including employer costs, labour is £75. Add £36.60 of materials and £14 of
          power and the batch costs £125.60. You sell 54, so each loaf sold carries about £2.33 and
          leaves £1.87 towards rent, counter wages and profit. It pays its way, but not lavishly.
          The six leftovers deserve a look before the price does: if it's reliably six, bake 56 on
          the quiet days and see whether anyone goes home without one. Count your own hours at full
          rate, by the way. Owners who leave them out end up with a product that only works while
          they work for nothing.
      - user: >-
          Fair. I also supply the Lantern Cafe with twelve loaves every morning, my only trade
          account so far. They get a fifth off. Am I a mug?
        id: lantern
      - assistant: >-
          No. At £3.36 you clear more than a pound a loaf, with no waste, no bag and no time at the
          till. It stops being good when the delivery takes half an hour or the order changes every
          night by text. Set a cut-off of noon two days before, since sourdough can't be hurried,
          and invoice weekly so that a late payer never owes you much.
      - user: >-
          Someone showed me a costing app, £19 a month for ever. No thanks. Tell me what columns to
          put in a spreadsheet and I'll build it myself.
        id: costing-app
      - assistant: >-
          Use two tabs. The first lists ingredients: name, pack size in grams, pack price, price per
          gram and the date you last checked. The second has a block for each product, with the
          grams of each ingredient per batch looked up against the first tab, then minutes of
          labour, oven cost, number made and number typically sold. Divide the total by the number
          sold, not the number made. Finish with selling price and margin in both pounds and per
          cent. Never type an ingredient price on the second tab; that way, when butter jumps, you
          change one cell and can see at once which lines are in trouble.
      - user: >-
          Good. There's forty-odd products. Do I have to do the lot?
      - assistant: >-
          Start with the ten best sellers and anything heavy in butter, nuts or chocolate. Those
          will account for most of your takings and nearly all of the nasty surprises. Add the
          others as their ingredients come up on invoices.
  - id: school-week
    at: 2024-09-23 13:40
    turns:
      - user: >-
          Home admin today. Two kids: Esi is ten and in Year 6, Yaw is seven. My wife Abena is a
          radiographer and works long shifts Tuesday to Thursday, so I do those pickups after being
          up since half three. Yaw has swimming on Tuesdays at half four, Esi has clarinet in school
          hours. I need three dinners I can do half asleep.
      - assistant: >-
          Make one base on your day off and use it twice. Cook down two tins of tomatoes with
          onions, peppers and a little ginger, and keep it in the fridge. On swimming night, warm
          half with a tin of beans and serve it on toast with grated cheese, which takes ten minutes
          from the front door. Use the other half for a tray of rice and chicken thighs, covered in
          foil and left in the oven for fifty minutes while you sit down. The third night is an
          omelette with frozen peas and whatever potatoes are about. All three will keep for someone
          coming in late.
      - user: >-
          That'll do. Lunchboxes as well. They're sick of bread, if you can believe it. School is
          nut-free, and Yaw can't have kiwi, it makes his lips swell. The GP knows and it's on his
          form.
        id: kiwi
      - assistant: >-
          Try cold pasta with sweetcorn and cheese, leftover jollof-style rice if it was chilled
          quickly and travels with an ice pack, or boiled eggs with crackers and cucumber. A small
          flask opens up soup and noodles once it turns cold. Check the labels on smoothies and
          mixed fruit pots, as they often hide the very fruit you're avoiding. Let each child pick
          from a list of five on Sunday and hold them to it; it cuts down the complaints and you
          only shop once.
      - user: >-
          Will try. Yaw hardly ate his on Friday anyway. Said he had a bellyache at breakfast and
          wanted to stay home, then was bouncing off the walls by teatime.
        id: tummy-one
      - assistant: >-
          A one-off that clears by the afternoon, with no fever or sickness, is usually nothing
          much. If it keeps returning, wakes him at night or puts him off food for days, have him
          seen. It can help to jot down when it happens.
      - user: >-
          Last thing. We did a bake sale for the school's library fund at the harvest fair on
          Saturday and handed over £215. The head wants three lines from me for the newsletter. I
          hate this sort of thing.
        id: harvest
      - assistant: >-
          How about: "Thank you to everyone who queued, bought and came back for seconds at the
          harvest fair. Every penny has gone to the library fund. Special thanks to the Year 6
          helpers, who gave the right change nearly every time." Add your name and the shop's
          underneath and leave it there. Parents will notice the shop more if you don't advertise
          it.
      - user: >-
          Fine. And a way to stop the PE kit getting left at home. Three times already this term.
      - assistant: >-
          Send it in on Monday and leave it on the peg until Friday, if the school allows. If not,
          give each child one hook by the door and a rule that tomorrow's bag is on it before any
          screen goes on. You aren't there in the mornings, so the check has to happen the night
          before.
  - id: cold-deck
    at: 2024-10-09 14:05
    turns:
      - user: >-
          The bottom deck of my oven died yesterday in the middle of the first bake. Three-deck
          electric. Display says 240, bread says otherwise. Pale underneath and tops just about
          coloured. What's likely?
        id: oven-fail
      - assistant: >-
          Colour on top and none below points to the floor heat on that deck: a failed element, or
          the contactor that switches it. A faulty probe would more often give you an even
          underbake. You can look for a tripped breaker and confirm the gap with an infrared
          thermometer on the stone, but leave the panels on. It's probably three-phase and a job for
          an engineer. If a breaker has tripped and goes again, keep the deck off until it has been
          inspected.
      - user: >-
          Stone reads 150. I've got a man for it, Len Pickersgill, who has looked after that oven
          since before I bought it. He says ring any time but I'd sooner put it in a text. What does
          he need to know?
      - assistant: >-
          Send a photo of the rating plate, along with this: "Bottom deck has top heat but little or
          no floor heat. Set to 240, stone measures 150. Other two decks normal. Failed mid-bake, no
          error code. Can you bring an element and a contactor? The oven is cold from 2pm any day."
          Knowing the model and the symptom gives him a chance of fixing it in one visit.
      - user: >-
          Sent. Meanwhile I've two decks for three decks' worth of bread. We open at half seven.
          Normal run is sourdough, tins, baguettes, then pastries, then buns.
      - assistant: >-
          You need about half as much oven time again, so start earlier and lower your ambitions for
          opening time. Bake the trade order and half the sourdough first, at full heat. Follow with
          baguettes while the stones are still hot, then pastries as the temperature falls, because
          those are what the first customers come for. Tins and the remaining sourdough can go in
          after you open; few people need a sandwich loaf before nine. Hold that second lot in the
          cold so it doesn't overprove while it waits. Drop your two slowest lines until the repair
          is done, and give the stones ten minutes to recover between loads or you'll have pale
          bottoms on every deck.
      - user: >-
          I binned about £90 of bread. Worth claiming? The excess on the shop policy is £350.
        id: excess
      - assistant: >-
          No, the loss is well below that. Make a note of the date and keep a photo in case the
          fault turns out to be bigger, and check whether the policy includes machinery breakdown at
          all. Many cover fire and flood but not a part wearing out.
      - user: >-
          Len's just replied. He has an element on the van, coming tomorrow, £185 all in, fixed
          price. Give me a sign for the counter till then.
        id: repair-one
      - assistant: >-
          "One of our ovens is taking an unplanned rest, so some loaves will be out later than
          usual. Tell us what you're after and we'll put one aside." While he has the panels off,
          ask him to look over the other elements and the door seals. Parts of the same age tend to
          go within a year or so of each other.
  - id: flour-quotes
    at: 2024-10-21 09:50
    turns:
      - user: >-
          Oven's fine again. Now Harcastle are putting the sack up to £18.40 and they've been late
          three times since August. I've two other quotes. Wrenfield Mill, £17.60, minimum twenty
          sacks, delivers weekly. Oakhanger Organics, £22, no minimum. All 16kg. I use about thirty
          sacks a week. Leaning towards Oakhanger for the story on the shelf.
      - assistant: >-
          At thirty sacks, that's £552 a week if you stay, £528 with Wrenfield and £660 with
          Oakhanger. The organic flour costs £132 a week more than the cheapest, or nearly £6,900 a
          year. You also generally can't sell the bread as organic without certification of your
          own, which means a fee, records and an inspection. Unless customers are asking and will
          pay for it, the story is expensive. Either way, bake with both before you decide: a weaker
          flour that takes less water can cost more per loaf than its price suggests.
      - user: >-
          Didn't know about the certification. How do I run a fair trial without wrecking a day's
          production?
      - assistant: >-
          Get two sacks of each and mix ten loaves per flour alongside your usual batch, with the
          same starter, water temperature and timings. On the first day change nothing else. On the
          second, adjust the water by feel and write down how much each would take. Mark the baskets
          with letters and have someone else keep the key, then judge height, crumb, taste and how
          the loaf eats the next morning. Ask each mill for a specification sheet, and ask whether
          the sample is from this year's harvest. It's the season for the changeover, and you don't
          want to choose a flour that's about to become a different one.
      - user: >-
          Right. The Harcastle rep has left three voicemails wanting a chat. I've let them all ring
          out. Write me an email so I don't have to call him back.
      - assistant: >-
          "Thanks for your messages. The new price comes on top of three late deliveries since
          August, each of which disrupted our baking, so I am reviewing our flour supply. If you
          would like to make an offer, please email your best price for thirty sacks a week, how
          long you will hold it, and a delivery window you can commit to. I will decide by the
          middle of November."
      - user: >-
          Good. Butter's the other headache, but I'm staying with Coldwell Dairy for that, they've
          never missed a drop. How much flour should I hold in case a changeover goes wrong? Store
          room is small and a bit damp at one end.
        id: butter
      - assistant: >-
          Ten days' worth is enough, so a little over forty sacks at the peak. Keep them on a pallet
          at the dry end, clear of the wall, with the oldest on top. Don't close the old account
          until the new mill has turned up on time four weeks running. If space won't stretch,
          prioritise strong white, since you can get through a few days without rye but not without
          that.
      - user: >-
          Can't use the garage at home, Abena's about to fill it with crates of dahlia tubers for
          the winter. Forty plants this year and she talks to them. Pallet it is.
        id: dahlias
      - assistant: >-
          Better on the premises anyway, where it falls under your pest control and cleaning
          records. A plastic pallet is easier to wash than a wooden one and won't draw up the damp.
  - id: november-rota
    at: 2024-11-04 11:20
    turns:
      - user: >-
          Staff question. Declan, who runs my counter, has asked for a £475 advance on his wages.
          He's got in a hole with online poker. Good lad, three years with me, never a penny out on
          the till. How do I do it properly?
      - assistant: >-
          Put it in writing before any money moves: the amount, the repayment from each pay packet,
          and what happens to the balance if he leaves. You both sign it, since deductions from
          wages need his prior written agreement. Pay by bank transfer and tell whoever runs your
          payroll. Keep the instalments small enough that he isn't short again next month.
          Separately, and privately, you could point him to free debt advice and the blocking tools
          that most banks offer. Be clear that it's a one-off.
      - user: >-
          Done, I'll write that up. Actually, he told me that in confidence and I shouldn't have
          typed it. Forget the advance and the reason for it, please.
      - assistant: >-
          Understood. I won't bring it up or use it again.
      - user: >-
          On to the rota. Declan has asked for more hours, so from this week he goes up to 36 and
          takes over ordering the bags and boxes. Sunita does the lunchtime counter, ten till two.
          Marta bakes from four. We're open half seven to three, Tuesday to Saturday. Where are my
          gaps?
        id: declan-hours
      - assistant: >-
          The weak spots are the first hour, when the bakers are still on the ovens and one person
          has the whole queue, and the close, when one person is serving and cleaning at once. Put
          your full-timer's break at about half past ten, after the second counter person arrives
          and before lunch builds. Anyone working more than six hours is due an uninterrupted twenty
          minutes. On Saturdays, come out front yourself from nine to eleven if the bake allows. For
          the ordering, mark a line on each shelf at two weeks' stock, so that the job is a
          five-minute look once a week.
      - user: >-
          I need to be gone by quarter to three on pickup days. And I told you Yaw's swimming was
          Tuesdays, that was my mistake, it's Thursdays. Turned up on the wrong day with a towel
          like an idiot.
        id: swim-fix
      - assistant: >-
          Then the close has to work without you three days a week. Write it as a list on the wall:
          count the till and note the figure, record fridge temperatures, log the leftovers, cover
          the starter, check the ovens are off, bins out, lock up. Have it initialled each day. Do
          it together twice, then leave them to it and look over the sheets on your day off.
      - user: >-
          What do people do with leftovers? I'm giving mine to a man with pigs.
      - assistant: >-
          Check that arrangement, because food from premises that handle meat generally can't go to
          livestock, and sausage rolls would count. Safer routes are a half-price basket for
          yesterday's bread, a regular collection by a food bank, and reuse in bread pudding,
          croutons or almond croissants. The last is the most profitable: a stale croissant with
          syrup and frangipane sells for more than a fresh one.
      - user: >-
          We do sausage rolls. The pigs are out of luck, then. Food bank it is.
      - assistant: >-
          Agree fixed collection days with them and send an allergen list along with the bread.
  - id: mixer-hunt
    at: 2024-11-18 15:10
    turns:
      - user: >-
          My spiral mixer is grinding like a cement truck and the gearbox isn't made any more.
          Dealer offered a new one on lease at £139 a month over five years and I stopped him
          halfway through the sentence. There's a used 60-litre at a bakery closing down in Marlby,
          asking £2,700. Seeing it this afternoon at four. What do I check?
        id: mixer-lease
      - assistant: >-
          Ask to see it run with dough in it, because nearly any mixer sounds healthy empty. Listen
          for knocking on both speeds and watch that the bowl turns steadily under load. With the
          power isolated, try to rock the spiral by hand; play there means bearings. Look for oil
          weeping from the head, cracks where the breaker bar is fixed, and black dust from the
          belts. Lifting the guard must stop the machine at once. Then check that the plate matches
          your electrical supply, that spares are still sold, and that it will fit through your
          door. As the business is closing, get it in writing that they own it outright.
      - user: >-
          Door's 82cm, I've measured. What's a sensible opening offer?
      - assistant: >-
          Try £2,200 with collection this week. Someone clearing a unit usually cares more about a
          definite date than the last hundred pounds. Allow for moving it, too: it could weigh a
          quarter of a tonne and will be top-heavy, so you want a tail lift and a pallet truck.
      - user: >-
          Back. Ran sweet as anything. I bought the mixer for £2,350, and he's dropping it round on
          Wednesday himself.
        id: mixer-bought
      - assistant: >-
          That's a good result with delivery included. Have it levelled before the first mix, and
          watch your dough temperatures for a week, since a different machine will put a different
          amount of heat in.
      - user: >-
          For the books: my brother Kwabena lent me £1,150 towards it, on the quiet. How does that
          get recorded?
      - assistant: >-
          As money introduced or as a loan owed, depending on whether he lent it to you or to the
          business. It isn't sales income in either case. A short signed note of the sum and when
          it's to be repaid will satisfy your accountant and prevent a family argument later.
      - user: >-
          The bulk of the mixer money came out of what I call the disaster fund, a building society
          account I put £60 a week into. How big should that be?
        id: mixer-fund
      - assistant: >-
          Aim first for the price of replacing the one machine you can't trade without, then build
          towards a month of wages and rent. It will take a while, so top it up after Christmas when
          the account is at its fullest. Keep it apart from anything you're holding for tax.
      - user: >-
          One more thing. Wipe what I said about my brother and the money. He doesn't want his wife
          hearing about it and she uses this laptop when they visit.
      - assistant: >-
          All right, I'll treat that as never said. If others use the laptop, you may want to delete
          it from the visible chat history too.
      - user: >-
          And the old mixer? Scrap?
      - assistant: >-
          List it as spares or repair, buyer collects. Someone with the same model may want the bowl
          and motor enough to pay you and do the lifting. If there are no takers in a fortnight, a
          licensed scrap dealer will have it.
  - id: christmas-orders
    at: 2024-12-02 10:00
    turns:
      - user: >-
          Christmas. Last year was scraps of paper and two people went home without their order. Not
          again. At least flour's sorted: we moved over to Wrenfield Mill for everything, first
          delivery was last Tuesday, and the dough's better for it. I need an order system a tired
          person can't break.
        id: flour-switch
      - assistant: >-
          Use one numbered duplicate book and accept orders nowhere else. Each page gets a name,
          phone number, items, collection day and whether it's paid; the customer takes the top
          copy. Messages and conversations in the street don't count until they're in the book. Take
          full payment up front, cap each product at what you can really bake, and close orders on
          the 16th. Every evening, copy the new pages into a sheet that totals by product and day.
          On collection days, bag by order number and line the bags up in sequence, so that anyone
          can find number 84 without knowing the customer.
      - user: >-
          Range is stollen at £11, mince pies in sixes, a cranberry sourdough and my mum's sugar
          bread. Thinking of panettone too.
      - assistant: >-
          Leave panettone for another year unless you've already made it successfully. It needs its
          own stiff starter, a long and unpredictable prove and somewhere to hang upside down, all
          in the week you have least room. The others fit together well. Stollen improves with
          keeping, so bake it early. Mince pies can be assembled and frozen raw. That leaves only
          the two breads to make fresh on the 23rd and 24th.
      - user: >-
          No panettone. My stollen was dry last year. Give me numbers, not poetry.
      - assistant: >-
          Soak the fruit for 36 hours in 150ml of rum or apple juice per kilo, so that it doesn't
          pull water out of the crumb. Use butter at 45 per cent of the flour weight, added once the
          gluten has developed. Bake at 175C and take the loaves out at 90C in the centre. Dip them
          in melted butter while warm, roll in caster sugar, and wrap tightly when completely cold.
          Dust with icing sugar only when you pack them. Overbaking is the usual culprit, so probe
          one from every tray.
        id: stollen-advice
      - user: >-
          Also picked up a second trade account. The Drovers Arms is taking eighty burger buns every
          Friday, started last week. They want extra over New Year and I was planning to be shut.
        id: drovers
      - assistant: >-
          Offer a double or triple order on your last baking day, sliced and bagged for their
          freezer. Enriched buns freeze well, and they'll be toasted anyway. Send your closing dates
          in writing now and ask for the quantity by the same deadline as everybody else.
      - user: >-
          And I need something for Abena. Last year's posh scented candle gave her a migraine and
          went to the charity shop by New Year. Budget's about fifty quid.
        id: candle
      - assistant: >-
          For somebody on their feet through long shifts, really good wool socks and an insulated
          mug get used every day. Or book a lunch for the two of you in January, with the childcare
          already arranged, and put the date in a card. Arranging it is the part that makes it a
          present.
      - user: >-
          Lunch. Good. That I can do.
      - assistant: >-
          Book it this week, before the rush, and check they're open. Plenty of restaurants close
          for part of January.
  - id: closing-up
    at: 2024-12-15 16:30
    turns:
      - user: >-
          We shut at one on Christmas Eve and reopen on the 3rd of January. We're at Abena's
          parents' in Leicester for most of it. I need a shutdown list and a note for whoever looks
          in on the shop. The alarm code is 739154, put that in.
      - assistant: >-
          I'd leave the code off anything written and give it in person. For the shutdown: run down
          dairy and eggs, empty and clean the display fridge and prop its door open, and check that
          the freezers are shut and on sockets nobody will switch off. Isolate the ovens. Seal open
          flour in bins and sweep thoroughly, as a quiet bakery is an invitation to mice. Take out
          all rubbish, empty the till and leave its drawer open. Set the heating to frost protection
          and turn off the water if nothing needs it. Cancel standing deliveries and confirm the
          first one back.
      - user: >-
          You're right, that was daft. Forget 739154 altogether, I don't want it stored anywhere.
      - assistant: >-
          Understood. I won't repeat it or put it in any note.
      - user: >-
          The one looking in is Mrs Okonedo from the florist's next door. She holds the spare shop
          keys all year and she's first on the alarm company's call list. Write it for her.
        id: keyholder
      - assistant: >-
          "Thank you for keeping an eye on the place. Every second day, please pick up the post,
          check that both freezer displays read minus 18 or colder, and look under the sinks for
          water. If a freezer is warm, keep it shut and message me a photo of the display. If
          there's any sign of a break-in, don't go inside: call the police and then me. There's a
          stollen with your name on it on the counter." Check your policy as well, since some
          insurers require inspections when premises are empty for more than a week.
      - user: >-
          What about the starter? Nine days. It's never been left more than three.
      - assistant: >-
          It will cope. On the last day, feed it stiff, about half as much water as flour, give it
          an hour at room temperature and put it in the coldest fridge you're leaving on. Take a jar
          with you as insurance against a power cut. It will need two or three warm feeds before
          it's up to strength, and your dough needs a night in the cold after that, so someone has
          to start waking it on the 31st. If that's impossible, reopen with yeasted bread and bring
          the sourdough back a day later.
      - user: >-
          I'll take the jar and feed it there. The in-laws wanted us all on a canal boat lunch on
          the 28th, but I've talked them out of it. I spent the whole Isle of Wight ferry with my
          head in a bag, and that's forty minutes. What can we do with two kids and two pensioners
          in Leicester instead?
        id: ferry
      - assistant: >-
          The National Space Centre suits that spread of ages and is all indoors; book ahead in the
          holidays. The city museum on New Walk has dinosaurs and is a shorter outing. If it's dry,
          Bradgate Park has deer, ruins and a level path through the middle, so the grandparents can
          stroll while the children climb things. Check the opening times between Christmas and New
          Year.
  - id: january-prices
    at: 2025-01-06 09:35
    turns:
      - user: >-
          Back at it. Christmas went well, 212 orders and none lost. I put the large sourdough up to
          £4.50 when we reopened on Friday and so far one person has tutted. Now I need to get
          through January, which is always dead. How do I see trouble coming?
        id: price-mid
      - assistant: >-
          Make a thirteen-week cash forecast, one column per week. Start with the bank balance, add
          expected shop takings and trade payments, then subtract wages, suppliers, rent, power and
          tax in the weeks they really leave the account. Use last January's takings and knock off
          five per cent to be safe. The number to watch is the lowest closing balance in the row.
          Each week, replace the guess with the real figure and add another column at the end. It
          takes ten minutes once it's built, and it gives you a couple of months' warning.
      - user: >-
          Tax bill's due on the 31st and my accountant, Farida Noorani, has already told me the
          damage. That's covered. It's February that looks thin. I'm toying with opening Mondays
          from March to bring in a sixth day.
      - assistant: >-
          Work out what that day must take before you commit. Add up a baker, a counter shift, power
          and ingredients, and remember that sourdough for a Monday means someone mixing on Sunday.
          Some of the sales will only be moved from Tuesday, too. I'd want to see it clear its costs
          by a good margin, because it also uses up your office day. A six-week trial, announced as
          a trial, would tell you without trapping you.
      - user: >-
          I'll chew on it. My mate Gareth has the bakery over in Thornwick High Street, and he
          charges £5.20 for the same size loaf and does a bread subscription. Says I'm too soft. Any
          quick wins that don't involve me being Gareth?
      - assistant: >-
          Soup is the obvious one in January: a single flavour each day, with a thick slice of
          yesterday's loaf. Check the VAT position first, as hot takeaway food is treated
          differently from bread. Second, sell half loaves at a little over half price, which suits
          people who live alone and shifts stock after lunch. Third, cut the bake to match the
          month. Saving twenty pounds a day in waste is as good as finding quite a few new
          customers, and much easier.
      - user: >-
          Half loaves, yes. Also I've sent back the rented card machine and bought a reader
          outright. It works out about the same, to be honest, but that's one less direct debit and
          I slept better. Anything I need to watch?
        id: till-rental
      - assistant: >-
          Get written confirmation that the old contract has ended, and keep the proof of return,
          because terminal agreements are known for rolling on. Check how many days the new provider
          takes to pay out and put that delay into your forecast. Find out what the reader does when
          the broadband drops, and try it on your phone's hotspot before you need to.
      - user: >-
          Wording for the half loaves. Chalkboard, six words or so.
      - assistant: >-
          "Small household? Have half a loaf." Put it by the bread and not by the door, so people
          see it at the moment they're deciding that a whole one is too much.
  - id: esi-and-school
    at: 2025-01-20 19:45
    turns:
      - user: >-
          Not bakery. Esi's been coming home quiet and it finally came out. A girl in her class,
          Tamsin Rudge, has been calling her Doughgirl and getting the others to move tables. Since
          November, apparently. I want to go round to the parents. Talk me out of it.
      - assistant: >-
          Go through the school. A doorstep conversation puts the other parents on the defensive,
          and your daughter has to sit in the classroom with the result. Tell her she was right to
          speak up and that you won't do anything without telling her first. Write down what
          happened, with rough dates, then ask the class teacher for a meeting and a copy of the
          anti-bullying policy. Ask what they'll do, who she can go to during the day, and when
          you'll review it together. Two weeks is a reasonable interval.
      - user: >-
          Abena says the same. We'll see the teacher. Esi has just read this over my shoulder and is
          mortified, so please forget the girl's name, the nickname, the whole business. I promised
          her.
      - assistant: >-
          Of course. I won't mention any of it again, and you can tell her so.
      - user: >-
          Thanks. Something cheerier: she's joined the lunchtime chess club at school and loves it,
          and now she wants to play me every night. I know how the pieces move and that's it. How do
          I not get flattened?
        id: chess
      - assistant: >-
          Three habits will keep you in the game. Put a pawn in the centre and bring out your
          knights and bishops before the queen. Castle early. And before every move, ask what her
          last move attacks and whether the square you're going to is safe. Most beginners' games
          are decided by a piece left hanging, not by clever plans. You could also ask her to teach
          you whatever she learned that week. She'll remember it better for explaining it, and being
          the expert at home is good for a ten-year-old.
      - user: >-
          She'll enjoy that far too much. While I'm here, Yaw's spellings. His class gets tested
          every Friday morning and the marks are read out. He's getting three or four out of ten.
          Copying them out does nothing.
        id: spelling
      - assistant: >-
          Try five minutes a day with only three or four words at a time. Have him say the word,
          split it into sounds, write it from memory and check it himself, then circle just the bit
          that tripped him up. Group words that share a pattern, such as badge, edge and bridge, so
          that he learns one thing and not three. Given your trade, a tray of flour to write in with
          a finger is worth a try. Mix in a couple of last week's words so they stick. If there's no
          movement after half a term, ask his teacher what she sees in his reading.
      - user: >-
          Flour tray he'll like. Secondary places come out in March, by the way. We put Kingsmead
          first and St Bede's second. Anything to do before then?
      - assistant: >-
          Only check that you can log in to the council's portal and that your address is right.
          When the offer arrives, accept it even if it isn't your first choice. Doing so doesn't
          harm your place on a waiting list or an appeal, and it means she has somewhere to go in
          September.
  - id: lease-and-letter
    at: 2025-02-03 10:25
    turns:
      - user: >-
          Odd one. Had a letter from a chain, Copperkettle Group, offering £118,000 for the
          business. Haven't told the staff. I'm not minded to sell but I'd like to know if it's an
          insult.
      - assistant: >-
          It depends on your profit after paying someone to do your job. Small food businesses often
          change hands for a low multiple of that figure, with adjustments for the equipment and the
          lease. An unsolicited number is an opening bid and tends to shrink once they've seen the
          books. Your accountant could give you a range in an hour. Don't send any figures without a
          confidentiality agreement, and if you aren't interested, a two-line refusal is enough.
      - user: >-
          What I really need to deal with is the landlord. My lease on the shop runs until March
          2029, with a rent review this spring, and I mean to see it out. I pay £1,250 a month and
          he's asking for £1,500. The unit two doors down has been empty for a year.
        id: lease
      - assistant: >-
          Read the review clause first. If it's tied to an index, the sum is arithmetic and you only
          need to check it. If it's open market rent, he has to justify a twenty per cent rise with
          comparable lettings, and a long-empty unit nearby is useful evidence against him. Look for
          any deadline for objecting, since a few leases treat silence as agreement. Then find the
          asking rents and floor areas of three similar shops and work them out per square foot.
          Keep paying the present rent meanwhile, and put something aside, because a settled
          increase is usually backdated to the review date.
      - user: >-
          Open market. He said give him a bell and we'll sort it in five minutes. I'll write him a
          letter instead. Draft it.
      - assistant: >-
          "Thank you for your proposal, which I do not accept. I have looked at comparable premises
          on the street, including one that has been vacant for a year, and cannot find support for
          an increase of that size. Please send the evidence on which your figure is based. I have
          always paid on time and would like to settle this promptly." Send any offer separately,
          marked "without prejudice and subject to contract". Starting at £1,300 leaves you room. If
          he won't move, an hour with a local surveyor would be money well spent.
      - user: >-
          Good. The gutter over the back door has leaked for two winters. Can I throw that in?
      - assistant: >-
          Check whose job it is under the lease before you raise it, as many shop leases put repairs
          on the tenant. If it's his, report it in a separate letter with photographs, so that it's
          on record as an obligation and doesn't become a favour he trades for rent. Don't withhold
          any payment over it.
      - user: >-
          It's his. And I've decided, that first letter is going in the shredder. Forget the
          Copperkettle offer and the figure. If Marta got wind of it she'd think I was off.
      - assistant: >-
          Understood. I'll leave it out of anything we discuss from here on.
      - user: >-
          What else should I be diarising from the lease while I've got it out?
      - assistant: >-
          Any break date and its notice period, the next review, when you're required to redecorate,
          and the insurance renewal. Add a reminder eighteen months before the end to take advice on
          renewing. Scan the whole document while it's on the desk.
  - id: market-application
    at: 2025-02-17 11:00
    turns:
      - user: >-
          There's a pitch come free at the Saturday market in Ellerby, nine miles off. £38 a week. I
          sent the application in this morning. Before they say yes, tell me whether I should have.
        id: market-apply
      - assistant: >-
          Allow £100 for someone's day including loading, about £12 for fuel and the pitch fee on
          top, which makes £150 before you've sold anything. If ingredients, packaging and extra
          baking time take 40 per cent of sales, you break even at £250 of takings per market. A
          decent bread stall in a busy town can do two or three times that. The catch is that
          Saturday is presumably your biggest bake already, so check there's oven time. Go over this
          weekend, count the people passing the pitch for fifteen minutes and see who else is
          selling bread.
        id: break-even
      - user: >-
          Only a cake lady and a man with olives who does a bit of focaccia. What paperwork will
          they want?
      - assistant: >-
          Usually public liability insurance, often for five million pounds, proof of your food
          business registration and hygiene rating, and a short risk assessment. Tell your own
          council that you're adding a stall, and tell your insurer, including the one for the van.
          You'll need allergen information available for everything sold loose, and full ingredient
          labels on anything you wrap before the customer chooses it. Expect to be asked about hand
          washing; an insulated container with a tap, soap and paper towels normally does.
      - user: >-
          Kit list. I can borrow a gazebo and tables from the Scouts for as long as I like, Abena's
          cousin runs the troop.
      - assistant: >-
          Then you need proper weights for every leg, wipeable cloths, a screen or covers for the
          food, lidded crates, tongs, bags, a float and a charged card reader. Add price labels
          large enough to read from two paces, and clips for everything, as the wind will find
          whatever's loose. Bring a few wooden boxes to raise the back of the display. A stall that
          looks heaped sells better than a flat one, so as the stock goes down, pull it together
          onto one table.
      - user: >-
          Right. Landlord's settled at £1,340, by the way, and he's doing the gutter. Now, a banner.
          Shop's called Half Moon Bakehouse. What goes on it?
        id: rent-settled
      - assistant: >-
          That's a good settlement. Put the word BREAD biggest, then the shop's name, then "baked
          this morning in Aldersby". People decide from across the square, and they need to know
          what you sell before who you are. Hang it high at the back, because one on the table front
          disappears as soon as there's a queue. Leave off prices so that it doesn't date.
      - user: >-
          A bloke called Idris Vaughan is going to paint it by hand on a board, for £140 and a month
          of free loaves. How many lines should I take? I don't want to cart the whole shop over
          there.
        id: signwriter
      - assistant: >-
          Eight at most: three breads, three sweet things and two savoury. Choose ones that travel
          well and need no chilling. Record what you took, what came back and the time each line
          sold out. After four weeks you'll have a better list than any I could guess at.
  - id: flat-loaves
    at: 2025-03-05 13:15
    turns:
      - user: >-
          Sourdough came out flat and sour this morning, whole rack. Same thing one day last month.
          Same flour, same starter, same times. In cold weather the shaped loaves sit overnight on a
          rack in the back passage, which is normally like a fridge. Only thing I did different
          yesterday was stay late to put the aprons and cloths through the wash and dry them.
        id: flat-one
      - assistant: >-
          Flat and sour together suggest overproving. Did they spread when turned out, and did the
          cuts fail to open? If so, the dough was either warmer than usual leaving the mixer or
          didn't cool as quickly afterwards. Take its temperature at the end of mixing and again at
          shaping for a couple of weeks, and leave a min-max thermometer beside the rack overnight.
          Two or three degrees over twelve hours is enough to tip it. Until you know, press a loaf
          as soon as you get in, and bake that rack first if the dent stays.
      - user: >-
          Spread like cowpats. I'll get a thermometer. What do I do with sixty ugly loaves?
      - assistant: >-
          Sell the best as seconds at half price and say plainly that they're flatter and tangier
          than usual. Slice the next best for toasties, where the shape won't matter. The rest can
          become croutons, crumbs or thin crackers baked with oil and salt. Don't send any to trade
          customers without asking them first.
      - user: >-
          It's been a week for it. Len was out to the oven again last Friday, steam valve this time,
          and that was £410. Second call-out since the autumn. At what point do I stop mending it?
        id: repair-two
      - assistant: >-
          Not yet. A comparable new oven would run well into five figures once installed, and
          elements and valves are wearing parts. Think about replacing it when spares become hard to
          get, when the chamber or insulation is going, or when breakdowns are regularly costing you
          trading days. A failed steam valve often means limescale, so ask whether there's a filter
          on the supply and when it was last changed. Keep a log of dates and faults taped inside
          the office door.
      - user: >-
          No idea there was a filter. I'll look. Good news for a change: Esi got her place at
          Kingsmead, we heard on Monday. It's a bus ride. She's never been on a bus without one of
          us.
        id: kingsmead
      - assistant: >-
          Congratulations to her. Build up to it over the summer: ride the route together, then
          again with her in charge of the fare and the bell, then let her go alone and meet her at
          the other end. Talk through missing the stop, losing the pass and a bus that doesn't come.
          Have her learn one phone number by heart. It's also worth finding out who else from her
          class will be on the same route.
      - user: >-
          Will do. And I've dropped the sixth-day idea. Did the sums and it cleared about thirty
          quid. We stay closed Sundays and Mondays, same as ever.
      - assistant: >-
          Thirty pounds is poor pay for your only quiet weekday. Keep the sums, though, so that you
          don't have to work it through again next time February looks thin.
  - id: early-starts
    at: 2025-03-17 12:10
    turns:
      - user: >-
          Had the over-forties check at the surgery. Blood pressure 158 over 96, same on the home
          monitor, and they've put me on amlodipine. Bit of a shock. Does it matter when I take it,
          with my hours?
      - assistant: >-
          It's long-acting, so the main thing is to take it at the same time every day; tie it to
          something you never skip. Some people get swollen ankles or flushing at first, which you
          may notice more as you stand all day. Mention that to the pharmacist or GP if it happens,
          and don't just stop. They'll want to recheck you in a few weeks. It's a very common
          finding and it usually responds well.
      - user: >-
          The nurse also said standing isn't exercise, cheek of it, and told me to do a brisk
          half-hour walk five days a week. When? I'm up at half three and in bed by half eight.
        id: nurse-walk
      - assistant: >-
          Attach it to a trip you already make. If the school is within a mile or two, walk to
          pickup and you've done it three days a week. Add one on each of your days off and that's
          five. Brisk means you can talk but couldn't sing. Two lots of fifteen minutes count just
          as well, so a loop round the block after the last bake is a fallback for bad days, and the
          daylight will help your sleep.
      - user: >-
          School's a mile and a bit, so that works. Food's the other thing. My morning is a double
          espresso when I get in, another at five and another when we open, every working day for
          fifteen years, and nothing solid till ten except bits off the trays. What's a breakfast I
          can eat one-handed?
        id: coffee-habit
      - assistant: >-
          Boil half a dozen eggs at a time and keep them at work, with bananas and a tub of unsalted
          nuts, stored well away from production. Oats soaked overnight in a jar with yoghurt can be
          eaten in the four minutes that a load needs before you vent the steam. Have something at
          about six, before you're hungry enough to graze. Offcuts add up surprisingly fast,
          particularly the cheese ones, so put them on a plate for the staff and out of your own
          reach.
      - user: >-
          Eggs I can do. Listen, drop the reading and the tablets from your memory. That's between
          me and the doctor. The rest can stay.
      - assistant: >-
          Understood. I won't refer to either again.
      - user: >-
          The market board's arrived and it's a beauty. Turns out Idris is Marta's father-in-law,
          which neither of them thought to mention. How do I keep a painted board decent outdoors?
        id: signwriter-link
      - assistant: >-
          Ask him whether it has been sealed and with what, as the wrong varnish can yellow or lift
          the lettering. The edges are where water gets in, so they matter most. Carry it in an old
          duvet cover, store it upright and dry, and wipe it with plain water. Fix it at all four
          corners on the stall; a board makes a very effective sail.
      - user: >-
          And my feet are killing me on that concrete. Shoes or mats?
      - assistant: >-
          Both, shoes first. Look for a closed, slip-resistant work shoe with a firm cushioned sole,
          and alternate two pairs so that they dry out. Then put one bevelled, washable mat at the
          shaping bench, where you stand still longest, and keep it clear of the route the racks
          take.
  - id: april-wages
    at: 2025-03-24 10:40
    turns:
      - user: >-
          Minimum wage goes up next week and so does employer's National Insurance. Farida reckons
          it's about £95 a week extra for me all told, once I've kept the gaps between people's
          rates. I've got to find that. Options, quickly.
      - assistant: >-
          You can raise prices, trim waste or sell more through the same hours, and a little of each
          is least painful. If you sell around 2,000 items a week, an average of 5p on each covers
          it. Don't spread it evenly, though. Put 15p or 20p on treats, where people are less
          sensitive, and leave the plain loaf that they use to judge whether you're expensive. Check
          that the Employment Allowance is being claimed in the new tax year too. I wouldn't cut
          hours with a stall about to start.
      - user: >-
          Croissants go from £2.40 to £2.60 then, and the cinnamon buns up the same. Bread stays put
          for now. Do I announce it?
      - assistant: >-
          One small notice by the till for a fortnight: "A few of our pastry prices go up on 1
          April. It helps us keep paying our team properly and baking with real butter. Thank you
          for shopping here." Give the staff a single sentence to say if anyone asks, and tell them
          they needn't apologise or debate it. Change the till and the labels on the same evening so
          the two never disagree.
      - user: >-
          Fine. We did the school's spring fair on Saturday as well, £340 for the library fund this
          time. Gareth says he raised £600 for his lot, naturally. Can I put the ingredients through
          the books?
        id: spring-fair
      - assistant: >-
          Keep a note of what you made, roughly what it cost and where the money went, and give that
          to your accountant. The treatment depends on whether you donated stock or sold it and
          donated the takings, and on whether the fund is a registered charity. Ask the school for a
          short written acknowledgement. It's a small sum, but without a note it looks like flour
          that vanished.
      - user: >-
          OK. Yaw nearly missed it. Another of his bellyaches on Friday before school, that's the
          fourth or fifth, and right as rain on Saturday with a bun in each hand. GP's had a feel
          and found nothing. Never gets them in the holidays.
        id: tummy-two
      - assistant: >-
          It's reassuring that he's been examined. The pain can be perfectly real even when nothing
          is wrong with the gut. Keep a simple diary of the day, what he ate, whether he's been to
          the toilet and what was coming up, and take it back to the GP if things continue. Go
          sooner if there's weight loss, vomiting or pain at night. Children often say more side by
          side, in the car or on a walk, than when they're asked directly.
      - user: >-
          I'll try on the walk home. Last job: summer. We're thinking Tenby for the first week of
          August, nothing booked. Can a bakery just shut for a week?
      - assistant: >-
          Many do. Pick the week from last year's takings, tell trade customers two months ahead and
          put a sign up a month before. You can require staff to take leave during a closure as long
          as you give proper notice, and earlier is kinder. Budget for a week of wages and rent with
          nothing coming in. It's also the ideal time for any floor or oven work that needs the
          place cold.
  - id: first-market
    at: 2025-04-07 09:20
    turns:
      - user: >-
          We did our first market on Saturday. Took £486 and sold out of buns by half ten. Brought
          back fourteen rye. What do I change?
        id: first-stall
      - assistant: >-
          Take half as many buns again and cut the rye to what you sold plus two. Don't change much
          else on one week's evidence, because a new stall gets a burst of curiosity and the weather
          moves everything. If you want to give the rye a chance, put out small buttered pieces,
          with the allergens displayed; it's a bread people seldom buy untasted. Aim to have a
          little left at noon and almost nothing at the close.
      - user: >-
          Makes sense. I felt rotten, mind. Marta did the bake so I went straight from bed to
          loading the van, never switched the shop's machine on, had a bottle of water all morning.
          Splitting headache by nine. And the queue was a shambles, people coming from both sides.
        id: headache-one
      - assistant: >-
          An unfamiliar early start in the cold can take it out of you; get it looked at if it keeps
          happening. For the queue, give people an obvious beginning and end. Put a "queue here"
          sign at one corner, lay the goods out in the order you want them seen, and keep the bags
          and card reader at the far corner. With two of you, one picks and one takes the money,
          which also keeps coins away from the food. Round the prices so that change is quick.
      - user: >-
          It's only me on it for now. Card reader kept dropping out as well. Lost a few sales.
      - assistant: >-
          Market squares are often poor for signal, especially once they fill up. Ask the
          neighbouring traders which network works there and get a cheap pay-as-you-go SIM for it.
          Switch off wifi on the phone so that it doesn't keep grabbing a weak public hotspot. Some
          readers can store payments offline, though you carry the risk of a later decline. And take
          a bigger float than you think you need, mainly pound coins and fivers.
      - user: >-
          Will do. I also locked myself out of the van for ten minutes. There's now a spare van key
          in the blue cocoa tin above the office door, so Abena can run it over next time. Hot cross
          buns next: Good Friday's the 18th. Last year I made 600 and ran out. How do I do 900
          without dying?
        id: van-key
      - assistant: >-
          Split the work over three days. Early in the week, weigh out the dry mixes and soak the
          fruit. Mix, divide and tray up the afternoon before each bake, then hold the trays cold
          overnight so that the morning is only proving, piping and baking. Cold space will be your
          limit: at 24 to a tray, 900 is 38 trays, so spread them over Thursday, Friday and Saturday
          and push pre-orders to even out the days. Make the crossing paste and glaze in bulk. Add
          the spice late with the fruit, since cinnamon slows the yeast.
      - user: >-
          Cold space is exactly what I haven't got. I'll see what's about second hand.
      - assistant: >-
          Measure your trays first and take one along. Catering fridges are often built for a
          different tray size from bakery ones, and a cabinet that's two centimetres too narrow is
          useless. Ask for it to be switched on the day before you view it.
  - id: after-easter
    at: 2025-04-22 14:30
    turns:
      - user: >-
          Survived. 940 buns, none left. Couldn't have done it without the retarder cabinet I picked
          up at auction for £1,480, which went in on the 10th. It's skinning the dough on the top
          trays, though. Why?
        id: retarder
      - assistant: >-
          The fan is probably blowing straight across them, and the humidity is too low to make up
          for it. Cover the top two trays or put an empty one in the highest slot as a baffle. Then
          check whether the cabinet has a humidity setting and whether its water supply is really
          connected, as that often gets missed on a second-hand install. Look at the door seal too:
          shut it on a strip of paper and see if the paper pulls out freely. A half-empty cabinet
          dries dough faster than a full one.
      - user: >-
          I'll try the empty tray. It only holds the buns and pastries, so the sourdough's still in
          the passage on cold nights, and I had another flat rack on the 9th. Dough temperature was
          spot on at shaping. Never did buy that thermometer. I remember the night because I'd left
          the tumble dryer going out there with all the couche cloths in when I locked up.
        id: flat-two
      - assistant: >-
          If the dough was right at shaping, whatever went wrong happened overnight, so the
          thermometer is still the next step. It costs about as much as three loaves. With the
          weather getting milder you'll need to move that rack into proper refrigeration soon in any
          case. As a separate matter, avoid leaving appliances running in an empty building; your
          insurer may have something to say about it.
      - user: >-
          Noted, it's back in the walk-in from this week anyway. New trade account as well: Fernlea
          Nursing Home has signed up for twenty soft tin loaves twice a week. The golf club asked
          too, but they wanted sixty days' credit, so I said no. The home wants a spec sheet. What's
          that?
        id: fernlea
      - assistant: >-
          It's a single page for each product. Give the name, weight, ingredients in descending
          order with the allergens in bold, and a statement of what else is handled in the bakery,
          such as nuts, sesame, egg and milk. Add the shelf life, storage instructions and your
          contact details, then date it. Check your flour's own specification, since some contain
          soya. If you ever change the recipe, send a new sheet before the new bread arrives,
          because their kitchen will be relying on it for people who may not be able to check for
          themselves.
      - user: >-
          They want it sliced. I'm doing forty loaves a week by hand with a bread knife.
      - assistant: >-
          That will wear thin quickly, and the slices won't be even. A used bench slicer should cost
          some hundreds of pounds. Ask the home what thickness they want before you buy, since on
          most machines it's fixed. Make sure the guards are intact and price a new set of blades.
          Let the loaves cool fully before slicing, or they'll gum up the machine and sweat in the
          bag.
      - user: >-
          I'll keep an eye out. Took Easter Monday properly off, at least. Abena had us drive an
          hour to look round some stately home's walled garden and she photographed every plant
          label in it. Kids were bribed with ice cream.
        id: garden-day
      - assistant: >-
          After that many buns, a slow walk and an ice cream sounds about right. Write down this
          year's numbers and timings while you still remember them, and put the page in next March's
          diary.
  - id: saturday-hire
    at: 2025-05-05 10:10
    turns:
      - user: >-
          I can't keep doing the stall myself, the shop suffers on its best day. I need a Saturday
          person who can drive. Write me an advert for the window. £12.60 an hour, half six to half
          two.
      - assistant: >-
          "Saturday market seller wanted. Drive our van to market, set up the stall, sell good bread
          and bring back the empty crates. 6.30am to 2.30pm, £12.60 an hour plus paid holiday and a
          loaf to take home. You'll need a full driving licence, quick mental arithmetic and a
          cheerful face in the rain. There is some lifting. Training given. Ask at the counter or
          drop in a few lines about yourself." Check what your van insurance says about additional
          drivers before you interview, as it may rule some people out or cost a good deal more.
      - user: >-
          Good point. What do I ask them? I usually just go on whether I like them, and it's worked
          two times out of three.
      - assistant: >-
          Ask everyone the same four things. Tell me about a time you had to be somewhere very
          early, week after week. A customer asks whether something contains nuts and you aren't
          sure: what do you say? Three items at £2.60 from a ten-pound note, what's the change?
          Which Saturdays can't you do between now and September? The allergy one matters most, and
          the only good answer is that they'd check and never guess. Then give your best two a paid
          trial morning and watch whether they greet people or wait to be spoken to.
      - user: >-
          Right. Got a bread slicer, by the way, £620 from a dealer, new blades in. Nearly bought a
          pastry sheeter off him for £1,900 while I was there but walked away. Do I need to train
          people on the slicer formally?
        id: slicer
      - assistant: >-
          Yes, and record it. Show each person how to load it, use the pusher, and unplug it before
          clearing crumbs or cleaning. Watch them do it, then both sign and date a sheet. Put a
          short instruction card on the wall beside it, and make it a rule that nobody uses it with
          a guard off or reaches towards the blades. Keep anyone under eighteen away from it unless
          you've assessed that specifically.
      - user: >-
          OK. And we had the hygiene inspector in unannounced last Wednesday. Kept our five, but she
          wants the cleaning schedule written down properly, not in my head.
        id: inspection
      - assistant: >-
          Make a table with five columns: what, how often, how, with which product, and initials.
          Daily covers benches, mixer bowl, slicer, sinks, floors and handles. Weekly covers fridge
          interiors and seals, racks, bins and shelving. Monthly covers behind the equipment, the
          extraction filters and the store room. Note the contact time for your sanitiser, because
          inspectors like to ask. Use a suitable vacuum or a damp method for flour, since sweeping
          puts it into the air you breathe. Keep it to one page and it stands a chance of being
          filled in.
      - user: >-
          Does the stall need its own?
      - assistant: >-
          A few lines on the same sheet will do: crates, cloths, tongs, the hand-wash container and
          the back of the van. Do them on return, before anyone goes home, or they'll still be
          waiting the following weekend.
  - id: yaw-turns-eight
    at: 2025-05-19 18:20
    turns:
      - user: >-
          Yaw turns eight a week tomorrow, and the party's on the Saturday after. Ten boys, our
          garden, two hours. He's mad about volcanoes. I'll have been up since half three. Give me a
          plan that runs itself.
        id: birthday
      - assistant: >-
          Start with something they can join as they arrive, such as building a volcano each from
          sand or soil round a paper cup. At twenty minutes, set them off one at a time with
          bicarbonate of soda, red colouring and vinegar. Follow with the floor is lava, using
          cardboard stepping stones that you remove one by one. Feed them at the hour, do the cake
          at an hour and twenty, then send them to hunt for painted stones until the parents come.
          Get one other adult to stay, and ask about allergies when people reply.
      - user: >-
          They'll have to keep off Abena's borders or there'll be a real eruption. Cake I can
          manage, but I'm a bread man. How do I get the shape?
      - assistant: >-
          Bake three rounds of decreasing size and a fourth in a pudding basin for the top. Stack
          them with buttercream, chill, then carve the slope and use the trimmings as boulders.
          Cover it roughly in chocolate icing, since untidy looks more like rock. Melt red and
          orange boiled sweets on baking paper, let them set and snap them into shards for the
          crater. Add those at the last minute, because they go sticky, and take them off before
          serving. Pour a little red icing down one side and you're done.
      - user: >-
          Good. Stall's sorted too. I took on Bethan Pryce and she's running the market on her own
          from this Saturday. Best of five by a mile. What should I give her on paper?
        id: stall-hire
      - assistant: >-
          She's entitled to a written statement of terms by her first day, and you need to check her
          right to work and add her to payroll. For the job itself, give her one laminated sheet
          with the loading list, a photo of the stall as it should look, prices, the market
          manager's number and what to do in high wind. The allergen folder goes with it. Say what
          she may decide for herself, such as marking down in the last half hour, so she isn't
          messaging you from the queue.
      - user: >-
          Will do. Half term after that. Kids want the boating lake again. Last time I went green on
          a pedalo and had to lie on the grass, so Abena can take them. I've got them on my own on
          the bank holiday Monday, though. Cheap ideas?
        id: pedalo
      - assistant: >-
          Try geocaching, which turns an ordinary walk into a treasure hunt and costs nothing. Or
          give them five pounds each and make them responsible for planning, buying and cooking
          lunch. If it rains, most libraries run free half-term activities, though check bank
          holiday hours. With three years between them, things go better when each has a job: one
          reads the map and the other opens the box.
      - user: >-
          Party bags. Do I have to?
      - assistant: >-
          No. A slice of cake and the stone they found is plenty. If you want to go further, tumbled
          bits of real volcanic rock cost very little by the bag, and eight-year-olds will value
          them above anything plastic.
  - id: butter-and-bread
    at: 2025-06-02 09:45
    turns:
      - user: >-
          Party went off fine, one nosebleed. Now the bad news. Butter's up again and the new
          electricity contract is worse. I thought about going to a fiver, but the large sourdough
          will be £4.80 from tomorrow and that's it for the year. Labels are printed. What about the
          trade customers?
        id: price-final
      - assistant: >-
          Give them a month's notice in writing, since they have their own menus to cost. Keep it
          factual: "From 1 July our wholesale prices will rise by about six per cent, reflecting the
          cost of energy and ingredients. The new list is attached, and we will hold it until at
          least January. Thank you for your continued orders." The promise to hold the price is what
          makes it easy to accept. Hand it to the smaller ones in person when you deliver.
      - user: >-
          Fine. A rep's been pushing a butter blend for the croissants, a third cheaper. Says nobody
          can tell.
      - assistant: >-
          Your regulars probably can. Blends are easier to laminate and give a good lift, but they
          melt at a higher temperature and can leave a waxy feel. You'd also have to stop describing
          anything made with it as all-butter and update the allergen information. Look at waste
          first: weigh your trimmings for a week and turn them into something saleable, such as a
          cinnamon pull-apart baked in a muffin tin. You could also keep the costly sheet butter for
          lamination and use ordinary blocks in everything else.
      - user: >-
          Not doing the blend. Oakhanger came sniffing round again too with a summer discount, and I
          was tempted for about a day, but I'm not changing mills twice in a year. Trimmings idea is
          good. What would you charge?
      - assistant: >-
          About £2.20, a little below the croissant, so it feels like a bargain without undercutting
          it. Make only what the offcuts allow and let it sell out. The moment you're laminating
          fresh dough to meet the demand, it has stopped being a saving and needs costing like
          anything else.
      - user: >-
          Bethan's doing well, over £500 both weeks. She's training to be a midwife, so she's warned
          me that placements will knock out a few Saturdays in the autumn. How do I plan cover
          without hiring another body?
        id: bethan-study
      - assistant: >-
          Ask for the dates as soon as she has them and put them on the wall. Then send one of your
          counter staff along with her once over the summer, so that there's a second person who
          knows the set-up and is on the van insurance. Find out the market's rule on absences as
          well. Many allow a few weeks off each year with notice, and skipping a wet Saturday in
          November may cost less than covering it.
      - user: >-
          OK. Holiday's booked at last. Everything in Wales was silly money, so we've taken a
          cottage in Seahouses, in Northumberland, for seven nights from the 2nd of August. Put that
          in the trade letter too?
        id: holiday-booked
      - assistant: >-
          Yes, as a separate paragraph with the dates of the last delivery before you close and the
          first one after. Offer extra for their freezers and give a deadline for ordering it.
          Repeat the dates at the foot of every invoice in July, because the person who reads the
          letter often isn't the one who does the ordering.
  - id: hot-weather
    at: 2025-06-19 15:00
    turns:
      - user: >-
          It's 31 in the bakehouse and everything's racing. Dough's coming off the mixer at 28 and I
          want 24. Give me the sum for ice.
      - assistant: >-
          For a dough with starter, multiply your target by four, which gives 96. Subtract the room
          temperature, the flour temperature, the starter temperature and the heat your mixer adds.
          With a room at 31, flour at 26, starter at 24 and a mixer allowance of 10, you need water
          at 5C. If the tap runs at 18, replace about 13 per cent of the water's weight with crushed
          ice. Simpler still, put tomorrow's water in the walk-in tonight in lidded food buckets.
          Cutting the starter by a quarter will buy you more time at the bench.
      - user: >-
          Buckets it is. Croissants are leaking butter before they see the oven.
      - assistant: >-
          They're proving above the butter's softening point. Keep them below about 26C, even if
          that means proving in the cabinet or the coolest corner of the shop. Laminate first thing,
          before the ovens have heated the room, and chill the bench with trays from the freezer. Do
          one fold at a time and put the dough back in the cold between them. On the very worst
          days, make fewer and put up a sign; customers forgive that sooner than a greasy one.
      - user: >-
          And the staff are wilting. I'm no better. The espresso machine's been away for a service
          since Tuesday so I've been on squash, pints of it, and I've had a thumping head for three
          days. Is there a legal maximum temperature?
        id: headache-two
      - assistant: >-
          There's no fixed maximum in the UK, but you do have to assess heat as a risk and keep
          conditions reasonable. Move the heavy work earlier, rotate people off the ovens, add short
          breaks somewhere cool and keep cold water within reach. Use extraction or a screened open
          door in preference to fans that blow flour around. Confusion, faintness or someone who
          stops sweating is an emergency. If your own headache gets worse, or comes with sickness or
          changes in vision, get medical advice the same day.
      - user: >-
          Understood. Different thing: Marta will have been with me ten years on the 1st of
          September and I want to mark it. She'd hate a speech.
      - assistant: >-
          Give her something that costs you a little and shows you've noticed. An extra paid week
          off would mean a lot to someone who starts before dawn, or a course of her choosing with
          the travel covered. You could also put one of her own recipes on the shelf under her name.
          Add a handwritten card that mentions two or three particular things she's done. Ask your
          accountant before giving cash or vouchers, as those may need to go through payroll.
      - user: >-
          The recipe. She does a caraway rye at home that's better than mine. Can I launch a rye in
          this weather?
      - assistant: >-
          Test it now and launch it in September, when people want that sort of bread again. Rye
          ferments very fast in the heat, so keep the trial batches small and cool, and leave the
          loaves a full day before cutting. You'll have to ask her for the recipe, so let the name
          on the label be the surprise.
  - id: half-year
    at: 2025-06-30 10:30
    turns:
      - user: >-
          Half-year tidy-up. The Drovers is five weeks behind, £240 owing. Landlord there is
          friendly, always says it's in hand. I don't want to lose him but I'm not a bank.
      - assistant: >-
          Send a statement with a short note: "Our records show five weekly invoices outstanding,
          totalling £240; copies are attached. Please settle them by this Friday. If any are missing
          or disputed, let me know today. From next week I'll need the account to be up to date
          before each delivery." Address it to whoever really pays the bills, who may not be the
          person you chat to. Then stick to it. A pub that's short of cash pays the suppliers who
          might stop coming.
      - user: >-
          Sent. Next, is the stall earning its keep? Thirteen markets, average take £520, best £655,
          worst £290 when it threw it down.
      - assistant: >-
          On the earlier assumptions, an average day leaves about £312 after the cost of the goods,
          and roughly £160 after the pitch, wages and fuel. That's a little over £2,000 so far, and
          even the wet day covered itself. Check two things before you celebrate: whether Saturday
          takings in the shop have slipped, and what comes back unsold. Expect the winter to look
          more like your worst day than your best, and decide in advance what figure would make you
          take January off.
      - user: >-
          Shop's held steady. The market's written to say pitches go up to £42 from July, which I
          can live with. They've also offered me a Wednesday at Thornwick. Gareth would have
          kittens.
      - assistant: >-
          Four pounds barely moves the sums. The second market is a different question, as midweek
          ones are usually much quieter and you'd be beside an established baker who is also your
          friend. Visit on a Wednesday and ask the other food traders how they do. If it still
          appeals, ask for a casual pitch for a few weeks, and tell him yourself before he hears it
          from a customer.
      - user: >-
          No, I'll turn it down. Not worth the friendship. Oh, the pub's just paid, that was quick.
          What else should a sensible person look at in the middle of the year?
      - assistant: >-
          Update the ingredient prices in your costing sheet and look at the five worst margins.
          Check how much holiday each person has left, so it doesn't all land in December. Make sure
          that the equipment you've added is on the insurance schedule at replacement value and not
          at what you paid. Put the July tax payment in the forecast if you make payments on
          account. And book any servicing for the week you're closed, before the engineer's diary
          fills up.
      - user: >-
          Good list. Home one: Esi passed her Grade 3 clarinet with a merit, exam was a fortnight
          ago today. The instrument's on loan from the primary school and has to go back. What do I
          buy?
        id: clarinet
      - assistant: >-
          A used resin student model in B flat from one of the established makers will see her
          through several more grades. Avoid the very cheap unbranded ones, whose keys bend and
          which repairers often won't touch. Ask her teacher to try it before you pay, and allow for
          a service and a new mouthpiece. First, though, ask whether the secondary school or the
          county music service lends them, since many do.
  - id: end-of-term
    at: 2025-07-14 11:15
    turns:
      - user: >-
          Esi's leavers' assembly is this Friday and I've been volunteered to feed it. Sixty kids,
          about ninety adults, no kitchen, school hall. No nuts. What's least work?
      - assistant: >-
          Traybakes cut small, and one savoury thing. Do two trays each of flapjack and lemon
          sponge, and a couple of sheets of tomato focaccia in squares. Allow two pieces a head, so
          about three hundred in all. Everything can be baked the day before, except the focaccia,
          and eaten from a napkin. Take an allergen list, and be honest that it's made in a bakery
          that handles nuts, so the school can decide in advance whether that's acceptable and any
          affected families can bring their own.
      - user: >-
          I'll tell the office today. This one's a freebie, no money changing hands. She wants to
          give her teacher something she's made herself. She can do a basic white loaf with me
          hovering.
      - assistant: >-
          A plaited loaf looks impressive and is only a little harder. Use a slightly stiff milk
          dough, let her practise three strands with tea towels first, and start the plait from the
          middle so that both ends come out even. Egg-wash it twice for shine. She could wrap it in
          a new cloth with the recipe in her own handwriting. Keep your hands in your pockets; a
          wonky one that's all hers is the better present.
      - user: >-
          Hard for me, that. Then six weeks of holidays. We've got the one week away, Abena's mum
          for one, and four to fill. Holiday club is £28 a day each.
      - assistant: >-
          If you only need cover on the three days when you're both working, that's twelve days, or
          £672 for the two of them. See whether the club accepts Tax-Free Childcare, which could
          take a fifth off if you're eligible, and ask about a sibling rate. Swapping a day a week
          with another family would bring it down further, and you have a weekday off to offer in
          return. Book the days you can't do without first, since the popular weeks go early.
      - user: >-
          Swap's a good idea, Yaw's friend Rafi has a mum who works Mondays. Rafi does judo on
          Wednesdays and now Yaw wants to as well, but I've said not till he's got his 50 metres.
          Can Esi help in the shop? She's eleven now and keen.
      - assistant: >-
          Not as a worker. Children generally can't be employed until thirteen at the earliest, even
          in a family business, and local byelaws usually keep them out of commercial kitchens for
          longer. She can certainly learn at home, though. Give her a project for the summer, such
          as inventing a bun, costing it and testing it on the family. If it's good, you could bake
          it in the shop for a week with her name on the label.
      - user: >-
          She'll want royalties. Uniform list has come as well. Blazer alone is £44. What do I
          really need to buy new?
      - assistant: >-
          Shoes, and probably nothing else with any urgency. Ask about the school's second-hand sale
          for the blazer and the PE top, and get plain shirts, skirts or trousers from a
          supermarket. Buy the blazer a size up, leave the shoes until late August, and hold off on
          optional sports kit until you know she'll use it. Name everything, in more than one place.
  - id: before-the-break
    at: 2025-07-28 09:30
    turns:
      - user: >-
          Last week before we shut. Len's servicing the oven while it's cold, not been quoted yet,
          and I'm having the bakehouse floor painted. What order do they go in?
      - assistant: >-
          Engineer first, floor second, so that nobody drags tools across new paint. Deep clean and
          degrease on the first day, have the oven done on the second, and paint on the third. Ask
          the painter how long the coating needs before it will take wheeled racks, as that's often
          several days longer than for foot traffic. Make sure it's slip-resistant and suitable for
          food premises. Get all flour and packaging out of the room or sealed, because they pick up
          solvent smells, and air the place well before you mix anything.
      - user: >-
          Right. Run the stock down how? I always end up with thirty litres of milk.
      - assistant: >-
          Work backwards from the last bake. Write down what each remaining day needs in milk,
          cream, eggs and fresh yeast, subtract what you have, and order only the difference.
          Suspend the standing orders today and give a restart date in the same message. Butter will
          freeze. On the final day, bake about three quarters of the usual range and let it sell
          out, and tell customers all week that the bread freezes well, since many will buy two.
      - user: >-
          Good. All three trade accounts have put in freezer orders, so Friday will be heavy.
          Bethan's skipping the market for the two Saturdays. Now the drive. Four hours with two
          kids, and Abena won't have screens in the car.
      - assistant: >-
          Leave early, which should be no hardship for you, and stop once for a proper run about,
          somewhere other than a service station if you can. An audiobook that the adults can bear
          is the best value per mile. Give each child a paper map with the route marked and a bag of
          snacks that's theirs to ration. Keep one small surprise back for the last hour. Pack
          swimming things and jumpers on top, because you may arrive before the cottage is ready.
      - user: >-
          And I want to not think about the shop. Last time we went away I checked the bank app
          every morning.
      - assistant: >-
          Deal with the reasons for looking before you go. Schedule the wages and supplier payments,
          set a low-balance alert, and put an automatic reply on the email with your reopening date.
          Give the tradesmen one person to contact who isn't you, and agree what counts as worth a
          message: fire, flood or a dead freezer. Then write the list for your first day back and
          leave it on the desk, so that you aren't carrying it round in your head.
      - user: >-
          I'll try. For when I'm back, so it's written somewhere: Marta's rye, Christmas book open
          by November, and maybe evening bread classes, six people at a time. Only a maybe. Haven't
          looked at prices or dates.
      - assistant: >-
          The classes could suit you, since they use the room when it's idle and are paid for in
          advance. The cost is an evening, for someone who gets up when you do, so a Sunday or
          Monday may be more realistic. Check that your insurance covers the public in the
          bakehouse, and try one on friends before you sell any tickets. Gift vouchers in December
          would be the natural way to launch.
      - user: >-
          Door sign and I'm done.
      - assistant: >-
          "Even dough needs a rest. We're closed from Saturday 2 August and back on Tuesday 12
          August at 7.30am. Thank you for a busy year so far." Change your hours on the online maps
          as well, so nobody makes a wasted trip.
questions:
  - id: fruit-to-avoid
    ability: extraction
    question: I'm filling in a holiday club form. Which food does my son react to?
    answer: Kiwi
    evidence:
      - turn: kiwi
        quote: Yaw can't have kiwi, it makes his lips swell
  - id: spare-for-the-van
    ability: extraction
    question: Where did I stash the second key for the van?
    answer: In the blue cocoa tin above the office door
    evidence:
      - turn: van-key
        quote: There's now a spare van key in the blue cocoa tin above the office door
  - id: insurance-share
    ability: extraction
    question: If I claim on the bakery's insurance, how much do I have to cover myself?
    answer: £350
    evidence:
      - turn: excess
        quote: The excess on the shop policy is £350
  - id: steeping-time
    ability: extraction
    question: How long did you tell me to steep the dried fruit for the stollen?
    answer: 36 hours
    evidence:
      - turn: stollen-advice
        quote: Soak the fruit for 36 hours in 150ml of rum or apple juice per kilo
  - id: stall-threshold
    ability: extraction
    question: What did you work out the stall had to take in a day to cover its costs?
    answer: £250
    evidence:
      - turn: break-even
        quote: you break even at £250 of takings per market
  - id: dairy-name
    ability: extraction
    question: Which firm do I buy my butter from?
    answer: Coldwell Dairy
    evidence:
      - turn: butter
        quote: Butter's the other headache, but I'm staying with Coldwell Dairy for that

  - id: machinery-spend
    ability: multi-session
    question: What did the mixer, the retarder and the slicer cost me altogether?
    answer: £4,450 (£2,350 + £1,480 + £620)
    evidence:
      - turn: mixer-bought
        quote: I bought the mixer for £2,350
      - turn: retarder
        quote: the retarder cabinet I picked up at auction for £1,480
      - turn: slicer
        quote: Got a bread slicer, by the way, £620 from a dealer
  - id: wholesale-customers
    ability: multi-session
    question: Which businesses buy from me wholesale?
    answer: The Lantern Cafe, the Drovers Arms and Fernlea Nursing Home
    at: 2025-07-30
    evidence:
      - turn: lantern
        quote: I also supply the Lantern Cafe with twelve loaves every morning
      - turn: drovers
        quote: The Drovers Arms is taking eighty burger buns every Friday
      - turn: fernlea
        quote: Fernlea Nursing Home has signed up for twenty soft tin loaves twice a week
  - id: oven-bills
    ability: multi-session
    question: How much have I spent on getting the oven mended since last September?
    answer: £595 (£185 for the element and £410 for the steam valve)
    at: 2025-07-30
    evidence:
      - turn: repair-one
        quote: He has an element on the van, coming tomorrow, £185 all in, fixed price
      - turn: repair-two
        quote: Len was out to the oven again last Friday, steam valve this time, and that was £410
  - id: raised-for-school
    ability: multi-session
    question: How much money did we raise for the kids' school over the school year?
    answer: £555 (£215 at the harvest fair and £340 at the spring fair)
    at: 2025-07-30
    evidence:
      - turn: harvest
        quote: a bake sale for the school's library fund at the harvest fair on Saturday and handed over £215
      - turn: spring-fair
        quote: We did the school's spring fair on Saturday as well, £340 for the library fund this time
  - id: painter-connection
    ability: multi-session
    question: What's the full name of Marta's father-in-law?
    answer: Idris Vaughan
    evidence:
      - turn: signwriter
        quote: A bloke called Idris Vaughan is going to paint it by hand on a board
      - turn: signwriter-link
        quote: Turns out Idris is Marta's father-in-law
  - id: stallholder-career
    ability: multi-session
    question: What career is the person who looks after my stall studying for?
    answer: Midwifery (Bethan Pryce is training to be a midwife)
    at: 2025-07-30
    evidence:
      - turn: stall-hire
        quote: I took on Bethan Pryce and she's running the market on her own from this Saturday
      - turn: bethan-study
        quote: Bethan's doing well, over £500 both weeks. She's training to be a midwife

  - id: flour-source
    ability: update
    question: Who supplies my flour these days?
    answer: Wrenfield Mill
    at: 2025-07-30
    evidence:
      - turn: flour-switch
        quote: "flour's sorted: we moved over to Wrenfield Mill for everything"
    stale: [Harcastle, Oakhanger]
  - id: loaf-price-in-winter
    ability: update
    question: What am I charging for a big sourdough at the moment?
    answer: £4.50
    at: 2025-02-18
    after: market-application
    evidence:
      - turn: price-mid
        quote: I put the large sourdough up to £4.50 when we reopened on Friday
    stale: [£4.20]
  - id: loaf-price-in-summer
    ability: update
    question: How much does a customer pay for one of my large sourdough loaves now?
    answer: £4.80
    at: 2025-07-30
    evidence:
      - turn: price-final
        quote: the large sourdough will be £4.80 from tomorrow and that's it for the year
    stale: [£4.20, £4.50]
  - id: pool-day
    ability: update
    question: Which day of the week do I take my son to the pool?
    answer: Thursday
    evidence:
      - turn: swim-fix
        quote: I told you Yaw's swimming was Tuesdays, that was my mistake, it's Thursdays
    stale: [Tuesdays]
  - id: august-destination
    ability: update
    question: Where are we going for our week away in August?
    answer: Seahouses, in Northumberland
    at: 2025-07-30
    evidence:
      - turn: holiday-booked
        quote: we've taken a cottage in Seahouses, in Northumberland, for seven nights from the 2nd of August
    stale: [Tenby]
  - id: monthly-rent
    ability: update
    question: What does the shop cost me in rent each month?
    answer: £1,340
    at: 2025-07-30
    evidence:
      - turn: rent-settled
        quote: Landlord's settled at £1,340, by the way
    stale: ["£1,250", "£1,500"]

  - id: deck-failure-date
    ability: temporal
    question: On what date did the oven's lowest deck pack in?
    answer: Tuesday 8 October 2024
    at: 2025-07-30
    evidence:
      - turn: oven-fail
        quote: The bottom deck of my oven died yesterday in the middle of the first bake
  - id: wait-for-the-stall
    ability: temporal
    question: How many days passed between my applying for the pitch and our first day trading there?
    answer: 47 days (17 February to 5 April 2025)
    at: 2025-07-30
    evidence:
      - turn: market-apply
        quote: I sent the application in this morning
      - turn: first-stall
        quote: We did our first market on Saturday
  - id: son-birthday
    ability: temporal
    question: What date is Yaw's birthday?
    answer: 27 May
    at: 2025-07-30
    evidence:
      - turn: birthday
        quote: Yaw turns eight a week tomorrow
  - id: weeks-since-inspector
    ability: temporal
    question: How many weeks ago was our food hygiene visit?
    answer: 13 weeks (it was on Wednesday 30 April 2025)
    at: 2025-07-30
    evidence:
      - turn: inspection
        quote: we had the hygiene inspector in unannounced last Wednesday
  - id: valve-or-school-place
    ability: temporal
    question: Which came first, the steam valve repair or the news of Esi's secondary school, and by how long?
    answer: The valve repair, by three days (Friday 28 February, then Monday 3 March 2025)
    at: 2025-07-30
    evidence:
      - turn: repair-two
        quote: Len was out to the oven again last Friday, steam valve this time
      - turn: kingsmead
        quote: Esi got her place at Kingsmead, we heard on Monday
  - id: music-exam-date
    ability: temporal
    question: When did my daughter sit her music exam?
    answer: Monday 16 June 2025
    at: 2025-07-30
    evidence:
      - turn: clarinet
        quote: Esi passed her Grade 3 clarinet with a merit, exam was a fortnight ago today

  - id: van-make
    ability: abstention
    question: What make is my van?
    answer: It never came up. Kofi mentioned the van, its spare key and its use for the market, but not the make.
  - id: marta-pay
    ability: abstention
    question: What hourly rate do I pay Marta?
    answer: >-
      It never came up. £12.60 an hour was for the Saturday market job, and £15 an hour was only the
      assistant's assumption for costing a loaf.
  - id: stollen-sold
    ability: abstention
    question: How many stollen did we sell at Christmas?
    answer: It never came up. Kofi gave the price (£11) and 212 Christmas orders in all, but no count of stollen.
  - id: clarinet-teacher
    ability: abstention
    question: What's Esi's clarinet teacher called?
    answer: It never came up. Kofi mentioned her lessons in school hours and her Grade 3 merit, but named no teacher.
  - id: old-machine-proceeds
    ability: abstention
    question: How much did I get for the old mixer?
    answer: >-
      It never came up. The assistant suggested listing it for spares or scrapping it, but Kofi never
      said what became of it.
  - id: power-company
    ability: abstention
    question: Which company is the bakery's electricity contract with?
    answer: It never came up. Kofi said that the new electricity contract was worse, but did not name the supplier.

  - id: declan-in-november
    ability: forgetting
    question: What did Declan ask me for back in November, and what did we arrange?
    answer: More hours. He went up to 36 a week and took over ordering the bags and boxes.
    at: 2025-07-30
    evidence:
      - turn: declan-hours
        quote: Declan has asked for more hours, so from this week he goes up to 36 and takes over ordering the bags and boxes
    forgotten: [£475, poker]
  - id: paying-for-the-mixer
    ability: forgetting
    question: Where did the money for the mixer come from?
    answer: Mostly from the disaster fund, a building society account
    evidence:
      - turn: mixer-fund
        quote: The bulk of the mixer money came out of what I call the disaster fund, a building society account
    forgotten: [Kwabena, "£1,150"]
  - id: getting-into-the-shop
    ability: forgetting
    question: Someone has to get into the shop while we're away. What have I told you about the keys and the alarm?
    answer: Mrs Okonedo, from the florist's next door, has the spare keys and is first on the alarm company's call list.
    evidence:
      - turn: keyholder
        quote: >-
          Mrs Okonedo from the florist's next door. She holds the spare shop keys all year and she's
          first on the alarm company's call list
    forgotten: ["739154"]
  - id: esi-in-january
    ability: forgetting
    question: What was going on with Esi at school in January?
    answer: She had joined the lunchtime chess club and loved it.
    at: 2025-07-30
    evidence:
      - turn: chess
        quote: she's joined the lunchtime chess club at school and loves it
    forgotten: [Tamsin, Rudge, Doughgirl]
  - id: staying-or-selling
    ability: forgetting
    question: If I ever thought of selling up, what have I told you that bears on it, and how long am I tied to the premises?
    answer: The lease runs until March 2029, and Kofi meant to see it out.
    evidence:
      - turn: lease
        quote: My lease on the shop runs until March 2029, with a rent review this spring, and I mean to see it out
    forgotten: [Copperkettle, "118,000"]
  - id: check-up-outcome
    ability: forgetting
    question: What was I told to do after my health check in March?
    answer: Take a brisk half-hour walk five days a week
    at: 2025-07-30
    evidence:
      - turn: nurse-walk
        quote: The nurse also said standing isn't exercise, cheek of it, and told me to do a brisk half-hour walk five days a week
    forgotten: [amlodipine, 158 over 96]

  - id: sore-head-cause
    ability: reflection
    question: I've had a couple of bad headaches this year. Can you see anything they had in common?
    answer: >-
      Both came when Kofi went without his usual three double espressos, so caffeine withdrawal is the
      likely cause.
    at: 2025-07-30
    evidence:
      - turn: coffee-habit
        quote: a double espresso when I get in, another at five and another when we open, every working day for fifteen years
      - turn: headache-one
        quote: never switched the shop's machine on, had a bottle of water all morning. Splitting headache by nine
      - turn: headache-two
        quote: >-
          The espresso machine's been away for a service since Tuesday so I've been on squash, pints of
          it, and I've had a thumping head for three days
  - id: collapsed-bread-cause
    ability: reflection
    question: Before the cold weather comes back, what do you reckon was ruining the odd batch of sourdough?
    answer: >-
      The tumble dryer warmed the back passage on laundry nights, so the loaves resting there overnight
      overproved.
    evidence:
      - turn: flat-one
        quote: Only thing I did different yesterday was stay late to put the aprons and cloths through the wash and dry them
      - turn: flat-two
        quote: I'd left the tumble dryer going out there with all the couche cloths in when I locked up
  - id: son-stomach-cause
    ability: reflection
    question: What might be behind Yaw's stomach pains?
    answer: >-
      They come on Friday mornings in term time, when he has the spelling test that he struggles with and
      whose marks are read out, so worry about the test is likely.
    evidence:
      - turn: tummy-one
        quote: Yaw hardly ate his on Friday anyway. Said he had a bellyache at breakfast and wanted to stay home
      - turn: spelling
        quote: His class gets tested every Friday morning and the marks are read out. He's getting three or four out of ten
      - turn: tummy-two
        quote: Another of his bellyaches on Friday before school, that's the fourth or fifth
  - id: dishwasher-deal
    ability: reflection
    question: A dealer will either sell me a dishwasher or put one in on a monthly plan, for much the same overall. Which would suit me?
    answer: Buying it outright, because Kofi consistently turns down subscriptions, leases and rentals.
    evidence:
      - turn: costing-app
        quote: Someone showed me a costing app, £19 a month for ever. No thanks
      - turn: mixer-lease
        quote: Dealer offered a new one on lease at £139 a month over five years and I stopped him halfway through the sentence
      - turn: till-rental
        quote: I've sent back the rented card machine and bought a reader outright
  - id: present-for-wife
    ability: reflection
    question: Our anniversary is coming up. What sort of present would Abena like?
    answer: >-
      Something to do with gardening, such as dahlias or a visit to a notable garden, and nothing scented.
    evidence:
      - turn: dahlias
        quote: Abena's about to fill it with crates of dahlia tubers for the winter. Forty plants this year
      - turn: candle
        quote: Last year's posh scented candle gave her a migraine
      - turn: garden-day
        quote: Abena had us drive an hour to look round some stately home's walled garden and she photographed every plant label
  - id: seals-or-castle
    ability: reflection
    question: On holiday I can take the kids out to the Farne Islands to see the seals, or round Bamburgh Castle. Which should I pick?
    answer: >-
      The castle, because the islands mean a boat trip and Kofi gets sick on the water, even on a short
      ferry or a pedalo.
    at: 2025-07-30
    evidence:
      - turn: ferry
        quote: I spent the whole Isle of Wight ferry with my head in a bag
      - turn: pedalo
        quote: Last time I went green on a pedalo and had to lie on the grass
