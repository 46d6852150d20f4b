-- Note how the 12-digit ids of import $import_no can be read.
-- Reads: incoming_ids.
update incoming_imports
set
    id_form = (
        select
            coalesce($id_form, case
                when count(day_key(id)) + count(meeting_key(id)) = 0 then null
                when count(day_key(id)) < count(*) and count(meeting_key(id)) = count(*) then 'netkeiba'
                when count(meeting_key(id)) < count(*) and count(day_key(id)) = count(*) then 'date'
                else 'either'
            end)
        from incoming_ids
        where length(id) = 12
    )
where import_no = $import_no
