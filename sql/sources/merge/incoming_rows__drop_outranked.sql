-- Among the $files of one source a later name wins, whichever was read last.
-- Reads: imports, incoming_imports, incoming_keyed, restatements, stored_overlap.
delete from incoming_rows using (
    with said as (
        select import_no, model, race_id, horse_no, moment from stored_overlap
        union all
        select again.import_no, stored.model, stored.race_id, stored.horse_no, stored.moment
        from restatements as again
        inner join stored_overlap as stored using (model, given_race_id)
        where again.stored_under = stored.import_no
    ),

    ranks as (select unnest($files) as source, generate_subscripts($files, 1) as place),

    later as (select said.*, place from said inner join imports using (import_no) inner join ranks using (source))

    select incoming.import_no, incoming.row_no
    from (
        select incoming_keyed.*, place
        from incoming_keyed inner join incoming_imports using (import_no) inner join ranks using (source)
    ) as incoming
    semi join later
        on
            incoming.model = later.model and incoming.race_id = later.race_id and incoming.horse_no = later.horse_no
            and incoming.moment is not distinct from later.moment and incoming.place < later.place
) as outranked
where incoming_rows.import_no = outranked.import_no and incoming_rows.row_no = outranked.row_no
