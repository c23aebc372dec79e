# Lists of words, by which a name or a level without a label gets its phrase. A word in none of them is quoted, or left bare.
word:
  "true": yes y true t 1 present
  "false": no n false f 0 absent
  # Columns whose 0 and 1 are two kinds, and not no and yes.
  kinds: sex gender group arm class type status race outcome result
  results: outcome result response status class
  sexes: male female
  areas: urban rural suburban

  # What people did, were, are and do.
  done: >-
    agreed answered applied attended cheated churned clicked complained consented converted crashed defaulted died
    donated emigrated failed fainted flowered germinated graduated hatched improved moved ordered passed purchased
    quitted recovered relapsed renewed reoffended replied resigned responded returned scored smoked stayed subscribed
    survived switched travelled volunteered vomited voted worked yawned traded tipped bought paid won quit
  states: >-
    absent accepted acquitted admitted alive anaemic anemic approved arrested asthmatic awarded benign bilingual
    cancelled convicted cured dead delayed denied depressed diabetic disabled divorced elected employed enrolled exposed
    fatal fired foreign fraudulent granted happy healthy hired homeless hospitalised hospitalized ill impaired infected
    infertile injured insured killed late malignant married obese online overweight poor pregnant premature promoted
    readmitted refused rejected released retired satisfied screened searched selected self-employed sentenced
    separated sick single sold treated underweight unemployed uninsured unionised unmarried untreated unvaccinated
    vaccinated widowed
  persons: >-
    smoker drinker member citizen veteran immigrant student homeowner subscriber parent graduate volunteer manager
    worker employee resident native user traveller voter catholic protestant muslim
    owner renter tenant driver customer pensioner foreigner twin athlete dealer collector buyer seller teacher nurse
    adult teenager visitor guest donor patient respondent passenger pupil participant applicant democrat republican
  verbs: smokes drinks works lives owns uses exercises rents reads drives eats takes attends speaks votes wears
  person_endings: ian ist
  being: is was aged born
  # Endings of adjectives, and of nouns.
  qualities: ous ful less ible sive
  endings: tion sion ment ance ence ancy ency ity ism osis itis ure ness ship ival emia oma ache ing
  # A name that holds one of these is a whole clause.
  pronouns: he she it they him her them me you we
  # A name that ends in one of these is a state, as "pain free" is.
  state_endings: free positive negative
  # A name that starts with one of these is no noun.
  clauses: over under does did used ever never currently can will not no

  nouns: >-
    death arrest relapse churn default diabetes disease cancer fraud stroke asthma attrition recovery
    measles herpes rabies leprosy malaria pneumonia influenza dementia epilepsy poverty nausea pain spam
  # Nouns that take "a" or "the".
  countable: >-
    accident account address admission advert airbag alarm alert allergy answer app application appointment attachment attack
    attempt baby balance balcony ban bank basement bathroom bed belt bicycle bike bill birth bonus booking boss bruise
    business bypass call callback camera car card cat catheter certificate child claim clot coach complaint complication
    computer conditioner condom contract conviction cough coupon course crash cure degree dependant deposit diagnosis
    diet diploma disability discount disorder display doctor dog donation driveway drug email exam fall family father fee fence
    fever fine fireplace flight fracture fridge garage garden gift grant guide gun headache heater helmet helper history
    home house illness infection injection injury interview invitation job kitchen lawyer lesion letter licence license
    lift limit link loan lock lodger machine mask meal membership mentor message miscarriage mortgage mother name
    neighbour network offer operation order pacemaker partner payment penalty pension permit pet phone photo picture
    plan plot policy pool prescription price problem promotion purchase qualification radio ramp rash rating reaction
    record referral refund relative reminder renewal reply response review ring salary sale scholarship score seatbelt
    seizure shop shower sibling sign smartphone spouse stay stent stroke subscription symptom tattoo telephone television
    test throat ticket tip toilet tractor transplant tumor tumour tutor ulcer upgrade vaccine view visit vote voucher
    warning warranty wound x-ray xray
  countable_endings: gram graph meter scope ectomy otomy oscopy opsy plasty card
  # An outcome's levels go before these, as in "a manual job".
  sorts: job occupation plan contract loan grade rating score income programme program school
  # An outcome with one of these as its name, or as the start of a level, is an answer to a question.
  answers: answer opinion view reply too never often sometimes always rarely agree disagree strongly
  choices: choice brand mode transport product option
  sizes: distance length size weight thickness duration depth width height speed area
  # Places that take "the".
  definite: capital city countryside town village suburbs north south east west northeast northwest southeast southwest midwest midlands usa us uk netherlands
  amounts: none some
  articles: a an the any no
  openings: those the
  prepositions: of at in on per since with for to
  plurals: children people women men vertebrae teeth feet
  # Units that lose their last letter after 1.
  units: feet inches yards grams kilograms kilometres degrees years months weeks days hours minutes seconds points metres meters miles pounds dollars euros visits
  # Units that are known at the end of a name, as in `weight_kg`, and how they are written.
  symbols: km kg cm mm mg ml lb lbs oz ft mph kph mmhg usd gbp eur pct percent
  # Numbers that speak for themselves.
  measured: age year dose
  ages: age age_group age_band
  # Variables whose levels are places.
  places: residence location area country region city state county town district province borough
  placebos: placebo sham
  # Levels against which a treatment is told.
  controls: no control controls placebo sham usual standard untreated none obs observation baseline
  leftovers: other others rest elsewhere
  # Levels in their natural order.
  scale: >-
    none lowest low lower poor bad small short light mild fair medium middle moderate average good high higher highest
    large long heavy severe excellent
    monday mon tuesday tue wednesday wed thursday thu friday fri saturday sat sunday sun spring summer autumn fall winter
    january jan february feb march mar april apr may june jun july jul august aug september sep october oct november nov december dec
  # Levels that go before their variable's name, as in "low income".
  adjectives: >-
    low lower lowest medium middle mid moderate average high higher highest small large big short
    long light heavy mild severe good fair poor bad excellent normal abnormal other unknown positive
    marked slight partial complete full minor major serious strong weak negative first second third primary secondary university
  # An outcome that starts with one of these takes its column's name.
  degrees: very somewhat strongly fairly quite slightly within over under about less more
  # Levels that say nothing without their variable's name.
  vague: >-
    none some all any both off never always often sometimes rarely missing less more
    very somewhat strongly fairly quite slightly within over under about agree disagree
    not
  # Levels that are quoted, since they would not read as a name.
  loose: same new old current former past mixed
