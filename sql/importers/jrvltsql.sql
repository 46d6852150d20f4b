-- jrvltsql, on SQLite or PostgreSQL. NL_ tables hold stored data, RT_ race-day data and TS_ the time series.
-- It converts values: keys lose their zeros, and odds in real columns are divided and have NULL for a withdrawal.
-- needs: 1.6.9
{% set key %}
    Year as race_year, MonthDay as month_day, JyoCD as venue_code, Kaiji as meeting_no, Nichiji as day_no,
    RaceNum as race_no, DataKubun as record_status
{% endset %}

{% for name in ["NL_RA", "RT_RA"] if name.startswith("NL") or has(name) %}
-- record: races
select {{ key }}, HassoTime as start_time, TrackCD as track, Kyori as distance, SibaBabaCD as turf_going, DirtBabaCD as dirt_going
from {{ table(name) }} as ra;
{% endfor %}

{% for name in ["NL_SE", "RT_SE"] if name.startswith("NL") or has(name) %}
-- record: runners
select {{ key }}, Umaban as horse_no, Bamei as horse_name, IJyoCD as abnormal, KakuteiJyuni as finish, Odds as win_odds
from {{ table(name) }} as se;
{% endfor %}

{% for name in ["NL_TC", "RT_TC"] if has(name) %}
-- record: post_times
select
    {{ key }}, HappyoTime as announced,
    {{ hhmm("AtoJi", "AtoFun") }} as start_time, {{ hhmm("MaeJi", "MaeFun") }} as old_start_time
from {{ table(name) }} as tc;
{% endfor %}

{% for name in ["NL_AV", "RT_AV"] if has(name) %}
-- record: scratches
select {{ key }}, Umaban as horse_no from {{ table(name) }} as av;
{% endfor %}

{% for name in ["NL_HR", "RT_HR"] if has(name) %}
-- record: payouts
select
    {{ key }}
    {% for n in ["", 2, 3] %}, TanUmaban{{ n }} as win_horse_{{ loop.index }}, TanPay{{ n }} as win_pay_{{ loop.index }}{% endfor %}
    {% for n in ["", 2, 3, 4, 5] %}, FukuUmaban{{ n }} as place_horse_{{ loop.index }}, FukuPay{{ n }} as place_pay_{{ loop.index }}{% endfor %}
from {{ table(name) }} as hr;
{% endfor %}

{# Here HassoTime is the time of the announcement. Rows for bracket bets and totals have horse 0. #}
{% for name in ["NL_O1", "RT_O1", "TS_O1", "TS_SOKUHO_O1"] if has(name) %}
-- record: {{ "odds_series" if name.startswith("TS") else "odds" }}
select
    {{ key }}, HassoTime as announced, FukuChakubaraiKey as places_key, Umaban as horse_no, TanOdds as win_odds,
    FukuOddsLow as place_low, FukuOddsHigh as place_high, 1 as null_is_withdrawn
from {{ table(name) }} as o1
where Umaban > 0;
{% endfor %}

{% for pool in pools %}
{% set pay = pool.stem | replace("puku", "fuku") | capitalize %}
{% for name in ["NL_HR", "RT_HR"] if has(name) %}
-- record: exotic_payouts {{ pool.bet_type }}
select
    {{ key }}
    {% for n in ["", 2, 3, 4, 5, 6, 7][:pool.payout_slots] %}, {{ pay }}Kumi{{ n }} as selection_{{ loop.index }}, {{ pay }}Pay{{ n }} as pay_{{ loop.index }}{% endfor %}
from {{ table(name) }} as hr;
{% endfor %}

{% for prefix in ["NL_O", "RT_O", "TS_O", "TS_SOKUHO_O"] if has(prefix ~ pool.record_no) %}
-- record: {{ "boards_series" if prefix.startswith("TS") else "boards" }} {{ pool.bet_type }}
select
    {{ key }}, HassoTime as announced, Kumi as selection,
    {{ "OddsLow as odds, OddsHigh as odds_high" if pool.is_range else "Odds as odds" }}
from {{ table(prefix ~ pool.record_no) }} as o
where Kumi <> 'TOTAL';
{% endfor %}
{% endfor %}
