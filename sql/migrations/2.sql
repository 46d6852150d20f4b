-- Format 1 to 2. Format 1 held notes and changes as English sentences only, so this is the one place that reads them.
alter table calibrated add column note_codes varchar;
alter table left_out add column code varchar;
alter table left_out add column example varchar;

create temp table format_1_notes as
select * from (
    values
    ('trained_on', 'the model was trained on this race'),
    ('leaked', 'too good to be honest'),
    ('short_history', 'earlier settled races within window_years'),
    ('just_changed', 'settled races since the model changed'),
    ('recent_change', 'as the model changed'),
    ('looks_odd', 'much flatter than usual'),
    ('partly_predicted', 'the model skipped some starters'),
    ('incomplete_field', 'starters that the results lack'),
    ('walkover', 'a single starter'),
    ('no_odds', 'starters have no odds'),
    ('broken_book', 'do not add up to a whole market'),
    ('short_odds_history', 'earlier settled races with odds'),
    ('only_cross_fitted', 'it uses earlier races only'),
    ('default_shrink', 'few past prices of this age'),
    ('no_place_bet', 'no place bet with'),
    ('outdated_place_odds', 'from before a scratch'),
    ('unmatched', 'no such horse in the results'),
    ('scratched', 'no row: scratched')
) as notes (code, phrase);

update calibrated set note_codes = coded.codes
from (
    select note, string_agg(code, ' ' order by strpos(note, phrase)) as codes
    from (select distinct note from calibrated) as notes
    inner join format_1_notes on contains(note, phrase)
    group by note
) as coded
where calibrated.note = coded.note;

update left_out set code = format_1_notes.code, example = nullif(split_part(reason, 'such as in race ', 2), '')
from format_1_notes
where contains(reason, phrase);

drop table temp.format_1_notes;

-- The next run takes the periods' sums again, as it does after any upgrade.
alter table state_periods drop column layout;
alter table state_periods drop column numbers;
alter table state_periods add column scale double;
alter table state_periods add column drift double[];
alter table state_periods add column first_result date;
alter table state_periods add column last_result date;
alter table state_periods add column statistics double[];
update state_periods set change = regexp_extract(change, 'level|spread|results');

alter table calibrated add column is_verified boolean;
alter table calibrated add column verdict varchar;
alter table calibrated add column commission double;
alter table calibrated add column ev_live double;
alter table calibrated add column ev_place_low double;
alter table calibrated add column ev_place_high double;
alter table calibrated add column stake_place double;
alter table forward_record add column ev_place_low double;
alter table forward_record add column ev_place_high double;
alter table forward_record add column stake_place double;
alter table forward_record add column commission double;
alter table predictions add column received_at timestamp;
alter table models add column is_reversed boolean;
alter table state_days add column version date;
alter table state_days add column is_reversed boolean;
alter table state_periods add column version date;
alter table state_bins add column version date;
alter table state_races drop column gain;
alter table state_races drop column gain_squared;
alter table state_races drop column random_log_loss;
alter table state_races add column version date;
alter table verdicts add column reason varchar;
alter table verdicts add column allows_stake boolean;
alter table verdicts add column n_verified bigint;
alter table verdicts add column odds_basis varchar;
alter table verdicts add column since date;
alter table model_comparison add column n_priced_races bigint;
alter table model_comparison add column gain double;
alter table model_comparison add column gain_low double;
alter table model_comparison add column gain_high double;
alter table model_comparison add column gain_difference double;
alter table model_comparison add column gain_difference_low double;
alter table model_comparison add column gain_difference_high double;

-- A prediction was held before the post if the forward record shows the probability that it still gives.
update predictions set received_at = held.recorded_at
from (
    select model, race_id, horse_no, min(recorded_at) as recorded_at
    from forward_record
    inner join calibrated using (model, race_id, horse_no, p_raw)
    semi join (
        select model, race_id, horse_no
        from predictions
        inner join models using (model)
        inner join calibrated using (model, race_id, horse_no)
        where models.kind <> 'win' or value = p_raw
    ) using (model, race_id, horse_no)
    group by model, race_id, horse_no
) as held
where
    predictions.model = held.model and predictions.race_id = held.race_id and predictions.horse_no = held.horse_no
    and predictions.predicted_at is null;

alter table races add column market varchar;
alter table runners add column card_odds double;
alter table imports add column imported_at timestamp;
alter table imports add column holds varchar;
alter table imports add column is_file boolean;
alter table imports add column rows_added bigint;
alter table imports add column rows_replaced bigint;
alter table imports add column undone_at timestamp;
alter table imports add column pattern varchar;

-- Later imports are merged over what format 1 held.
insert into stated_races by name
select
    *, 0 as import_no, race_id as given_race_id,
    race_id in (select race_id from runners where finish_pos = 1) as has_winner
from races;

insert into stated_runners by name
select * exclude (race_id, card_odds), 0 as import_no, race_id as given_race_id from runners;

-- Rows stand for all markets together until the next run parts them.
alter table calibrated add column market varchar default 'all';
alter table calibrated alter market drop default;
alter table fits add column market varchar default 'all';
alter table fits alter market drop default;
alter table models add column market varchar default 'all';
alter table models alter market drop default;
alter table metrics add column market varchar default 'all';
alter table metrics alter market drop default;
alter table reliability add column market varchar default 'all';
alter table reliability alter market drop default;
alter table returns add column market varchar default 'all';
alter table returns alter market drop default;
alter table daily_returns add column market varchar default 'all';
alter table daily_returns alter market drop default;
alter table verdicts add column market varchar default 'all';
alter table verdicts alter market drop default;
alter table diagnoses add column market varchar default 'all';
alter table diagnoses alter market drop default;
alter table left_out add column market varchar default 'all';
alter table left_out alter market drop default;
alter table state_bins add column market varchar default 'all';
alter table state_bins alter market drop default;
alter table state_races add column market varchar default 'all';
alter table state_races alter market drop default;
alter table state_days add column market varchar default 'all';
alter table state_days alter market drop default;
alter table state_periods add column market varchar default 'all';
alter table state_periods alter market drop default;
alter table state_statistics add column market varchar default 'all';
alter table state_statistics alter market drop default;
alter table metric_intervals add column market varchar default 'all';
alter table metric_intervals alter market drop default;
alter table brier_parts add column market varchar default 'all';
alter table brier_parts alter market drop default;
alter table corp_curves add column market varchar default 'all';
alter table corp_curves alter market drop default;
alter table calibration_over_time add column market varchar default 'all';
alter table calibration_over_time alter market drop default;
alter table segment_checks add column market varchar default 'all';
alter table segment_checks alter market drop default;
alter table method_comparison add column market varchar default 'all';
alter table method_comparison alter market drop default;
alter table model_comparison add column market varchar default 'all';
alter table model_comparison alter market drop default;

alter table fits add column learned_from varchar;
alter table fits add column n_priced_races integer;
alter table models add column members varchar[];
update fits set learned_from = 'results', n_priced_races = 0;
alter table fits alter train_from drop not null;
alter table fits alter train_to drop not null;
alter table state_periods add column changed_on date;
update state_periods set changed_on = first_day where change is not null;
alter table calibrated add column place_odds double;
alter table state_periods add column exotic_types varchar[];
alter table state_periods add column exotic_statistics double[];
