add_languages('cpp', native: false)

# A scene is one file here, and one line in scenes.h.
bench_scenes = files(
  'scenes/chain.c',
  'scenes/convex_pile.c',
  'scenes/convoy.c',
  'scenes/crumple.c',
  'scenes/fleet.c',
  'scenes/grounds.c',
  'scenes/net.c',
  'scenes/open_world.c',
  'scenes/pile.c',
  'scenes/pyramid.c',
  'scenes/ragdolls.c',
  'scenes/rays.c',
  'scenes/rollback.c',
  'scenes/scanned_road.c',
  'scenes/sleep.c',
  'scenes/town.c',
  'scenes/town_queries.c',
  'scenes/traffic.c',
  'scenes/trees.c',
  'scenes/trucks.c',
  'scenes/washer.c',
)

bench = executable(
  'bench',
  bench_scenes,
  files('../support/random.c', 'bullet.cpp', 'main.c', 'profile.c', 'sedans.c', 'stage.c', 'town.c'),
  c_args: ['-D_POSIX_C_SOURCE=200809L', '-DCHECKOUT="@0@"'.format(meson.project_source_root())],
  include_directories: include_directories('..'),
  dependencies: [dependency('bullet', include_type: 'system'), common_dep],
  override_options: ['cpp_std=c++17'],
)
