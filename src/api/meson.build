sources += files('tire_def.c')
