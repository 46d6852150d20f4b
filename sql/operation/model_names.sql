select model from predictions union select model from models order by model
