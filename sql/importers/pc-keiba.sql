-- PC-KEIBA, on PostgreSQL. Odds are packed, one row to a race.
-- Local racing has twins of JRA's tables, but for the time series.
{% set key %}
    kaisai_nen as race_year, kaisai_tsukihi as month_day, keibajo_code as venue_code, kaisai_kai as meeting_no,
    kaisai_nichime as day_no, race_bango as race_no, data_kubun as record_status
{% endset %}

{% for feed, label in [("jvd", "record"), ("nvd", "local record")] if feed == "jvd" or (has("nvd_ra") and has("nvd_se")) %}
-- {{ label }}: races
select
    {{ key }}, hasso_jikoku as start_time, track_code as track, kyori as distance,
    babajotai_code_shiba as turf_going, babajotai_code_dirt as dirt_going
from {{ table(feed ~ "_ra") }} as ra;

-- {{ label }}: runners
select
    {{ key }}, umaban as horse_no, bamei as horse_name, ijo_kubun_code as abnormal, kakutei_chakujun as finish,
    tansho_odds as win_odds
from {{ table(feed ~ "_se") }} as se;

{% if has(feed ~ "_tc") %}
-- {{ label }}: post_times
select {{ key }}, happyo_tsukihi_jifun as announced, hasso_jikoku as start_time, hasso_jikoku_henkomae as old_start_time
from {{ table(feed ~ "_tc") }} as tc;
{% endif %}

{% if has(feed ~ "_av") %}
-- {{ label }}: scratches
select {{ key }}, umaban as horse_no from {{ table(feed ~ "_av") }} as av;
{% endif %}

{% if has(feed ~ "_hr") %}
-- {{ label }}: payouts
select
    {{ key }}
    {% for n in range(1, 4) %}, haraimodoshi_tansho_{{ n }}a as win_horse_{{ n }}, haraimodoshi_tansho_{{ n }}b as win_pay_{{ n }}{% endfor %}
    {% for n in range(1, 6) %}, haraimodoshi_fukusho_{{ n }}a as place_horse_{{ n }}, haraimodoshi_fukusho_{{ n }}b as place_pay_{{ n }}{% endfor %}
from {{ table(feed ~ "_hr") }} as hr;
{% endif %}

{% for record, name in [("odds", feed ~ "_o1"), ("odds_series", "apd_sokuho_o1")] if has(name) %}
-- {{ label }}: {{ record }}
select
    {{ key }}, happyo_tsukihi_jifun as announced, fukusho_chakubarai_key as places_key,
    odds_tansho as win_blocks, odds_fukusho as place_blocks
from {{ table(name) }} as o1;
{% endfor %}

{% for pool in pools %}
{% if has(feed ~ "_hr") %}
-- {{ label }}: exotic_payouts {{ pool.bet_type }}
select
    {{ key }}
    {% for n in range(1, pool.payout_slots + 1) %}
    , haraimodoshi_{{ pool.stem }}_{{ n }}a as selection_{{ n }}, haraimodoshi_{{ pool.stem }}_{{ n }}b as pay_{{ n }}
    {% endfor %}
from {{ table(feed ~ "_hr") }} as hr;
{% endif %}

{% for record, name in [("boards", feed ~ "_o" ~ pool.record_no), ("boards_series", "apd_sokuho_o" ~ pool.record_no)] if has(name) %}
-- {{ label }}: {{ record }} {{ pool.bet_type }}
select {{ key }}, happyo_tsukihi_jifun as announced, odds_{{ pool.stem }} as blocks from {{ table(name) }} as o;
{% endfor %}
{% endfor %}
{% endfor %}
