-- One row per import whose two readings match equally many runners.
-- Reads: given_imports, id_votes.
select given_imports.source, id_votes.example, id_votes.n_date as runners
from id_votes inner join given_imports on id_votes.import_no = given_imports.import_no
where id_votes.id_form is null and id_votes.n_date = id_votes.n_netkeiba and id_votes.n_date > 0
order by id_votes.import_no
