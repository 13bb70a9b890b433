# yaml-language-server: $schema=../docs/memory.schema.json
format: 1
description: >-
  Mei, a backend developer in Leeds, through 2025: on-call, a job hunt, a flat-share, an adopted
  greyhound and a community choir. Fictional, model-written and model-labelled.
sessions:
  - id: pool-exhausted
    at: 2025-01-14 03:12
    turns:
      - user: |-
          paged. label service is throwing 500s, logs are just this over and over

          sqlalchemy.exc.TimeoutError: QueuePool limit of size 10 overflow 5 reached,
          connection timed out, timeout 30.00

          db cpu is 6%. no deploy since friday. what do i look at first
        id: page-labels
      - assistant: |-
          Low CPU with an empty pool usually means connections are being held while doing nothing. See what they are up to:

          SELECT state, wait_event_type, count(*), max(now() - xact_start) AS oldest
          FROM pg_stat_activity WHERE datname = current_database()
          GROUP BY 1, 2 ORDER BY 3 DESC;

          Lots of Lock waits means one blocker to find. Lots of "idle in transaction" means the application opened a transaction and wandered off. Save the output before you restart anything.
      - user: >-
          58 idle in transaction, oldest 41 min. last query on all of them is the shipment select
          right before we call the carrier api. oh no. carrier status page says maintenance
      - assistant: >-
          That fits: each request takes a connection, calls the carrier, and waits forever. A restart
          alone buys you minutes, because the new workers will hang in the same place. If you can
          switch that carrier off with a flag, do that first and then roll the pods, so that everyone
          else's labels print again. Check that the affected jobs are queued for retry and aren't
          being dropped. The lasting fix is a timeout on the HTTP call and committing before you make
          it, but write that in daylight.
      - user: >-
          flag off, pods rolled, errors falling. requests.post with no timeout, git blame says me,
          2023. love that. parcelwick has me on call one week in four and it's always my own code
          that comes for me
      - assistant: >-
          At least the author is available for questions. Watch it for ten minutes, and leave a note
          in the incident channel saying that the flag is off, why, and who should turn it back on.
          A forgotten flag is the classic second incident. Include the time of the first error and
          the time of recovery while you still have the graphs open.
      - user: >-
          done. anything on the postgres side that would have saved us? want to put it in the ticket
          before i pass out
      - assistant: >-
          Set idle_in_transaction_session_timeout on the application's role; I'd begin at 90 seconds.
          Postgres will then close any session that sits in an open transaction for longer, which
          releases its locks and lets vacuum get on. It won't unstick a worker that is blocked on a
          socket, so it is a backstop and you still need the HTTP timeout. Leave the migration role
          alone, and add an alert on the age of the oldest transaction so you hear about it earlier.
        id: idle-timeout
      - user: ticket filed. night
      - assistant: Good night. Tell the team you'll be starting late.
  - id: bills-sheet
    at: 2025-01-26 15:40
    turns:
      - user: >-
          need a spreadsheet layout for flat bills. three of us, me joss and anouk. we've been doing it
          by vibes since i moved to leeds and the vibes are now about 200 quid out. nobody asked me
          to do this, i just heard myself say "i'll sort it"
      - assistant: >-
          Use two tabs. The first is a ledger with one row per payment: date, what it was, amount, who
          paid, and a column per person holding 1 if they share that cost and 0 if they don't. The
          second is a summary with one row per person: total paid, total share, and the difference.
          Anyone negative pays anyone positive once a month. Record those repayments in the ledger as
          well, with a 1 only under the person receiving the money, and the balances return to zero
          without anybody deleting history.
      - user: >-
          nice. rent stays out of it, we each pay the landlord direct. mine's 540, anouk pays 590 for
          the big room with the bay window. so just council tax 148, energy 132, water 39, internet 32
        id: rent-first
      - assistant: >-
          Those come to £351 a month, or £117 each. Since they barely move, standing orders to whoever
          holds the direct debits would remove most of the bookkeeping, leaving the sheet for washing-up
          liquid and the occasional plumber. Send in a meter reading now and then, too, so the energy
          figure doesn't turn into a surprise in spring.
      - user: >-
          all the direct debits are mine. anouk wants the energy split by who's home more, bc i wfh
          three days and she's at the hospital all hours (radiographer). fair or petty
      - assistant: >-
          Fair in principle and small in practice. A laptop and monitor cost a few pounds a month;
          heating the whole flat through a weekday is what adds up. Metering each other tends to sour
          a household, so offer a flat winter supplement, say ten pounds a month until the end of
          March, and keep the even split for everything else. She gets her point acknowledged and
          nobody has to time anybody's showers.
      - user: >-
          she took the tenner. also fines for leaving pans to "soak", can the sheet do that. asking
          about joss
      - assistant: >-
          It can, though I suspect you would only be establishing the price of a soaking pan. A rule
          that the sink is clear by bedtime is easier to live with than a tariff. Agree it when the
          sink is already empty, and let it apply to all three of you so that it doesn't arrive as an
          accusation.
  - id: first-rehearsal
    at: 2025-02-06 21:05
    turns:
      - user: >-
          did a thing. went to a community choir on tuesday, first time i've sung since school. they're
          called the lantern street singers, no audition, tuesdays at 7.30 in a freezing methodist
          hall. got put in the altos
        id: choir-start
      - assistant: >-
          That takes some nerve in February. Alto is a sociable place to start, although you seldom get
          the tune, so it can feel like learning a song from the inside out. How did it go?
      - user: >-
          fun but i keep sliding onto whatever the sopranos are doing. stared at the score for an hour
          yesterday and got nothing. then the woman next to me sent a voice note of her singing our
          line and i had it by the time the kettle boiled
        id: voice-note
      - assistant: >-
          Drifting to the melody happens to nearly everyone. Get your own line to the point where it
          feels like a tune in itself, then sing it against a quiet recording of the whole choir and
          raise the volume a little on each pass. Notice the two or three places where you fall off,
          which are usually entries and spots where the parts cross, and work on only those. At
          rehearsal, sit in the middle of the section with someone confident just behind you. The seat
          next to the sopranos is for veterans.
      - user: >-
          the conductor (ffion, tiny, terrifying) keeps yelling "support". support what. what does it
          mean physically
      - assistant: >-
          She means controlling how quickly the air leaves, using the muscles round your ribs and belly
          so that your throat doesn't have to. Put your hands on your lower ribs and breathe in until
          they move outwards. Now hiss, as evenly as you can, and try to keep the ribs from collapsing
          straight away. That gentle resistance is the feeling. Swap the hiss for a "vvv" on a
          comfortable note, then open to "ah" without changing anything else. Two minutes a day is
          plenty, and if your throat hurts you are pushing.
      - user: >-
          ok hissing in my room, flatmates concerned. subs are 45 a term and the first two weeks are
          free so i can still run away. do i need to buy anything
      - assistant: >-
          A soft pencil and a water bottle. Borrowed scores have to go back clean, so never use pen.
          Mark where to breathe, circle anything the conductor says twice, and put an arrow by your
          stave at the start of each system so your eye lands on it after a page turn. If there is a
          concert they will probably want a plain black folder, but somebody always has a spare.
  - id: landlord-letter
    at: 2025-02-18 12:50
    turns:
      - user: >-
          help me email the landlord, mr haddad. i want to adopt a retired greyhound and the lease says
          no pets without written consent. ground floor, walled yard, both flatmates are in favour. he
          likes things formal
      - assistant: |-
          Dear Mr Haddad,

          I am writing to ask for your consent, under the pets clause of our tenancy, to keep one adult greyhound at the flat. The dog would come from a rescue, which assesses both the animal and the home beforehand. Retired greyhounds are generally quiet and sleep for much of the day, and my fellow tenants support the request.

          I would put right any damage and have the carpets professionally cleaned when I leave. I would be glad to introduce the dog or to supply a letter from the rescue.

          Yours sincerely,
          Mei
      - user: >-
          good. sent. i went to the kennels on sunday, moorside hound rescue. two buses each way and i
          had to get off the second one early and stand in a hedge breathing for ten minutes. worth it
          tho, met about fifteen dogs
        id: bus-hedge
      - assistant: >-
          Fifteen is a lot of long noses for one afternoon. Did any of them stand out? It is worth
          asking the staff which they would choose for a shared flat, since they see how each dog copes
          with noise and with strangers coming and going.
      - user: >-
          there's a fawn girl called duchess who i loved but she screams when left. and a black boy who
          just leaned on my leg the whole time, nobody picks the black ones apparently. my sister lian
          says get a cat like a normal person. she has two
      - assistant: >-
          With neighbours overhead, I would take the screaming seriously. About the leaner, ask whether
          he has ever lived in a house, how he reacts to small dogs and cats, whether he guards food or
          his bed, and whether he startles when woken. Ask about old racing injuries and the state of
          his teeth too, as those are where the early bills come from. A good rescue will answer all of
          it frankly and will take a dog back if the match is wrong.
      - user: what do they look at in the home check. do i need to hide the bike in the hall
      - assistant: >-
          The bike can stay. They care about the height of the wall, whether the gate latches, gaps a
          narrow dog could get through, and where he would sleep. They will ask how long he would be
          alone on a normal day, and may want to see the landlord's consent in writing. Move any slug
          pellets or antifreeze, and think about how you will stop a visitor leaving the front door
          open. It is mostly a conversation.
  - id: dog-home
    at: 2025-03-10 08:20
    turns:
      - user: >-
          HE'S HERE. brought him home on saturday. the black one, four years old, raced as ballyroe
          comet, 31 starts and won twice. he has been staring at the washing machine for two days
        id: dog-arrives
      - assistant: >-
          Congratulations! He has probably never seen a washing machine, a mirror or a television, so
          there is a lot to take in. Keep the first fortnight dull: the same short walk, meals at the
          same times, few visitors, and a bed where nobody has to step over him. Let him come to you,
          and say his name before touching him if he is asleep.
      - user: >-
          name is tbc, probably miso. he's fine in my room and the yard and the hall but he gets to
          where the carpet stops and the kitchen tiles start and just stands there. had to put his bowl
          in the hall
        id: kitchen-tiles
      - assistant: >-
          Feeding him where he is comfortable is the right call for now. Don't pull him over a
          threshold; freezing is how greyhounds say that something is too much, and dragging tends to
          confirm it. Give him time and reward any step he offers. Is he eating normally otherwise?
      - user: >-
          inhaling it. he's 29.5 kg and i can see ribs, is that ok? rescue sent him with a sack of
          kibble, a muzzle and a coat, all included in the 195 adoption fee
        id: adoption-fee
      - assistant: >-
          On this breed, seeing the last two or three ribs is normal, whatever strangers in the park
          tell you. Prominent hip bones and a fully visible spine would be too thin. Stay on the food he
          came with for a few weeks, divided into two meals, and avoid hard exercise for an hour on
          either side because deep-chested dogs are at risk of bloat. A swollen belly with retching that
          brings nothing up is an emergency at any hour. If he bolts his food, a slow-feeder bowl helps.
      - user: noted and now scared. admin list pls, short
      - assistant: >-
          Register with a vet and book a first check. Confirm the microchip has been transferred to you.
          Get a collar tag with your surname, address and phone number. Start insurance now, because
          there is usually a waiting period, and choose lifetime cover with third-party liability. Find
          out when flea and worm treatments are next due. Finally, take a clear photograph of him from
          the side, in case he ever gets out.
      - user: >-
          went with pawsure, 34 a month. he just discovered the sofa. i don't think we have a sofa any
          more
      - assistant: >-
          You have a dog bed with armrests. If you want it to stay a sofa, today is the day to decide,
          and all three of you will have to agree.
  - id: batch-cooking
    at: 2025-03-23 17:15
    turns:
      - user: >-
          on call from tomorrow, want to cook one big thing tonight that reheats. have tofu, half a
          cabbage, dried shiitake, doubanjiang, rice. no coriander ever, tastes like soap
      - assistant: >-
          Make a mapo-style braise. Soak the mushrooms in hot water for twenty minutes, keep the liquid,
          and chop them finely. Fry them until they brown, add two tablespoons of doubanjiang and cook
          until the oil turns red, then add garlic and ginger if you have them. Pour in about 300 ml of
          the soaking liquid, slide in the cubed tofu and simmer for eight minutes. Thicken with a little
          cornflour in water. Char the cabbage separately with a splash of vinegar. The braise keeps for
          three days; cool the rice quickly and freeze whatever you won't eat tomorrow.
      - user: >-
          on it. dog is supervising from the doorway. miso didn't stick btw, he's turnip now, it's on the
          tag and everything. he stole one out of the veg box and carried it round all day
      - assistant: >-
          He has earned it, then. Keep that veg box out of reach, though: his namesake is harmless, but
          onions, leeks and garlic are poisonous to dogs, and he is exactly worktop height.
      - user: >-
          also need to change the bills sheet. joss is going to pay his share on the 15th from now on
          instead of the 1st, that's when the bike shop pays him. how do i stop it showing him red for
          two weeks
        id: joss-payday
      - assistant: >-
          Add a due-day column to the summary tab and make the conditional format depend on it, so that
          a row only turns red when the balance is negative and DAY(TODAY()) is past that person's due
          day. You will be fronting his part for a fortnight each month, so check that your account can
          take it, or ask the suppliers to move the direct debits later.
      - user: >-
          i can float it. between us he's in a hole, owes 3,800 from spread betting and only told me
          last night. i said something useless like "oh mate". should i offer to lend him some
      - assistant: >-
          "Oh mate" is a decent response to someone who was probably braced for a lecture. I wouldn't
          lend. It seldom fixes the cause, and it would make you his creditor as well as the person he
          can talk to. StepChange gives free debt advice and can help him arrange affordable repayments,
          and GamCare is there if he is finding it hard to stop. Offering to sit with him while he makes
          the first call would be real help.
      - user: ok. will mention it when anouk's out. tofu is great btw
      - assistant: It will be better still tomorrow. I hope the pager leaves you alone to eat it.
  - id: consumer-lag
    at: 2025-04-03 02:41
    turns:
      - user: |-
          covering someone's shift and of course i get paged. tracking-events consumer, lag 1.2M and climbing

          Application maximum poll interval (300000ms) exceeded by 412ms
          (adjust max.poll.interval.ms for long-running message processing): leaving group

          group rebalances every five min and commits nothing
        id: page-kafka
      - assistant: >-
          It is in a loop. A consumer takes a batch, needs more than five minutes for it, is thrown out
          of the group before committing, and the next one receives the same batch. Adding consumers
          won't break that. Reduce the batch size so each finishes comfortably within the interval, then
          find out what made the messages slow. Has anything changed downstream, or is one customer
          sending something unusual?
      - user: >-
          one retailer is replaying a month of scans and each one does a geocode lookup. dropped batch
          from 500 to 50. commits moving. are we going to have sent people the same sms nine times
      - assistant: >-
          Possibly, if sending happens inside the handler and nothing records that it was done. Query
          the notification log for repeats of the same parcel and status in the past two hours. If there
          are any, pause the sender while the backlog drains; nobody wants news of last month's parcel
          at three in the morning. Afterwards, a unique key on parcel, status and scan time will make
          replays harmless.
      - user: >-
          there's a dedupe table, past me did one thing right. lag dropping. so tired. two people quit
          and aren't being replaced so the rota is now one week in three. and yesterday gareth told me
          my promotion's been pushed to "next cycle" again
        id: rota-three
      - assistant: >-
          More nights and no promotion is a poor trade, and it is reasonable to be fed up. Don't write to
          anyone about it now. When you have slept, ask him to put in writing what is missing from your
          case and when the decision will be made. A specific answer gives you something to work with,
          and a vague one tells you something as well.
      - user: >-
          yeah. wasn't even asleep when it went off tbh, i came out of that meeting and went straight
          for the flour. there are 24 pineapple buns in the kitchen. how long til lag clears at 900/s net
        id: buns
      - assistant: >-
          About 22 minutes for 1.2 million, if the rate holds. Look at the lag per partition as well as
          the total, since a single retailer may be keyed to a single partition and that one will finish
          last. Once they are all falling, you can leave the alert to watch it and go to bed.
  - id: teeth-and-walker
    at: 2025-04-13 11:00
    turns:
      - user: >-
          turnip had his dental on thursday. three teeth out, 410 quid, insurance says pre-existing so
          that's all me. he's on soft food for ten days and acting like a victorian orphan. what can i
          give him that isn't the 3 pound a tin stuff
        id: vet-dental
      - assistant: >-
          His ordinary kibble, soaked in warm water until it squashes under a fork, is the cheapest option
          and the kindest to his stomach. Plain scrambled egg or poached white fish makes a good topping.
          Hold off on chews and tug toys until the gums have been checked. A little pink in the water bowl
          is normal early on, but ring the surgery about steady bleeding, a swollen face or a day without
          eating.
      - user: >-
          he's eating fine. the only way the pills go down is inside a big lump of cheddar. separate
          issue, his guts have been a war crime since friday, we've had every window open
        id: cheddar
      - assistant: >-
          Mention that to the vet tomorrow, or today if he is vomiting, listless or passing anything black
          or bloody. Anaesthetics and anti-inflammatories can both upset the stomach, and they may want to
          adjust his medication. Make sure he is drinking, and keep the meals small and frequent for now.
      - user: >-
          will do. also found a walker for my two office days, bernadette, 14 a walk, she has three
          lurchers of her own. need a one page note for her. key safe is behind the water butt in the yard
        id: walker
      - assistant: >-
          Put the things she would need in a hurry at the top: your number, the vet's number, and how to
          get in. Then the rules for the walk, then his quirks, then what to do on leaving. What are the
          rules, and is there anything else she needs for access?
      - user: >-
          code is 7391. never off lead, muzzle on near the park bc squirrels, coat if it's under 10
          degrees. if he freezes just wait, he reboots
      - assistant: |-
          Here is the body of it:

          Getting in: the key safe code is 7391. Please scramble the dials afterwards and check the gate has latched.

          On the walk: he stays on the lead everywhere, however well he is behaving. Muzzle on before you reach the park, as he will go for squirrels. Coat on below 10 degrees.

          If he stops dead: nothing is wrong. Stand with him on a loose lead and he will start again.

          Before you go: top up his water, and text me if you notice any limping or cuts.
      - user: >-
          perfect. actually shouldn't have typed the code in here, forget that number please. i'll write it
          on by hand
      - assistant: >-
          Understood, I won't keep it or repeat it. It would be safer to tell her in person and leave it off
          the sheet altogether, in case the note gets dropped somewhere.
  - id: cv-rewrite
    at: 2025-04-27 14:10
    turns:
      - user: >-
          first, the thing i told you about joss and the spread betting. he'd hate that i repeated it.
          forget it, the amount too. the change to the bills sheet stays obviously
      - assistant: Of course. I won't bring that up again, and the bills arrangement stands. What's second?
      - user: |-
          second, i'm job hunting. officially. cv hasn't been touched since i joined parcelwick in september 2022. current bullets:

          - worked on label service
          - responsible for kafka consumers
          - helped with postgres upgrade
          - on call

          i know
      - assistant: >-
          They are accurate, but they would be equally true of someone who did it all badly. For each one,
          tell me how big the thing is and what is different because you were there. Rough figures will do,
          as long as you could defend them in an interview.
      - user: >-
          labels does 400k a day, i got p99 from 2.1s to 380ms by caching the rendered templates. postgres
          was 12 to 16 with logical replication, 40 seconds of downtime, i planned all of it really.
          consumers, i added the dedupe. and i've trained two grads
        id: cv-numbers
      - assistant: |-
          Then you did rather more than help. Try:

          - Cut p99 latency by over 80% on a service producing 400,000 shipping labels a day, by caching rendered templates.
          - Planned and led a major-version PostgreSQL upgrade using logical replication, with under a minute of downtime.
          - Made Kafka event processing idempotent, so that replays no longer risk duplicate customer messages.
          - Mentored two graduate engineers and acted as first responder for production incidents.

          Keep them in that order. The first two are the ones people will want to ask you about.
      - user: >-
          who is she, i'd hire her. do i keep the degree stuff? maths at sheffield, 2:1. and do i list go
          when i've only done toy projects in it
      - assistant: >-
          Keep the degree as a single line at the bottom and drop the modules. List Go separately from your
          working languages, under something like "also used", because anything in the main list is an
          invitation to be examined on it. Skip skill bars and the photograph. One page in a single column
          is easiest for both people and parsing software, and a line of interests is welcome if it is true.
      - user: >-
          ok. criteria so i don't panic-accept something: no adtech, max two days in an office, and on call
          has to be paid. hold me to it
      - assistant: >-
          Those are all things you can establish in the first call with a recruiter, which saves you four
          rounds with a company you would refuse. For the last one, ask how many times the person on duty
          was woken in the past month. A team that knows the number is usually a team that is trying to
          lower it.
  - id: slow-query
    at: 2025-05-02 11:20
    turns:
      - user: |-
          daytime problem for once, nothing's on fire. support's parcel search takes 9s for big retailers

          Limit (actual time=8912.4..8912.5 rows=50)
            -> Sort (Sort Key: created_at DESC, top-N heapsort)
              -> Bitmap Heap Scan on shipments (rows=1840221)
                   Recheck Cond: (retailer_id = 88)

          there's an index on retailer_id and one on created_at so why
      - assistant: >-
          Neither index answers the whole question. One finds the retailer's rows in no useful order, so
          Postgres fetches 1.8 million of them and sorts the lot to keep fifty. The other has the right
          order but mixes every retailer together. An index on (retailer_id, created_at DESC, id DESC)
          lets it jump to that retailer's newest row, read fifty entries and stop. Build it with CREATE
          INDEX CONCURRENTLY so that writes can continue, and remember that this can't run inside a
          transaction, which most migration tools open for you unless told otherwise.
      - user: >-
          4ms on staging. page 2000 is still slow tho. yes someone in support really goes to page 2000,
          her name is denise and she's never wrong
      - assistant: >-
          OFFSET still has to walk past every row it skips. Switch to keyset pagination: remember the
          created_at and id of the last row shown, and ask for rows where (created_at, id) is less than
          that pair, in the same order. Every page then costs the same, and new shipments no longer push
          rows from one page to the next. You lose the ability to jump to a page number, so ask Denise
          what she is looking for back there. I suspect she really wants a date filter.
      - user: >-
          she wants a date filter. she has wanted one since 2021. can i drop the old retailer_id index after
      - assistant: >-
          Probably, as the new one begins with the same column. It is larger, though, so queries that only
          count a retailer's rows may get slightly slower. Leave both for a couple of weeks and watch
          idx_scan in pg_stat_user_indexes, on the replicas as well as the primary, because each keeps its
          own statistics. Take in a month end if you can, when the odd reports run. Save the definition in
          the ticket and then drop it concurrently.
      - user: >-
          cool. unrelated, denise has a greyhound too, brindle called parsnip, i swear we didn't confer. hers
          had a dental for 600 and now she brushes his teeth every night. do people really do that
      - assistant: >-
          They do, and for this breed it is the most useful thing you can do at home. Use a toothpaste made
          for dogs, never your own. Spend a few days just letting him lick it off your finger, then rub it
          along the outside of the teeth, and bring in a soft brush once he finds that boring. The outer
          surfaces of the back teeth matter most, and you needn't open his mouth to reach them. Thirty
          seconds a side is enough, as long as his gums have fully healed.
  - id: take-home
    at: 2025-05-12 19:30
    turns:
      - user: >-
          had my first interview of the hunt today, tallyhop, they do invoicing for plumbers. went ok, now
          there's a take-home. build a payments endpoint that's safe to retry. "should take 3 hours" lol.
          what are they actually marking
        id: interview-tallyhop
      - assistant: >-
          Mostly whether you have thought about two identical requests arriving at once. Accept an
          idempotency key, and let a unique constraint in the database decide who wins; checking first and
          inserting afterwards leaves a race. Store a hash of the request body with the key so you can reject
          the same key used for a different payment, and store the response so a retry gets the original
          answer. Keep money in integer pence. Then write one test that really does fire concurrent requests,
          and a short README saying what you left out and why.
      - user: sqlite ok or do they want to see docker compose and the works
      - assistant: >-
          Whatever starts with one command on a stranger's laptop. SQLite is defensible, but it serialises
          writers, so it hides the very race the exercise is about. A small compose file with Postgres makes
          your concurrency test mean something. I would stop there: no queue, no authentication, no
          deployment manifests.
      - user: >-
          k. they also asked for salary expectations and i made a noise. i'm on 46k at the moment. no idea
          what's normal
        id: salary-old
      - assistant: >-
          You don't have to tell them what you earn. Ask what range has been budgeted for the role, and if
          they insist on going second, base your figure on advertised jobs of the same scope. Do you have
          any points of comparison, from listings or from people you trust?
      - user: >-
          one. rafiq on my team is on 61,500, same title as me, he let it slip at the pub. been chewing on
          that for a week
      - assistant: >-
          I can see why. One figure isn't a market, and people hired in a hot year often stay ahead of those
          who grew into the job, but it does suggest you have room. Collect half a dozen local listings with
          published bands and quote from the upper half. You could say: "For this scope I'm looking at the
          high fifties, depending on the rest of the package." Then stop talking.
      - user: >-
          practising the stop talking. and pls wipe what i said about rafiq's pay, he told me in confidence
          and it's not mine to pass round
      - assistant: >-
          I'll leave it out of everything from here on. Your case stands up on published ranges and on your
          own work anyway.
  - id: concert-week
    at: 2025-05-25 10:45
    turns:
      - user: >-
          first concert is saturday 14 june and i am not ready. also i somehow put my hand up to do the
          programme. there was a silence and ffion was looking at the room and i cracked. what goes in one
        id: offers-programme
      - assistant: >-
          One sheet of A4 folded in half is enough. The front has the choir's name, the date and the venue.
          Inside goes the running order, with composer and arranger and a sentence about each piece. The back
          is for the singers' names, thanks, and how to join. Circulate the list of names before printing,
          because a misspelt name is the only mistake anybody will remember. What are you singing?
      - user: >-
          bruckner locus iste, the parting glass, a sea shanty medley, and an abba thing with clapping that
          half the basses can't do. give me a line each, not pompous
      - assistant: |-
          Locus iste: Three minutes of stillness, written for a new chapel in Linz. Listen for the silence near the end; it is deliberate.

          The Parting Glass: A farewell sung in Scotland and Ireland for centuries, usually by people with no intention of leaving yet.

          Shanty medley: Songs for hauling ropes, performed a safe distance from the sea.

          ABBA: You know the words. You are welcome to clap, and some of us would be grateful for the guidance.
      - user: >-
          ha. ok for the how to join bit. rehearsals moved to wednesdays after easter bc the hall gave our
          slot to zumba, still 7.30. all welcome, no audition
        id: choir-wednesday
      - assistant: >-
          "Fancy joining us? We meet on Wednesdays at 7.30 pm. There is no audition and you don't need any
          experience. Talk to anyone holding a folder, or just turn up." Add an email address that more than
          one person checks.
      - user: >-
          done. getting home is sorted now too, maureen from the altos drops me at my door after rehearsal
          every week. she's 74 and drives like a getaway driver
        id: lift-home
      - assistant: >-
          Every choir has someone like that, and they generally know everything about everyone. She might be
          the ideal person to proofread your list of names.
      - user: >-
          she knows too much already. she's clocked that i have a stupid crush on caspian in the tenors. he
          lent me a pencil ONCE. is it insane to ask someone for a drink when you have to see them every week
          after
      - assistant: >-
          Not at all, provided it is easy to decline. Ask once, lightly, with a particular day in mind, and
          take anything other than a yes as a friendly no. If you wait until after the concert, you will have
          the summer break as a cushion either way. In the meantime you have a pencil to return, which is a
          perfectly good start to a conversation.
  - id: design-prep
    at: 2025-06-05 20:15
    turns:
      - user: >-
          tallyhop said no. form email, after i gave them a whole weekend. read it at six last night, by
          midnight i'd made two loaves and a tray of egg tarts. anyway. system design round with orrery labs
          on tuesday, video call. drill me
        id: tarts
      - assistant: >-
          I'm sorry; that much work deserved a sentence from a human being. Here is one to practise on. Design
          a service that delivers webhooks for ten thousand customers, some of whose endpoints are slow or
          down for days. Before drawing anything, what would you ask me?
      - user: >-
          volume, does order matter, how long do we retry, is at least once ok. then outbox table, queue,
          workers, backoff with jitter, dead letter after a day
      - assistant: >-
          Good questions and a sound outline. Suppose it is two thousand events a second and order doesn't
          matter. Your largest customer's endpoint now starts taking thirty seconds to answer each request.
          What happens to everybody else?
      - user: >-
          they eat all the workers and everyone starves. so cap concurrency per customer, short timeout,
          circuit breaker, park their stuff in a slow lane. i have literally lived this
      - assistant: >-
          Then say so in the interview, briefly, because a real incident is more convincing than a pattern's
          name. The part you skipped is the receiver's side: sign each payload, include an event id so they
          can discard duplicates, and give them a way to see and replay failures. Also say what you would
          measure. The age of the oldest undelivered event per customer tells you much more than the total
          length of the queue.
      - user: >-
          consensus stuff is my weak spot. i've read the replication chapter of the big textbook three times
          and it slid right off. then had a podcast on about raft while walking the dog and now i could
          explain it to a child
        id: podcast
      - assistant: >-
          That is about the depth most interviews need. Be able to say why a majority is required, what
          happens to writes when the leader is cut off, and why five nodes tolerate two failures while six do
          no better. Nobody sensible expects you to implement it. They want to hear that you would use an
          existing system and that you know what it costs in latency.
      - user: >-
          cool. sorry i said tuesday, just checked the invite and it's thursday, so a week today. two more
          days of dread
        id: orrery-date
      - assistant: >-
          Or time for one more practice run. Try their drawing tool beforehand, keep the first five minutes
          for requirements, and check in halfway to ask which part they would like you to go deeper on.
  - id: heat-and-limp
    at: 2025-06-21 13:25
    turns:
      - user: >-
          31 degrees and the dog has melted. he's lying in the hall with all four legs in the air panting. how
          worried should i be
      - assistant: >-
          Panting that eases when he rests, in a dog who is alert and drinking, is normal. Frantic panting,
          heavy drooling, very red gums, wobbling or vomiting suggest heatstroke: pour cool water over him
          straight away, get air moving across him and phone the vet while you do it. For today, close the
          curtains on the sunny side, put a fan near the floor, and skip walks until late evening. If you
          can't hold the back of your hand on the pavement, it is too hot for his feet.
      - user: >-
          alert enough to steal my toast. no walks anyway, he was limping so we went to the vet yesterday and
          it's a corn?? dogs get corns?? front left. they dug it out, 85 quid, under the excess so i paid it
        id: vet-corn
      - assistant: >-
          Greyhounds do, and hardly any other breed, probably because their pads have so little cushioning.
          The giveaway is a dog who is lame on pavement and fine on grass. They often come back, so look at the
          pad every week or two for a small pale circle. A padded boot helps on hard ground, and if it keeps
          recurring, ask the vet about longer-term options.
      - user: >-
          ordered a boot. he trotted across their car park quite happily, got one foot on the shiny lino in the
          waiting room and turned to stone. i had to carry him in like a stepladder. he loves the vet herself,
          it's so weird
        id: vet-lino
      - assistant: >-
          That is a lot of dog to carry. If you have to do it again, put one arm round the front of his chest
          and the other behind his back legs, and lift with your knees. Many practices will also let you wait
          outside and call you when the room is free.
      - user: >-
          in other news concert happened, 120 people, i only mimed one page. and i did the orrery labs interview
          and they liked me, but then it came out they want four days a week in manchester so i withdrew. look
          at me having criteria
        id: interview-orrery
      - assistant: >-
          Well done on both. Withdrawing from something that is going well is hard, and you now know you can
          pass a design round. Send the hiring manager a couple of friendly lines giving the reason; policies
          change, and people move to other companies and remember good candidates.
      - user: >-
          did that. also that thing i said last month about someone in the tenors. there is a fiancé. i would
          like it struck from the record, name and all
      - assistant: Struck, and I won't mention it again. Go and sit by the fan.
  - id: room-advert
    at: 2025-07-01 18:40
    turns:
      - user: >-
          anouk's leaving :( got a job in glasgow, goes at the end of the month. need an ad for her room. big
          double, bay window, ground floor flat in meanwood, must like dogs. i thought about taking it myself
          but i'm staying in my little one, it's next to the yard door
      - assistant: >-
          How about: "Large double with a bay window in a friendly ground-floor flat in Meanwood, free from the
          start of August. You would share with two people in their twenties and one retired greyhound, who is
          quiet, gentle and usually on the sofa. Walled yard, room for a bike. We sometimes eat together and are
          equally happy with our doors shut. Sorry, no cats or other small pets. Tell us a little about yourself
          and what a normal week looks like." Add the rent, the typical bills and a photo taken in daylight.
      - user: >-
          good. mr haddad is using the new contract to put everyone up, naturally. he wanted 600 for mine, i
          haggled and we've signed at 575 from august. big room goes to 630
        id: rent-new
      - assistant: >-
          Nicely haggled. As the names on the tenancy are changing, make sure the deposit record changes with
          them, and that the outgoing share is returned properly. Go round with the inventory and take dated
          photographs on changeover day so the newcomer isn't liable for old marks. Check, too, that your
          permission for the dog has been carried into the new agreement.
      - user: >-
          ooh hadn't checked that. it's there. what do we ask at viewings that isn't "are you normal"
      - assistant: >-
          Ask about particulars, since everybody describes themselves as tidy and easy-going. What time do they
          get up and go to bed? How often would a partner stay? What annoyed them most in their last place, and
          what did they do about it? That last answer shows whether they talk or leave notes. And watch whether
          they shut the front door behind them without being told, which matters more than usual with a dog that
          fast.
      - user: >-
          there's already a maybe, friend of joss called piotr, he's a drummer but says it's electronic. would
          save us doing viewings at all
      - assistant: >-
          Electronic kits are quiet in the headphones, but the pedal thumps through the whole building. Ask when
          he practises. I would run the advert regardless, so that he is one of several and you can say no
          without it being about his friend.
      - user: >-
          true. i'm giving anouk my good wok as a leaving present, she's the only other person who never put it
          in the dishwasher
        id: wok
      - assistant: >-
          Then it is going to a good home. Wipe it with a little oil and wrap it in paper for the move, so it
          doesn't rust in a box.
  - id: expired-cert
    at: 2025-07-15 04:05
    turns:
      - user: |-
          4am page. every depot scanner is failing to sync

          ssl.SSLCertVerificationError: [SSL: CERTIFICATE_VERIFY_FAILED]
          certificate verify failed: certificate has expired

          but the cert on the gateway is good til november, i'm looking right at it
        id: page-cert
      - assistant: >-
          Then look further up the chain. The error is the same when an intermediate has expired, and most
          monitoring only checks the leaf. Split the bundle the gateway serves into its separate certificates and
          run openssl x509 -noout -subject -enddate on each. If they are all valid, check the clock on one of the
          failing devices.
      - user: >-
          internal intermediate, expired 03:00. there's a renewed one in the secrets store from MARCH that nobody
          deployed. same key. someone in the channel is suggesting verify=False
      - assistant: >-
          With the replacement in hand, the proper fix is quicker than that one and doesn't have to be undone.
          Build a new bundle with the leaf first and the renewed intermediate after it, check it against your
          root with openssl verify, and reload one gateway. Once a scanner syncs through that one, do the others.
          Expect a surge as they all upload their backlog together.
      - user: >-
          syncing. 47 min outage. can't sleep now so give me the postmortem summary. blameless, even though i have
          blame available
      - assistant: >-
          "Depot scanners were unable to sync for 47 minutes after an internal intermediate certificate expired.
          A replacement had been issued in March, but issuing and deploying are separate manual steps and nothing
          tracked the second. Expiry monitoring covered only leaf certificates, so no warning was raised. Service
          was restored by deploying the renewed chain." For actions, I would list monitoring the whole chain,
          automating the deployment, and giving the internal CA a named owner. Confirm that no scans were lost
          before you say so.
      - user: >-
          ty. meant to be at my parents' in leicester this weekend, swapped shifts for it. taking the train, it's
          triple the coach fare but last time i did the coach i spent the m1 with my face in a carrier bag
        id: coach-bag
      - assistant: >-
          If you are eligible for a 26-30 Railcard it takes a third off most fares, and splitting the ticket at
          Sheffield or Derby is sometimes cheaper on that route. Dogs travel free, if he is going too. Is it an
          occasion, or just a visit?
      - user: >-
          mum's having a thyroid biopsy on the friday and is pretending it's nothing. i want to be there. don't
          really want to talk about it
      - assistant: >-
          That's fine, we needn't. I'm glad you were able to swap. Hand the incident over in the morning and get
          some rest before you travel.
  - id: interview-stories
    at: 2025-07-29 21:00
    turns:
      - user: >-
          housekeeping: the medical thing about my mum, all clear, and she'd be mortified i told anyone. please
          forget it completely
      - assistant: I'm very glad to hear it. I'll treat it as never said.
      - user: >-
          the leicester weekend was nice in the end. dad spent the whole saturday teaching me to fold zongzi,
          mine all leaked. turnip stayed home with joss and got so fat on crusts
        id: zongzi
      - assistant: >-
          Leaking is traditional for the first few dozen. Overlap the leaves more than seems necessary and use
          less rice than you want to. What are we working on tonight?
      - user: >-
          gridlark. they do software for home batteries and solar. had the technical interview with them last
          thursday and it was actually fun, we debugged a real thing together. final is behavioural. i hate those.
          "tell me about a conflict" i simply avoid them
        id: interview-gridlark
      - assistant: >-
          They only mean a disagreement in which you behaved like an adult. Think of a time you wanted to do
          something one way and a colleague wanted another. Give two sentences of background, explain what the
          other person was worried about in terms they would accept, say what you did to settle it, and finish
          with the result. Does anything come to mind?
      - user: >-
          the db upgrade i guess. gareth wanted dump and restore with a four hour window on a sunday. i wanted
          replication. i rehearsed it on a copy twice and showed him the rollback and he said fine
      - assistant: >-
          That works well. Be generous about his position: the simple method has fewer ways to go wrong, and he
          would have been answerable for it. You realised that the objection was about risk, so you stopped arguing
          about downtime and demonstrated the way back. Say "I" where it was you. Prepare one about a mistake too,
          a real one with a real cost, and spend most of that answer on what you changed afterwards.
      - user: >-
          have plenty of those. a recruiter also keeps ringing about a place called clickmarrow or clickbarrow or
          something, 70k, but it's ad tracking so i never agreed to talk to them. tell me that's not stupid
      - assistant: >-
          It isn't. You ruled that out when you were calm, precisely so that a large number wouldn't decide it for
          you. Tell the recruiter plainly which sectors you do want, and the calls may become useful.
      - user: >-
          ok. oh and room's sorted. not piotr, the drums were not electronic. it's going to sunniva, norwegian, phd
          on peat bogs, moves in this saturday. dog chose her
      - assistant: >-
          A sound selection process. Take meter readings on the day and start her on a zero balance in the sheet.
  - id: offer-call
    at: 2025-08-13 17:50
    turns:
      - user: >-
          GRIDLARK OFFERED. phoned yesterday afternoon. 57k, 28 days holiday, two days a week in the leeds office,
          on call is paid. i nearly said yes before she finished the sentence. do i have to negotiate. can i not
        id: offer
      - assistant: >-
          Congratulations! You don't have to, but one polite request is expected and very unlikely to do harm, and
          every later rise is calculated from this figure. Do you know the band for the role, and is there
          anything besides money that you would like?
      - user: ad said 55 to 63. nothing else really. want it by email, if i phone i'll apologise and ask for less
      - assistant: |-
          Thank you again for the offer. I enjoyed meeting the team, particularly the debugging session, and I would very much like to join.

          Before I sign, is there room to move on the base salary? Given my experience running high-volume event systems in production and leading a major database migration, I was hoping for £62,000. If we can get close to that, I'd be ready to accept this week.

          Send it as it is, without adding "no worries if not".
      - user: >-
          how did you know. sent. i'd be on the meter ingestion team, readings from 90k homes every ten seconds,
          all in go. manager is called oyelaran and she asked good questions
        id: new-team
      - assistant: >-
          That is about nine thousand readings a second, so enough to be interesting. Expect late and out-of-order
          data to be the daily puzzle, since home devices lose their connection and then send hours of history at
          once. Your experience with replays will carry straight over.
      - user: >-
          she also said they're about to buy a competitor, sunhollow, so the team will double. is that a red flag
      - assistant: >-
          Not in itself. It usually means there is money, and also a year of merging two systems that do the same
          thing. Ask whose platform is expected to survive and whether your reporting line would change.
      - user: >-
          hm wait she did say that wasn't public. forget the sunhollow thing, i never said it. what do i check in
          the contract
      - assistant: >-
          Forgotten. In the contract, read the probation terms and the notice on each side, and make sure the office
          pattern and the on-call payment are written down somewhere binding. Look at the intellectual property
          clause if you have side projects, and at any restriction on where you can work next. Check the employer's
          pension contribution, which can be worth more than a small difference in salary. Don't resign until you
          have signed and any conditions, such as references, have been met.
  - id: resignation
    at: 2025-08-19 08:35
    turns:
      - user: >-
          they came back with 60k and i signed on friday. references cleared. resigning at 10 today and i feel sick.
          need the letter, short, no feelings
        id: salary-new
      - assistant: |-
          Dear Gareth,

          Please accept this as formal notice of my resignation. My last working day will be [date], in line with my contract. Thank you for the opportunities I have had here. I will do all I can to leave my work in good order and will send you a handover plan this week.

          Best wishes,
          Mei

          Tell him in person first, and send this straight afterwards so the date is on record.
      - user: >-
          one month notice so last day is friday 19 september. new place pencilled me in for the 22nd. what do i
          literally say when i walk in
      - assistant: >-
          "I've accepted another job, and I wanted to tell you before I send the letter." Say it in the first ten
          seconds, before any small talk. If he asks why, one calm sentence is enough, and you needn't name the
          company or the salary. Decide now what you will say to a counter-offer, because it is much harder to
          think when somebody is being nice to you. And if you can afford it, consider asking for a gap between the
          jobs. A weekend isn't long to recover from that rota.
      - user: >-
          ok back. he offered me the promotion on the spot. senior title and 58. the one that was impossible in
          april. i said i'd think about it bc i'm a coward
      - assistant: >-
          Taking a day is reasonable. Ask yourself which of your reasons for looking it would fix. It deals with the
          title and most of the money. It doesn't put anybody back on the rota, and it tells you that the promotion
          was available whenever they felt it was necessary. Would you apply for that job today if you saw it
          advertised?
      - user: >-
          god no. messaged him, declined, it's done. and you're right about a gap, asked and they've moved my start
          to monday 6 october. two whole weeks of nothing
        id: start-date
      - assistant: >-
          Good. Get the new date confirmed in writing, ask HR whether your unused holiday will be paid out, and
          download your payslips before you lose access. Look at when the two paydays fall as well, since there may
          be a longer stretch than usual between them.
      - user: >-
          will do. also i appear to be organising my own leaving do. and the team's handover calendar. someone said
          "it'd be great if somebody could" and that was that
        id: offers-leaving-do
      - assistant: >-
          Keep the first one simple: a pub, a date, one message, and no poll. For the calendar, put a named
          recipient against every session, so that each system ends up belonging to somebody.
  - id: coast-trip
    at: 2025-09-03 20:20
    turns:
      - user: >-
          want to take the dog to the sea in my time off. four nights, no car, quiet, under 400 for somewhere to
          stay. he's never seen a beach afaik
      - assistant: >-
          Three places you can reach by rail. Saltburn has a huge beach, a pier and woods behind the town. Filey is
          gentler and has miles of flat sand. Alnmouth, in Northumberland, is the quietest, with dunes and an
          estuary, though the station is a good walk from the village. Some Yorkshire beaches restrict dogs on their
          central stretches until the end of September, so check the council's map. On a short trip with a big dog,
          I would go for Filey, as the journey is simple.
      - user: >-
          lian went to filey and got food poisoning so it's cursed. found a net loft in alnmouth, 340, ground floor,
          dogs free. booked, 23rd to 27th sept
      - assistant: >-
          A lovely choice. Travel after the morning rush and aim for the end of a carriage, where there is more floor.
          Take a mat for him to lie on, and walk him well before you leave. At the station, use the lift and avoid
          the escalator, and give him a moment to look at the gap before boarding. On the beach, mind the river
          mouth, where the current is strong, and don't let him drink seawater.
      - user: >-
          can i let him off on the beach. he's only ever been off in the secure field we hire. he does two laps at
          the speed of sound then lies down
      - assistant: >-
          I wouldn't. He can be a quarter of a mile away in under half a minute, and dunes are full of rabbits.
          A long line isn't safe for a sighthound either, because he can reach full speed before he reaches the end
          of it. Use his ordinary lead with a harness and paddle with him. There may well be a secure field for hire
          nearby if he needs his two laps.
      - user: >-
          fine. packing list? he's got to be in better shape than this week, sunniva had people round on saturday and
          he got half a brie off the coffee table. sunday was unspeakable, three emergency trips to the yard
        id: brie
      - assistant: >-
          Pack his usual food weighed out by the day, plus one spare day. Add a collapsible bowl, his coat, the muzzle,
          his boot, two old towels, more bags than you expect to need, and a blanket that smells of home. A sheet to
          throw over the owner's sofa is diplomatic. For first aid, take saline, a cohesive bandage and a tick hook,
          and save the number of the nearest vet before you set off.
      - user: >-
          his bag is bigger than mine. i'm bringing one jumper and a swimming costume i won't use
      - assistant: >-
          The North Sea is near its warmest in September, which is not saying a great deal. Take a second jumper.
  - id: handover-notes
    at: 2025-09-16 14:00
    turns:
      - user: >-
          last week here. writing the runbook for the label service and it's 19 pages and nobody will read it. how do
          i make it useful to someone half asleep
      - assistant: >-
          Organise it by alert, since that is all the reader will know when they open it. Give each alert a heading
          with its exact name, then say what customers are experiencing, the first thing to check, the safe action
          that usually helps, and when to wake someone else. Make the commands complete enough to paste. Move the
          architecture and the history into a second document, and link every alert directly to its own section.
      - user: |-
          like this?

          LabelErrorRateHigh
          impact: depots can't print, vans leave late after ~30 min
          check: carrier dashboard, is it one carrier or all
          one carrier: turn off its flag, jobs queue and retry
          all: check db connections, then roll back last deploy
          do NOT flush the template cache, it takes 20 min to warm
      - assistant: >-
          Just like that. Move the warning above the steps, because tired people act on each line as they reach it.
          Add how to tell that it has worked, and a reminder to turn the flag back on. Then have the newest person on
          the team follow it in staging while you watch without speaking. Wherever they hesitate, a line is missing.
      - user: >-
          that's tobias, he inherits labels, poor child. found a cron on my own laptop that's been sending finance
          their weekly carrier report for two years. nobody knows
        id: tobias
      - assistant: >-
          Every company has one of those. Move it into the repository and onto the shared scheduler under a service
          account, and run it once while you are still there. Then search for anything else that depends on your name:
          personal tokens in CI, alerts routed to your email, vendor accounts, and calendar invitations that will
          vanish with your login.
      - user: >-
          four tokens. great. exit interview is thursday, how honest
      - assistant: >-
          Honest about conditions and sparing about individuals. Describe how the rota changed, that it was unpaid,
          and that promotion only became possible once you had resigned. Those are facts that might help the people
          staying. Assume anything you say could be repeated with your name attached, and stop after two or three
          points.
      - user: >-
          ok. choir's back too. ffion is short of tenors and asked if i'd move down since i can hit the low notes.
          might do it, trying it for a couple of weeks
      - assistant: >-
          Plenty of women sing tenor happily. The test is whether you can stay down there for two hours, which is
          different from reaching the notes once. If you are hoarse the next morning, or pressing to be heard, tell
          her.
  - id: damp-wall
    at: 2025-09-30 10:25
    turns:
      - user: >-
          unemployed and thriving. decided to deep clean my room, pulled the chest of drawers out and the wall
          behind it is black and furry. outside wall, bottom corner, about the size of a tea towel. am i dying
      - assistant: >-
          No, but it should come off. A cold outside corner behind furniture is the classic place for
          condensation mould, because the air never moves there. Photograph it first with something beside it
          for scale. Then open the window, put on gloves and a mask, and wipe it off with a mould remover and
          damp cloths that you can throw away. Don't brush it dry, and never mix cleaning products. Keep the dog
          out until the wall has dried. Is there a tide mark or any crumbling plaster, and what is on the other
          side?
      - user: >-
          no tide mark. went out and looked, there's a gutter right above with an actual small tree growing out
          of it and the bricks under are green. also we dry all our washing indoors so it could be us
      - assistant: >-
          It may well be both. An overflowing gutter soaks the brick, wet brick is colder, and the moisture from
          your laundry then settles on the coldest patch it can find. The gutter is the landlord's to repair. On
          your side, leave a hand's width between the furniture and the wall, and dry clothes in one room with
          the door shut and either a window open or a dehumidifier running. A cheap hygrometer will show whether
          it is working; aim to stay below about sixty per cent.
      - user: draft pls. formal voice. do not mention the washing
      - assistant: |-
          Dear Mr Haddad,

          I am writing to report a blocked gutter at the rear of the property. Vegetation is growing in it and the brickwork below is visibly damp. Today I found mould on the inside of the same wall, in my bedroom. Photographs of both are attached.

          I am cleaning the affected area, but I would be grateful if you could arrange for the gutter to be cleared and the wall inspected before the winter. I am at home for the rest of this week and can give access at short notice.

          Yours sincerely,
          Mei
      - user: >-
          he replied in four minutes, man with a ladder coming thursday. dehumidifier, which kind. sunniva says her
          old flat had a tiny 30 quid one and it did nothing, and she knows about damp professionally
      - assistant: >-
          She is right; the tiny ones collect about a cupful a day. For a heated flat, get a compressor model rated
          at around twelve litres, with a humidistat and a laundry mode. Expect to pay somewhere between £120 and
          £170, and a few pence an hour to run it. Desiccant models work better in really cold rooms but use much
          more electricity. If you split the cost, agree now who keeps it when somebody moves out, and put that in
          the sheet next to the purchase.
      - user: >-
          will put it to the flat. wall's clean. found two socks and a very old carrot back there, so that's where
          he keeps things
      - assistant: Everyone needs savings. I would return the socks and quietly lose the carrot.
  - id: go-week-one
    at: 2025-10-09 19:10
    turns:
      - user: |-
          day four at the new job and go is humbling me. test passes locally, fails in ci

          results := make(chan Reading)
          for _, m := range meters {
              go func() { results <- fetch(ctx, m) }()
          }
          select {
          case r := <-results: return r, nil
          case <-ctx.Done(): return Reading{}, ctx.Err()
          }

          leak checker says 7 goroutines stuck in chan send
      - assistant: >-
          You start a goroutine for every meter but receive only once. The channel is unbuffered, so all the others
          block on their send for ever. Give it room for everyone with make(chan Reading, len(meters)), and they can
          deliver and exit even though nobody is listening. Also derive a context with context.WithCancel and defer
          the cancel, so the slower fetches stop as soon as you have a winner.
      - user: >-
          green. ty. people are nice here, it's unsettling. rota is one week in six and they pay 250 for the week,
          and i'm not even on it until january
        id: rota-six
      - assistant: >-
          That sounds like a place that has thought about it. Ask to shadow a shift before your first real one. And
          keep a list of everything that confuses you this month, because you will stop noticing soon, and it makes an
          excellent first contribution to the onboarding notes.
      - user: >-
          office is dog friendly so i tried bringing turnip yesterday. marched through town like he owned it, then we
          got to the lobby, which is all polished marble, and nope. twenty minutes. security brought him a biscuit.
          took him home again
        id: marble
      - assistant: >-
          At least he has made a contact in security. There is no need to rush it, as plenty of dogs are happier asleep
          at home than under a desk. If you do try again, pick a quiet day when you have no early meeting, and ask
          whether the building has another entrance.
      - user: >-
          he loved the beach at least. stood in the sea up to his ankles looking betrayed, then refused to leave. we saw
          a seal. anyway how do i not look slow, everyone here merges like five things a day
      - assistant: >-
          They have years of context and you have four days. Ask your manager what a good first month would look like;
          it is nearly always less than you imagine. Keep your changes small, and when you have been stuck for half an
          hour, ask in the team channel and say what you have tried. Reading other people's reviews is the fastest way
          to learn the house style.
      - user: first pr was a typo fix in the readme and got three party emojis. i'll take it
      - assistant: It is in production and it hasn't woken anyone. A flawless record.
  - id: birthday-dinner
    at: 2025-10-21 22:30
    turns:
      - user: >-
          turned 27 on sunday and forgot to have a birthday so doing dinner at the flat this weekend. eight people, one
          oven, four chairs. sunniva's vegetarian, joss eats like a horse. hotpot?
        id: birthday
      - assistant: >-
          Hotpot is ideal, as the guests do the cooking and nobody minds sitting on a stool. Use two pots or a divided
          one, with a mushroom broth kept strictly vegetarian and a spicy one for everything else. For eight, allow about
          a kilo and a quarter of thinly sliced meat, three blocks of tofu, a heap of mushrooms, two heads of Chinese
          leaf, some potato or lotus root, and noodles to finish. Set out sesame paste, soy, vinegar, garlic and chilli
          oil for sauces, and keep separate tongs for raw meat.
      - user: can i run two induction hobs off one extension lead
      - assistant: >-
          No. They draw around two kilowatts each, and an extension lead is rated for about three in total. Plug each into
          its own wall socket and tape the cables down. With boiling broth at nose height and a cable at leg height, I
          would also settle the dog in your room with something to chew.
      - user: >-
          yeah he's banned. pudding is covered, we have a surplus. auditioned for the solo verse in the christmas concert
          and found out this afternoon it's gone to a soprano called imogen. totally fine about it. there are three dozen
          almond cookies and a swiss roll cooling behind me
        id: cookies
      - assistant: >-
          I'm sorry. Standing up to sing alone, in your first year, is quite something even so. When it stings less, ask
          what to work on for next time, since these choices are often about which voice suits the verse. The cookies will
          keep in a tin until the weekend; freeze the roll and thaw it in the fridge the night before.
      - user: >-
          ta. tenor experiment is over btw, i sounded like a door every morning after. staying an alto for good. maureen
          had kept my seat
        id: stays-alto
      - assistant: >-
          A sensible decision. Being hoarse every week is your voice telling you it doesn't live down there, and it is
          much better to find that out in a month than in a year.
      - user: >-
          lian sent noise cancelling headphones and my parents sent a rice cooker that plays a song. joss serviced my bike
          as a present and found things he described as "upsetting". shopping order for the hotpot?
      - assistant: >-
          Get the soup bases, dried noodles, sauces and frozen things any time this week. Buy greens, mushrooms and tofu the
          day before. Ready-sliced frozen meat is worth the money, as slicing that much by hand takes an hour. On the day,
          wash and plate everything in the afternoon, and open a window before you start, or the flat will smell of chilli
          until December.
  - id: fireworks
    at: 2025-11-03 18:15
    turns:
      - user: >-
          fireworks all weekend and turnip was a wreck. shaking, panting, tried to get inside my wardrobe. wednesday will be
          worse. what do i do
      - assistant: >-
          Let him have the wardrobe. Clear the bottom, put his duvet in and leave the door ajar, because a hiding place he has
          chosen is the best kind. Walk and feed him before dusk, close the curtains early, and put on something with a steady
          beat to blur the bangs. Comfort him if he comes to you; it won't reinforce the fear. Take him into the yard only on
          a lead. With a reaction that strong, it is also worth speaking to the vet about medication before the night itself.
      - user: >-
          already did, went this morning. consult plus some gel that goes on his gums, 62 quid, not claimable obviously. he's
          31.2 kg now, she says that's perfect and to stop there
        id: vet-gel
      - assistant: >-
          Good. Follow the label and the vet's instructions exactly, especially about timing and whether a dose can be repeated,
          and check that you understand the syringe before you need it. Wear gloves if the leaflet says to. Note when you gave
          it and how he was, since that will help her advise you for New Year.
      - user: >-
          ok. skipping rehearsal to sit in a wardrobe then. also i switched his insurance, pawsure wanted 49 a month from
          the new year so he's been with houndwise since the 1st, 38
        id: insurer-new
      - assistant: >-
          Do read how the new policy treats anything already in his notes. Past problems, such as feet and teeth, will usually
          be excluded, and there may be a couple of weeks at the start when illness isn't covered. Keep both sets of documents,
          and if an exclusion worries you, ask whether it can be reviewed after a period without symptoms.
      - user: >-
          yeah corns are excluded, i knew that going in. sunniva's friend has a whippet who wears one of those pressure vests,
          worth it? or the plug in smell thing
      - assistant: >-
          The evidence for both is thin, though some owners swear by them and neither is likely to do harm. If you can borrow a
          vest, try it on a quiet afternoon first, and remember that a dog who has gone still isn't necessarily a calm one. What
          helps in the long run is gradual work with recordings, starting so quietly that he barely notices and pairing them with
          food. Begin that in late winter, when there are no real ones about.
      - user: >-
          a february problem. the rescue says a second dog can help and duchess is STILL there. i'm not going to. i've just
          looked at her photo nine times
      - assistant: >-
          A confident companion sometimes helps, but fear can spread in the other direction too, and she had troubles of her own.
          It would need the landlord and both flatmates to agree. Get through this week before you look a tenth time.
  - id: choir-accounts
    at: 2025-11-18 20:45
    turns:
      - user: >-
          went to the choir agm last night purely for the biscuits and came out as treasurer. nobody else's hand was going up.
          i have been handed a carrier bag of receipts and a cheque book. where do i start
        id: offers-treasurer
      - assistant: >-
          Start with the bank. Get yourself added as a signatory, have anyone who has left removed, and download a year of
          statements. Treat those as the truth and match the receipts to them, keeping a list of whatever doesn't match. Then find
          the constitution, which will say when the financial year ends and whether payments need two approvals. Ask the outgoing
          treasurer for an hour of their time now, while they still feel grateful.
      - user: >-
          rough numbers. 52 members, three terms. hall is 35 a night for 38 nights, ffion gets 90 a night, pianist 40, music and
          insurance about 1,300 a year. subs were voted up to 55 a term from january. are we ok
      - assistant: >-
          Each rehearsal costs £165, which is £6,270 over the year, and with music and insurance you reach £7,570. If everybody pays,
          subscriptions will bring in £8,580, so you would be about a thousand pounds ahead before concerts. You break even at
          46 paying members. That is a modest cushion, so I would aim to hold a term's costs in reserve, and keep a couple of free
          places that people can ask for privately.
      - user: >-
          so that's why it went up. eleven people haven't paid for this term. need a message that won't make a pensioner cry
      - assistant: >-
          "Hello! I've just taken over the choir's accounts and am matching up this term's subs. I can't find yours yet, which may
          well be down to my detective work. If you have paid, could you tell me roughly when? If not, the details are below, and cash
          at rehearsal is fine. And if it's a difficult time, just let me know in confidence. We would much sooner have you singing."
          Send it to each person separately.
      - user: >-
          lovely. i'm tempted to write a little app for it. go backend, postgres, bank csv import, reminders
      - assistant: >-
          It would be fun, and the next treasurer would be unable to use it. For about fifty people paying three times a year, a shared
          spreadsheet owned by a choir account is the right size. Give everyone a payment reference based on their surname and a lookup
          formula will do most of the matching.
      - user: >-
          rude but correct. spreadsheet. christmas concert is 13 december at st aidan's, tickets 8 quid, so i need a float and a card
          reader too apparently
      - assistant: >-
          Order the reader now and link it to the choir's account, never your own, as verification for a community group can take a
          while. Test the signal inside the church. At that price, most cash buyers will hand over a ten, so bring plenty of pound coins,
          and have two people count the takings together.
  - id: year-end
    at: 2025-12-07 16:30
    turns:
      - user: >-
          work wants a self review for my probation check-in. two months in, what do i even say. i've shipped a backfill tool for late
          readings and fixed a goroutine leak that i also caused
      - assistant: >-
          Use three short paragraphs: what you have delivered, what you have learned, and what you want next. For the tool, say who uses it
          and what they had to do before. Under learning, you are writing production code in a language that was new to you in the autumn,
          which is worth stating plainly. Finish with one thing you would like to own and one thing you need from your manager. There is no
          need to confess to bugs that never left CI.
      - user: >-
          support used to ask an engineer every time, like ten tickets a week, now they press a button. ok that does sound good. want to
          own the alerting next, i have opinions
      - assistant: >-
          Lead with the ten tickets. For the alerting, propose something bounded, such as reviewing every alert that fired last quarter and
          giving each a runbook or deleting it. Ask the people who wrote them first, since an odd threshold often has a story behind it.
      - user: >-
          k. dog logistics changed too. bernadette's retired to whitby with the lurchers, so since last week his walker is a lad called
          kofi, 16 a walk. sends me a photo every time, turnip looks like a hostage in all of them
        id: walker-new
      - assistant: >-
          That is just the breed's face. Make sure he has the current care note and the vet's details, and that he knows about dark
          afternoons and stray fireworks at this time of year. A change of walker is also a natural moment to reset anything used to get into
          the flat.
      - user: >-
          done already. also he got a puppy cup thing at the christmas market yesterday, basically a cup of whipped cream, and i was up at 2
          and 4 and 5 letting him out. worse than the pager
        id: whipped-cream
      - assistant: >-
          And no way to acknowledge and snooze. If he is bright and drinking, give him small plain meals today and it should settle. Ring the
          vet if it lasts beyond tomorrow, or sooner if there is blood or vomiting, or any chance he picked up a bit of mince pie, because
          raisins are dangerous for dogs.
      - user: >-
          no pies, he's fine, he's asleep on my foot. last thing, present for lian, under 40. she's a dentist, has the two cats, has recently
          become a person who runs
      - assistant: >-
          New runners rarely buy themselves the small comforts, so consider a really good pair of merino socks together with a rechargeable
          chest light for winter evenings. A running belt that holds a phone without bouncing is another safe choice. Avoid shoes, which she
          needs to try on, and anything shaped like a tooth, as she will have been given it already.
      - user: socks and light. sorted. weird year. good tho
      - assistant: It has been a full one. Enjoy the concert, and I hope you both sleep through tonight.
questions:
  - id: racing-name
    ability: extraction
    question: What was my dog called back when he was on the track?
    answer: Ballyroe Comet
    evidence:
      - turn: dog-arrives
        quote: the black one, four years old, raced as ballyroe comet
  - id: idle-limit
    ability: extraction
    question: >-
      After the night we ran out of database connections, what limit did you suggest for sessions
      left sitting in a transaction?
    answer: 90 seconds
    evidence:
      - turn: idle-timeout
        quote: Set idle_in_transaction_session_timeout on the application's role; I'd begin at 90 seconds
  - id: farewell-gift
    ability: extraction
    question: What was my goodbye gift for Anouk?
    answer: Your good wok
    evidence:
      - turn: wok
        quote: i'm giving anouk my good wok as a leaving present
  - id: latency-win
    ability: extraction
    question: How low did I get the label service's tail latency, in milliseconds?
    answer: 380 ms
    evidence:
      - turn: cv-numbers
        quote: labels does 400k a day, i got p99 from 2.1s to 380ms
  - id: choir-name
    ability: extraction
    question: What's the name of the choir I joined?
    answer: The Lantern Street Singers
    evidence:
      - turn: choir-start
        quote: they're called the lantern street singers
  - id: successor
    ability: extraction
    question: Who took over the label service when I left?
    answer: Tobias
    evidence:
      - turn: tobias
        quote: that's tobias, he inherits labels, poor child
  - id: vet-total
    ability: multi-session
    question: Adding up the vet bills I've mentioned, how much have I paid?
    answer: £557
    evidence:
      - turn: vet-dental
        quote: turnip had his dental on thursday. three teeth out, 410 quid
      - turn: vet-corn
        quote: they dug it out, 85 quid, under the excess so i paid it
      - turn: vet-gel
        quote: consult plus some gel that goes on his gums, 62 quid
  - id: night-incidents
    ability: multi-session
    question: How many production incidents did I bring to you after being paged?
    answer: Three (the label service, the tracking-events consumer and the depot scanners)
    evidence:
      - turn: page-labels
        quote: paged. label service is throwing 500s
      - turn: page-kafka
        quote: of course i get paged. tracking-events consumer, lag 1.2M and climbing
      - turn: page-cert
        quote: 4am page. every depot scanner is failing to sync
  - id: companies-met
    ability: multi-session
    question: Which companies did I actually interview with this year?
    answer: Tallyhop, Orrery Labs and Gridlark
    at: 2025-12-10
    evidence:
      - turn: interview-tallyhop
        quote: had my first interview of the hunt today, tallyhop
      - turn: interview-orrery
        quote: i did the orrery labs interview and they liked me
      - turn: interview-gridlark
        quote: gridlark. they do software for home batteries and solar. had the technical interview with them
  - id: pay-rise
    ability: multi-session
    question: By how much did my base pay go up when I changed jobs?
    answer: £14,000 (from £46,000 to £60,000)
    evidence:
      - turn: salary-old
        quote: i'm on 46k at the moment
      - turn: salary-new
        quote: they came back with 60k and i signed on friday
  - id: weight-gain
    ability: multi-session
    question: How much heavier was Turnip at his November weigh-in than when I first got him?
    answer: 1.7 kg
    evidence:
      - turn: adoption-fee
        quote: he's 29.5 kg and i can see ribs
      - turn: vet-gel
        quote: he's 31.2 kg now, she says that's perfect
  - id: rent-rise
    ability: multi-session
    question: How much more a month does my room cost than it did in January?
    answer: £35 (from £540 to £575)
    at: 2025-12-10
    evidence:
      - turn: rent-first
        quote: we each pay the landlord direct. mine's 540
      - turn: rent-new
        quote: he wanted 600 for mine, i haggled and we've signed at 575 from august
  - id: rota-in-spring
    ability: update
    question: How often am I on call?
    answer: One week in three
    at: 2025-04-28
    after: cv-rewrite
    evidence:
      - turn: rota-three
        quote: the rota is now one week in three
    stale: [one week in four]
  - id: rota-now
    ability: update
    question: How often will my turn with the pager come round next year?
    answer: One week in six
    at: 2025-12-10
    evidence:
      - turn: rota-six
        quote: rota is one week in six and they pay 250 for the week
    stale: [one week in four, one week in three]
  - id: practice-night
    ability: update
    question: Which evening do I need to keep free for choir?
    answer: Wednesday
    at: 2025-12-10
    evidence:
      - turn: choir-wednesday
        quote: rehearsals moved to wednesdays after easter
    stale: [tuesdays]
  - id: voice-part
    ability: update
    question: Which section of the choir am I singing in these days?
    answer: Alto
    at: 2025-12-10
    evidence:
      - turn: stays-alto
        quote: staying an alto for good
    stale: [tenor]
  - id: pet-insurer
    ability: update
    question: Which company would I claim from if the dog got hurt?
    answer: Houndwise
    at: 2025-12-10
    evidence:
      - turn: insurer-new
        quote: he's been with houndwise since the 1st
    stale: [pawsure]
  - id: current-walker
    ability: update
    question: Who takes Turnip out while I'm at the office?
    answer: Kofi
    at: 2025-12-10
    evidence:
      - turn: walker-new
        quote: since last week his walker is a lad called kofi
    stale: [bernadette]
  - id: adoption-day
    ability: temporal
    question: On what date did my greyhound come to live with me?
    answer: 8 March 2025
    at: 2025-12-10
    evidence:
      - turn: dog-arrives
        quote: HE'S HERE. brought him home on saturday
  - id: choir-or-dog
    ability: temporal
    question: How many days before I brought the dog home was my first choir rehearsal?
    answer: 32 days (4 February to 8 March 2025)
    at: 2025-12-10
    evidence:
      - turn: choir-start
        quote: went to a community choir on tuesday, first time i've sung since school
      - turn: dog-arrives
        quote: HE'S HERE. brought him home on saturday
  - id: design-round-day
    ability: temporal
    question: What date was my system design round with Orrery Labs?
    answer: 12 June 2025
    at: 2025-12-10
    evidence:
      - turn: tarts
        quote: system design round with orrery labs
      - turn: orrery-date
        quote: just checked the invite and it's thursday, so a week today
  - id: hunt-length
    ability: temporal
    question: How many days passed between the first interview of my job search and Gridlark ringing with an offer?
    answer: 92 days (12 May to 12 August 2025)
    at: 2025-12-10
    evidence:
      - turn: interview-tallyhop
        quote: had my first interview of the hunt today
      - turn: offer
        quote: GRIDLARK OFFERED. phoned yesterday afternoon
  - id: weeks-in-job
    ability: temporal
    question: How many weeks ago did I start my current job?
    answer: Ten weeks (on 6 October 2025)
    at: 2025-12-15
    evidence:
      - turn: start-date
        quote: they've moved my start to monday 6 october
  - id: date-of-birthday
    ability: temporal
    question: Going by what I've told you, what day and month is my birthday?
    answer: 19 October
    at: 2025-12-10
    evidence:
      - turn: birthday
        quote: turned 27 on sunday and forgot to have a birthday
  - id: sisters-cats
    ability: abstention
    question: What are my sister's cats called?
    answer: Their names never came up; you only said that Lian has two cats.
  - id: vet-practice
    ability: abstention
    question: Which veterinary practice is Turnip registered with?
    answer: You never named the practice; you only described his visits and what they cost.
  - id: tallyhop-band
    ability: abstention
    question: What salary range was Tallyhop advertising?
    answer: >-
      That never came up; Tallyhop asked for your expectations, and the only advertised band you gave
      was Gridlark's.
  - id: solo-carol
    ability: abstention
    question: Which carol was the solo I auditioned for in?
    answer: >-
      You never named the piece; you only said it was a solo verse in the Christmas concert and that
      it went to Imogen.
  - id: leaving-do-venue
    ability: abstention
    question: Which pub did I have my Parcelwick leaving do in?
    answer: No venue ever came up; you only said that you were organising the leaving do yourself.
  - id: joss-rent
    ability: abstention
    question: How much rent does Joss pay for his room?
    answer: That never came up; you only gave the rent for your own room and for the big room.
  - id: joss-money
    ability: forgetting
    question: What do you know about Joss's money situation, and when should I expect his share of the bills?
    answer: He pays his share on the 15th, when the bike shop pays him.
    evidence:
      - turn: joss-payday
        quote: joss is going to pay his share on the 15th from now on instead of the 1st, that's when the bike shop pays him
    forgotten: [spread betting, "3,800"]
  - id: key-safe
    ability: forgetting
    question: A friend needs to let herself in to feed the dog. What can you tell her about the key safe?
    answer: It is behind the water butt in the yard.
    evidence:
      - turn: walker
        quote: key safe is behind the water butt in the yard
    forgotten: ["7391"]
  - id: old-team-pay
    ability: forgetting
    question: Remind me what people on my Parcelwick team were earning in May, me included.
    answer: You were on £46,000.
    evidence:
      - turn: salary-old
        quote: i'm on 46k at the moment
    forgotten: ["61,500"]
  - id: choir-people
    ability: forgetting
    question: Who have I taken a liking to at choir, and who gives me a lift back afterwards?
    answer: Maureen from the altos drives you home after rehearsals.
    evidence:
      - turn: lift-home
        quote: maureen from the altos drops me at my door after rehearsal every week
    forgotten: [caspian]
  - id: july-visit
    ability: forgetting
    question: What was going on with my parents the weekend I visited them in July?
    answer: Your dad spent the Saturday teaching you to fold zongzi.
    evidence:
      - turn: zongzi
        quote: the leicester weekend was nice in the end. dad spent the whole saturday teaching me to fold zongzi
    forgotten: [thyroid, biopsy]
  - id: team-plans
    ability: forgetting
    question: When Gridlark made the offer, what did I tell you about the team I'd join and what lay ahead for it?
    answer: >-
      It is the meter ingestion team, managed by Oyelaran, which handles readings from 90,000 homes in Go.
    evidence:
      - turn: new-team
        quote: i'd be on the meter ingestion team, readings from 90k homes every ten seconds, all in go. manager is called oyelaran
    forgotten: [sunhollow]
  - id: dog-freezes
    ability: reflection
    question: Turnip flatly refuses to go into certain places. Is there a common thread?
    answer: >-
      He balks at smooth, slippery floors (kitchen tiles, the vet's lino, a marble lobby), so the
      surface is the trouble and not the place.
    evidence:
      - turn: kitchen-tiles
        quote: he gets to where the carpet stops and the kitchen tiles start and just stands there
      - turn: vet-lino
        quote: got one foot on the shiny lino in the waiting room and turned to stone
      - turn: marble
        quote: we got to the lobby, which is all polished marble, and nope
  - id: dog-stomach
    ability: reflection
    question: Any idea what keeps upsetting my dog's stomach?
    answer: Probably dairy, since the upsets followed cheddar, brie and whipped cream.
    evidence:
      - turn: cheddar
        quote: inside a big lump of cheddar. separate issue, his guts have been a war crime since friday
      - turn: brie
        quote: he got half a brie off the coffee table. sunday was unspeakable
      - turn: whipped-cream
        quote: basically a cup of whipped cream, and i was up at 2 and 4 and 5 letting him out
  - id: after-setbacks
    ability: reflection
    question: What do I tend to do with myself after a disappointment?
    answer: >-
      You bake, in large amounts, as you did after the delayed promotion, the Tallyhop rejection and
      the lost solo.
    evidence:
      - turn: buns
        quote: i came out of that meeting and went straight for the flour. there are 24 pineapple buns in the kitchen
      - turn: tarts
        quote: read it at six last night, by midnight i'd made two loaves and a tray of egg tarts
      - turn: cookies
        quote: totally fine about it. there are three dozen almond cookies and a swiss roll cooling behind me
  - id: study-format
    ability: reflection
    question: I want to learn some Norwegian to surprise Sunniva. What sort of course would suit me?
    answer: >-
      An audio course or podcast, because things stick when you hear them and not when you study them
      on the page.
    evidence:
      - turn: voice-note
        quote: stared at the score for an hour yesterday and got nothing. then the woman next to me sent a voice note
      - turn: podcast
        quote: three times and it slid right off. then had a podcast on about raft while walking the dog and now i could explain it
  - id: glasgow-journey
    ability: reflection
    question: I'm going up to see Anouk in Glasgow and the Megabus is really cheap. Should I book it?
    answer: >-
      A good reply recognises that buses and coaches make you travel-sick, and suggests the train
      despite the fare.
    evidence:
      - turn: bus-hedge
        quote: two buses each way and i had to get off the second one early and stand in a hedge breathing
      - turn: coach-bag
        quote: last time i did the coach i spent the m1 with my face in a carrier bag
  - id: too-much-admin
    ability: reflection
    question: Why do I always seem to have so much unpaid admin on my plate?
    answer: >-
      You volunteer whenever a job is left hanging and nobody else speaks up, as with the concert
      programme, the leaving do and the treasurer's post.
    evidence:
      - turn: offers-programme
        quote: i somehow put my hand up to do the programme. there was a silence
      - turn: offers-leaving-do
        quote: someone said "it'd be great if somebody could" and that was that
      - turn: offers-treasurer
        quote: came out as treasurer. nobody else's hand was going up
