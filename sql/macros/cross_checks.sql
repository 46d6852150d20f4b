-- What the checks share. A book is one set of a race's win odds; these stand for the times of the two that have none.
create or replace temp macro card_time() as '-infinity'::timestamp;

create or replace temp macro final_time() as 'infinity'::timestamp;

create or replace temp macro real_time(book_at) as if(isfinite(book_at), book_at, null);

-- No racecourse's clock is so far ahead of calib's.
create or replace temp macro is_future(day, now, hours_ahead) as day > (now + to_hours(hours_ahead))::date;

-- A book with a gap can still be shown, where there is no other. The rest are never used.
create or replace temp macro is_usable(doubt) as doubt is null or doubt in ('missing_price', 'unknown_horse');

-- What a winner was paid, as a multiple of its odds; 1 where a dead heat or the cap on odds explains the difference.
create or replace temp macro payout_ratio(payout, odds, n_winners) as case
    when payout < odds * 100 and n_winners > 1 and payout * 8 >= odds * 100 then 1
    when payout > odds * 100 and odds = 999.9 then 1
    else payout / 100 / odds
end;

-- A price's minutes before the start. It is at least as old as its import, whatever time it is stamped with.
create or replace temp macro price_age(observed_at, imported_at, starts_at, clock_lead) as
greatest(epoch(starts_at - least(observed_at, imported_at + clock_lead)) / 60, 0);
