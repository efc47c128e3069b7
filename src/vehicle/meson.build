sources += files('tire_def.c', 'tire_file.c')
