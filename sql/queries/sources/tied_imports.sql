-- One row per import whose ids match nothing because they fit both forms.
-- Reads: given_imports, id_votes, matched_ids, races.
select given_imports.source, id_votes.example, id_votes.n_date as runners
from id_votes
inner join given_imports using (import_no)
where
    id_votes.id_form is null and id_votes.n_date = id_votes.n_netkeiba and (id_votes.n_date > 0 or id_votes.has_barred)
    and import_no not in (select import_no from matched_ids semi join races using (race_id))
order by import_no
