-- EveryDB2, on PostgreSQL, MySQL or SQLite. N_ tables hold stored data and S_ tables race-day data.
{% set key %}
    r.Year as race_year, r.MonthDay as month_day, r.JyoCD as venue_code, r.Kaiji as meeting_no, r.Nichiji as day_no,
    r.RaceNum as race_no
{% endset %}
{% set same_race %}
    r.Year = h.Year and r.MonthDay = h.MonthDay and r.JyoCD = h.JyoCD and r.Kaiji = h.Kaiji and r.Nichiji = h.Nichiji
    and r.RaceNum = h.RaceNum
{% endset %}
{% set prices %}r.Umaban as horse_no, r.TanOdds as win_odds, r.FukuOddsLow as place_low, r.FukuOddsHigh as place_high{% endset %}

{% for prefix in ["N_", "S_"] %}
{% if loop.first or has(prefix ~ "RACE") %}
-- record: races
select
    {{ key }}, DataKubun as record_status, HassoTime as start_time, TrackCD as track, Kyori as distance,
    SibaBabaCD as turf_going, DirtBabaCD as dirt_going
from {{ table(prefix ~ "RACE") }} as r;
{% endif %}

{% if loop.first or has(prefix ~ "UMA_RACE") %}
-- record: runners
select
    {{ key }}, DataKubun as record_status, Umaban as horse_no, Bamei as horse_name, IJyoCD as abnormal,
    KakuteiJyuni as finish, Odds as win_odds
from {{ table(prefix ~ "UMA_RACE") }} as r;
{% endif %}

{% if has(prefix ~ "HASSOU_JIKOKU_CHANGE") %}
-- record: post_times
select
    {{ key }}, DataKubun as record_status, HappyoTime as announced,
    {{ hhmm("AtoJi", "AtoFun") }} as start_time, {{ hhmm("MaeJi", "MaeFun") }} as old_start_time
from {{ table(prefix ~ "HASSOU_JIKOKU_CHANGE") }} as r;
{% endif %}

{% if has(prefix ~ "TORIKESI_JYOGAI") %}
-- record: scratches
select {{ key }}, DataKubun as record_status, Umaban as horse_no
from {{ table(prefix ~ "TORIKESI_JYOGAI") }} as r;
{% endif %}

{% if has(prefix ~ "HARAI") %}
-- record: payouts
select
    {{ key }}, DataKubun as record_status
    {% for n in range(1, 4) %}, PayTansyoUmaban{{ n }} as win_horse_{{ n }}, PayTansyoPay{{ n }} as win_pay_{{ n }}{% endfor %}
    {% for n in range(1, 6) %}, PayFukusyoUmaban{{ n }} as place_horse_{{ n }}, PayFukusyoPay{{ n }} as place_pay_{{ n }}{% endfor %}
from {{ table(prefix ~ "HARAI") }} as r;
{% endif %}

{% if has(prefix ~ "ODDS_TANPUKU") and has(prefix ~ "ODDS_TANPUKUWAKU_HEAD") %}
-- record: odds
select {{ key }}, h.DataKubun as record_status, h.HappyoTime as announced, h.FukuChakuBaraiKey as places_key, {{ prices }}
from {{ table(prefix ~ "ODDS_TANPUKU") }} as r
inner join {{ table(prefix ~ "ODDS_TANPUKUWAKU_HEAD") }} as h on {{ same_race }};
{% endif %}

{% if has(prefix ~ "JODDS_TANPUKU") %}
{% set header = prefix ~ "JODDS_TANPUKUWAKU_HEAD" %}
-- record: odds_series
select {{ key }}, r.HappyoTime as announced, {{ prices }}
{% if has(header) %}, h.DataKubun as record_status, h.FukuChakuBaraiKey as places_key{% endif %}
from {{ table(prefix ~ "JODDS_TANPUKU") }} as r
{% if has(header) %}left join {{ table(header) }} as h on {{ same_race }} and r.HappyoTime = h.HappyoTime{% endif %};
{% endif %}

{% for pool in pools %}
{% if has(prefix ~ "HARAI") %}
{% set pay = "Pay" ~ pool.stem | capitalize %}
-- record: exotic_payouts {{ pool.bet_type }}
select
    {{ key }}, DataKubun as record_status
    {% for n in range(1, pool.payout_slots + 1) %}, {{ pay }}Kumi{{ n }} as selection_{{ n }}, {{ pay }}Pay{{ n }} as pay_{{ n }}{% endfor %}
from {{ table(prefix ~ "HARAI") }} as r;
{% endif %}

{% set stem = pool.stem | replace("puku", "") | upper %}
{% for record, name in [("boards", prefix ~ "ODDS_" ~ stem), ("boards_series", prefix ~ "JODDS_" ~ stem)] if has(name) and has(name ~ "_HEAD") %}
-- record: {{ record }} {{ pool.bet_type }}
select
    {{ key }}, h.DataKubun as record_status, h.HappyoTime as announced, r.Kumi as selection,
    {{ "r.OddsLow as odds, r.OddsHigh as odds_high" if pool.is_range else "r.Odds as odds" }}
from {{ table(name) }} as r
inner join {{ table(name ~ "_HEAD") }} as h on {{ same_race }}{{ " and r.HappyoTime = h.HappyoTime" if record == "boards_series" else "" }};
{% endfor %}
{% endfor %}
{% endfor %}
