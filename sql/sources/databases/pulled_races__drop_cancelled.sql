-- Leave out the races that were cancelled or deleted.
delete from pulled_races where stage = 9
