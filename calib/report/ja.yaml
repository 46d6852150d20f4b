title: 確率補正レポート
nav: {tickets: 買い目, models: モデル, more: その他}
range: "{}〜{}"
comma: 、
space: ""
aside: "（{}）"
rate: "{:.0%}"
moment: {written: 作成, run: 最終実行, prices: オッズ（最古）}
weekdays: [月, 火, 水, 木, 金, 土, 日]
card:
  static: 時刻は開催地のものです。このページは更新されないため、購入前にオッズを確認してください。
  no_clock: この表示方法では、発走済みのレースを区別できません。日付と発走時刻を確認してください。
  none: 買い目はありません
  day: "{0.month}月{0.day}日（{1}）"
  total: "合計 {}"
  left: "発走前の残り {}円"
  count: "{}点（モデル：{}）"
  seen: "オッズ {:%m/%d %H:%M} 時点"
  undated: オッズの時刻は不明
  "off": 発走済み
  price: "{:.1f}倍・期待値{:.2f}"
  misses: 次点の馬券（購入対象外）
  about_misses: 「必要」は、期待値の下限が1を超えうる最低のオッズです。
  needs: "必要 {:.1f}倍"
headline:
  edge:
    - "過去のレースでオッズに勝てたモデル："
    - 補正済み期待値で選んだ馬券は、偶然では説明できない利益を出しました。ただし、今後の利益を約束するものではありません。
  unproven:
    - "利益はまだ実証されていません。有望なモデル："
    - オッズにない情報を持っていますが、偶然では説明できないほどの利益はまだ出ていません。
  unverified:
    - "優位性がありそうに見えますが、未確認です："
    - どんなモデルも、学習に使ったレースでは好成績に見えます。そうでないと確認できるまで、賭け金は出しません。
  no edge:
    - オッズに勝てると言えるモデルはありません。
    - これはよくある結果です。補正で確率は正確になりますが、市場が知らない情報まで増えるわけではありません。
  too few races:
    - 賭けてよいかは、まだ判断できません。
    - 判定には、予測とオッズのそろった確定済みレースがもっと必要です。
  outdated:
    - 最新の判定はまだありません。
    - データベースの形式を更新した後、まだ実行されていません。
outdated: 判定前
answer: {edge: これまでは出ています。, unproven: まだ分かりません。, unverified: 確認できていません。, no edge: 見込めません。, too few races: 判定できません。, outdated: まだ判定していません。}
odds_gap:
  none: オッズがないため、馬券の成績は判定できません。
  elsewhere: オッズはありますが、このモデルが予測した確定済みレースのものがありません。
  late: "オッズはありますが、発走の{:g}分前までに取得したものがありません（odds.minutes_before_post）。"
  doubtful: オッズはありますが、欠けているか、ほかのデータと食い違っています。詳しくは doubts テーブルにあります。
ask:
  bet: 単勝で利益は出るか
  other_types: ほかの券種
  calibration: 元の確率
  promises: 見込みどおりに回収できたか
  fault: 元の確率は正しかったか
  fix: 補正で改善したか
  segments: ずれが残る条件や時期はあるか
  methods: ほかの補正方法のほうが良いか
heading:
  models: モデルの判定
  more: その他
  evidence: "{} の詳細"
  ticket_returns: 買い目どおりに買った場合の成績
  rivals: 共通のレースでのモデル比較
  left_out: 対象外のデータ
  glossary: 用語
  numbers: 確率帯ごとの数値とCORP
pattern:
  well calibrated: [おおむね正確。, 予測どおりの割合で勝っています。]
  overconfident: [自信過剰。, 高評価の馬と低評価の馬の差を、実際より大きく見積もっています。]
  underconfident: [自信不足。, 高評価の馬と低評価の馬の差を、実際より小さく見積もっています。]
  sigmoid distortion: [S字の歪み。, 確率帯によって、高すぎたり低すぎたりします。]
  too high: [全体に高すぎ。, 予測ほどには勝っていません。]
  too low: [全体に低すぎ。, 予測よりも多く勝っています。]
  reversed: [向きが逆です。, "順位や 1 - p のように、負けそうな馬ほど値が大きくなっています。lower_is_better: true を設定してください。"]
  too few races: [レース数不足で判断できません。, ずれが誤差に埋もれている可能性があります。]
cause:
  overfitting: 過学習やリークが疑われます。
  regularisation: 強すぎる正則化や、アンサンブルの平均化が疑われます。
  loss function: クラスの不均衡や損失関数の影響が疑われます。
  top-3 as win: "レース内の合計が約3です。3着内率であれば kind: top3 を指定してください。そうでなければクラスの重み付けが疑われます。"
  class weights: クラスの重み付け、負例のダウンサンプリング、または1着より広い目的変数が疑われます。
  base rate: 頭数の違うレースでの学習や、出力の重み付け・スケール変換が疑われます。
  score scale: スコアをそのままソフトマックスにかけた値の診断です。スコアの尺度は任意なので、順位付けの欠陥ではありません。
  top-3 conversion: 3着内率をレース内の合計で割った値の診断です。この単純な変換では、ずれるのが普通です。
fix:
  better: "補正で誤差（対数損失）が{:.2%}改善しました。"
  worse: "補正で誤差（対数損失）が{:.2%}悪化しました。"
  unclear: 補正による明確な差はありません。
outcome: {better: 改善, worse: 悪化, unclear: 誤差内, same: 変化なし}
rank: {better: 上回る, worse: 下回る, unclear: 誤差内, same: 同じ}
finding:
  too high: 高すぎ
  too low: 低すぎ
  overconfident: "自信過剰、傾き{slope:.2f}"
  underconfident: "自信不足、傾き{slope:.2f}"
say:
  needs_races: "補正には、確定済みレースがあと{races_needed:,}レース必要です。"
  none_settled: 補正済みで結果も確定したレースがまだありません。
  outdated: 前回の判定は旧バージョンの基準によるものです。calib run を実行してください。
  few_priced: "期待値を出せた確定済みレースは{n_priced_races:,}レースだけで、判定には足りません。"
  adds: オッズにない情報を持っています。
  adds_little: オッズにない情報はありますが、利益が出るほどではありません。
  adds_nothing: オッズに上乗せできる情報は確認できません。
  bets: "期待値が1を超えた{bets:,}点は、見込み{promised:.0%}に対して回収率{returned:.0%}（{returned_low:.0%}〜{returned_high:.0%}）でした。"
  profit: 明確な利益です。
  short: 見込みに届いていません。
  luck: 明確な利益とは言えません。
  no_bets: 補正済み期待値が1を超えた馬はいませんでした。
  changed: "{since} ごろにモデルの変化を検出しました。判定と診断はそれ以降のレースによるものです。図と表は以前のレースも含みます。"
  cross_fit: 勝率の補正に後のレースも使っている（クロスフィット）ため、公正なバックテストではありません。
  final_odds: 主に確定オッズでの評価です。購入時には分からない値なので、判定と賭け金には、発走前のオッズと同じように割り引いた値を使っています。
  unverified: "オッズにない情報がありそうですが、発走前の予測だと確認できません。設定の models: の下に「{}」を加えると、これらのレースを学習にも調整にも使っていないと宣言したことになります。ある日までのレースで学習したモデルなら、代わりに trained_until を設定してください。"
  best_for_betting: "賭けに使うなら {model} です。賭け金を出せるモデルの中で、オッズへの上積みが最大です。大きいほど良い値です。"
  none_for_betting: "賭け金を出せるモデルはありません。オッズへの上積みを {model} と比べています。大きいほど良い値です。"
  returns: 期待値が1を超える買い目を均等に買った場合です。注記のない行はバックテスト、幅は95%信頼区間です。
  ticket_returns: "{tickets:,}点、計{staked:,.0f}円。見込み{promised:.0%}に対して回収率{returned:.0%}（{returned_low:.0%}〜{returned_high:.0%}）。収支{profit:+,.0f}円、最大ドローダウン{worst_drawdown:,.0f}円。"
  left_out: "{models}：{n_rows:,}頭"
  span: "確定済み{n_judged_races:,}レース（{first_date}〜{last_date}）。"
  method: "使用中の補正方法：{}。"
  evidence: "傾き {slope:.2f}（{slope_low:.2f}〜{slope_high:.2f}、理想は1）、切片 {intercept:.2f}（{intercept_low:.2f}〜{intercept_high:.2f}、理想は0）、曲がり {curvature:.2f}（理想は0）、レース内の合計は平均 {race_sum:.2f}（理想は1）。"
  by_chance: "偶然でも {by_chance:.4f}"
  not_comparable: 補正前の合計が 1でないため 比較不可
  ensemble: アンサンブルです。「補正前」は補正済みメンバーの単純平均、「補正後」は次の重みによる値です。
  no_segments: レース数が少なく、競馬場や距離ごとの確認はできません。
  segments_fine: "年・競馬場・芝ダート・距離・頭数・オッズの{}区分を調べましたが、補正後に明確なずれはありません。"
  segments_off: "年・競馬場・芝ダート・距離・頭数・オッズの{}区分のうち、次の{}区分には、調べた数を考慮しても偶然とは言えないずれが補正後も残っています。"
  odds_bands: 市場はモデルにない情報を持っているため、オッズ帯ごとのずれは普通に起こります。単純期待値が外れるのはこのためで、補正済み期待値はこれを織り込んでいます。
  brier_parts: CORP分解：ブライアスコア ＝ 確率のずれ − 識別力 ＋ 不確実性
  methods: "どの方法も同じ過去レースで学習し、その後の同じ{n_races:,}レース（{last_date} まで）で評価しました。小さいほど良い値です。"
  compare_again: この比較の後にレースが増えたか、補正方法が変わっています。calib compare で更新できます。
  normalized: 、レース内で正規化
  in_use: 使用中
  rivals: "オッズを使わない補正後の勝率を、首位のモデル {} と比べました。前回の calib compare の時点（{} までのレース）の結果で、小さいほど良い値です。"
  nothing_left_out: すべての予測を使いました。
figure:
  reliability: [予測勝率と実際の勝率, 破線より下は、予測ほど勝っていないことを示します。帯は95%信頼区間、薄い点は20頭未満です。]
  long_shots: [穴馬の領域（対数目盛）, 大半の馬は勝率10%未満で、小さなずれが期待値を大きく変えます。薄い点は、頭数が少ないか勝ち馬がほぼいない区分です。]
  promises: [単勝の見込みと回収率, 実線が点線に近いほど期待値は正確で、100%を超えれば利益です。縦線は95%信頼区間です。20点未満の区分は省いています。]
  profit: [単勝の累積収支, 期待値が1を超える馬を均等に買った場合。補正済み期待値の買い目がなければ、単純期待値を示します。]
  over_time: [時期ごとのずれ, 傾きが1未満なら自信過剰、1を超えれば自信不足です。]
  exotics: [連勝式の的中率（対数目盛）, 補正後の確率と実際の的中率です。縦線は95%信頼区間です。的中の見込みが5点未満の区分は省いています。]
  bankroll: [資金の推移, 賭け金は毎日同じ資金をもとに決めるため、複利にはなりません。]
  corp: [予測勝率と実際の勝率（CORP）, 区切りをデータから決めた図です。右端は少数の馬に基づきます。]
plot:
  perfect: 理想
  predicted: 予測勝率
  actual: 実際の勝率
  chance: 予測的中率
  hit_rate: 実際の的中率
  bankroll: 資金
  horses: 頭数
  threshold: 購入する期待値の条件
  per_bet: 回収率
  promised_by: "{}：見込み"
  returned_by: "{}：実績"
  forward: "{}：発走前の公開分の実績"
  profit: 収支（1点の賭け金＝1）
  slope: 傾き
  date: 開催日
  large_number: [10000, 万]
probability: {p_raw: 補正前, p_win: 補正後}
ev_column: {ev: 補正済み期待値, ev_live: 発走前相当の期待値, ev_place: 補正済み期待値, ev_model: 単純期待値, ev_raw: 補正前の期待値}
metric:
  log_loss: [対数損失, 小さいほど良い]
  brier: [ブライアスコア, 小さいほど良い]
  ece: [確率のずれ（ECE）, 小さいほど良い]
  winner_log_loss: [勝ち馬の対数損失, 小さいほど良い]
  auc: [順位付け（AUC）, 大きいほど良い]
  top_pick_hit_rate: [本命の勝率, 大きいほど良い]
method:
  raw: 補正なし
  normalize: レース内の正規化のみ
  platt: Plattスケーリング
  isotonic: 単調回帰（Isotonic）
  stack: メンバーの重み付け
  softmax_log: レース内ソフトマックス（対数）
  softmax_logit: レース内ソフトマックス（ロジット）
  softmax_spline: レース内ソフトマックス（スプライン）
column:
  model: モデル
  metric: 指標
  before: 補正前
  after: 補正後
  change: 変化
  bet_on: 選び方
  bets: 点数
  promised: 見込み
  returned: 回収率
  segment: 区分
  horses: 頭数
  expected_wins: 予測勝利数
  wins: 勝利数
  bin: 確率帯
  predicted: 予測勝率
  actual: 実際の勝率
  brier: ブライアスコア
  miscalibration: 確率のずれ
  discrimination: 識別力
  uncertainty: 不確実性
  method: 方法
  log_loss: 対数損失
  ece: ECE
  against_in_use: 対数損失の差
  shared_races: 共通レース数
  winner_log_loss: 勝ち馬の 対数損失
  gain: オッズへの 上積み
  weight: p_win での重み
  weight_beside_odds: オッズに対する重み
  against_leader: 首位との差
segment: {year: "{}年", venue: "{}", surface: "{}", distance: "{}m", field: "{}頭立て", odds: "単勝{}倍", or_more: "{}以上"}
surface: {turf: 芝, dirt: ダート, jump: 障害}
glossary:
  確率補正（キャリブレーション）: 勝率20%とした馬が実際に20%勝つように、確率を直すことです。「補正前」はモデルの出力（p_raw）、「補正後」は直した値（p_win）です。
  補正済み期待値: モデルとオッズの両方から見積もった、賭け金1あたりの払戻額（ev）です。1を超えれば利益が見込めます。馬券の判断にはこれを使います。
  単純期待値: 補正後の勝率にオッズを掛けた値（ev_model）です。モデルと市場の評価が食い違う馬を選びますが、たいていは市場が正しいため、過大になります。
  対数損失・ブライアスコア: 確率と結果の隔たりを1頭ごとに測る指標です。勝ち馬の対数損失は、勝った馬に付けた確率だけを見ます。
  ECE: 予測勝率と実際の勝率の差の平均です。完全に正しい確率でも多少の差は出ます。その大きさが「偶然でも」の値です。
  AUC: 全レースを通して、勝った馬を負けた馬より高く評価できた割合です。
  95%信頼区間: 偶然によって動きうる範囲です。範囲全体が0の片側にあるときだけ「改善」「悪化」と表示します。
