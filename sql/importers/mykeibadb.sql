-- mykeibadb, on PostgreSQL or MySQL. Rows are overwritten in place as their status advances.
-- $first_key is the lowest race_code wanted. A join does not pass the pull's own condition on to its other table.

-- record: races
select
    race_code as race_key, data_kubun as record_status, hasso_jikoku as start_time, track_code as track,
    kyori as distance, shiba_babajotai_code as turf_going, dirt_babajotai_code as dirt_going
from {{ table("race_shosai") }} as ra;

-- record: runners
select
    race_code as race_key, data_kubun as record_status, umaban as horse_no, bamei as horse_name,
    ijo_kubun_code as abnormal, kakutei_chakujun as finish, tansho_odds as win_odds
from {{ table("umagoto_race_joho") }} as se;

{# It keeps one notice to a race, so the time of the announcement is not needed. #}
{% if has("hassojikoku_henko") %}
-- record: post_times
select
    race_code as race_key, data_kubun as record_status, henkogo_hasso_jikoku as start_time,
    henkomae_hasso_jikoku as old_start_time
from {{ table("hassojikoku_henko") }} as tc;
{% endif %}

{% if has("shussotorikeshi_kyosojogai") %}
-- record: scratches
select race_code as race_key, data_kubun as record_status, umaban as horse_no
from {{ table("shussotorikeshi_kyosojogai") }} as av;
{% endif %}

{% if has("haraimodoshi") %}
-- record: payouts
select
    race_code as race_key, data_kubun as record_status
    {% for n in range(1, 4) %}, tansho{{ n }}_umaban as win_horse_{{ n }}, tansho{{ n }}_haraimodoshikin as win_pay_{{ n }}{% endfor %}
    {% for n in range(1, 6) %}, fukusho{{ n }}_umaban as place_horse_{{ n }}, fukusho{{ n }}_haraimodoshikin as place_pay_{{ n }}{% endfor %}
from {{ table("haraimodoshi") }} as hr;
{% endif %}

{% if has("odds1_tansho") and has("odds1") %}
-- record: odds
select
    w.race_code as race_key, h.data_kubun as record_status, h.happyo_tsukihi_jifun as announced,
    h.fukusho_chakubarai_key as places_key, w.umaban as horse_no, w.odds as win_odds
    {% if has("odds1_fukusho") %}, p.odds_saitei as place_low, p.odds_saikou as place_high{% endif %}
from {{ table("odds1_tansho") }} as w
inner join {{ table("odds1") }} as h on w.race_code = h.race_code and h.race_code >= $first_key
{% if has("odds1_fukusho") %}
left join {{ table("odds1_fukusho") }} as p on w.race_code = p.race_code and w.umaban = p.umaban and p.race_code >= $first_key
{% endif %};
{% endif %}

{% if has("odds1_tansho_jikeiretsu") %}
-- record: odds_series
select
    w.race_code as race_key, w.data_kubun as record_status, w.happyo_tsukihi_jifun as announced,
    w.umaban as horse_no, w.odds as win_odds
    {% if has("odds1_fukusho_jikeiretsu") %}, p.odds_saitei as place_low, p.odds_saikou as place_high{% endif %}
    {% if has("odds1_jikeiretsu") %}, h.fukusho_chakubarai_key as places_key{% endif %}
from {{ table("odds1_tansho_jikeiretsu") }} as w
{% if has("odds1_jikeiretsu") %}
left join {{ table("odds1_jikeiretsu") }} as h
    on w.race_code = h.race_code and w.happyo_tsukihi_jifun = h.happyo_tsukihi_jifun and h.race_code >= $first_key
{% endif %}
{% if has("odds1_fukusho_jikeiretsu") %}
left join {{ table("odds1_fukusho_jikeiretsu") }} as p
    on w.race_code = p.race_code and w.happyo_tsukihi_jifun = p.happyo_tsukihi_jifun and w.umaban = p.umaban and p.race_code >= $first_key
{% endif %};
{% endif %}

{% for pool in pools %}
{% if has("haraimodoshi") %}
-- record: exotic_payouts {{ pool.bet_type }}
select
    race_code as race_key, data_kubun as record_status
    {% for n in range(1, pool.payout_slots + 1) %}
    , concat_ws('-'{% for k in range(pool.selection_digits // 2) %}, {{ pool.stem }}{{ n }}_kumiban{{ k + 1 }}{% endfor %}) as selection_{{ n }}
    , {{ pool.stem }}{{ n }}_haraimodoshikin as pay_{{ n }}
    {% endfor %}
from {{ table("haraimodoshi") }} as hr;
{% endif %}

{% set name = "odds" ~ pool.record_no ~ "_" ~ pool.stem %}
{% for record, name in [("boards", name), ("boards_series", name ~ "_jikeiretsu")] if has(name) %}
-- record: {{ record }} {{ pool.bet_type }}
select
    race_code as race_key, data_kubun as record_status, happyo_tsukihi_jifun as announced, kumiban as selection,
    {{ "odds_saitei as odds, odds_saikou as odds_high" if pool.is_range else "odds" }}
from {{ table(name) }} as o;
{% endfor %}
{% endfor %}
