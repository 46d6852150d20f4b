-- Decode one batch of payout records, a row for each slot that paid.
-- Reads: given_cells, pulled_races.
insert into pulled_amounts
select race_id, null, stage, $freshness, coalesce(selection, ''), jv_number(race_id, 'payout', pay), null
from (
    select
        race_id,
        stage,
        unnest([selection_1, selection_2, selection_3, selection_4, selection_5, selection_6, selection_7])
            as selection,
        unnest([pay_1, pay_2, pay_3, pay_4, pay_5, pay_6, pay_7]) as pay
    from jv_records('given_cells', $is_local)
    semi join pulled_races using (race_id)
    where stage is distinct from 9
)
where jv_number(race_id, 'payout', pay) is not null
