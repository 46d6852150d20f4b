-- JVLinkToSQLite, on SQLite. NL_ tables hold stored data and RT_ tables race-day data. Repeats count from 0.
{% set key %}
    idYear as race_year, idMonthDay as month_day, idJyoCD as venue_code, idKaiji as meeting_no, idNichiji as day_no,
    idRaceNum as race_no, headDataKubun as record_status
{% endset %}

{% for name in ["NL_RA_RACE", "RT_RA_RACE"] if name.startswith("NL") or has(name) %}
-- record: races
select
    {{ key }}, HassoTime as start_time, TrackCD as track, Kyori as distance,
    TenkoBabaSibaBabaCD as turf_going, TenkoBabaDirtBabaCD as dirt_going
from {{ table(name) }} as ra;
{% endfor %}

{% for name in ["NL_SE_RACE_UMA", "RT_SE_RACE_UMA"] if name.startswith("NL") or has(name) %}
-- record: runners
select {{ key }}, Umaban as horse_no, Bamei as horse_name, IJyoCD as abnormal, KakuteiJyuni as finish, Odds as win_odds
from {{ table(name) }} as se;
{% endfor %}

{% for name in ["NL_TC_INFO", "RT_TC_INFO"] if has(name) %}
-- record: post_times
select
    {{ key }}, HappyoTime as announced, {{ hhmm("TCInfoAfterJi", "TCInfoAfterFun") }} as start_time,
    {{ hhmm("TCInfoBeforeJi", "TCInfoBeforeFun") }} as old_start_time
from {{ table(name) }} as tc;
{% endfor %}

{% for name in ["NL_AV_INFO", "RT_AV_INFO"] if has(name) %}
-- record: scratches
select {{ key }}, Umaban as horse_no from {{ table(name) }} as av;
{% endfor %}

{% for name in ["NL_HR_PAY", "RT_HR_PAY"] if has(name) %}
-- record: payouts
select
    {{ key }}
    {% for n in range(3) %}, PayTansyo{{ n }}Umaban as win_horse_{{ n + 1 }}, PayTansyo{{ n }}Pay as win_pay_{{ n + 1 }}{% endfor %}
    {% for n in range(5) %}, PayFukusyo{{ n }}Umaban as place_horse_{{ n + 1 }}, PayFukusyo{{ n }}Pay as place_pay_{{ n + 1 }}{% endfor %}
from {{ table(name) }} as hr;
{% endfor %}

{# Each horse has its own columns, which are packed again into JV-Data's blocks. #}
{% for record, name in [("odds", "NL_O1_ODDS_TANFUKUWAKU"), ("odds_series", "RT_O1_ODDS_TANFUKUWAKU")] if has(name) %}
-- record: {{ record }}
select
    {{ key }}, HappyoTime as announced, FukuChakuBaraiKey as places_key,
    ''{% for n in range(28) %} || printf('%2s%4s  ', OddsTansyoInfo{{ n }}Umaban, OddsTansyoInfo{{ n }}Odds){% endfor %}
    as win_blocks,
    ''{% for n in range(28) %}
    || printf('%2s%4s%4s  ', OddsFukusyoInfo{{ n }}Umaban, OddsFukusyoInfo{{ n }}OddsLow, OddsFukusyoInfo{{ n }}OddsHigh)
    {% endfor %} as place_blocks
from {{ table(name) }} as o1;
{% endfor %}
