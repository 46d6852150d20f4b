-- Japanese race ids. Every form gives one or both of two keys:
-- the day key, YYYY MMDD VV RR, and the meeting key, YYYY VV KK NN RR (V venue, K meeting, N its day, R race).
-- A local (NAR) race has a day key only: its meeting key would look like netkeiba's id for another day.

-- NULL unless the venue is JRA's.
create or replace temp macro jra_venue_code(name) as regexp_extract_all(venue_code_of(name), jra_codes())[1];

create or replace temp macro date_digits() as '(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])';

create or replace temp macro id_in_address(id) as regexp_extract(id, '(?:race_id=|/race/)(\d{12})(?:\D|$)', 1);

-- netkeiba's local ids are YYYY VV MMDD RR. No month and no course of JRA's is numbered 30 or more.
create or replace temp macro local_day_key(digits) as regexp_extract_all(
    regexp_replace(digits, '^(\d{4})([3-8]\d)(\d{4})(\d\d)$', '\1\3\2\4'), '^\d{8}' || local_codes() || '\d\d$'
)[1];

-- Both keys are the first match or NULL. `nullif` would bind the whole expression twice.
create or replace temp macro day_key(id) as regexp_extract_all(
    regexp_replace(
        case
            when regexp_full_match(id, '\d{12}') then coalesce(local_day_key(id), id)
            when regexp_full_match(id, '\d{16}') then id[1:10] || id[15:16]
            when regexp_full_match(id, '\d{8}[-_]\d\d[-_]\d\d') then translate(id, '-_', '')
            when id_in_address(id) <> '' then local_day_key(id_in_address(id))
            when not regexp_matches(id, '^\d{4}.*\pL') then null  -- Spares most foreign ids the slow reading below.
            else list_transform(  -- The venue by name, as in 20260419_HANSHIN_01 and 2026-04-19 阪神1R.
                    [regexp_extract(
                        regexp_replace(id, '^(\d{8}\pL\pL)\d{4}(\d\d)$', '\1\2'),  -- 20200102大井150311
                        '^(\d{4})[-/]?(\d\d)[-/]?(\d\d)[-_ ]?(\pL[\pL()（） ]*?|\d\d?回\pL+\d\d?日目?)'
                        || '[-_ ]?[Rr]?(\d\d?)[Rr]?$',
                        ['y', 'm', 'd', 'v', 'r']
                    )],
                    lambda got: got['y'] || got['m'] || got['d'] || venue_code_of(got['v']) || two_digits(got['r'])
                )[1]
        end,
        '^(\d{8})(?:33|65)', '\183'  -- Obihiro's other codes.
    ),
    '^' || date_digits() || '(' || jra_codes() || '|' || local_codes() || ')\d\d$'
)[1];

create or replace temp macro is_local_key(day_key) as is_local(day_key[9:10]);

-- A stored race's day key, given that of its id, if that is local and its date and venue bear it out.
create or replace temp macro local_race_key(day_key, race_date, venue, venue_code) as if(
    is_local_key(day_key) and starts_with(day_key, strftime(race_date, '%Y%m%d'))
    and (venue is null or fits_venue(day_key[9:10], venue_code)),
    day_key,
    null
);

create or replace temp macro meeting_key(id) as regexp_extract_all(
    case
        when regexp_full_match(id, date_digits() || local_codes() || '\d\d') then null  -- No meeting has 30 days.
        when length(id) = 12 then id
        when regexp_full_match(id, '\d{16}') then id[1:4] || id[9:16]
        when regexp_full_match(id, '\d{4}(-\d\d){4}') then replace(id, '-', '')
        when regexp_full_match(id, '\d{4}[[:xdigit:]]{2}\d\d')  -- TARGET and JRDB: VV YY K N RR, K and N in hex
            then if(id[3:4] < '70', '20', '19') || id[3:4] || id[1:2]
                || two_digits(try_cast('0x' || id[5] as integer)) || two_digits(try_cast('0x' || id[6] as integer))
                || id[7:8]
        else id_in_address(id)
    end,
    '^(19|20)\d\d(0[1-9]|10)(0[1-9]|[1-9]\d){2}\d\d$'
)[1];

-- TARGET's ids of 10 and 18 characters end in the horse's number.
create or replace temp macro ends_in_horse(id) as
length(id) in (10, 18) and regexp_matches(id, '^[[:xdigit:]]+\d\d$')
and (meeting_key(id[:-3]) is not null or regexp_full_match(id, date_digits() || local_codes() || '\d{8}'));
