-- One row per model, market and reason. Notes that only qualify a value are not counted.
-- Reads: calibrated, note_texts, staged_matches.
delete from left_out;

insert into left_out by name
with noted as (
    select model, market, note_codes, count(*) as n_rows, min(race_date) as first_date, max(race_date) as last_date
    from calibrated
    where ev is null
    group by model, market, note_codes
),

reasons as (
    select model, market, code, sum(n_rows) as n_rows, min(first_date) as first_date, max(last_date) as last_date
    from (select *, unnest(string_split(note_codes, ' ')) as code from noted) as by_code
    where list_contains($no_ev_codes, code)
    group by model, market, code
    union all by name
    select model, 'unmatched' as code, example, n_unmatched as n_rows from staged_matches where n_unmatched > 0
    union all by name
    select model, 'scratched' as code, n_scratched as n_rows from staged_matches where n_scratched > 0
)

select reasons.*, concat(note_texts.text, reasons.example) as reason
from reasons
inner join note_texts using (code);
