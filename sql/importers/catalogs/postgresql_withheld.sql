-- The tables in a schema that is closed to this role, and those whose row-level security has no policy for it.
select lower(relname::text)
from pg_class
where case
    when pg_table_is_visible(oid) then row_security_active(oid) and not exists (
        select 1 from pg_policy, unnest(polroles) as grantee
        where polrelid = pg_class.oid and polcmd in ('r', '*') and polpermissive
            and case when grantee = 0 then true else pg_has_role(grantee, 'usage') end
    )
    else not has_schema_privilege(relnamespace, 'usage') and to_regclass(quote_ident(relname)) is null
end
