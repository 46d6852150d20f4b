select model, settings_digest from models
