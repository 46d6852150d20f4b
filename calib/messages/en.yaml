# A name in capitals is a threshold of calib/numerics/thresholds.py.
note:
  trained_on: "not calibrated: the model was trained on this race (trained_until)"
  leaked: "not calibrated: too good to be honest, so the model was probably trained on it (set trained_until)"
  short_history: "not calibrated: fewer than {MIN_RACES_TO_CALIBRATE} earlier settled races within window_years, or {MIN_RACES_TO_TEACH} with odds to learn from"
  just_changed: "not calibrated: fewer than {MIN_RACES_AFTER_CHANGE} settled races since the model changed"
  recent_change: fitted on fewer than {MIN_RACES_TO_CALIBRATE} races, as the model changed
  looks_odd: "no stake: the latest predictions are much flatter than usual, so the model may have changed"
  partly_predicted: "the model skipped some starters: their share is learned from the odds or, without odds, from {MIN_RACES_FOR_SHARE} such races"
  incomplete_field: "not calibrated: the predictions or odds name starters that the results lack"
  walkover: "not calibrated: a single starter"
  no_odds: "no ev: some or all starters have no odds"
  broken_book: "no ev: the odds do not add up to a whole market, or disagree with another input (see the table doubts)"
  short_odds_history: "no ev: fewer than {MIN_RACES_TO_CALIBRATE} earlier settled races with odds in this market"
  only_cross_fitted: "no ev: it uses earlier races only, and there were too few"
  default_shrink: few past prices of this age, so ev is shrunk toward the pool's return by the default
  no_place_bet: "no p_place: no place bet with 1 to 3 paid places in this field"
  outdated_place_odds: the place odds are from before a scratch, so there is no ev_place
  broken_place_book: "no ev_place: the place odds do not add up to a whole market"
  short_place_history: few past place odds of this age, so ev_place stays near the pool's return
  reversed: >-
    not calibrated: the predictions are reversed, rating likely losers highest, as ranks or 1 - p do
    (set lower_is_better: true, or import with --lower-is-better)
  unverified: >-
    ev is the odds' own: the prediction is not known to be from before the post (set out_of_sample or trained_until)
  results_odd: "no stake: the latest results do not match the model's history"
  fitted_to_odds: calibrated mostly by the odds, as it has fewer than {MIN_RACES_TO_CALIBRATE} settled races
  no_member: "not calibrated: none of the ensemble's members is"
  daily_limit: the stake is cut to stay within betting.max_daily_share
  scratched: "no row: scratched"
  unmatched: "no row: no such horse in the results, such as in race "
doubt:
  misdated: its time is far from the race's, or had not come when it was imported
  flat_odds: all {found} horses have the same odds, so it is no market
  unusual_book: 1/odds sums to {found}, where this market's usual sum is {expected}, so it is no whole market
  missing_price: it prices {found} horses, and not every one of the {expected} starters
  unknown_horse: it prices a horse that is not on the card
  reshuffled: its prices bear no relation to those just before, as if they were another race's or in another order
  payout_mismatch: the payout of {found} does not go with odds of {expected}, so neither is used
  paid_loser: the horse has a payout of {found} but came in at position {expected}, so no win bet in the race is settled
  place_payout_mismatch: they are too high for the odds, as {found} for a horse at {expected} to win
  missing_payouts: "missing data: {found} of {expected} are given, so no place bet in the race is settled"
  future_result: the race has a winner but lies in the future, so it is left out. Import it with the right date
  no_winner: it has positions but no winner, so the race stays open
  not_in_result: the horse is on the card but not in the result, so a bet on it is neither lost nor refunded
  time_zone: >-
    the race seems to be run outside Japan, so it closes five hours early. Set schedule.timezone to the racecourse's
change:
  level: the level of its predictions changed
  spread: the spread of its predictions changed
  agreement: how closely its predictions follow the odds changed
  results: its results stopped matching its history
  member: one of its members changed
selection:
  ensemble: an ensemble weighs its members, which are calibrated already
  no_clear_lead_with_odds: no calibrator clearly beat only normalising, by the odds and any earlier results
  lowest_loss_with_odds: lowest log loss, {lead:.4f} below only normalising, by the odds and any earlier results
  configured: set by calibration.method
  named: asked for by name
  by_size: "by_size: {rows} rows, and isotonic needs {ISOTONIC_FROM_ROWS}"
  no_clear_lead: >-
    no calibrator clearly beat only normalising on {n_races:.0f} earlier races, each scored before it was fitted on
  lowest_loss: >-
    lowest winner log loss, {lead:.4f} below only normalising, on {n_races:.0f} earlier races, each scored before it
    was fitted on
diagnosis:
  reversed: >-
    It rates likely losers highest, as ranks or 1 - p do, so it gets no p_win. Set `lower_is_better: true` in its source,
    or import it again with --lower-is-better.
  too_few: Only {n_races} settled races can be judged; a diagnosis needs {MIN_RACES_TO_DIAGNOSE}.
  evidence: Slope {slope:.2f} ({slope_low:.2f} to {slope_high:.2f}), curvature {curvature:.2f}, race sum {race_sum:.2f}.
cause:
  overfitting: High predictions win less often than promised. Suspect overfitting or a leak.
  regularisation: Predictions are squeezed to the middle. Suspect heavy regularisation or ensemble averaging.
  loss function: The error changes direction along the range. Suspect class imbalance or the loss function.
  top-3 as win: "Races sum to about 3. Suspect top-3 probabilities (set kind: top3), or else class weights."
  class weights: Suspect class weights or undersampled losers, or a target wider than winning.
  base rate: Suspect training on races with other field sizes, or reweighted or rescaled output.
  score scale: This judges a plain softmax of the scores, whose scale is arbitrary; the ranking is not at fault.
  top-3 conversion: This judges top-3 values over their race's sum, a conversion that is seldom calibrated.
verdict:
  too_few: Only {n_races} settled races have an ev; a verdict needs {MIN_RACES_FOR_VERDICT}.
  adds: It adds to the odds (gain {gain:z.4f}, {gain_low:z.4f} to {gain_high:z.4f}).
  adds_nothing: It adds nothing clear to the odds (gain {gain:z.4f}, {gain_low:z.4f} to {gain_high:z.4f}).
  nothing_to_add: It adds nothing clear to the odds.
  no_bets: No horse had ev_live > 1.
  bets: "Its {bets} bets with ev_live > 1 promised {promised:.2f} and returned {returned:.2f} ({returned_low:.2f} to {returned_high:.2f}):"
  profit: a clear profit.
  short: short of the promise.
  luck: no clear profit.
  faded: But its last {RECENT_RACES} races show clearly less.
  lost_lately: But the bets of its last {RECENT_RACES} races clearly lost.
  short_forward: But the bets published before the post fell short of their promise.
  unverified: >-
    It seems to add to the odds (gain {gain:z.4f}, {gain_low:z.4f} to {gain_high:z.4f}), but so does any model on races
    that it was trained on, and only {n_verified} of these {n_races} are known to be predicted before the post. Adding
    `{line}` under `models:` in the config asserts that it was trained and tuned on none of them, and saw nothing from
    after the post. If it was trained up to some day, set `trained_until` instead.
  final_odds: Races with no earlier price are judged at final odds, shrunk as a live price would be.
  unheard: Only verified races count for exotic bets. If you can vouch for them, add `{line}` under `models:` in the config.
  place: >-
    Place bets follow the win verdict unless they fall short of their promise. The {bets} with ev > 1 promised
    {promised:.2f} and returned {returned:.2f} ({returned_low:.2f} to {returned_high:.2f}).
  since: "Since it changed on {since}:"
  stakes: Stakes are allowed.
  stakes_wait: Stakes are allowed, but need some past odds from before the post.
  no_stakes: No stakes.
no_tickets:
  no_card: No race is open. Import a card with its predictions and odds, and run `calib run --race-day`.
  no_predictions: No predictions yet. Once they are in, run `calib run --race-day`.
  no_odds: No odds yet. Once they are in, run `calib run --race-day`.
  no_ev: No open race has an ev. The column calibrated.note says why.
  outdated: The inputs changed after the last run, so the tickets are withheld. Run `calib run --race-day`.
  settings: The config, or calib itself, has changed since the last run. Run `calib run --race-day`.
  unmerged: "Withheld, as the database may lack an import, such as a scratch. The file with `.unmerged-` in its name beside it holds what could not be joined. Import again what you imported while the database was open elsewhere, delete that file, and run `calib run`."
  no_bankroll: "{model} has stakes, but the config has no bankroll. Set betting.bankroll, and run `calib run --race-day`."
  too_small: "No bet. The stakes of {model} are all under one unit of {unit:,.10g}, or the day's limit is spent."
  verdict: "No bet. The verdict on {model}'s {bet_type} bets is `{verdict}`, which allows no stake."
  held_back: "No bet. The stakes of {model} are held back: see calibrated.note. A board older than the win odds gets none either."
  few_early_prices: "No bet. Few of {model}'s past races have odds from this long before the post, so no interval clears 1. Import such odds if you have them, and run `calib run`. Those that you load on race days count too."
  no_value: "No bet. None of {model}'s has its whole interval above 1."
gap:
  no_predictions: "No predictions yet for {n} of {n_open} races: {races}."
  no_odds: "No odds yet for {n} of {n_open} races: {races}."
  no_ev: "No ev for {n} of {n_open} races: {races}. The column calibrated.note says why."
  outdated: "{n} of {n_open} races are withheld, as their inputs changed after the last run: {races}. Run `calib run --race-day`."
bet_type: {win: win, place: place, quinella: quinella, wide: wide, exacta: exacta, trio: trio, trifecta: trifecta}
verdict_name: {edge: edge, unproven: unproven, unverified: unverified, no edge: no edge, too few races: too few races}
word:
  comma: ", "
  space: " "
  and_more: "{listed} and {n} more"
  money: "{amount:,.10g}"
venue:
  {sapporo: Sapporo, hakodate: Hakodate, fukushima: Fukushima, niigata: Niigata, tokyo: Tokyo,
   nakayama: Nakayama, chukyo: Chukyo, kyoto: Kyoto, hanshin: Hanshin, kokura: Kokura,
   mombetsu: Mombetsu, kitami: Kitami, iwamizawa: Iwamizawa, asahikawa: Asahikawa, morioka: Morioka,
   mizusawa: Mizusawa, kaminoyama: Kaminoyama, sanjo: Sanjo, ashikaga: Ashikaga,
   utsunomiya: Utsunomiya, takasaki: Takasaki, urawa: Urawa, funabashi: Funabashi, oi: Oi,
   kawasaki: Kawasaki, kanazawa: Kanazawa, kasamatsu: Kasamatsu, nagoya: Nagoya,
   kimiidera: Kimiidera, sonoda: Sonoda, himeji: Himeji, masuda: Masuda, fukuyama: Fukuyama,
   kochi: Kochi, saga: Saga, arao: Arao, nakatsu: Nakatsu, sapporo(nar): Sapporo (NAR),
   hakodate(nar): Hakodate (NAR), niigata(nar): Niigata (NAR), chukyo(nar): Chukyo (NAR),
   obihiro: Obihiro}
tickets:
  total: "Tickets for {race_date}, by {model}: {n}, for {total} in all."
  none: No tickets.
  seen: "The odds are from {first}."
  seen_between: "The odds are from {first} to {last}."
  undated: "The odds of {n} of these are of unknown age."
  ev: "{ev:.2f} ({ev_low:.2f}-{ev_high:.2f})"
  needs: These came nearest, and are not to be bet. `needs` is the least price at which the interval could clear 1; longer odds also lower the chance.
  unchanged: The tickets are as at the last run.
  changed: "Tickets since the last run: {n_new} new, {n_dropped} dropped, {n_other} of another amount."
  wrote: Wrote {n} tickets to {path}
ticket_change: {new: new, dropped: dropped, raised: raised, lowered: lowered}
exotics:
  unpriced: "{n} boards of open races got no ev, as in the {bet_type} of {race_id}: they are partial, in another unit, or unlike the win odds."
  unsettled: "{n} exotic pools with bets are not settled, as in the {bet_type} of {race_id}: a payout is missing, or disagrees with the result or the odds."
pattern:
  well calibrated: well calibrated
  overconfident: overconfident
  underconfident: underconfident
  sigmoid distortion: sigmoid distortion
  too high: too high
  too low: too low
  reversed: reversed
  too few races: too few races
record: {backtest: Backtest, forward: As published before the post}
subject:
  {snapshot: snapshot, card odds: card odds, final odds: final odds, win payout: win payout,
   place payouts: place payouts, result: result, post time: post time}
summary:
  rescored: Rescored {models}.
  report: The report is in {path}.
  nothing_new: Nothing new to score.
  better: "{share:.1%} better"
  worse: "{share:.1%} worse"
  same: the same
  finding: "{label}: {finding}."
  exotic: "{label}: {verdict} on {bet_types}."
  record: >-
    {record}: {tickets:,} tickets promised {promised:.2f} and returned {returned:.2f} ({returned_low:.2f} to
    {returned_high:.2f}), with a worst drawdown of {drawdown}.
  left_out: "{models}: {n_rows:,} rows: {reason}"
  left_out_dated: "{models}: {n_rows:,} rows, {first_date} to {last_date}: {reason}"
  doubt: "The {subject} of race {example}: {reason}. See the table doubts."
  doubts: "The {subject} of {n_races:,} races, such as {example}: {reason}. See the table doubts."
attention:
  reversed: "{label} is reversed."
  needs_races: "{label} needs {races_needed} more settled races before it is calibrated."
  absent: "{label} goes without {members}, for want of predictions."
  changed: "{label} is fitted on races since {changed_on} only: {change}."
title:
  diagnoses: "Before calibration:"
  verdicts: "Verdicts:"
  record: "Following the tickets:"
  attention: "Attention:"
  unused: "Left out:"
status:
  last_run: "Last run: {run}"
  run_before: "Before it: {run}"
  last_result: "Latest result: {at}"
  last_odds: "Latest odds snapshot: {at}"
  open: "Upcoming: {n_open_races} races, {n_unpriced} with no odds snapshot"
run:
  incremental: incremental
  full: full
  race_day: race day
  only: only {models}
  as_of: as of {as_of}
  succeeded: succeeded in {seconds:.1f} s
  partly_failed: partly failed in {seconds:.1f} s
  failed: failed in {seconds:.1f} s
age: {never: none yet, ahead: "{at} (in the future: check its time and the clock)", minutes: "{at} ({n} min ago)", hours: "{at} ({n} h ago)", days: "{at} ({n} d ago)"}
column:
  race: race
  bet: bet
  selection: numbers
  horses: horses
  amount: amount
  odds: odds
  ev: ev
  stake: stake
  needs: needs
  before: before
  now: now
  change: change
  model: model
  races: races
  log_loss: log loss
  brier: Brier
  ece: ECE
  predicted_to: predicted to
  scored_to: scored to
  lacking: open races lacking predictions
