create table state_cards (
    model varchar not null,
    race_id varchar not null,
    fingerprint varchar not null
);

comment on table state_cards is 'One row per model and recent race with no result: the inputs that its published numbers rest on.';
comment on column state_cards.model is 'The model''s name.';
comment on column state_cards.race_id is 'The race.';
comment on column state_cards.fingerprint is 'As in card_fingerprints when the race was scored.';
