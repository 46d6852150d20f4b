-- JRA's race ids. Every form gives one or both of two keys:
-- the day key, YYYY MMDD VV RR, and the meeting key, YYYY VV KK NN RR (V venue, K meeting, N its day, R race).
create or replace temp macro jra_venues() as
['sapporo', 'hakodate', 'fukushima', 'niigata', 'tokyo', 'nakayama', 'chukyo', 'kyoto', 'hanshin', 'kokura'];

create or replace temp macro two_digits(n) as lpad(n::varchar, 2, '0');

create or replace temp macro jra_venue_code(name) as two_digits(coalesce(
    list_position(jra_venues(), lower(name)),
    list_position(['札幌', '函館', '福島', '新潟', '東京', '中山', '中京', '京都', '阪神', '小倉'], replace(name, '競馬場', '')),
    try_cast(regexp_extract(name, '^(\d\d?)(\.0)?$', 1) as integer)
));

create or replace temp macro day_key(id) as nullif(regexp_extract(
    case
        when length(id) = 12 then id
        when regexp_full_match(id, '\d{16}') then id[1:10] || id[15:16]
        when regexp_full_match(id, '\d{8}[-_]\d\d[-_]\d\d') then translate(id, '-_', '')
    end,
    '^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(0[1-9]|10)\d\d$'
), '');

create or replace temp macro meeting_key(id) as nullif(regexp_extract(
    case
        when length(id) = 12 then id
        when regexp_full_match(id, '\d{16}') then id[1:4] || id[9:16]
        when regexp_full_match(id, '\d{4}(-\d\d){4}') then replace(id, '-', '')
        when regexp_full_match(id, '\d{4}[[:xdigit:]]{2}\d\d')  -- TARGET and JRDB: VV YY K N RR, K and N in hex
            then if(id[3:4] < '70', '20', '19') || id[3:4] || id[1:2]
                || two_digits(try_cast('0x' || id[5] as integer)) || two_digits(try_cast('0x' || id[6] as integer))
                || id[7:8]
    end,
    '^(19|20)\d\d(0[1-9]|10)(0[1-9]|[1-9]\d){2}\d\d$'
), '');
