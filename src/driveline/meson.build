sources += files('driveline.c', 'driveline_def.c', 'driver.c', 'gearbox.c')
lane_sources += files('shafts_lanes.c')
