sources += files('contact_solver.c', 'continuous.c', 'islands.c', 'rows.c')
lane_sources += files('contact_block_lanes.c', 'contact_solver_lanes.c', 'motion_lanes.c')
sources += files('direct.c')
