"""Every threshold behind a published number. `priors.py` has the priors.

Each says where it comes from. Cited: from a publication or a rule of racing. Measured: from a study in
`benchmarks/`. Judged: chosen by hand, with the data of `docs/accuracy.md` in view.
"""

# --- Intervals

# Cited: the normal distribution's 97.5% point.
Z_95 = 1.96
# Cited: the same point with 5% shared among 1 to 6 bet types (Bonferroni).
Z_BY_TYPES_TRIED = (Z_95, 2.24, 2.39, 2.50, 2.58, 2.64)
# Judged: fewer races say too little about their own scatter.
MIN_RACES_FOR_INTERVAL = 30

# --- Calibrators

# Judged: the settled races before a calibrator is used, and the priced ones before an EV is.
MIN_RACES_TO_CALIBRATE = 200
# Judged: fewer will do after a change of model, as the market is known by then.
MIN_RACES_AFTER_CHANGE = 48
# Judged: in total log loss. Until a calibrator leads normalising by this much, its lead is as likely luck.
SELECTION_LEAD = 1.5
# Judged: an exact `auto` fit scores each block of races by fits on the blocks before it.
SELECTION_BLOCKS = 10
# Judged: above zero, so that no two horses are tied or swapped.
MIN_SLOPE = 0.02
# Judged: outside this range a probability's logit is compressed.
SOFT_LOGIT_RANGE = (1e-6, 0.99)
# Judged: scores whose standard deviation within a race lies here already spread like log odds.
SCORE_SPREAD_RANGE = (0.5, 2.0)
# Judged: the textbook recipe's usual clipping, switch to isotonic regression and number of folds.
PROBABILITY_CLIP = 1e-6
ISOTONIC_FROM_ROWS = 5000
CROSS_FIT_FOLDS = 5
# Judged: the partly predicted races that it takes to calibrate such a race without odds.
MIN_RACES_FOR_SHARE = 48
# Judged: a model's total over some horses says no more beyond this. Many are scaled to 1 whatever they skip.
OWN_TOTAL_RANGE = (0.01, 0.99)

# --- The odds as teacher

# Judged: the priced races that it takes to calibrate a model with no results.
MIN_RACES_TO_TEACH = 5
# Judged: see the study `cold_start`. A race's odds say as much about a curve as this many results, and any number of
# races' odds at most this many, since a model may know what the odds do not.
PRICED_RACE_WORTH = 15
MAX_ODDS_WORTH = 500
# Judged: their worth falls to nothing as the settled races near this, so a long history rests on results alone.
RACES_TO_OUTGROW_ODDS = 2000
# Judged: a squared gap of two standard errors between what odds and results teach may be chance.
CONTRADICTION = 4

# --- Refitting

# Judged: per race. A quadratic taken this close to the optimum errs far less than the results' own noise.
NEWTON_TOLERANCE = 0.01
# Judged: a fit serves this many days, or until the settled races have grown by this share.
MAX_PERIOD_DAYS = 14
REFIT_GROWTH = 0.1
# Judged: the same for `calib compare`, whose exact fits are slow.
COMPARISON_PERIOD_DAYS = 183
COMPARISON_REFIT_GROWTH = 0.25

# --- The market

# Judged: a sum of 1/odds outside these is no whole market. A runner is missing, or the odds are in other units.
MIN_FINAL_BOOK = 0.9
MIN_SNAPSHOT_BOOK = 0.6
MAX_BOOK = 3.0
# Judged: a pool's book this much kinder than usual has a runner missing.
SUSPECT_RETURN = 1.15
# Judged: a price from before a scratch flatters the pool, so its return is held to this multiple of the usual one.
MAX_RETURN_RATIO = 1.01
# Judged: in log probability. History says too little about wider gaps and moves to extend a line to them.
MAX_DISAGREEMENT = 2.5
MAX_LATE_MOVE = 2.0
MAX_PLACE_GAP = 2.0
# Judged: the place pool is taken to return at most this multiple of what the win pool usually does.
MAX_PLACE_RETURN_RATIO = 1.05
# Judged: odds that usually return more than this are an exchange's. Pools return about 0.8.
EXCHANGE_RETURN = 0.9
# Judged: fewer such books on a day may be a pool's with runners missing.
MIN_RACES_TO_TELL_EXCHANGE = 5
# Judged: a usual rate. Exchanges differ by country and by customer.
EXCHANGE_COMMISSION = 0.05
# Judged: minutes before post at which each band of price ages begins.
AGE_BANDS = (0, 15, 60, 240, 1440)
# Judged: odds on a race card are not final, and may be a day old.
CARD_ODDS_AGE_MINUTES = 1440

# --- The finishing order

# Judged: in log probability from the usual winner's. With these bounds a tie leaves every strength above zero.
FAVOUR_RANGE = (-4, 1.5)
MAX_TIE = 0.1

# --- Exotic pools

# Judged: a smaller field leaves too few selections to bet on.
MIN_EXOTIC_FIELD = 4
# Judged: a board is whole if its selections hold this much of the chance that the win odds give them.
MIN_PRICED_SHARE = 0.9
# Judged: a race's board follows its win odds far more closely than this, in the correlation of their logs.
MIN_BOARD_CORRELATION = 0.6
# Judged: win odds seen this soon after a board were fetched with it.
BOARD_GAP_SECONDS = 120
# Judged: a board this much older than the win odds gets no stake, as they may show that its bargains have gone.
MAX_BOARD_LAG_MINUTES = 60
# Judged: a pool is learned from this many of a race's selections, which in theory keeps 32/33 of the information.
SAMPLED_SELECTIONS = 32
# Judged: the forward record keeps this many of a race's bets of each exotic type, besides those with a stake.
BEST_BETS_RECORDED = 20
# Judged: a settled race keeps this many of its best selections of each type, besides those with an ev above 1.
BEST_SELECTIONS_KEPT = 3

# --- Inputs against one another

# Cited: JRA's win pool returns 80%, so its 1/odds sum to 1.25.
POOL_BOOK = 1.25
# Measured: JRA's books are 0.94 of that on days of lower takeout. A list with such a book is the whole field.
WHOLE_BOOK = 0.93
# Judged: a list that lacks more than this share of the field is an excerpt, not a field after scratches.
MAX_LEFT_OUT = 0.25
# Measured: rounding the odds moves a pool's book by about this much.
BOOK_ROUNDING = 0.012
# Judged: enough earlier races to know a market's usual book.
MIN_USUAL_RACES = 20
# Measured: no real book of a pool or an exchange was this far above its market's usual one.
MAX_BOOK_RATIO = 1.25
# Judged: where books vary more, as bookmakers' do, this many median deviations are allowed either way.
BOOK_DEVIATIONS = 7
# Judged: so many horses at one price are a placeholder, not a market.
MIN_FLAT_FIELD = 5
# Judged: a scraper takes no longer than this from one horse to the next.
SNAPSHOT_GAP_SECONDS = 30
# Judged: nor longer than this from the page of win odds to that of place odds.
PLACE_GAP_SECONDS = 120
# Judged: longer than any sale before a race. A price from further off has a mistyped date.
MAX_DAYS_BEFORE_RACE = 180
# Measured: among 1,488 pairs of JRA snapshots, log odds correlated below this only where one was another race's.
MIN_CORRELATION = 0.45
# Judged: an older price says too little about a later one.
MAX_MINUTES_TO_COMPARE = 1440
# Judged: a smaller card that comes again without a horse may be a correction.
MIN_FIELD_TO_RELIST = 6
# Judged: in a smaller field one plunge can upset the correlation.
MIN_FIELD_TO_COMPARE = 6
# Measured: a lone winner's payout equals its final odds. Judged: promotions and rounding stay within this factor.
MAX_PAYOUT_RATIO = 1.5
# Measured: a winner's price moved at most 3.8-fold in the last minutes. A wrong unit is a factor of 10.
IMPOSSIBLE_PAYOUT_RATIO = 6
# Measured: no place payout was above 1.5 times the horse's win odds. Judged: small pools may reach this.
MAX_PLACE_RATIO = 3
# Measured: the median win payout is 400 to 600, and the median place payout about 200.
MAX_USUAL_WIN_PAYOUT = 3000
MAX_USUAL_PLACE_PAYOUT = 1200
# Judged: enough payouts for their median to tell the unit.
MIN_PAYOUTS_TO_JUDGE = 12
# Judged: a race that is put off is run within this many days.
MAX_POSTPONEMENT_DAYS = 14
# Cited: no time zone is further ahead of Japan's. The view open_races has the same figure.
MAX_HOURS_AHEAD = 5
# Judged: one of these main courses is in any history from Australia or New Zealand.
AUSTRALASIAN_VENUES = (
    "flemington|caulfield|moonee|sandown|randwick|rosehill|warwick farm|canterbury|eagle farm|doomben|morphettville"
    "|gold coast|sunshine coast|ipswich|ballarat|bendigo|geelong|pakenham|cranbourne|mornington|kembla|gosford|wyong"
    "|hawkesbury|hobart|launceston|ellerslie|trentham|riccarton|te rapa"
)

# --- Bets and verdicts

# Judged: the blend's total gain in log loss over the odds alone, which is a likelihood ratio of 20.
PROOF_OF_EDGE = 3.0
# Judged: a smaller gain per race overcomes no takeout, however sure it is.
MIN_GAIN = 0.0005
# Judged: below these the normal approximations behind a verdict are poor.
MIN_RACES_FOR_VERDICT = 100
MIN_BETS_FOR_PROFIT = 200
# Judged: only this many of a race's bets are staked, those that promise most growth. The rest would be tiny.
MAX_BETS_PER_RACE = 60
# Judged: about two months of JRA's races. Their gain contradicts a history's if it is clearly under this share of it.
RECENT_RACES = 600
FADED_SHARE = 0.5

# --- Leaks

# Judged: the most by which an honest model beats final odds in winner log loss. Benter (1994) gained about 0.045.
HONEST_GAIN_LIMIT = 0.15
# Judged: the total gain beyond that limit which marks a leak, and the most that one race adds to it.
LEAK_ALARM = 25.0
MAX_RACE_GAIN = 4.0
# Judged: a leak shows at one of these powers, however the model is scaled.
LEAK_SHARPNESS = (0.6, 1.0, 1.7, 3.0)

# --- Reversal

# Judged: in standard errors. A model that knows nothing passes it about once in 30,000 tests.
REVERSAL_ALARM = 4.0

# --- Drift

# Judged: log likelihood ratios at which the two CUSUMs raise an alarm.
TRAIT_ALARM = 14.0
RESULT_ALARM = 11.0
# Judged: in the logs of level and spread, and in the z of agreement. Seasons and yearly retraining move them less.
HARMLESS_TRAIT_SHIFT = (0.5, 0.21, 0.35)
# Judged: a correlation with the final odds. Above it, models differ too little to matter.
MAX_AGREEMENT = 0.975
# Judged: the races of one day vary together, as in a storm, however steady the model is.
MIN_TRAIT_DEVIATION = 0.3
# Judged: until this many races are seen, traits are only collected, and taken to deviate by this much.
MIN_RACES_FOR_TRAITS = 20
FIRST_TRAIT_DEVIATION = 0.4
# Judged: the spread of fewer picks than this says nothing of a model.
MIN_PICKS_FOR_SPREAD = 4
# Judged: in standard deviations. One odd race must not look like a new model.
MAX_TRAIT_GAP = 3
# Judged: for each trait, up and then down. A few flat races of debutants are no new model.
MIN_ODD_RACES = ((4, 4, 24), (4, 24, 24))
# Judged: the shift that the results' CUSUM looks for, in standard deviations, once a fit has this many races.
RESULT_SHIFT = 0.3
MIN_RACES_FOR_RESULT_ALARM = 400
# Judged: one winner at a lower log probability must not raise that alarm by itself.
LOWEST_WATCHED_LOG_P = -7

# --- Diagnosis

# Judged: with fewer races, only a gross fault could show.
MIN_RACES_TO_DIAGNOSE = 100
# Measured: with these, `benchmarks/diagnosis.py` flags a sound model in 0.6% of trials. Sizes are in log odds.
DIAGNOSIS_LEVEL = 0.01
MIN_FAULT_SIZE = 0.05
# Judged: the straight line absorbs much of an S, while a true tilt or shift leaves almost no bend.
BEND_WEIGHT = 2
# Judged: the standard error above which finding no fault does not clear a model.
MAX_SHIFT_ERROR = 0.05
# Judged: race sums that point to top-3 values, and to class weights with and without the pattern "too high".
TOP3_RACE_SUMS = (2.6, 3.3)
WEIGHTED_RACE_SUM = 1.2
SURELY_WEIGHTED_RACE_SUM = 2.0
# Judged: the expected wins that a segment's tests need, and their level over all of a model's segments.
MIN_SEGMENT_WINS = 20
SEGMENT_LEVEL = 0.05
