-- Drop the predictions with no value that withdraw nothing, and count the rest. Such a row withdraws its horse's
-- earlier value if the import has values for other horses of its model, race and time, and none for that horse.
-- One with no time speaks for all times.
delete from incoming_rows using (
    with ids as (
        select id, ends_in_horse(id) as has_horse
        from (select distinct given_race_id as id from incoming_rows where import_no = $import_no)
    ),

    keyed as (
        select
            row_no, model, predicted_at, value,
            if(has_horse, id[:-3], id) as race,
            coalesce(horse_no, if(has_horse, right(id, 2)::integer, null)) as horse
        from incoming_rows inner join ids on given_race_id = id
        where import_no = $import_no
    )

    select row_no
    from keyed
    qualify value is null and (
            coalesce(horse, 0) = 0
            or if(
                predicted_at is null,
                count(value) over (partition by model, race) = 0
                or count(value) over (partition by model, race, horse) > 0,
                count(value) over (partition by model, race, predicted_at) = 0
                or count(value) over (partition by model, race, predicted_at, horse) > 0
            )
        )
) as idle
where incoming_rows.import_no = $import_no and incoming_rows.row_no = idle.row_no;

select count(*) as n_rows, count(*) - count(value) as blank from incoming_rows where import_no = $import_no;
