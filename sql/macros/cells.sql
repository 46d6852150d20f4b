-- Reading the cells of a user's table, which arrive as trimmed text. A cell that could be misread is refused.
create or replace temp macro refuse(row_no, field, cell, why) as
error(format(
    'row {}: {} is {}; {}.', row_no, field,
    if(coalesce(cell, '') = '', 'empty', '"' || left(cell, 60) || '"'), why
));

create or replace temp macro is_blank(cell) as
cell is null or (
    length(cell) <= 4
    and lower(cell) in ('', '-', '--', '---', 'na', 'n/a', 'nan', 'nat', 'null', 'none', '<na>')
);

create or replace temp macro or_null(cell) as if(is_blank(cell), null, cell);

-- 12,5 can only have a decimal comma and 1,234.5 only a thousands comma; 1,234 could have either.
create or replace temp macro respelled_number(cell) as case
    when regexp_full_match(cell, '-?[1-9]\d{0,2},\d{3}') then null
    when regexp_full_match(cell, '-?\d+,\d+([eE][-+]?\d+)?') then replace(cell, ',', '.')
    when regexp_full_match(cell, '-?\d{1,3}(,\d{3})+\.\d+') then replace(cell, ',', '')
    else cell
end;

create or replace temp macro as_number(cell) as coalesce(
    try_cast(cell as double),
    try_cast(respelled_number(replace(cell, '−', '-')) as double)
);

create or replace temp macro read_number(row_no, field, cell, low, high) as case
    when as_number(cell) between low and high then as_number(cell)
    when not is_blank(cell)
        then refuse(row_no, field, cell, format('write a number from {} to {}, with no thousands separator', low, high))
end;

create or replace temp macro read_whole(row_no, field, cell, low, high) as case
    when try_cast(cell as double) between low and high and try_cast(cell as double) % 1 = 0 then cell::double::integer
    when not is_blank(cell) then refuse(row_no, field, cell, format('write a whole number from {} to {}', low, high))
end;

-- Payouts and distances never have three decimals, so there 1,234 is clear.
create or replace temp macro without_thousands(cell, unit) as
regexp_replace(regexp_replace(cell, unit, '', 'g'), '^([1-9]\d{0,2})[, ](\d{3})$', '\1\2');

create or replace temp macro read_payout(row_no, field, cell) as case
    when is_blank(cell) or as_number(cell) = 0 then null
    when as_number(without_thousands(cell, '円|¥')) between 20 and 1e8 then as_number(without_thousands(cell, '円|¥'))
    else refuse(row_no, field, cell, 'write what a bet of 100 was paid, such as 350')
end;

create or replace temp macro shows_withdrawn(cell) as coalesce(cell in ('----', '****', '取消', '除外'), false);

create or replace temp macro read_odds(row_no, field, cell) as case
    when is_blank(cell) or shows_withdrawn(cell) or try_cast(cell as double) = 0 then null
    else read_number(row_no, field, cell, 1, 100000)
end;

-- JV-Data writes odds as four digits of tenths. 0035 proves that, 3.5 or 12 disproves it, and 1234 could be either.
create or replace temp macro shows_tenths(cell) as case
    when coalesce(try_cast(cell as double), 0) = 0 then null
    when not regexp_full_match(cell, '\d{4}') then false
    when starts_with(cell, '0') then true
end;

create or replace temp macro as_time(cell, zone) as case
    when regexp_matches(cell, '^\d{4}[-/].*:\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)$')
        then timezone(zone, try_cast(regexp_replace(cell, ' ([-+Z])', '\1') as timestamptz))
    when regexp_full_match(cell, '\d{4}[-/]\d\d?[-/]\d\d?([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)?')
        then try_cast(cell as timestamp)
    when regexp_full_match(cell, '\d{8}(\.0)?') then try_strptime(cell[1:8], '%Y%m%d')
    when regexp_full_match(cell, '\d{12}|\d{14}') then try_strptime(rpad(cell, 14, '0'), '%Y%m%d%H%M%S')
    when regexp_matches(cell, '\d{4}') then try_strptime(regexp_replace(cell, '\(.\)', ''), [
            '%Y年%m月%d日', '%Y年%m月%d日 %H:%M', '%Y年%m月%d日 %H:%M:%S', '%Y年%m月%d日 %H時%M分',
            '%d %b %Y', '%d %b %Y %H:%M', '%d %b %Y %H:%M:%S', '%d %B %Y', '%d %B %Y %H:%M', '%d %B %Y %H:%M:%S',
            '%Y.%m.%d', '%Y.%m.%d %H:%M', '%Y.%m.%d %H:%M:%S'
        ])
end;

create or replace temp macro checked_time(row_no, field, cell, moment) as case
    when year(moment) between 1900 and 2200 then moment
    when not is_blank(cell) then refuse(
            row_no, field, cell, 'write a real date with the year first, such as 2025-12-28 or 2025-12-28 15:40'
        )
end;

-- A key in several columns becomes an id whose form cannot be mistaken.
create or replace temp macro key_part(row_no, field, cell) as
two_digits(read_whole(row_no, field, regexp_replace(cell, '[Rr回]$|日目?$', ''), 1, 99));

create or replace temp macro joined_key(ymd, year, venue, meeting, day, race) as coalesce(
    if(length(venue) = 2, ymd || venue || meeting || day || race, null),
    ymd || '-' || venue || '-' || race,
    year || '-' || venue || '-' || meeting || '-' || day || '-' || race
);

-- The race and horse of each row, beside its other cells. Rows with nothing in their key are checked later.
create or replace temp macro keyed_cells(cells, has_race_id, has_horse_no, max_horse_no, zone) as table
    with dated as (
        select
            *,
            coalesce(race_date, split_part(year, '.', 1) || lpad(split_part(month_day, '.', 1), 4, '0')) as date_cell,
            -- A date stored as midnight in some zone is that date in every zone.
            as_time(regexp_replace(date_cell, '[ T]00:00:00.*', ''), zone) as date_read
        from query_table(cells)
    )

    select
        *,
        checked_time(row_no, 'race_date', date_cell, date_read)::date as day_of_race,
        case
            when not has_race_id
                then joined_key(
                        strftime(checked_time(row_no, 'race_date', date_cell, date_read), '%Y%m%d'),
                        read_whole(row_no, 'year', year, 1900, 2200),
                        coalesce(jra_venue_code(venue), nullif(venue, '')),
                        key_part(row_no, 'meeting', meeting),
                        key_part(row_no, 'day', day),
                        key_part(row_no, 'race_no', race_no)
                    )
            when ends_with(race_id, '.0') then regexp_replace(race_id, '^(\d{1,16})\.0$', '\1')
            -- A real number holds 16 digits of this size exactly, and no more.
            when contains(race_id, 'e+') and regexp_full_match(race_id, '\d\.\d{9,15}e\+1[0-5]')
                then race_id::double::bigint::varchar
            else race_id
        end as given_race_id,
        case
            when has_horse_no then coalesce(
                    read_whole(row_no, 'horse_no', horse_no, 0, max_horse_no),
                    refuse(row_no, 'horse_no', horse_no, 'every row needs one')
                )
        end as horse
    from dated;

-- Add one batch of cells to incoming_rows.
create or replace temp macro status_named(cell) as case
    when cell in ('entered', 'finished', 'did_not_finish', 'disqualified', 'scratched') then cell
    when cell in ('取消', '出走取消', '除外', '発走除外', '競走除外', '取', '除', 'scr') then 'scratched'
    when cell in ('中止', '競走中止', '中', 'dnf', 'did not finish') then 'did_not_finish'
    when cell in ('失格', '失', 'dq') then 'disqualified'
end;

-- incoming_races and incoming_runners, from the rows of one results file.
create or replace temp macro agreed(id, field, cell, row_no) as if(
    min(cell) = max(cell) or min(cell) is null,
    min(cell),
    error(format(
        'rows {} and {} give race {} a different {}: {} and {}.',
        arg_min(row_no, cell), arg_max(row_no, cell), id, field, min(cell)::varchar, max(cell)::varchar
    ))
);
