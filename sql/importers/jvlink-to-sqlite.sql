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

{% for pool in pools %}
{% set pay = "Pay" ~ pool.stem | capitalize %}
{% for name in ["NL_HR_PAY", "RT_HR_PAY"] if has(name) %}
-- record: exotic_payouts {{ pool.bet_type }}
select
    {{ key }}
    {% for n in range(pool.payout_slots) %}, {{ pay }}{{ n }}Kumi as selection_{{ n + 1 }}, {{ pay }}{{ n }}Pay as pay_{{ n + 1 }}{% endfor %}
from {{ table(name) }} as hr;
{% endfor %}

{# Pairs have columns for each selection, and triples a child table. Only RT_O2 has the time in its key. #}
{% set stem = pool.stem | replace("puku", "") %}
{% set info = "Odds" ~ stem | capitalize ~ "Info" %}
{% for prefix in ["NL_O" ~ pool.record_no, "RT_O" ~ pool.record_no] %}
{% set name, child = prefix ~ "_ODDS_" ~ stem | upper, prefix ~ "_" ~ info %}
{% if has(name) and (pool.selection_digits == 4 or has(child)) %}
-- record: {{ "boards_series" if prefix == "RT_O2" else "boards" }} {{ pool.bet_type }}
select
    {{ key }}, HappyoTime as announced,
{% if pool.selection_digits == 4 %}
    ''{% for n in range(pool.blocks) %}
    {% if pool.is_range %}
    || printf('%4s%5s%5s   ', {{ info }}{{ n }}Kumi, {{ info }}{{ n }}OddsLow, {{ info }}{{ n }}OddsHigh)
    {% else %}
    || printf('%4s%6s   ', {{ info }}{{ n }}Kumi, {{ info }}{{ n }}Odds)
    {% endif %}
    {% endfor %} as blocks
from {{ table(name) }} as o;
{% else %}
    {{ info }}Kumi as selection, {{ info }}Odds as odds
from {{ table(name) }} as o
inner join {{ table(child) }} as c using (idYear, idMonthDay, idJyoCD, idKaiji, idNichiji, idRaceNum);
{% endif %}
{% endif %}
{% endfor %}
{% endfor %}
