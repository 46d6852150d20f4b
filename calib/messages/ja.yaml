note:
  trained_on: 未補正：モデルの学習に使ったレース（trained_until）
  leaked: 未補正：成績が良すぎるため、学習に使ったレースと思われます（trained_until を設定してください）
  short_history: 未補正：それ以前の確定済みレースが足りません
  just_changed: 未補正：モデルの変化後の確定済みレースが足りません
  recent_change: モデルが変化したため、少ないレースで補正しています
  partly_predicted: 予測のない出走馬がいます。その分はオッズから、オッズがなければ同様の{MIN_RACES_FOR_SHARE}レースから見積もります
  looks_odd: "賭け金なし：直近の予測がいつもより極端に平坦で、モデルが変わった可能性があります"
  incomplete_field: "未補正：予測またはオッズにある出走馬が、結果データにありません"
  only_cross_fitted: "期待値なし：期待値の算出に使える過去のレースが足りません"
  walkover: 未補正：出走馬が1頭だけです
  no_odds: 期待値なし：オッズのない出走馬がいます
  broken_book: 期待値なし：オッズの合計が合いません。出走馬が欠けている可能性があります
  short_odds_history: 期待値なし：それ以前のオッズ付き確定済みレースが足りません
  default_shrink: この時間帯のオッズの履歴が少ないため、期待値を既定の割合で払戻率に近づけています
  no_place_bet: 複勝確率なし：対象となる複勝の発売がありません
  outdated_place_odds: 複勝期待値なし：複勝オッズが出走取消より前のものです
  broken_place_book: 複勝期待値なし：複勝オッズの合計が合いません
  short_place_history: この時間帯の複勝オッズの履歴が少ないため、複勝期待値は払戻率に近い値になります
  reversed: "未補正：順位や 1 - p のように、負けそうな馬ほど値が大きくなっています（lower_is_better: true を設定してください）"
  unverified: 期待値はオッズだけによる値です：発走前の予測と確認できません（out_of_sample か trained_until を設定してください）
  results_odd: 賭け金なし：直近の結果がモデルの過去の傾向と合いません
  fitted_to_odds: 確定済みレースが少ないため、主にオッズを手がかりに補正しています
  no_member: 未補正：アンサンブルのどのメンバーもまだ補正されていません
  daily_limit: 1日の上限（betting.max_daily_share）に収まるよう、賭け金を減らしています
  scratched: 対象外：出走取消・競走除外
  unmatched: 対象外：結果に該当する馬がいません。レースの例：
card:
  no predictions: "{models}：{n_open}レース中{n_races}レースの予測がありません。"
  no odds: "{models}：{n_open}レース中{n_races}レースはオッズがまだないため、期待値を出せません。"
  no ev: "{models}：{n_open}レース中{n_races}レースに期待値がありません。理由は calibrated.note にあります。"
  outdated: "{models}：{n_open}レース中{n_races}レースで、前回の実行後にオッズ・予測・出走取消の追加か calib の更新があったため、買い目を伏せています。calib run --race-day を実行してください。"
  scored: "{models}：{n_open}レース中{n_races}レースに最新の期待値があります。"
