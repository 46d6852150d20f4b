-- JRA's race ids. Every form gives one or both of two keys:
-- the day key, YYYY MMDD VV RR, and the meeting key, YYYY VV KK NN RR (V venue, K meeting, N its day, R race).

-- NULL unless the venue is JRA's.
create or replace temp macro jra_venue_code(name) as regexp_extract_all(venue_code_of(name), '^(?:0.|10)$')[1];

-- Both keys are the first match or NULL. `nullif` would bind the whole expression twice.
create or replace temp macro day_key(id) as regexp_extract_all(
    case
        when regexp_full_match(id, '\d{12}') then id
        when regexp_full_match(id, '\d{16}') then id[1:10] || id[15:16]
        when regexp_full_match(id, '\d{8}[-_]\d\d[-_]\d\d') then translate(id, '-_', '')
        else list_transform(  -- The venue by name, as in 20260419_HANSHIN_01 and 2026-04-19 阪神1R.
                [regexp_extract(
                    id, '^(\d{4})[-/]?(\d\d)[-/]?(\d\d)[-_ ]?(\pL+?)[-_ ]?[Rr]?(\d\d?)[Rr]?$', ['y', 'm', 'd', 'v', 'r']
                )],
                lambda part: part['y'] || part['m'] || part['d'] || jra_venue_code(part['v']) || two_digits(part['r'])
            )[1]
    end,
    '^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(0[1-9]|10)\d\d$'
)[1];

create or replace temp macro meeting_key(id) as regexp_extract_all(
    case
        when length(id) = 12 then id
        when regexp_full_match(id, '\d{16}') then id[1:4] || id[9:16]
        when regexp_full_match(id, '\d{4}(-\d\d){4}') then replace(id, '-', '')
        when regexp_full_match(id, '\d{4}[[:xdigit:]]{2}\d\d')  -- TARGET and JRDB: VV YY K N RR, K and N in hex
            then if(id[3:4] < '70', '20', '19') || id[3:4] || id[1:2]
                || two_digits(try_cast('0x' || id[5] as integer)) || two_digits(try_cast('0x' || id[6] as integer))
                || id[7:8]
        else regexp_extract(id, '(?:race_id=|/race/)(\d{12})(?:\D|$)', 1)  -- A page of netkeiba.
    end,
    '^(19|20)\d\d(0[1-9]|10)(0[1-9]|[1-9]\d){2}\d\d$'
)[1];

-- TARGET's ids of 10 and 18 characters end in the horse's number.
create or replace temp macro ends_in_horse(id) as
length(id) in (10, 18) and regexp_matches(id, '^[[:xdigit:]]+\d\d$') and meeting_key(id[:-3]) is not null;
