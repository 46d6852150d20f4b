-- A query cannot be undone, so what it said before and has since replaced can never return.
-- Reads: contested_races, imports, predictions.
delete from stated_predictions where rowid in (
        with queried as (
            select stated.rowid as stated_row, stated.*
            from stated_predictions as stated
            semi join contested_races using (model, race_id)
            where import_no in (select import_no from imports where not is_file)
            qualify import_no < max(import_no) over (partition by model, race_id, horse_no, predicted_at)
        )

        select stated_row from queried anti join predictions using (model, race_id, horse_no, import_no)
    )
