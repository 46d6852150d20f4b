title: Calibration report
nav: {tickets: Tickets, models: Models, more: More}
range: "{} to {}"
comma: ", "
space: " "
aside: " ({})"
rate: "{:.2f}"
moment: {written: This page, run: Last run, prices: Oldest price}
weekdays: [Mon, Tue, Wed, Thu, Fri, Sat, Sun]
card:
  static: Racecourse time. This page is never refreshed, so check the odds before you bet.
  no_clock: This viewer runs no scripts, so the page cannot tell which races have gone off. Check each date and post time.
  none: No tickets
  day: "{1} {0.day} {0:%b}"
  total: "Total {}"
  left: "Still to bet: {}"
  count: "Tickets: {}. Model: {}."
  seen: "odds of {0.day} {0:%b %H:%M}"
  undated: odds of unknown age
  "off": gone off
  price: "odds {:.1f}, EV {:.2f}"
  misses: The nearest bets, not to be placed
  about_misses: '"Needs" is the least price at which the whole range of the EV could be above 1.'
  needs: "needs {:.1f}"
headline:
  edge:
    - "Beat the odds on past races:"
    - Bets chosen by calibrated EV made a profit larger than luck explains. That is no promise for races to come.
  unproven:
    - "No profit is proven yet. Worth watching:"
    - There is information here that the odds lack, but the bets have not shown a profit larger than luck explains.
  unverified:
    - "Looks like an edge, but is not verified:"
    - Any model looks good on races that it was trained on, so nothing is staked until that is ruled out.
  no edge:
    - No model has shown that it beats the odds.
    - That is the usual finding. Calibration makes probabilities honest; it cannot make a model know more than the market.
  too few races:
    - It is too early to say whether to bet.
    - A verdict needs more settled races that have both predictions and odds.
  outdated:
    - There is no current verdict.
    - The database was upgraded, and has not been through a run since.
outdated: Not yet judged
answer: {edge: So far yes., unproven: Not proven., unverified: Not verified., no edge: No., too few races: Cannot tell yet., outdated: Not yet judged.}
odds_gap:
  none: There are no odds, so bets cannot be judged.
  elsewhere: There are odds, but none for the settled races that it predicted.
  late: "Its races have odds, but none seen at least {:g} minutes before the post (odds.minutes_before_post)."
  doubtful: Its races have odds, but they are incomplete or disagree with another input. The table doubts says how.
ask:
  bet: Do its win bets pay?
  other_types: Other bet types
  calibration: Its own probabilities
  promises: Did the bets return what they promised?
  fault: Were its own probabilities right?
  fix: Did calibration help?
  segments: Is it still off anywhere, or at any time?
  methods: Would another method do better?
heading:
  models: Models
  more: More
  evidence: "Evidence for {}"
  ticket_returns: Following the tickets
  rivals: The models on the races they share
  left_out: Data left out
  glossary: Terms
  numbers: The bins, and CORP
pattern:
  well calibrated: [Well calibrated., Horses won about as often as it said.]
  overconfident: [Overconfident., "It rates its top picks too far above its outsiders."]
  underconfident: [Underconfident., "It rates its top picks too close to its outsiders."]
  sigmoid distortion: [Sigmoid distortion., It is too high in some ranges and too low in others.]
  too high: [Too high throughout., Horses win less often than it says.]
  too low: [Too low throughout., Horses win more often than it says.]
  reversed: [Reversed., "It rates likely losers highest, as ranks or 1 - p do. Set lower_is_better: true."]
  too few races: [Too few races to tell., A fault could still be hiding in the noise.]
cause:
  overfitting: Suspect overfitting or a leak.
  regularisation: Suspect heavy regularisation or ensemble averaging.
  loss function: Suspect class imbalance or the loss function.
  top-3 as win: "Races sum to about 3. Suspect top-3 probabilities (set kind: top3), or else class weights."
  class weights: Suspect class weights or undersampled losers, or a target wider than winning.
  base rate: Suspect training on races with other field sizes, or reweighted or rescaled output.
  score scale: This judges a plain softmax of the scores, whose scale is arbitrary. It is no fault of the ranking.
  top-3 conversion: This judges top-3 values divided by their race's sum, a conversion that is seldom calibrated.
fix:
  better: "Calibration cut its error (log loss) by {:.2%}."
  worse: "Calibration raised its error (log loss) by {:.2%}."
  unclear: Calibration made no clear difference.
outcome: {better: better, worse: worse, unclear: within noise, same: unchanged}
rank: {better: better, worse: worse, unclear: within noise, same: equal}
finding:
  too high: too high
  too low: too low
  overconfident: "overconfident, slope {slope:.2f}"
  underconfident: "underconfident, slope {slope:.2f}"
say:
  needs_races: "It needs {races_needed:,} more settled races before it is calibrated."
  none_settled: It has no race yet that is both calibrated and settled.
  outdated: Its last verdict was reached under an older version's rules. Run calib run.
  few_priced: "Only {n_priced_races:,} settled races have an EV, too few to judge its bets."
  adds: It knows something that the odds do not.
  adds_little: It adds something to the odds, but not enough to profit from.
  adds_nothing: It adds nothing clear to the odds.
  bets: "Bets with EV above 1 ({bets:,} in all) promised {promised:.2f} and returned {returned:.2f} ({returned_low:.2f} to {returned_high:.2f}) per 1 staked:"
  profit: a clear profit.
  short: short of the promise.
  luck: no clear profit.
  no_bets: No horse had a calibrated EV above 1.
  changed: "The model changed around {since}. Its verdict and diagnosis cover the races since then; the plots and tables cover earlier ones too."
  cross_fit: Its win probabilities were cross-fitted, with the help of later races, so they are no fair backtest.
  final_odds: Judged mostly at final odds, which nobody knows in time to bet. The verdict and the stakes shrink them as a live price would be.
  unverified: >-
    It seems to know something that the odds do not, but its predictions are not known to be from before the post.
    Adding {} under models: in the config asserts that it was trained and tuned on none of these races. If it was
    trained up to some day, set trained_until instead.
  best_for_betting: "For betting, {model} leads: of the models that may be staked, it adds most to the odds. Higher is better."
  none_for_betting: "No model may be staked. What each adds to the odds is held against {model}. Higher is better."
  returns: Bets of 1 on every EV above 1, in a backtest unless marked. Ranges are 95% intervals.
  ticket_returns: "{tickets:,} tickets, {staked:,.0f} in all, promised {promised:.2f} and returned {returned:.2f} ({returned_low:.2f} to {returned_high:.2f}) per 1 staked. Profit {profit:+,.0f}; worst drawdown {worst_drawdown:,.0f}."
  left_out: "{models}: {n_rows:,} horses"
  span: "{n_judged_races:,} settled races, {first_date} to {last_date}."
  method: "Method in use: {}."
  evidence: "Slope {slope:.2f} ({slope_low:.2f} to {slope_high:.2f}; ideally 1). Intercept {intercept:.2f} ({intercept_low:.2f} to {intercept_high:.2f}; ideally 0). Curvature {curvature:.2f} (ideally 0). A race sums to {race_sum:.2f} on average (ideally 1)."
  by_chance: "by chance: {by_chance:.4f}"
  not_comparable: "not comparable: races did not sum to 1"
  ensemble: An ensemble. "Before" is the plain average of its calibrated members, and "after" uses these fitted weights.
  no_segments: There are too few races to check venues, distances and the like.
  segments_fine: "None of the {} segments checked (year, venue, surface, distance, field size, odds) is clearly off after calibration."
  segments_off: "After calibration, {} segments were checked (year, venue, surface, distance, field size, odds). Those below are really off: chance does not explain them, even with so many checks."
  odds_bands: A model is usually off by odds band, as the market knows things that it does not. That is why the textbook EV fails; the calibrated EV allows for it.
  brier_parts: "The CORP decomposition: Brier score = miscalibration − discrimination + uncertainty."
  methods: "Each was refitted on the same earlier races and scored on the same {n_races:,} later ones, up to {last_date}. Lower is better."
  compare_again: Races have been added or the method has changed since this comparison. Run calib compare to renew it.
  normalized: ", races scaled to 1"
  in_use: in use
  rivals: "Calibrated win probabilities, without odds, held against the leading model, {}. As of the last calib compare, with races up to {}. Lower is better."
  nothing_left_out: Every prediction was used.
figure:
  reliability: [Predicted against actual, "Below the dashed line, horses won less often than predicted. Bands are 95% intervals; faint points rest on fewer than 20 horses."]
  long_shots: ["Long shots, on a log scale", "Most horses are under 10%, where a small error changes the EV a lot. Faint points have few horses or almost no winner."]
  promises: ["Promised against returned, on win bets", "An honest EV keeps its solid line near its dotted one. Above 1 is a profit. Bars are 95% intervals. Groups of fewer than 20 bets are not drawn."]
  profit: [Cumulative profit, "Betting 1 to win on every horse with EV above 1. If the calibrated EV found no such bet, the textbook EV is shown."]
  over_time: [Calibration over time, "A slope below 1 is overconfident, and above 1 underconfident."]
  exotics: ["Combinations, on a log scale", "The calibrated chances of exotic bets. Bars are 95% intervals. Bins in which fewer than 5 hits were expected are not drawn."]
  bankroll: [The bankroll, "Each day's stakes are shares of the same bankroll, so they do not compound."]
  corp: [Predicted against actual (CORP), "The data choose the bins here. The far right rests on few horses."]
plot:
  perfect: Perfect
  predicted: Predicted chance of winning
  actual: Share that won
  chance: Predicted chance
  hit_rate: Share that came in
  bankroll: Bankroll
  horses: Horses
  threshold: Betting whenever the EV is
  per_bet: Per 1 staked
  promised_by: "{}: promised"
  returned_by: "{}: returned"
  forward: "{}: returned, as published before the race"
  profit: Profit, in stakes
  slope: Calibration slope
  date: Race date
  large_number: [1000, k]
probability: {p_raw: Before calibration, p_win: After calibration}
ev_column: {ev: Calibrated EV, ev_live: Calibrated EV as if live, ev_place: Calibrated EV, ev_model: Textbook EV, ev_raw: Uncalibrated EV}
metric:
  log_loss: [Log loss, lower is better]
  brier: [Brier score, lower is better]
  ece: [Calibration error (ECE), lower is better]
  winner_log_loss: [Winner log loss, lower is better]
  auc: [Ranking (AUC), higher is better]
  top_pick_hit_rate: [Top pick wins, higher is better]
method:
  raw: Uncalibrated
  normalize: Only scaling each race to 1
  platt: Platt scaling
  isotonic: Isotonic regression
  stack: Fitted weights of its members
  softmax_log: Race softmax of log p
  softmax_logit: Race softmax of the logit
  softmax_spline: Race softmax of a spline
column:
  model: Model
  metric: Metric
  before: Before
  after: After
  change: Change
  bet_on: Bets chosen by
  bets: Bets
  promised: Promised
  returned: Returned
  segment: Segment
  horses: Horses
  expected_wins: Wins expected
  wins: Wins
  bin: Bin
  predicted: Predicted
  actual: Won
  brier: Brier score
  miscalibration: Miscalibration
  discrimination: Discrimination
  uncertainty: Uncertainty
  method: Method
  log_loss: Log loss
  ece: ECE
  against_in_use: Log loss against the one in use
  shared_races: Shared races
  winner_log_loss: Winner log loss
  gain: Gain over the odds
  weight: Weight in p_win
  weight_beside_odds: Weight beside the odds
  against_leader: Against the leader
segment: {year: "Year {}", venue: "Venue: {}", surface: "Surface: {}", distance: "{} m", field: "{} starters", odds: "Odds {}", or_more: "{} or more"}
surface: {}
glossary:
  Calibration: Correcting probabilities so that horses given 20% win 20% of the time. "Before" is the model's own output (p_raw), and "after" the corrected one (p_win).
  Calibrated EV: What a bet of 1 should return, stake included, judged from the model and the odds together (ev). Above 1 is an expected profit. This is the one to bet on.
  Textbook EV: The calibrated probability times the odds (ev_model). It picks the horses on which model and market disagree, where the market is mostly right, so it promises too much.
  Log loss and Brier score: Two measures of how far probabilities are from the results, per horse. Winner log loss looks only at the probability given to each winner.
  ECE: The mean gap between predicted and actual win rates. Even perfect probabilities show some gap; "by chance" says how much.
  AUC: How often a winner was rated above a loser, across all races.
  95% interval: The range that luck leaves open. A change is called better or worse only if its whole range is on one side of 0.
