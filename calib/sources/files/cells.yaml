# What cells say. Patterns are RE2, match a whole cell and ignore letter case; <name> stands for a shape.
blank: ['', '-', '--', '---', '---.-', na, n/a, nan, nat, 'null', none, <na>]

shapes:
  scratched: >-
    scratched|scr|withdrawn|non[- _]?runner|nr|removed|excluded|void|wv|wv-a|wx|wx-a|wxnr|退出|取消|出走取消|除外|発走除外|競走除外|取|除|消|外
  did_not_finish: >-
    did[ _]not[ _]finish|dnf|pulled[ _]up|pu|fell|fe|f|ur|bd|su|ro|ref|rr|tnp|未能完成賽事|中止|競走中止|落馬|中|止
  disqualified: disqualified|disq|dsq|dq|取消資格|失格|失
  finished: finished|winner|loser|placed|完走|降着|降|再騎乗|落馬再騎乗|再|同着
  entered: entered|active
  status: <scratched>|<did_not_finish>|<disqualified>|<finished>|<entered>
  mark: 着|位|st|nd|rd|th|=|\(?(?:dh|平頭馬?|同着?|降着?|再)\)?
  position: '(?:=|dh ?)?\d\d?(?:\.0)?(?: ?<mark>)*|<scratched>|<did_not_finish>|<disqualified>'
  winner_or_loser: winner|loser|removed
  won: <winner_or_loser>|[01](?:\.0)?|true|false
  small_number: \d\d?(?:\.0)?
  padded_code: 0[1-9]
  race_no: (?:r|race|第)? ?\d\d?(?:\.0)? ?(?:r|レース|場)?
  race_url: .*(?:race_id=|/race/)\d{12}.*
  meeting: 第?\d\d?回? ?\p{Han}+ ?[\da-c]\d?(?:日目?)?|\p{Han}{2,3}
  japanese_venue: >-
    [札函福新東中名京阪小]|\d*回?(?:札幌|函館|福島|新潟|東京|中山|中京|京都|阪神|小倉|帯広|門別|盛岡|水沢|浦和|船橋|大井|川崎|金沢|笠松|名古屋|園田|姫路|高知|佐賀).*
  venue: <japanese_venue>|oi|st|hv|沙田|跑馬地|[a-z][a-z .'/()-]{2,}(?:\d\d?(?:st|nd|rd|th) [a-z]+)?
  jra: jra|中央|中央競馬|日本中央競馬会|central|chuo
  nar: nar|地方|地方競馬|local|chiho
  banei: ban['’ _-]?ei|ばんえい|ばんえい競馬
  hong_kong: hong[ _-]?kong|hk|hkjc|香港
  known_market: <jra>|<nar>|<banei>|<hong_kong>
  market: \pL.*
  bet: >-
    (?:win|place|show|each.?way|e/w|to be placed|\w+ tbp|forecast|quinella|exacta|trio|trifecta|wide|match.?odds)(?:[ _]market)?|単勝|複勝|枠連|馬連|馬単|ワイド|三連.|獨贏|位置
  quinella: quinella|umaren|馬連|馬複|馬番連複|普通馬複|馬連複
  wide: wide|quinella[ _-]?place|ワイド|拡大馬複|拡連複
  exacta: exacta|umatan|馬単|馬番連単|馬連単
  trio: trio|sanren[pf]uku|[3三]連複
  trifecta: trifecta|tierce|sanrentan|[3三]連単
  other_bet: bracket.*|waku(?:ren|tan)?|枠連|枠単|枠複|枠連複|枠連単|枠番連[複単]|win ?5|[5五7七]重勝.*|トリプル馬単
  bet_type: <bet>|<quinella>|<wide>|<exacta>|<trio>|<trifecta>|<other_bet>|tansho|fukusho
  then: ' ?(?:[-‐‑–—−ー→⇒>=_,、・]|->|=>) ?| +'
  race_title: .*\b(?:r(?:ace)? ?\d\d?|\d+[mf](?:\d+f)?|\d\d?:\d\d)\b.*  # As in R1 1200m Mdn.
  surface: (?:芝|ダ|障|草地|泥地|全天候|turf|dirt|jump|sand|synthetic|all.?weather|awt)\D*
  going: (?:良|稍|重|不|好|黏|軟|快|濕|firm|good|yielding|soft|heavy|fast|slow|wet|standard|muddy|sloppy).*
  distance: (?:[芝ダ障]\D*)?\d,?\d{2,3}(?:\.0)? ?(?:m|米|メートル)?
  numbered_name: \d\d?\. .+
  name: .*\pL\pL.*
  number: \d[\d,]*(?:\.\d+)?
  range: <number> ?[-~〜] ?<number>
  odds: \$?<number>倍?|<range>|----|\*\*\*\*|<scratched>
  decimal_odds: '[1-9]\d*\.\d*[1-9]\d*|[2-9]\.0|[1-9]\d(?:\.0)?'
  payout: (?:hk\$|[$¥])? ?<number> ?円?|\(<number>\)
  date: \d{6,8}(?:\.0)?|\d{10}|\d{12,14}|\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d.*|.*[a-z]{3}.*\d{4}.*|\d\d?-[a-z]{3}-\d\d
  time: <date>|\d{3,4}(?:\.0)?|.*\d[:時]\d\d.*
  undated_time: (?:0?\d|1[0-2])\d{6}|\d{3,4}(?:\.0)?|\d\d?:\d\d.*
  # 1:34 might be how long the race took.
  time_of_day: (?:\d{4}-\d\d-\d\d[ t])?(?:09|1\d|2[0-3]):\d\d(?::00(?:\.0+)?)?|9:\d\d
  year: (?:19|20)\d\d
  month: 0[1-9]|1[0-2]
  day: 0[1-9]|[12]\d|3[01]
  jra_code: 0[1-9]|10
  local_code: '[3-5]\d|6[015]|83'
  local_id: <year>(?:<local_code><month><day>|<month><day><local_code>)\d\d
  date_id: <year><month><day><jra_code>\d\d
  netkeiba_id: <year><jra_code>0[1-6]\d{4}  # No venue has more than six meetings a year.

# What a shape excludes. Surfaces, goings and rail positions go under the same headings as venues.
not_shapes:
  venue: <surface>|<going>|<status>|true|false|yes|inner|outer|left|right
  market: <bet>|<race_title>|true|false|yes|no|inf|open|closed|suspended

# For each field, the first pattern that fits a cell says what it `gives`: a new text for the cell (`self`), or for
# empty cells of other fields. Fields are respelled in this order. `said_status` is a status that is given elsewhere
# than in a status column; `id_date` and `id_year` are what the race id says.
spellings:
  race_id:
    - {cell: 'rx((<year>)(<month>)(<day>)\d{8}(?:\d\d)?)', gives: {self: \1, id_date: \2-\3-\4}}
    - {cell: '(<year>)(<month>)(<day>)\d{8}(?:\d\d)?(?:\.0)?', gives: {id_date: \1-\2-\3}}
    - {cell: '(<year>)[-/]?(<month>)[-/]?(<day>)[^\d.].*', gives: {id_date: \1-\2-\3}}
    # Local races: netkeiba's YYYY VV MMDD RR, also in an address, and the date form.
    - {cell: '(?:.*(?:race_id=|/race/))?(<year>)(?:[3-6]\d|83)(<month>)(<day>)\d\d(?:\D.*)?', gives: {id_date: \1-\2-\3}}
    - {cell: '(<year>)(<month>)(<day>)<local_code>\d\d', gives: {id_date: \1-\2-\3}}
    - {cell: '(<year>)(<month>)(<day>)<jra_code>\d\d', gives: {id_date: \1-\2-\3}, id_form: date}
    - {cell: '(?:.*\D)?(<year>)<jra_code>\d{6}(?:\D.*)?', gives: {id_year: \1}}
  race_date:
    # A date stored as midnight in some zone is that date in every zone.
    - {cell: '(.*)[ t]00:00:00.*', gives: {self: \1}}
    - {cell: '(\d{4})\. ?(\d\d?)\. ?(\d\d?)', gives: {self: \1-\2-\3}}
    - {cell: '(\d{6})\.0', gives: {self: \1}}
  year:
    - {cell: '([0-6]\d)(?:\.0)?', gives: {self: 20\1}}
    - {cell: '([7-9]\d)(?:\.0)?', gives: {self: 19\1}}
  meeting_name:
    - cell: 第?(\d\d?)回? ?(\p{Han}+) ?([\da-c]\d?)(?:日目?)?
      gives: {named_meeting: \1, named_venue: \2, named_day: \3}
    - {cell: '(\p{Han}+)', gives: {named_venue: \1}}
  venue:
    - {cell: '(?:[a-z]+ / )?(.*?)(?: \([a-z]+\))? \d\d?(?:st|nd|rd|th) [a-z]+', gives: {self: \1}}
  meeting:
    - {cell: '第?(\d+)回', gives: {self: \1}}
  day: &day
    - {cell: '(\d+)日目?', gives: {self: \1}}
    - {cell: a, gives: {self: '10'}}
    - {cell: b, gives: {self: '11'}}
    - {cell: c, gives: {self: '12'}}
  named_day: *day
  race_no:
    - {cell: '(?:r|race|第)? ?(\d+) ?(?:r|レース|場)?', gives: {self: \1}}
  horse_no:
    - {cell: '(\d\d?)\. (.+)', gives: {self: \1, horse_name: \2}}  # Betfair's Australian markets.
  post_time:
    - {cell: '(?:発走 ?:? ?)?(\d\d?)[:時](\d\d)分? ?(?:発走)?', gives: {self: '\1:\2'}}
  distance_m:
    - {cell: '(芝|ダート|ダ|障害|障)\D*(\d+) ?m?', gives: {surface: \1, self: \2}}
    - {cell: '(\d\d?)[, ](\d{3}) ?(?:m|米|メートル)?', gives: {self: \1\2}}
    - {cell: '([\d.]+) ?(?:m|米|メートル)', gives: {self: \1}}
  market:
    - {cell: <jra>, gives: {self: jra}}
    - {cell: <nar>, gives: {self: nar}}
    - {cell: <banei>, gives: {self: banei}}
    - {cell: <hong_kong>, gives: {self: hong_kong}}
  won:
    - {cell: 'winner|1(?:\.0)?|true', gives: {finish_pos: '1'}}
    - {cell: loser, gives: {said_status: finished}}
    - {cell: removed, gives: {said_status: scratched}}
    - {cell: '0(?:\.0)?|false', gives: {}}
  placed:
    - {cell: 'winner|1(?:\.0)?|true', gives: {is_placed: 'true'}}
    - {cell: <won>, gives: {}}
  finish_pos:
    - {cell: '(?:=|dh ?)?(\d\d?)(?: ?<mark>)*', gives: {self: \1}}
    - {cell: winner, gives: {self: '1'}}
    - {cell: <scratched>, gives: {self: '', said_status: scratched}}
    - {cell: '<did_not_finish>', gives: {self: '', said_status: did_not_finish}}
    - {cell: '(?:\d\d? ?)?\(?<disqualified>\)?', gives: {self: '', said_status: disqualified}}
    - {cell: finished|loser, gives: {self: '', said_status: finished}}
    - {cell: entered, gives: {self: '', said_status: entered}}
  abnormal_code:
    - {cell: '0(?:\.0)?', gives: {}}
    - {cell: '[123](?:\.0)?', gives: {status: scratched}}
    - {cell: '4(?:\.0)?', gives: {status: did_not_finish}}
    - {cell: '5(?:\.0)?', gives: {status: disqualified}}
    - {cell: '[67](?:\.0)?', gives: {status: finished}}
  status:
    - {cell: winner, gives: {self: finished, finish_pos: '1'}}
    - {cell: '\(?<scratched>\)?', gives: {self: scratched}}
    - {cell: '\(?<did_not_finish>\)?', gives: {self: did_not_finish}}
    - {cell: '\(?<disqualified>\)?', gives: {self: disqualified}}
    - {cell: '\(?<finished>\)?', gives: {self: finished}}
    - {cell: <entered>, gives: {self: entered}}
  win_payout:
    - {cell: '\( *(<number>)\)', gives: {self: '', win_odds: \1}}  # TARGET shows a loser's odds here.
    - &thousands {cell: '(?:hk\$|[$¥])? ?([1-9]\d{0,2})[, ](\d{3}) ?円?', gives: {self: \1\2}}
    - &currency {cell: '(?:hk\$|[$¥])? ?(<number>) ?円?', gives: {self: \1}}
  place_payout: [*thousands, *currency]
  win_odds:
    - {cell: '\*\*\*\*|<scratched>', gives: {self: '----'}}
    - &price {cell: '\$?(<number>)倍?', gives: {self: \1}}
  place_odds:
    - {cell: '(<number>) ?[-~〜] ?(<number>)', gives: {place_odds_low: \1, place_odds_high: \2}}
    - {cell: '\$?(<number>)倍?', gives: {place_odds_low: \1, place_odds_high: \1}}
    - {cell: '[-*. ]+|<scratched>', gives: {}}
  place_odds_low: &place_price
    - {cell: '----|\*\*\*\*|<scratched>', gives: {self: ''}}
    - *price
  place_odds_high: *place_price
  bet_type:
    - {cell: win|tansho|単勝, gives: {self: win}}
    - {cell: place|fukusho|複勝, gives: {self: place}}
    - {cell: <quinella>, gives: {self: quinella}}
    - {cell: <wide>, gives: {self: wide}}
    - {cell: <exacta>, gives: {self: exacta}}
    - {cell: <trio>, gives: {self: trio}}
    - {cell: <trifecta>, gives: {self: trifecta}}
    - {cell: <other_bet>, gives: {self: other}}
  selection:
    - {cell: 'none|特払い?', gives: {self: none}}
    - {cell: '不成立|返還|全返還|refund(?:ed)?|void', gives: {self: refund}}
    - {cell: '="(.*)"', gives: {self: \1}}  # Text that is guarded from Excel.
    - {cell: '[''(\[]?(\d+)[)\]]?', gives: {self: \1}}
    - {cell: '[''(\[]?(\d\d?)<then>(\d\d?)[)\]]?', gives: {self: \1-\2}}
    - {cell: '[''(\[]?(\d\d?)<then>(\d\d?)<then>(\d\d?)[)\]]?', gives: {self: \1-\2-\3}}
  odds:
    - &no_price {cell: '[-*.―—– ]+|<scratched>|票数?なし|無投票|発売なし', gives: {self: ''}}
    - {cell: '(<number>) ?[-~〜–] ?(<number>)倍?', gives: {self: \1, odds_high: \2}}
    - &with_unit {cell: '\$(<number>)|(<number>)倍', gives: {self: \1\2}}  # Bare numbers are too many to rewrite.
  odds_high: [*no_price, *with_unit]
  payout:
    - {cell: '[¥\\]? ?([1-9]\d{0,2})[, ](\d{3})[, ](\d{3}) ?円?', gives: {self: \1\2\3}}
    - *thousands
    - *currency

# Fields that only speak through others, so that a cell which fits no pattern is refused.
must_fit: [meeting_name, won, placed, abnormal_code, place_odds]
