sources += files('tire_def.c')
sources += files('driveline_def.c')
sources += files('geometry.c')
sources += files('soft_model.c', 'truck.c')
