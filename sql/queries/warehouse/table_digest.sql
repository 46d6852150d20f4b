-- One row: what changes when any row of the table $name does, whatever their order.
select count(*) as n_rows, sum(hash(stored)) as digest from query_table($name) as stored
