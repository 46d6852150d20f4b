-- Note how the 12-digit ids of import $import_no can be read. A local race's has one reading, whatever the others'.
-- Reads: incoming_ids.
update incoming_imports
set
    id_form = (
        select
            coalesce($id_form, case
                when count(as_date) + count(as_meeting) = 0 then null
                when count(as_date) < count(*) and count(as_meeting) = count(*) then 'netkeiba'
                when count(as_meeting) < count(*) and count(as_date) = count(*) then 'date'
                else 'either'
            end)
        from (select day_key(id) as as_date, meeting_key(id) as as_meeting from incoming_ids where length(id) = 12)
        where not is_local_key(as_date)
    )
where import_no = $import_no
