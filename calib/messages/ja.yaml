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
no_tickets:
  no_card: 発走前のレースがありません。出馬表・予測・オッズを取り込んで、calib run --race-day を実行してください。
  no_predictions: 予測がまだありません。用意できたら calib run --race-day を実行してください。
  no_odds: オッズがまだありません。発表されたら calib run --race-day を実行してください。
  no_ev: 期待値を出せたレースがありません。理由は calibrated.note にあります。
  outdated: 前回の実行後にデータが変わったため、買い目を伏せています。calib run --race-day を実行してください。
  settings: 前回の実行後に、設定か calib 本体が変わりました。calib run --race-day を実行してください。
  no_bankroll: "{model} に買える馬券がありますが、資金が未設定です。betting.bankroll を設定して、calib run --race-day を実行してください。"
  too_small: "見送りです。{model} の賭け金がどれも購入単位の{unit:,.10g}円に届かないか、1日の上限に達しています。"
  verdict: "見送りです。{model} の{bet_type}は判定が「{verdict}」のため、賭け金を出しません。"
  held_back: "見送りです。{model} の賭け金を保留しています。理由は calibrated.note にあります。単勝オッズより古いオッズの券種にも、賭け金は出しません。"
  no_value: "見送りです。{model} には、期待値の下限が1を超える馬券がありません。"
gap:
  no_predictions: "{n_open}レース中{n}レースは予測がまだありません（{races}）。"
  no_odds: "{n_open}レース中{n}レースはオッズがまだありません（{races}）。"
  no_ev: "{n_open}レース中{n}レースは期待値を出せません（{races}）。理由は calibrated.note にあります。"
  outdated: "{n_open}レース中{n}レースは、前回の実行後にデータが変わったため買い目を伏せています（{races}）。calib run --race-day を実行してください。"
bet_type: {win: 単勝, place: 複勝, quinella: 馬連, wide: ワイド, exacta: 馬単, trio: 3連複, trifecta: 3連単}
verdict_name: {edge: 優位性あり, unproven: 未実証, unverified: 未確認, no edge: 優位性なし, too few races: レース数不足}
word:
  comma: 、
  and_more: "{listed} ほか{n}件"
  money: "{amount:,.10g}円"
venue:
  {sapporo: 札幌, hakodate: 函館, fukushima: 福島, niigata: 新潟, tokyo: 東京, nakayama: 中山, chukyo: 中京,
   kyoto: 京都, hanshin: 阪神, kokura: 小倉, mombetsu: 門別, kitami: 北見, iwamizawa: 岩見沢, asahikawa: 旭川,
   morioka: 盛岡, mizusawa: 水沢, kaminoyama: 上山, sanjo: 三条, ashikaga: 足利, utsunomiya: 宇都宮, takasaki: 高崎,
   urawa: 浦和, funabashi: 船橋, oi: 大井, kawasaki: 川崎, kanazawa: 金沢, kasamatsu: 笠松, nagoya: 名古屋,
   kimiidera: 紀三井寺, sonoda: 園田, himeji: 姫路, masuda: 益田, fukuyama: 福山, kochi: 高知, saga: 佐賀, arao: 荒尾,
   nakatsu: 中津, sapporo(nar): 札幌(地方), hakodate(nar): 函館(地方), niigata(nar): 新潟(地方),
   chukyo(nar): 中京(地方), obihiro: 帯広}
