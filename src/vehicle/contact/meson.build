sources += files(
  'coulomb.c',
  'faces.c',
  'follow.c',
  'impulses.c',
  'nearby.c',
  'rays.c',
  'search.c',
  'single_plane.c',
  'spans.c',
  'touch.c',
)
lane_sources += files(
  'face_triangles_lanes.c',
  'faces_lanes.c',
  'rays_lanes.c',
  'standing_lanes.c',
  'triangles_lanes.c',
)
