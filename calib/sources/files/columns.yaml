# The names under which each field is looked for. Letter case, width, spaces and punctuation do not count.
#
# A field's own name comes first, then its entries in order, and fields claim columns in the order of this file.
# An entry that is only text lists equals: if two of them are present and differ, the user must choose.
# Any other entry lists its `names` by preference, and applies only on its conditions:
#   looks     most of the column's cells have this shape, from cells.yaml
#   varies    `some` or `most` of a race's cells differ from one another, or they `never` do
#   only      the kind of table
#   beside    the table has a column of this field
#   unless    the table has no column of this field
#   any_unit  the name does not tell what stake a payout is for
#   may_be_popularity  the name is also used for the order in the betting
keys:
  race_id:
    - レースID(新)
    - race_code race_key レースID レースコード レースキー 競走ID
    - レースID(旧)
    - names: >-
        レースID(新/馬番無) レースID(旧/馬番無) netkeiba_race_id jra_race_id race_id16 win_market_id market_id
        betfair_market_id event_id 賽事編號
    - {names: race_url url, looks: race_url}
  race_date:
    - date kaisai_date 日付 開催日 年月日 開催年月日
    - names: >-
        レース日付 レース日 日付(yyyy.mm.dd) 日付S 開催日付 kaisai_nengappi local_meeting_date meeting_date event_date
        race_day date_of_race ymd event_dt 日期 賽事日期 賽馬日 比賽日期
      looks: date
  year:
    - kaisai_nen id_year 年 開催年
  month_day:
    - kaisai_gappi kaisai_tsukihi id_month_day 月日 開催月日
  month:
    - {names: month 月 開催月, looks: small_number, unless: race_date}
  day_of_month:
    - {names: day_of_month 日, looks: small_number, beside: month}
    # `day` is otherwise the day of the meeting.
    - {names: day, looks: small_number, beside: month, unless: meeting}
    - {names: day, looks: small_number, beside: day}
  venue:
    - racecourse keibajo 場 場所 場名 競馬場 競馬場名
    - venue_code jyo_cd id_jyo_cd keibajo_code 場コード 競馬場コード
    - names: >-
        venue_name racecourse_name keibajo_name place_name track_name course_name race_place race_track race_venue
        開催場 開催場所 開催地 開催場名 会場 馬場地點 賽馬場 馬場 場地 place track course jyo basho menu_hint
      looks: venue
    - {names: racecourse_code place_code jyo_code 場所コード 開催場コード, looks: small_number}
    # JV-Data also has a track code, for the surface, which starts at 10.
    - {names: track_code, looks: padded_code}
  meeting:
    - kai kaiji id_kaiji kaisai_kai kaisai_kaiji 回 回次 開催回
    - {names: 開催回数, looks: small_number, unless: race_date}
  day:
    - nichiji nichime id_nichiji kaisai_nichime kaisai_nichiji 日目 日次 開催日目
    - {names: 開催日数, looks: small_number, unless: race_date}
  meeting_name:
    - {names: meeting_name 開催 開催情報 kaisai where_racecourse, looks: meeting}
  race_no:
    - race race_num race_number id_race_num race_bango R レース レース番号
    - {names: レースNo レース数 R番号 race_round round rno 場次, looks: race_no}

horse:
  horse_no:
    - horse_number horse_num umaban runner_no runner_number 馬番 馬番号
    - names: >-
        tab_number tab_no cloth_number saddlecloth saddle_cloth_number saddle_number program_number uma_num
        馬號 馬号 number 番
      looks: small_number
    - {names: selection_name runner_name, looks: numbered_name}

outcome:
  finish_pos:
    - kakutei_chakujun kakutei_jyuni 確定着順
    - finish_position finishing_position finish position 着順
    - names: >-
        confirmed_order finish_order finishing_order order_of_finish final_position finish_rank finish_place
        finishing_pos fin_pos result_rank result_position actual_rank chakujun placing pla plc 名次 着
      looks: position
    # These also name venues, flags and a model's own ranking.
    - {names: place pos result, looks: position, varies: most}
    - {names: rank 順位, looks: position, varies: most, unless: value, may_be_popularity: true}
  won:
    - {names: won win_result win_lose is_winner is_win win_flag winner, looks: won, unless: finish_pos}
    - {names: result runner_status selection_status, looks: winner_or_loser, unless: finish_pos}
  placed:
    - {names: place_result, looks: won, beside: place_odds, unless: place_payout}
  abnormal_code:
    - {names: abnormal_code 異常コード 異常区分 異常区分コード ijo_kubun_code ijo_kubun i_jyo_cd, looks: small_number}
  win_payout:
    - 単勝払戻 単勝払戻金 単勝配当
    # Scrapers may repeat a race's payout on all its rows.
    - {names: 単勝払戻し 単勝払い戻し 単勝配当金 tansho_payout tansho_pay tansho_haraimodoshi, looks: payout, varies: some}
    - {names: payout_win win_pay win_dividend win_div 獨贏派彩, looks: payout, varies: some, any_unit: true}
  place_payout:
    - 複勝払戻 複勝払戻金 複勝配当
    - {names: 複勝払戻し 複勝払い戻し 複勝配当金 fukusho_payout fukusho_pay fukusho_haraimodoshi, looks: payout, varies: some}
    - {names: payout_place place_pay place_dividend place_div 位置派彩, looks: payout, varies: some, any_unit: true}

prices:
  win_odds:
    - odds tansho_odds tan_odds 単勝 単勝オッズ オッズ
    - names: >-
        final_odds odds_final final_win_odds win_odds_final 確定オッズ 確定単勝オッズ 最終オッズ odds_win odds_tansho
        odds_tan tansyo_odds tan_sho_odds 単オッズ 単勝倍率 獨贏賠率 独赢赔率 獨贏 賠率 decimal_odds
      looks: odds
    # A starting price is settled at the off, so it is never a snapshot. No other exchange price is final.
    - {names: win_bsp bsp betfair_sp bf_sp sp_decimal starting_price sp, looks: odds, only: results}
    - {names: best_back best_back_price back_price last_price_traded ltp, looks: odds, only: odds}
    # These also name the race's payout, or a flag.
    - {names: tansho tansyo win, looks: decimal_odds, varies: most, only: results}
    - {names: tansho tansyo win, looks: decimal_odds, only: odds}
  place_odds_low:
    - fuku_odds_low 複勝オッズ下限 複勝下限
    - names: >-
        place_odds_min place_min place_low odds_place_min odds_place_low fukusho_odds_min fukusho_odds_low fukusho_min
        fukusho_low fuku_odds_min fuku_min fuku_low odds_saitei 複勝オッズ_min 複勝_min 複勝最低オッズ 複勝Lo 複オッズ下
      looks: odds
  place_odds_high:
    - fuku_odds_high 複勝オッズ上限 複勝上限
    - names: >-
        place_odds_max place_max place_high odds_place_max odds_place_high fukusho_odds_max fukusho_odds_high
        fukusho_max fukusho_high fuku_odds_max fuku_max fuku_high odds_saikou 複勝オッズ_max 複勝_max 複勝最高オッズ
        複勝Hi 複オッズ上
      looks: odds
  place_odds:
    - {names: place_odds odds_place fukusho_odds fuku_odds 複勝オッズ 位置賠率, looks: odds, unless: place_odds_low}
    - {names: place_bsp, looks: odds, only: results, unless: place_odds_low}
    - {names: 複勝 fukusho, looks: range, unless: place_odds_low}
    - {names: place 位置, looks: decimal_odds, varies: some, only: odds, unless: place_odds_low}
  status:
    - {names: status 状態, only: results}
    - names: >-
        着順注記 finish_status finish_note result_status runner_status selection_status 出走状態 異常 status 状態 注記
        備考 note notes remarks
      looks: status

race:
  post_time:
    - start_time hasso_jikoku 発走 発走時刻 発走時間
    # Never the actual off: the cut-off for prices counts back from the time that was announced.
    - names: >-
        scheduled_race_time scheduled_start_time scheduled_start scheduled_off market_start_time race_start_time
        hasso_time 発走予定時刻 開跑時間
      looks: time
    - {names: race_time off_time off time, looks: time_of_day}
  surface:
    - 芝ダ 芝ダート
    - names: >-
        芝・ダート区分 芝ダ区分 芝ダ障 surface_type track_type course_type race_type turf_dirt コース種別 馬場種別 場地 跑道
        トラック コース 馬場 track course
      looks: surface
  distance_m:
    - distance kyori 距離
    - {names: 距離(m) course_len course_length race_distance dist 路程 途程 コース course race_course, looks: distance}
  going:
    - 馬場状態
    - names: >-
        馬場状態1 track_condition ground_state ground_status ground_condition baba_jotai 場地狀況 馬場 baba condition
        ground
      looks: going
  horse_name:
    - bamei 馬名
    - {names: selection_name runner_name 馬名S horse runner, looks: name}
  places_paid: []
  market:
    # This also names a kind of bet, an exchange's race and the chance that the odds imply.
    - {names: market, looks: market, varies: never}
    - {names: 主催 主催者 中央地方 中央地方区分 開催区分 organizer organiser, looks: known_market, varies: never}

snapshot:
  observed_at:
    - timestamp datetime 取得日時 発表日時
    - names: >-
        odds_fetched_at odds_time odds_timestamp odds_datetime snapshot_at snapshot_time snapshot_ts publish_time
        announced_at official_datetime happyo_time happyo_tsukihi_jifun 発表月日時分 月日時分 発表時刻 fetched_at
        fetch_time scraped_at captured_at capture_time collected_at recorded_at retrieved_at acquired_at as_of
        オッズ取得日時 オッズ取得時刻 取得時刻 取得時間 記錄時間 更新時間
      looks: time
    - {names: ts time 日時 時刻 時間, looks: date}
  stage:
    - {names: stage 区分, looks: small_number}

bet:
  bet_type:
    - 券種 式別 馬券種 馬券種別 賭式
    - {names: ticket_type bet_kind bet pool pool_type type kind market kenshu shikibetsu 種別 種類 馬券 勝式, looks: bet_type}
  first:
    - horse1 horse_no1 horse_number1 umaban1 kumiban1 馬番1 組番1 1頭目 1着馬番
    - {names: 1st 1着 horse_a no1 num1 n1 h1, looks: small_number}
  second:
    - horse2 horse_no2 horse_number2 umaban2 kumiban2 馬番2 組番2 2頭目 2着馬番
    - {names: 2nd 2着 horse_b no2 num2 n2 h2, looks: small_number}
  third:
    - horse3 horse_no3 horse_number3 umaban3 kumiban3 馬番3 組番3 3頭目 3着馬番
    - {names: 3rd 3着 horse_c no3 num3 n3 h3, looks: small_number}
  selection:
    - combination kumiban kumi 組番 組合せ 組み合わせ 組合わせ 買い目
    - {names: combo comb numbers horse_numbers horses horse_no horse_number umaban 馬番 馬番号 番号, unless: second}

board:
  odds:
    - オッズ 倍率
    - {names: odds_low odds_min min_odds odds_saitei オッズ下限 下限オッズ 最低オッズ 下限 final_odds 確定オッズ price, looks: odds}
  odds_high:
    - odds_max max_odds odds_saikou オッズ上限 上限オッズ 最高オッズ 上限

paid:
  payout:
    - 払戻 払戻金 払戻し 払い戻し 払戻金額 配当 配当金 haraimodoshi haraimodoshikin
    - {names: payout_yen payoff pay payback dividend return amount 金額, looks: payout}

prediction:
  value: []  # Its names are under `values`.
  model:
    - model_name model_type モデル モデル名
  kind: []
  predicted_at:
    - prediction_time as_of_datetime 予測日時 予想日時

# The names of a prediction's column, by the kind of value that they imply.
values:
  any: value p pred prediction prob proba probability pred_prob pred_proba y_pred 予測 予測値 予測確率 確率
  win: >-
    p_win win_prob win_proba win_probability prob_win pred_win pred_proba_w p_mdl 勝率 予測勝率 勝ち確率 単勝確率 1着確率
  top3: >-
    p_top3 top3 top3_prob top3_probability p_place place_prob place_probability pred_proba_p p_fukusho_hit
    複勝率 予測複勝率 複勝確率 3着内率 3着内確率
  score: score pred_score rank_score スコア 予測スコア 総合スコア 指数

# Parts of names that are too unsure to read. Such a column is listed first among those left, and offered in hints.
clues:
  race_id: race.*(id|key|code)$|レース.*id
  race_date: ^(?!.*(birth|update)).*(date|日付|日期)
  venue: course|venue|track|場|^place(id)?$
  race_no: race.*(no|num)|レース.*番
  horse_no: (horse|runner).*(no|num)|馬番
  finish_pos: finish(?!.*time)|着順|名次|rank|^order$
  win_odds: ^(?!.*(place|fuku|複|位置|taken|lay)).*(odds|price|オッズ|賠率)
  win_payout: payout|dividend|払戻|配当|派彩
  observed_at: ^(?!.*(post|start|race|off|発走)).*(time|時刻|日時)
  place_odds: odds|オッズ|賠率
  bet_type: type|kind|pool|種|式
  selection: select|comb|kumi|組|目
  odds: odds|price|オッズ
  payout: pay|dividend|払|配当
  value: prob|pred|score|確率|予測

# TARGET's odds over time have a row for each moment, and these columns for each horse.
per_horse:
  win_odds: (\d\d?)単
  place_odds_low: (\d\d?)複lo
  place_odds_high: (\d\d?)複hi

# Files with no header row, known by their width and by how their first row starts, its cells joined by commas.
headless:
  - what: results  # TARGET's full set.
    starts: \d\d,\d\d?,\d\d?,\d\d?,[^\d,]{2},\w\w?,\d\d?,
    width: 52
    columns:
      {1: 年, 2: 月, 3: 日, 4: 回次, 5: 場所, 6: 日次, 7: レース番号, 10: 芝・ダ, 12: 距離, 13: 馬場状態, 14: 馬名,
       20: 馬番, 21: 確定着順, 23: 異常コード, 49: 単勝オッズ}
