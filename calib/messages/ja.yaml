note:
  trained_on: 未補正：モデルの学習に使ったレース（trained_until）
  leaked: 未補正：成績が良すぎるため、学習に使ったレースと思われます（trained_until を設定してください）
  short_history: 未補正：それ以前の確定済みレースが足りません（{MIN_RACES_TO_CALIBRATE}レース、オッズ付きなら{MIN_RACES_TO_TEACH}レース必要）
  just_changed: 未補正：モデルの変化後の確定済みレースが{MIN_RACES_AFTER_CHANGE}レースに届きません
  recent_change: モデルが変化したため、{MIN_RACES_TO_CALIBRATE}レース未満で補正しています
  partly_predicted: 予測のない出走馬がいます。その分はオッズから、オッズがなければ同様の{MIN_RACES_FOR_SHARE}レースから見積もります
  looks_odd: "賭け金なし：直近の予測がいつもより極端に平坦で、モデルが変わった可能性があります"
  incomplete_field: "未補正：予測またはオッズにある出走馬が、結果データにありません"
  only_cross_fitted: "期待値なし：期待値の算出に使える過去のレースが足りません"
  walkover: 未補正：出走馬が1頭だけです
  no_odds: 期待値なし：オッズのない出走馬がいます
  broken_book: 期待値なし：オッズの合計が合いません。出走馬が欠けている可能性があります
  short_odds_history: 期待値なし：それ以前のオッズ付き確定済みレースが{MIN_RACES_TO_CALIBRATE}レースに届きません
  default_shrink: この時間帯のオッズの履歴が少ないため、期待値を既定の割合で払戻率に近づけています
  no_place_bet: 複勝確率なし：対象となる複勝の発売がありません
  outdated_place_odds: 複勝期待値なし：複勝オッズが出走取消より前のものです
  broken_place_book: 複勝期待値なし：複勝オッズの合計が合いません
  short_place_history: この時間帯の複勝オッズの履歴が少ないため、複勝期待値は払戻率に近い値になります
  reversed: "未補正：順位や 1 - p のように、負けそうな馬ほど値が大きくなっています（lower_is_better: true を設定してください）"
  unverified: 期待値はオッズだけによる値です：発走前の予測と確認できません（out_of_sample か trained_until を設定してください）
  results_odd: 賭け金なし：直近の結果がモデルの過去の傾向と合いません
  fitted_to_odds: 確定済みレースが{MIN_RACES_TO_CALIBRATE}レース未満のため、主にオッズを手がかりに補正しています
  no_member: 未補正：アンサンブルのどのメンバーもまだ補正されていません
  daily_limit: 1日の上限（betting.max_daily_share）に収まるよう、賭け金を減らしています
  scratched: 対象外：出走取消・競走除外
  unmatched: 対象外：結果に該当する馬がいません。レースの例：
doubt:  # Without the figures, which are stored only in the English.
  misdated: 時刻がレースとかけ離れているか、取り込んだ時点より未来です
  flat_odds: 全馬のオッズが同じです
  unusual_book: オッズから求めた払戻率が、いつもの値と合いません
  missing_price: オッズのない出走馬がいます
  unknown_horse: 出馬表にない馬のオッズがあります
  reshuffled: 直前のオッズとかけ離れており、別のレースのものか、並び順が違うようです
  payout_mismatch: 払戻金とオッズが合わないため、どちらも使いません
  paid_loser: 1着でない馬に払戻金があるため、このレースの単勝は精算しません
  place_payout_mismatch: 単勝オッズに比べて高すぎます
  missing_payouts: 一部が欠けているため、このレースの複勝は精算しません
  future_result: 未来のレースに着順があります。正しい日付で取り込んでください
  no_winner: 着順はありますが1着馬がいないため、未確定として扱います
  not_in_result: 出馬表にある馬が結果にないため、その馬の馬券は外れにも返還にもしません
  time_zone: 海外のレースのようなので、5時間早く締め切ります。schedule.timezone を開催地に合わせてください
change:
  level: 予測値の水準が変わりました
  spread: 予測値のばらつきが変わりました
  agreement: 予測とオッズの連動の強さが変わりました
  results: 成績がそれまでの傾向と合わなくなりました
  member: メンバーのモデルが変わりました
selection:
  ensemble: アンサンブルは、補正済みのメンバーに重みを付けます
  no_clear_lead_with_odds: オッズとそれまでの結果で見て、正規化だけの場合を明確に上回る補正方法はありませんでした
  lowest_loss_with_odds: オッズとそれまでの結果で見て対数損失が最小で、正規化だけの場合より{lead:.4f}改善しました
  configured: calibration.method で指定されています
  named: 名前で指定されています
  by_size: by_size：{rows}行（単調回帰には{ISOTONIC_FROM_ROWS}行必要）
  no_clear_lead: それまでの{n_races:.0f}レースで、正規化だけの場合を明確に上回る補正方法はありませんでした
  lowest_loss: それまでの{n_races:.0f}レースで勝ち馬の対数損失が最小で、正規化だけの場合より{lead:.4f}改善しました
diagnosis:
  reversed: "順位や 1 - p のように、負けそうな馬ほど値が大きいため、補正していません。lower_is_better: true を設定するか、--lower-is-better を付けて取り込み直してください。"
  too_few: 診断には確定済みの{MIN_RACES_TO_DIAGNOSE}レースが必要ですが、まだ{n_races}レースです。
  evidence: 傾き{slope:.2f}（{slope_low:.2f}〜{slope_high:.2f}）、曲がり{curvature:.2f}、レース内の合計{race_sum:.2f}。
cause:
  overfitting: 過学習やリークが疑われます。
  regularisation: 強すぎる正則化や、アンサンブルの平均化が疑われます。
  loss function: クラスの不均衡や損失関数の影響が疑われます。
  top-3 as win: "レース内の合計が約3です。3着内率であれば kind: top3 を指定してください。そうでなければクラスの重み付けが疑われます。"
  class weights: クラスの重み付け、負例のダウンサンプリング、または1着より広い目的変数が疑われます。
  base rate: 頭数の違うレースでの学習や、出力の重み付け・スケール変換が疑われます。
  score scale: スコアをそのままソフトマックスにかけた値の診断です。スコアの尺度は任意なので、順位付けの欠陥ではありません。
  top-3 conversion: 3着内率をレース内の合計で割った値の診断です。この単純な変換では、ずれるのが普通です。
verdict:
  too_few: 判定には期待値を出せた確定済みの{MIN_RACES_FOR_VERDICT}レースが必要ですが、まだ{n_races}レースです。
  adds: オッズにない情報を持っています（上積み{gain:z.4f}、{gain_low:z.4f}〜{gain_high:z.4f}）。
  adds_nothing: オッズに上乗せできる情報は確認できません（上積み{gain:z.4f}、{gain_low:z.4f}〜{gain_high:z.4f}）。
  nothing_to_add: オッズに上乗せできる情報は確認できません。
  no_bets: 期待値が1を超えた馬はいませんでした。
  bets: 期待値が1を超えた{bets:,}点は、見込み{promised:.0%}に対して回収率{returned:.0%}（{returned_low:.0%}〜{returned_high:.0%}）でした。
  profit: 明確な利益です。
  short: 見込みに届いていません。
  luck: 明確な利益とは言えません。
  faded: ただし、直近{RECENT_RACES}レースでは明らかに弱まっています。
  lost_lately: ただし、直近{RECENT_RACES}レースの買い目は明らかな損失です。
  short_forward: ただし、発走前に公表した買い目は見込みを下回りました。
  unverified: "オッズにない情報がありそうです（上積み{gain:z.4f}、{gain_low:z.4f}〜{gain_high:z.4f}）。ただし、どんなモデルも学習に使ったレースでは好成績に見え、発走前の予測と確認できたのは{n_races}レース中{n_verified}レースだけです。設定の models: の下に「{line}」を加えると、これらのレースを学習にも調整にも使わず、発走後の情報も見ていないと宣言したことになります。ある日までのレースで学習したモデルなら、代わりに trained_until を設定してください。"
  final_odds: 発走前のオッズがないレースは、確定オッズを発走前と同じように割り引いて判定しています。
  unheard: "連勝式は、発走前の予測と確認できたレースだけで判定します。学習に使っていないレースなら、設定の models: の下に「{line}」を加えてください。"
  place: 複勝は、見込みを下回らない限り単勝の判定に従います。期待値が1を超えた{bets:,}点は、見込み{promised:.0%}に対して回収率{returned:.0%}（{returned_low:.0%}〜{returned_high:.0%}）でした。
  since: "{since} にモデルが変わってからの成績です。"
  stakes: 賭け金を出します。
  stakes_wait: 賭け金を出せる判定ですが、発走前のオッズの履歴も必要です。
  no_stakes: 賭け金は出しません。
no_tickets:
  no_card: 発走前のレースがありません。出馬表・予測・オッズを取り込んで、calib run --race-day を実行してください。
  no_predictions: 予測がまだありません。用意できたら calib run --race-day を実行してください。
  no_odds: オッズがまだありません。発表されたら calib run --race-day を実行してください。
  no_ev: 期待値を出せたレースがありません。理由は calibrated.note にあります。
  outdated: 前回の実行後にデータが変わったため、買い目を伏せています。calib run --race-day を実行してください。
  settings: 前回の実行後に、設定か calib 本体が変わりました。calib run --race-day を実行してください。
  unmerged: 取消などの取り込みが抜けているおそれがあるため、買い目を伏せています。データベースの隣の、名前に .unmerged- が付いたファイルに、統合できなかった内容があります。データベースを他のソフトで開いていた間に取り込んだファイルを取り込み直し、そのファイルを削除して、calib run を実行してください。
  no_bankroll: "{model} に買える馬券がありますが、資金が未設定です。betting.bankroll を設定して、calib run --race-day を実行してください。"
  too_small: "見送りです。{model} の賭け金がどれも購入単位の{unit:,.10g}円に届かないか、1日の上限に達しています。"
  verdict: "見送りです。{model} の{bet_type}は判定が「{verdict}」のため、賭け金を出しません。"
  held_back: "見送りです。{model} の賭け金を保留しています。理由は calibrated.note にあります。単勝オッズより古いオッズの券種にも、賭け金は出しません。"
  few_early_prices: "見送りです。{model} には、発走前のこの時間帯のオッズの履歴が少なく、期待値の下限が1を超えません。過去のオッズがあれば取り込んで、calib run を実行してください。開催日に取り込んだオッズも履歴になります。"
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
  space: ""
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
tickets:
  total: "{race_date} の買い目（{model}）：{n}点、合計 {total}"
  none: 買い目はありません。
  seen: オッズは {first}時点のものです。
  seen_between: オッズは {first}〜 {last}時点のものです。
  undated: "{n}点はオッズの時刻が不明です。"
  ev: "{ev:.2f} ({ev_low:.2f}-{ev_high:.2f})"
  needs: 次点の馬券です（購入対象外）。「必要」は、期待値の下限が1を超えうる最低のオッズです。オッズが上がると、的中率の見積もりも下がります。
  unchanged: 買い目は前回の実行と同じです。
  changed: 前回の実行からの変更：追加{n_new}点、取りやめ{n_dropped}点、金額変更{n_other}点
  wrote: "{n}点の買い目を {path} に書き出しました。"
ticket_change: {new: 追加, dropped: 取りやめ, raised: 増額, lowered: 減額}
exotics:
  unpriced: 発走前のオッズ表{n}件（{race_id} の{bet_type}など）は期待値を出せません。一部が欠けているか、単位が違うか、単勝オッズと合いません。
  unsettled: 連勝式{n}件（{race_id} の{bet_type}など）は未精算です。払戻金がないか、着順やオッズと合いません。
pattern:
  well calibrated: おおむね正確
  overconfident: 自信過剰
  underconfident: 自信不足
  sigmoid distortion: S字の歪み
  too high: 全体に高すぎ
  too low: 全体に低すぎ
  reversed: 向きが逆
  too few races: レース数不足
record: {backtest: バックテスト, forward: 発走前の公開分}
subject:
  {snapshot: 発走前オッズ, card odds: 出馬表のオッズ, final odds: 確定オッズ, win payout: 単勝の払戻金,
   place payouts: 複勝の払戻金, result: 着順, post time: 発走時刻}
summary:
  rescored: "{models} を再計算しました。"
  report: レポートは {path} にあります。
  nothing_new: 新しく計算するレースはありません。
  better: "{share:.1%}改善"
  worse: "{share:.1%}悪化"
  same: 変化なし
  finding: "{label}：{finding}。"
  exotic: "{label}：{bet_types}は{verdict}。"
  record: "{record}：{tickets:,}点、見込み{promised:.0%}に対して回収率{returned:.0%}（{returned_low:.0%}〜{returned_high:.0%}）、最大ドローダウン{drawdown}。"
  left_out: "{models} の{n_rows:,}頭　{reason}"
  left_out_dated: "{models} の{n_rows:,}頭（{first_date}〜{last_date}）{reason}"
  doubt: レース {example} の{subject}：{reason}。詳しくは doubts テーブルにあります。
  doubts: "{n_races:,}レース（{example} など）の{subject}：{reason}。詳しくは doubts テーブルにあります。"
attention:
  reversed: "{label} は予測の向きが逆です。"
  needs_races: "{label} の補正には、確定済みレースがあと{races_needed}レース必要です。"
  absent: "{label} は、予測のない {members} を除いて計算しています。"
  changed: "{label} は {changed_on} 以降のレースだけで補正しています。{change}。"
title:
  diagnoses: 補正前の診断：
  verdicts: 判定：
  record: 買い目どおりに買った場合：
  attention: 注意：
  unused: 使わなかったデータ：
status:
  last_run: 最終実行：{run}
  run_before: その前の実行：{run}
  last_result: 最新の結果：{at}
  last_odds: 最新のオッズ：{at}
  open: 発走前のレース：{n_open_races}レース（発走前オッズなし{n_unpriced}レース）
run:
  incremental: 差分更新
  full: 全体の再計算
  race_day: 当日更新
  only: "{models} のみ"
  as_of: "{as_of} 時点"
  succeeded: 成功（{seconds:.1f}秒）
  partly_failed: 一部失敗（{seconds:.1f}秒）
  failed: 失敗（{seconds:.1f}秒）
age: {never: まだありません, ahead: "{at}（未来の時刻です。日時と時計を確認してください）", minutes: "{at}（{n}分前）", hours: "{at}（{n}時間前）", days: "{at}（{n}日前）"}
column:
  race: レース
  bet: 券種
  selection: 馬番
  horses: 馬名
  amount: 金額
  odds: オッズ
  ev: 期待値
  stake: 資金比
  needs: 必要
  before: 前回
  now: 今回
  change: 変更
  model: モデル
  races: レース数
  log_loss: 対数損失
  brier: ブライアスコア
  ece: ECE
  predicted_to: 予測の最終日
  scored_to: 計算の最終日
  lacking: 予測が足りない発走前のレース
