sources += files(
  'capacity.c',
  'edit_body.c',
  'edit_shape.c',
  'edit_wheel.c',
  'group.c',
  'grouping.c',
  'interpolate.c',
  'kernels.c',
  'passes.c',
  'rounds.c',
  'search.c',
  'step.c',
  'workers.c',
  'world.c',
)
sources += files('edit_owner.c', 'edit_part.c', 'step_damage.c')
sources += files('draw.c')
sources += files('edit_ramps.c', 'edit_rig.c')
sources += files('soft.c')
subdir('state')
