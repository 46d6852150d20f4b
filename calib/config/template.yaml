# Settings for calib. Only `database` is required; the values in comments are the defaults or examples.
# Paths are relative to this file. Put Windows paths in single quotes: 'C:\keiba\predictions\*.csv'.

database: keiba.duckdb

sources:
  # The database that a JRA-VAN importer fills. It is only read.
  # Leave the password out of the URL: set the environment variable CALIB_DB_PASSWORD.
  # races:
  #   importer: jvlink-to-importer  # or mykeibadb, pc-keiba, jvlink-to-sqlite, jrvltsql, everydb2
  #   url: postgresql://me@localhost/keiba  # or mysql://me@localhost/keiba, sqlite:///keiba.db
  #   boards_from: 2022-01-01  # the first day of exotic odds to pull; by default three years before the first such pull
  #   local_races: true  # false leaves PC-KEIBA's tables of NAR races unread

  # Your models' output, one row to a horse. `calib check` shows what is found and what matches.
  predictions:
    # - path: predictions/*.csv  # CSV, TSV, xlsx or Parquet
    #   model: lgbm
    #   kind: win  # win or top3 probabilities, or a ranker's score
    #   encoding: utf-8  # cp932 for Japanese Excel and TARGET
    #   columns: {value: my_column}  # only for names that are not recognised
    # - url: postgresql://me@localhost/keiba  # leave out to query calib's own database
    #   query: select race_id, horse_no, score from my_predictions
    #   model: ranker
    #   kind: score

models:
  # lgbm:
  #   trained_until: 2021-12-31  # races up to here trained the model, so they never fit or judge a calibrator
  #   out_of_sample: true  # or: it was trained on none of the races that it predicts. Either lets its past earn a stake

ensembles:
  # all: [lgbm, ranker]  # one more model, combined from these with fitted weights

calibration:
  # method: auto  # or normalize, softmax_log, softmax_logit, softmax_spline, platt, isotonic, by_size
  # validation: walk_forward  # or cross_fit, which sees later races
  # normalize: true  # false leaves platt, isotonic and by_size as the textbook has them
  # window_years: 3  # how much history a calibrator is fitted on
  # bins: 10  # in the reliability table

odds:
  # minutes_before_post: 5  # the latest price that counts as known before the race

betting:
  # bankroll: 300000  # in yen, or whatever the odds are paid in; without it there are no tickets
  # unit: 100  # tickets are whole multiples of this
  # model: lgbm  # whose bets become tickets; by default the one best proven that morning
  # types: [win, place]  # and quinella, wide, exacta, trio, trifecta: whose odds are pulled from the race database
  # kelly_fraction: 0.25  # the share of the full Kelly stake
  # max_daily_share: 0.2  # the most of the bankroll that one model stakes in a day
  # commission: 0.05  # of winnings; by default this where the odds carry no takeout, and else 0

report:
  # path: report.html  # beside the database unless given
  # language: en  # or ja

schedule:
  # cron: 30 3 * * *  # when `calib serve` runs
  # race_day_cron: '*/10 9-16 * * sat,sun'  # when it also rescores upcoming races; by default never
  # timezone: Asia/Tokyo  # the racecourses' time zone

# notify: [slack-webhook/keiba]  # Prefect notification blocks to tell of a failed run or a changed model

# lock_wait_seconds: 30  # how long to wait for another program to release the database
