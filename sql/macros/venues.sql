-- Japan's racecourses by JV-Data's codes, and the market that each belongs to.
create or replace temp macro two_digits(n) as lpad(n::varchar, 2, '0');

-- Each course's code, its name here, and its other spellings. The single letters are TARGET's.
-- Local racing has borrowed four of JRA's courses, under codes of its own. Their plain names mean JRA's meetings.
-- Obihiro is 83 in UmaConn, 33 in JV-Data and 65 at netkeiba.
create or replace temp macro venue_spellings() as string_split(
    '01 sapporo 札幌 札 1,02 hakodate 函館 函 2,03 fukushima 福島 福 3,04 niigata 新潟 新 4,05 tokyo 東京 東 5,'
    || '06 nakayama 中山 中 6,07 chukyo 中京 名 7,08 kyoto 京都 京 8,09 hanshin 阪神 阪 9,10 kokura 小倉 小,'
    || '30 mombetsu 門別 monbetsu,31 kitami 北見,32 iwamizawa 岩見沢,34 asahikawa 旭川,35 morioka 盛岡,'
    || '36 mizusawa 水沢,37 kaminoyama 上山,38 sanjo 三条,39 ashikaga 足利,40 utsunomiya 宇都宮,41 takasaki 高崎,'
    || '42 urawa 浦和,43 funabashi 船橋,44 oi 大井 ohi ooi,45 kawasaki 川崎,46 kanazawa 金沢,47 kasamatsu 笠松,'
    || '48 nagoya 名古屋,49 kimiidera 紀三井寺,50 sonoda 園田,51 himeji 姫路,52 masuda 益田,53 fukuyama 福山,'
    || '54 kochi 高知 kouchi,55 saga 佐賀,56 arao 荒尾,57 nakatsu 中津,'
    || '58 sapporo(nar) 札幌(地方) 札幌(地),59 hakodate(nar) 函館(地方) 函館(地),'
    || '60 niigata(nar) 新潟(地方) 新潟(地),61 chukyo(nar) 中京(地方) 中京(地),'
    || '83 obihiro 帯広 帯広ば 帯広(ば) ばんえい帯広 ばんえい十勝 33 65',
    ','
);

-- DuckDB works out these lists once, as they do not depend on the row.
create or replace temp macro venue_entry(word) as
flatten(list_transform(
    venue_spellings(), lambda entry: list_transform(string_split(entry, ' '), lambda spelling: entry)
))[list_position(flatten(list_transform(venue_spellings(), lambda entry: string_split(entry, ' '))), word)];

create or replace temp macro venue_name(code) as split_part(venue_entry(code), ' ', 2);

create or replace temp macro jra_codes() as '(0[1-9]|10)';

create or replace temp macro local_codes() as '([3-5]\d|6[015]|83)';

create or replace temp macro is_local(code) as coalesce(regexp_full_match(code, local_codes()), false);

-- The plain name of a borrowed course fits its local code too, and 名 can stand for Nagoya.
create or replace temp macro fits_venue(code, venue_code) as
code = venue_code or code || venue_code in ('5801', '5902', '6004', '6107', '4807');

-- NULL unless the course is Japanese. The name may stand between the meeting and its day, as in 1回東京2日 and 1東2.
create or replace temp macro venue_code_of(name) as venue_entry(regexp_replace(
    replace(translate(lower(name), 'ō（）', 'o()'), ' (', '('),
    '^\s*(?:jra\s*|nar\s+)?(?:(?:第?\p{Nd}+回?\s*)?([\p{Han}\p{Hiragana}()]+?)(?:競馬場?)?\s*'
    || '(?:第?[\p{Nd}a-c]\p{Nd}?(?:日目?)?)?|([a-z()]+?)(?:[ _]?race ?(?:course|track))?|(\d\d?)(?:\.0)?)\s*$',
    '\1\2\3'
))[1:2];

create or replace temp macro market_of_code(code) as
case when code <= '10' then 'jra' when code = '83' then 'banei' when code is not null then 'nar' end;

create or replace temp macro market_abroad(venue) as if(
    regexp_full_match(venue, '(?i)(st|hv|sha[-_ ]?tin|happy[-_ ]?valley|沙田|跑[馬马]地|快活谷)(\W*race ?course|[馬马][場场])?'),
    'hong_kong',
    null
);
