delete from diagnoses
