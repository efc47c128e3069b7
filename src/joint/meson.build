sources += files(
  'hydro.c',
  'joint.c',
  'joint_def.c',
  'law.c',
  'load.c',
  'measure.c',
  'mechanism.c',
  'props.c',
  'rig.c',
  'solve.c',
  'steady.c',
  'substep.c',
)
