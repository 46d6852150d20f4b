-- One row per incoming key that is read, with its board. Lists cannot spill to disk while they are gathered, so the
-- boards are dealt into chunks of about $chunk_rows rows.
-- Reads: incoming_rows, incoming_snapshots.
create or replace temp table incoming_keys as
with boards as (
    select
        import_no, given_race_id, bet_type, observed_at, list(key_no) as key_nos, min(key_no) as board_no,
        sum(n_rows) as n_rows
    from incoming_rows
    left join incoming_snapshots using (key_no)
    where is_read
    group by all
)

select * exclude (key_nos, n_rows), unnest(key_nos) as key_no
from (select *, (sum(n_rows) over (order by board_no) - n_rows) // $chunk_rows as chunk_no from boards);

select distinct chunk_no from incoming_keys order by chunk_no;
