sources += files(
  'body_def.c',
  'body_mass.c',
  'broad_phase.c',
  'ground.c',
  'clearance.c',
  'impact.c',
  'manifold.c',
  'narrow_phase.c',
  'pairs.c',
  'scene.c',
  'tree.c',
  'visit.c',
)
sources += files('collider.c', 'flags.c', 'query.c')
lane_sources += files('bounds_lanes.c')
