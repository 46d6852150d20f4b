-- Reading the cells of a user's table, which arrive as trimmed text or NULL. A cell that could be misread is refused.
-- A macro is bound anew wherever it is used, so a costly one is called once and its result is passed on.

-- Where one line of a file holds a whole field, horse 7 of line 12 is row -1207.
create or replace temp macro line_of(row_no) as if(row_no < 0, -row_no // 100, row_no);

create or replace temp macro complaint(field, cell, why) as
format('{} is {}; {}.', field, if(cell <> '', '"' || left(cell, 60) || '"', 'empty'), why);

create or replace temp macro refuse_row(row_no, fault) as error(format('row {}: {}', line_of(row_no), fault));

create or replace temp macro refuse(row_no, field, cell, why) as refuse_row(row_no, complaint(field, cell, why));

-- Excel keeps 15 digits of a JV key's 16.
create or replace temp macro excel_hint(id) as if(
    regexp_full_match(id, '\d{14}10'),
    ' Excel turns races 11 and 12 into race 10: export the file again with the ids as text.',
    ''
);

-- 12,5 can only have a decimal comma and 1,234.5 only a thousands comma; 1,234 could have either.
create or replace temp macro respelled_number(cell) as case
    when regexp_full_match(cell, '[-−]?[1-9]\d{0,2},\d{3}') then null
    when regexp_full_match(cell, '[-−]?\d+,\d+([eE][-+]?\d+)?') then replace(cell, ',', '.')
    when regexp_full_match(cell, '[-−]?\d{1,3}(,\d{3})+\.\d+') then replace(cell, ',', '')
    else cell
end;

create or replace temp macro as_number(cell) as case
    when cell is not null
        then coalesce(try_cast(cell as double), try_cast(replace(respelled_number(cell), '−', '-') as double))
end;

create or replace temp macro as_whole(cell, low, high) as case
    when cell is null then null
    when try_cast(cell as double) between low and high and try_cast(cell as double) % 1 = 0 then cell::double::integer
end;

create or replace temp macro checked(row_no, field, cell, reading, why) as
if(reading is null and cell is not null, refuse(row_no, field, cell, why), reading);

-- Zero and the mark of a withdrawal are no price.
create or replace temp macro checked_odds(row_no, field, cell, amount) as case
    when amount between 1 and 100000 then amount
    when cell <> '----' and amount is distinct from 0
        then refuse(row_no, field, cell, 'write decimal odds from 1 to 100000, with no thousands separator')
end;

create or replace temp macro checked_payout(row_no, field, cell, amount) as case
    when amount > 0 and amount <= 1e8 then amount
    when cell is not null and amount is distinct from 0
        then refuse(row_no, field, cell, 'write what a bet of 100 was paid, such as 350')
end;

-- JV-Data writes odds as four digits of tenths. 0035 proves that, 3.5 or 12 disproves it, and 1234 could be either.
create or replace temp macro shows_tenths(cell) as case
    when coalesce(try_cast(cell as double), 0) = 0 then null
    when not regexp_full_match(cell, '\d{4}') then false
    when starts_with(cell, '0') then true
end;

create or replace temp macro as_time(cell, zone) as case
    when cell is null then null
    when regexp_full_match(cell, '(19|2[01])\d\d[-/]\d\d?[-/]\d\d?([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)?')
        then try_cast(cell as timestamp)
    when regexp_matches(cell, '^(19|2[01])\d\d[-/].*:\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)$')
        then timezone(zone, try_cast(regexp_replace(cell, ' ([-+Z])', '\1') as timestamptz))
    when regexp_full_match(cell, '(19|2[01])\d{6}(\.0|\d{4}|\d{6})?')
        then try_strptime(rpad(split_part(cell, '.', 1), 14, '0'), '%Y%m%d%H%M%S')
    when regexp_full_match(cell, '1[0-8]\d{8}(\d{3})?')  -- Seconds or milliseconds since 1970.
        then timezone(zone, to_timestamp(rpad(cell, 13, '0')::bigint / 1000))
    when regexp_matches(cell, '(^|\D)(19|2[01])\d\d') then try_strptime(regexp_replace(cell, '\(.\)', ''), [
            '%Y年%m月%d日', '%Y年%m月%d日 %H:%M', '%Y年%m月%d日 %H:%M:%S', '%Y年%m月%d日 %H時%M分',
            '%d %b %Y', '%d %b %Y %H:%M', '%d %b %Y %H:%M:%S', '%d %B %Y', '%d %B %Y %H:%M', '%d %B %Y %H:%M:%S',
            '%Y.%m.%d', '%Y.%m.%d %H:%M', '%Y.%m.%d %H:%M:%S', '%d-%b-%Y', '%b %d, %Y', '%B %d, %Y',
            '%Y-%m-%d %I:%M %p', '%Y-%m-%d %I:%M:%S %p', '%Y%m%d %H:%M', '%Y%m%d %H:%M:%S', '%Y%m%d_%H%M%S'
        ])
end;

create or replace temp macro as_time_of_day(cell) as case
    when cell is null then null
    when regexp_full_match(cell, '\d\d?:\d\d(:\d\d(\.\d+)?)?') then try_cast(cell as time)
    when regexp_full_match(cell, '\d{3,4}(\.0)?')
        then try_strptime(lpad(split_part(cell, '.', 1), 4, '0'), '%H%M')::time
    when regexp_full_match(cell, '(?i)[\d:]+ ?[ap]m')
        then try_strptime(replace(cell, ' ', ''), ['%I:%M%p', '%I:%M:%S%p'])::time
end;

-- JV-Data's MMDDhhmm, which has no year.
create or replace temp macro as_announced(cell) as
lpad(nullif(regexp_extract(cell, '^(?:0?\d|1[0-2])\d{6}$'), ''), 8, '0');

create or replace temp macro as_moment(cell, announced, day_of_race, race_day, zone) as coalesce(
    as_time(cell, zone),
    day_of_race + as_time_of_day(cell),
    try_strptime(year(race_day) - (month(race_day) = 1 and announced[1:2] = '12')::integer || announced, '%Y%m%d%H%M')
);

create or replace temp macro time_advice() as
'write a real date with the year first, such as 2025-12-28 or 2025-12-28 15:40';

-- The race and horse of each row, beside its other cells. `fault` is the complaint if they cannot be read.
-- Whether that refuses the table depends on what else the row holds.
create or replace temp macro keyed_cells(cells, has_race_id, has_horse_no, max_horse_no, zone) as table
    with dated as (
        select
            *,
            case
                when race_date is not null or year is null then race_date
                when month_day is not null then split_part(year, '.', 1) || lpad(split_part(month_day, '.', 1), 4, '0')
                else replace(year || '-' || month || '-' || day_of_month, '.0', '')
            end as date_cell,
            coalesce(venue, named_venue) as venue_cell
        from query_table(cells)
    ),

    parts as (
        select
            *,
            as_time(date_cell, zone)::date as day_of_race,
            if(named_venue is not null or not has_race_id, jra_venue_code(venue_cell), null) as venue_code,
            if(has_race_id, null, as_whole(year, 1900, 2200)) as year_part,
            if(has_race_id, null, two_digits(as_whole(coalesce(meeting, named_meeting), 1, 99))) as meeting_part,
            if(has_race_id, null, two_digits(as_whole(coalesce(day, named_day), 1, 99))) as day_part,
            if(has_race_id, null, two_digits(as_whole(race_no, 1, 99))) as race_part,
            as_whole(horse_no, 0, max_horse_no) as horse
        from dated
    ),

    spelled as (
        select
            *,
            strftime(day_of_race, '%Y%m%d') as ymd,
            coalesce(venue_code, two_digits(nullif(regexp_extract(venue, '^(\d\d?)(\.0)?$', 1), '')), venue_cell)
                as venue_part
        from parts
    )

    select
        *,
        case
            -- A key in several columns becomes an id whose form cannot be mistaken.
            when not has_race_id
                then coalesce(
                        if(
                            venue_code is not null or (length(venue_part) = 2 and meeting is not null),
                            ymd || venue_part || meeting_part || day_part || race_part, null
                        ),
                        ymd || '-' || venue_part || '-' || race_part,
                        year_part || '-' || venue_part || '-' || meeting_part || '-' || day_part || '-' || race_part
                    )
            when ends_with(race_id, '.0') then regexp_replace(race_id, '^(\d{1,16})\.0$', '\1')
            -- A real number holds 16 digits of this size exactly, and no more.
            when contains(race_id, 'e+') and regexp_full_match(race_id, '\d\.\d{9,15}e\+1[0-5]')
                then race_id::double::bigint::varchar
            else race_id
        end as given_race_id,
        case
            when date_cell is not null and day_of_race is null then complaint('race_date', date_cell, time_advice())
            when has_horse_no and horse is null
                then complaint('horse_no', horse_no, 'every row needs a whole number from 1 to ' || max_horse_no)
            when has_race_id and race_id is null then complaint('race_id', null, 'every row needs one')
            when race_no in ('11', '12', '11.0', '12.0') and excel_hint(race_id) <> ''
                then complaint('race_id', race_id, 'its race is ' || race_no) || excel_hint(race_id)
            when has_race_id then null
            when race_part is null then complaint('race_no', race_no, 'write 1 to 99')
            when venue_part is null then complaint('venue', null, 'every row needs one')
            when meeting is not null and meeting_part is null then complaint('meeting', meeting, 'write 1 to 99')
            when day is not null and day_part is null then complaint('day', day, 'write 1 to 99')
            when ymd is null and year is not null and year_part is null
                then complaint('year', year, 'write four digits')
            when ymd is null and year_part || meeting_part || day_part is null
                then complaint('race_date', null, 'every row needs one')
        end as fault
    from spelled;

-- The one value that the rows of a race give for a field.
create or replace temp macro agreed(id, field, cell, row_no) as if(
    min(cell) = max(cell) or min(cell) is null,
    min(cell),
    error(format(
        'rows {} and {} give race {} a different {}: {} and {}.{}',
        arg_min(row_no, cell), arg_max(row_no, cell), id, field, min(cell)::varchar, max(cell)::varchar,
        excel_hint(id)
    ))
);
