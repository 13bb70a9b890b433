# Nobody here says anything of their own life, so none of it can contradict a history.
blanks:
  dish: [lentil soup, flatbread, mushroom risotto, apple crumble, fried rice, onion tart, bean stew, plum jam]
  craft: [knitting, bookbinding, whittling, calligraphy, origami, weaving, sketching, pottery]
  paper: [cover letter, complaint, thank-you note, short speech, project update, product review, invitation]
  thing: [bicycle, kettle, laptop, raincoat, backpack, desk lamp, sofa, printer, suitcase, phone]
  place: [coast, mountains, old town, lakes, islands, desert, countryside, capital]
  subject: [statistics, geology, music theory, astronomy, economics, anatomy, logic, ancient history]
  trade: [plumber, dentist, accountant, mechanic, vet, tutor, electrician, landlord, optician, builder]
  room: [kitchen, hallway, attic, bathroom, study, shed, balcony, cellar]
  game: [chess, draughts, dominoes, backgammon, bridge, darts, table tennis]
  plant: [tomatoes, basil, tulips, ferns, strawberries, lavender, courgettes, sunflowers]
  few: [two, three, four, five, six]
  minutes: [10, 15, 20, 25, 40, 45]
exchanges:
  - user: "[What is the trick to|Any advice on making|Where do people go wrong with] {dish}?"
    assistant: "With {dish}, [patience|gentle heat|tasting as you go] matters more than the recipe. Weigh everything out first, allow about {minutes} minutes longer than it says, and season at the end."
  - user: "Can {dish} be made [the day before|ahead and frozen|for a crowd]?"
    assistant: "Usually, yes. Let it cool quickly, store it in shallow tubs, and write the date on the lid. It keeps for {few} days at best, so [plan backwards from the meal|make less than you think]."
  - user: "[How would a beginner start with|Is it expensive to take up|How long does it take to learn] {craft}?"
    assistant: "Borrow the tools before buying any, and finish {few} small pieces instead of one grand one. Around {minutes} minutes a day of {craft} beats a long session once a month."
  - user: "[Give me an outline for|How long should one make|What is a good opening for] a {paper}?"
    assistant: "Say what the {paper} is for in the first line, back it with {few} concrete points at most, and close with what should happen next. Then [read it aloud|leave it overnight] and cut a third."
  - user: "Which tone suits a {paper}, [formal or friendly|brief or thorough]?"
    assistant: "Match the reader. If you have never met, begin politely and plainly; warmth is easy to add later. A {paper} rarely suffers from being shorter."
  - user: "[Is it worth repairing|When should one replace|How do you look after] an old {thing}?"
    assistant: "A fair rule is to mend the {thing} if that costs under half the price of a new one. Check whether spare parts are still sold, and ask for [a written quote|an estimate] first."
  - user: "What should a buyer check on a second-hand {thing}?"
    assistant: "Ask why it is being sold, look for the model number, and try every moving part. Spend {minutes} minutes comparing prices for the same {thing}, and [never pay in advance|be ready to walk away]."
  - user: "[Suggest a packing list for|What goes in the bag for] {few} days in the {place}."
    assistant: "Layers, comfortable shoes, a refillable bottle and a copy of each booking. The weather in the {place} can turn, so keep [a waterproof|something warm] near the top."
  - user: "[Which season is best for|Is a car needed for|How far ahead should one book for] a trip to the {place}?"
    assistant: "It depends on how much you mind crowds. The weeks either side of the high season are cheaper in the {place}, though buses run less often and some hotels close."
  - user: "[What is a good way into|How does one revise|Why do people find it hard to learn] {subject}?"
    assistant: "Pick one introductory book on {subject} and work its exercises. Test yourself from memory after {few} days, since recalling an idea fixes it far better than rereading does."
  - user: "Write [a quiz question|a riddle|a one-line joke] about {subject}."
    assistant: "Here is a try: why did the student of {subject} carry a ladder? Because the course was said to be at a higher level. There are {few} worse ones where that came from."
  - user: "[How does one choose|What should people ask|What is the sign of] a good {trade}?"
    assistant: "Ask neighbours for names, check any licence, and get the fee in writing. A good {trade} explains the options, and does not mind you [getting a second opinion|taking a day to decide]."
  - user: "Is it rude to [change|haggle with|cancel on] a {trade}?"
    assistant: "Not if it is done early and politely. Give the {trade} {few} days of notice where you can, settle what is owed, and ask for a copy of any records."
  - user: "[Ideas for brightening|How do you declutter|What is the quickest way to tidy] a small {room}?"
    assistant: "Empty one shelf at a time, and put back only what was used this year. Pale paint and a mirror help a dark {room}, and [hooks|baskets|labels] keep the floor clear."
  - user: "What causes [damp|a musty smell|draughts] in a {room}?"
    assistant: "Most often it is poor airflow or a failed seal. Air the {room} for {minutes} minutes a day, and look along the window frames. If it spreads, have someone inspect it."
  - user: "[How does a weak player get better at|What is the commonest mistake in] {game}?"
    assistant: "Slow down. Most games of {game} are lost by a careless move, not won by a brilliant one. Go over {few} of your defeats and note where each one turned."
  - user: "Explain how to run a {game} [tournament|evening] for a club."
    assistant: "With few players, let everyone meet everyone. With many, use groups and then a knockout. Cap each round at {minutes} minutes, and pin the rules up beforehand."
  - user: "[Will|Can] {plant} grow [in pots|in shade|on a windowsill]?"
    assistant: "Often, given drainage and enough light. Water {plant} when the top of the soil is dry, not by the calendar, and turn the pot every {few} days."
  - user: "Why would {plant} [turn yellow|droop|stop growing]?"
    assistant: "Too much water is the usual culprit, then too little light. Tip one out and look at the roots: pale and firm is healthy, brown and soft is not."
  - user: "[What makes a code or password easy to remember|How should account numbers be stored]?"
    assistant: "Use a password manager, and protect it with a phrase of {few} or more unrelated words. Keep a paper backup somewhere dull, and never reuse a code between services."
  - user: "[How do you work out|What is the easy way to count] the days between two dates?"
    assistant: "Count to the end of the first month, add the whole months, then add the days of the last. A spreadsheet does it if you subtract one cell from the other."
  - user: "[Draft a rota|Make a simple plan] for {few} people sharing a {room}."
    assistant: "List the jobs, weight them by how much they are disliked, and rotate weekly. A sheet on the {room} door works better than an app that half of them never open."
  - user: "[What is a sensible way to|How can anyone] budget for a new {thing}?"
    assistant: "Divide the price by the months you can wait, and move that sum aside on payday. Waiting also shows whether the {thing} is still wanted when the money is there."
  - user: "Recommend a [gift|small present] for someone keen on {craft}."
    assistant: "Good materials are safer than tools, about which people have opinions. A voucher for a {craft} class is welcome too, or a notebook for ideas."
