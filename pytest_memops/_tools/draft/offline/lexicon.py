"""The English words that the rules know, and the patterns for names, amounts and times."""

import re

from pytest_memops._util.text import MONTHS, WEEKDAYS


def any_of(words: str) -> str:
    """Return a pattern for any one of the words, whole and in any case. `_` stands for a space."""
    return rf"(?i:{'|'.join(words.split()).replace('_', ' ')})(?![\w'-])"


# Verbs of things that happen or hold. Those of thinking, wishing and saying are left out.
_REGULAR = """
    accept achieve acquire activate add adopt apply arrive assemble assist attend audition bake
    binge-watch book borrow brew camp cancel celebrate clean climb close coach collect commute
    compete complete cook create cycle dance declutter decorate deliver deposit design dine discover
    donate download drop earn enrol enroll exercise explore fertilize file film finish fish fix
    frame gift grab graduate grill groom harvest hike hire host inherit injure inspect install
    interview invest jog join kayak knit land launch learn lease listen live mail manage marry
    meditate mentor move open order organise organize own pack paddle paint participate pass perform
    photograph pick pickle pitch place plant play polish post practice practise pre-order present
    print prune publish purchase race raise rank re-watch rearrange receive record redeem refinish
    register release relocate renew renovate rent repaint repair replace repot rescue reserve
    restore retire return rewatch roast sail sample save schedule score service sew ship shop sign
    skate sketch ski smoke spot sprain start stay stock stream study submit subscribe surf surprise
    swap switch taste test tour trade train transfer travel treat try twist unpack update upgrade
    use vaccinate visit volunteer walk wash watch water work wrap
"""
_IRREGULAR = """
    begin/began/begun break/broke/broken build/built buy/bought catch/caught do/did/done
    drink/drank/drunk drive/drove/driven eat/ate/eaten find/found fly/flew/flown get/got/gotten
    give/gave/given go/went/gone grow/grew/grown have/had/has lead/led lose/lost make/made meet/met
    pay/paid read/read ride/rode/ridden run/ran see/saw/seen sell/sold send/sent set/set
    sing/sang/sung spend/spent swim/swam/swum take/took/taken teach/taught throw/threw/thrown
    wear/wore/worn win/won write/wrote/written
"""


def _with_ending(verb: str, ending: str) -> set[str]:
    """Return the ways in which the ending could be spelt on. Wrong ones are never met."""
    stems = (verb, verb.removesuffix("e"), verb + verb[-1], verb[:-1] + "i", verb + "e")
    return {stem + ending for stem in stems}


_ROWS = [row.split("/") for row in _IRREGULAR.split()]
_VERBS = [*_REGULAR.split(), *(row[0] for row in _ROWS)]
#: Each gives the plain verb of a form.
PRESENT = {form: verb for verb in _VERBS for form in (verb, *_with_ending(verb, "s"))}
PRESENT["has"] = "have"
PAST = {form: verb for verb in _REGULAR.split() for form in _with_ending(verb, "ed")}
PAST |= {form: verb for verb, *forms in _ROWS for form in forms if form != "has"}
PROGRESSIVE = {form: verb for verb in _VERBS for form in _with_ending(verb, "ing")}

ADVERB = any_of("""
    actually already also always currently even finally first just mainly mostly normally now
    originally really recently regularly still successfully typically usually
""")
PREPOSITION = any_of("about as at by during for from in into near on through to with")
DETERMINER = any_of("a_few a_couple_of a_lot_of a_bunch_of an a the my our some another")
#: These words end a noun phrase.
_FUNCTION_WORD = any_of(r"""
    a about above across after again against ago all almost along alone already also although am an
    and another any anymore anything are around as at away back be because been before behind being
    below between both but by called can could daily did do does down during each earlier either
    else enough even ever every everyone everything few for from had has have he her here herself
    him himself his how however i if in inside instead into is it its just last lately later least
    less like lot lots many may(?!_\d) me might mine more most much must my myself named near nearby
    nearly never next no none non-?stop not nothing now of off on once one ones online only onto or
    other others our ours out outside over overall per plus quite rather really recently same
    several she should since so some someone something soon still such than that the their them then
    there these they this those though through throughout till to today together tomorrow tonight
    too toward towards twice under unless until up us using very via was we well were what when
    where whether which while who why will with within without would yesterday yet you your
    \w+'(?:m|ve|d|ll|re|t) (?:it|that|there|he|she|what|who)'s
    (?-i:(?!(?:fami|bel|jel|li|ral|assemb|supp|butterf|friend|love|month|week|ear)ly)[a-z]{3,}ly)
""")
#: They name nothing that could be asked about.
VAGUE = any_of("""
    adventure afternoon amount area bit blast bunch chance change changes chat couple day days deal
    decision difference effort evening experience experiences fun good great habit hours idea ideas
    incident issue issues items kind list look luck milestone mind mistake moment morning note one
    option options part place point problem problems product products progress research sense sort
    start stuff subject success thing things time times topic trouble type way ways week while
""")
#: They add nothing by which a thing could be told from another.
PRAISE = any_of("""
    amazing awesome crazy pretty beautiful big cool cute delicious epic fantastic fun good gorgeous
    great huge incredible interesting little local lovely new nice old own small stunning wonderful
""")

RELATIVE = any_of(r"""
    (?:step|grand|god)?(?:mother|father|son|daughter|sister|brother)(?:-in-law)? mom mum dad grandma
    grandpa aunt uncle cousin niece nephew wife husband partner spouse girlfriend boyfriend
    fianc[eé]e? friend roommate flatmate neighbou?r colleague co-?worker boss manager landlord
    landlady doctor dentist therapist vet teacher tutor coach trainer mentor advis[eo]r supervisor
    accountant lawyer baby
""")
PET = any_of("dog puppy pup cat kitten rabbit hamster parrot horse turtle tortoise snake")
BEING_NOUN = rf"(?=[a-z])(?:{RELATIVE}|{PET})"
#: "My friend" does not say who is meant, as "my wife" does.
ONE_OF_MANY = rf"(?<!best ){any_of('friend colleague co-?worker neighbou?r cousin baby')}"
GROUP = any_of("""
    family friends parents kids children colleagues co-?workers sisters brothers cousins siblings
    grandparents classmates team
""")
OCCUPATION = any_of(r"""
    \w+(?:ologist|ician|therapist) accountant actor administrator analyst architect artist assistant
    attorney baker barista carpenter cashier chef consultant coordinator dentist designer developer
    director doctor driver editor engineer farmer firefighter illustrator journalist lawyer lecturer
    librarian manager mechanic midwife nurse officer paramedic pharmacist photographer pilot plumber
    professor programmer receptionist researcher scientist specialist surgeon teacher translator vet
    veterinarian waiter waitress worker writer
""")
#: Things that people tell apart by their make.
PRODUCT = any_of("""
    bicycle bike blender boots camera car console drone earbuds grill guitar headphones keyboard
    laptop lens mixer monitor motorcycle mouse phone piano printer router shoes smartwatch sneakers
    tablet tent truck tv vacuum watch
""")
#: Occasions and things that come in kinds, which the words before them name.
OF_A_KIND = any_of("""
    bread business cake certification class classes club competition concert conference convention
    cookies course curry degree diet exhibit exhibition expo fair festival group league lessons
    meetup pie podcast program retreat salad sauce seminar soup stew subscription tart tour
    tournament webinar workshop
""")
VENUE = any_of("""
    airport auction bakery bar beach bookstore boutique cafe café cent(?:er|re) church cinema clinic
    college dealership downtown farm festival gallery garden gym hospital hostel hotel lake library
    mall market monastery museum nursery outlet park pharmacy pool resort restaurant sale salon
    school shelter shop stadium store studio supermarket temple theat(?:er|re) university winery zoo
""")
#: The makes that tell what a thing is, with no noun after them.
MAKES = {
    "car": any_of("""
        Audi Chevy Chevrolet Fiat Ford Honda Hyundai Jeep Kia Lexus Mazda Nissan Peugeot Renault
        Subaru Tesla Toyota Volkswagen Volvo VW
    """),
    "phone": any_of(r"iPhone (?:Google_)?Pixel (?:Samsung_)?Galaxy_S\d+ OnePlus"),
    "laptop": any_of("MacBook (?:Lenovo_)?ThinkPad (?:Dell_)?XPS Chromebook"),
    "camera": any_of(r"Nikon Canon_EOS Sony_(?:Alpha|A\d\w*) Fujifilm"),
    "fitness tracker": any_of("Fitbit"),
}
NATIONALITY = any_of("""
    african american asian australian brazilian british canadian chinese dutch english european
    french german greek indian irish italian japanese korean mexican polish russian spanish swedish
    thai turkish vietnamese catholic christian jewish muslim
""")

_COUNT = any_of("""
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
""")
ROUGHLY = rf"(?:{any_of('about around almost nearly over roughly exactly more_than')} )?"
NUMBER = rf"(?:\d+(?:[,.]\d+)*+(?![\w%:/-])|{_COUNT})"
MONEY = rf"(?:[$€£]\d+(?:[,.]\d+)*+[kK]?(?![\w-])|{NUMBER} {any_of('dollars euros bucks')})"
UNIT = any_of("minutes? hours? days? nights? weeks? months? years?")
LENGTH = (
    rf"{ROUGHLY}(?:{NUMBER}|an?|one)(?: and a half)? {UNIT}(?: and (?:a half|{NUMBER} {UNIT}))?"
)

_MONTH, WEEKDAY = f"(?:{'|'.join(MONTHS)})", any_of(" ".join(WEEKDAYS))
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
YEAR = r"(?:19|20)\d\d\b"
DATE = (
    rf"(?:(?:{_MONTH} {_DAY}|(?:the )?{_DAY} (?:of )?{_MONTH}|(?:early |mid-|late )?{_MONTH}\b)"
    rf"(?:,? {YEAR})?"
    rf"|{YEAR}(?:-\d\d-\d\d)?)"
)
CLOCK = r"\d\d?(?::\d\d(?: ?(?i:[ap]m))?| ?(?i:[ap]m))\b"
_PERIOD = any_of("night weekend week month year summer winter spring fall autumn morning evening")
#: A time that only the day of the conversation can place.
RELATIVE_TIME = (
    rf"(?:(?:{LENGTH}|a (?:few|couple(?: of)?) {UNIT}) ago|(?:earlier )?(?i:today|yesterday)"
    rf"(?: morning| afternoon| evening)?|(?:earlier )?(?i:last|this past|this|on)"
    rf" (?:{_PERIOD}|{WEEKDAY}|{_MONTH}\b(?! \d)))(?![\w'])"
)

_TITLE = r"(?:Dr|Mr|Mrs|Ms|Prof|St|Mt)\."
_CAPITALISED = rf"(?!{_FUNCTION_WORD}|{WEEKDAY})(?:{_TITLE}|(?:[A-ZÀ-Þ]|[ie][A-Z])[\w&'+-]*+)"
QUOTED = r'"[A-Z0-9][^"]{1,60}+"'
_REST_OF_NAME = rf"(?: (?:of (?:the )?|de |& )?{_CAPITALISED}| [a-z]?\d\w*+(?! {UNIT}))*+"
NAME = rf"(?:{QUOTED}|(?:The )?{_CAPITALISED}{_REST_OF_NAME})"
WORD = (
    rf"(?!{_FUNCTION_WORD}|{LENGTH} ago)"
    rf"(?:{_TITLE}|{QUOTED}|[$€£#+]?\w(?:[\w&'+%/@-]|[.,:](?=\w))*+)"
)
NOUNS = rf"{WORD}(?:(?: &)? {WORD}){{0,5}}+"
NOUN_PHRASE = (
    rf"(?:{DETERMINER} )?{NOUNS}(?: of (?:{DETERMINER} )?{NOUNS}){{0,2}}+"
    rf"(?:(?<=s) from {any_of('work school college church')})?+"
)
BEING = rf"(?:{WORD} )??{BEING_NOUN}"


def is_a(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, text) is not None


def has_a(pattern: str, text: str) -> bool:
    return re.search(rf"(?<![\w'-])(?:{pattern})", text) is not None
