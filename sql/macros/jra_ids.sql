-- JRA's race ids. Every form gives one or both of two keys:
-- the day key, YYYY MMDD VV RR, and the meeting key, YYYY VV KK NN RR (V venue, K meeting, N its day, R race).
create or replace temp macro jra_venues() as
['sapporo', 'hakodate', 'fukushima', 'niigata', 'tokyo', 'nakayama', 'chukyo', 'kyoto', 'hanshin', 'kokura'];

create or replace temp macro two_digits(n) as lpad(n::varchar, 2, '0');

-- Ten at a time, in the order of their codes. The single letters are TARGET's.
create or replace temp macro jra_venue_spellings() as jra_venues() || [
    '札幌', '函館', '福島', '新潟', '東京', '中山', '中京', '京都', '阪神', '小倉',
    '札', '函', '福', '新', '東', '中', '名', '京', '阪', '小',
    '1', '2', '3', '4', '5', '6', '7', '8', '9', '10'
];

-- NULL unless the venue is JRA's. The name may stand between the meeting and its day, as in 1回東京2日 and 1東2.
create or replace temp macro jra_venue_code(name) as two_digits((list_position(
    jra_venue_spellings(),
    regexp_replace(
        replace(lower(name), 'ō', 'o'),
        '^\s*(?:jra\s*)?(?:(?:第?\p{Nd}+回?\s*)?(\p{Han}+?)(?:競馬場?)?\s*(?:第?[\p{Nd}a-c]\p{Nd}?(?:日目?)?)?'
        || '|([a-z]+?)(?:[ _]?race ?(?:course|track))?|0?(\d\d?)(?:\.0)?)\s*$',
        '\1\2\3'
    )
) - 1) % 10 + 1);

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
