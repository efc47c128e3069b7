# A scene is one file here and one line in scenes.h; a manoeuvre, one file and one line in
# manoeuvres.h.
runner_scenes = files(
  'scenes/articulate.c',
  'scenes/haul.c',
  'scenes/hydros.c',
  'scenes/crash.c',
  'scenes/showcase.c',
  'scenes/wreckage.c',
  'scenes/skittles.c',
  'scenes/terrain.c',
)
runner_manoeuvres = files(
  'manoeuvres/airborne.c',
  'manoeuvres/braking.c',
  'manoeuvres/circle.c',
  'manoeuvres/coast_down.c',
  'manoeuvres/cornering.c',
  'manoeuvres/ride.c',
  'manoeuvres/rigid_bodies.c',
  'manoeuvres/slope.c',
  'manoeuvres/split_friction.c',
  'manoeuvres/standing.c',
  'manoeuvres/tire_table.c',
  'manoeuvres/towing.c',
)

runner = executable(
  'kingpin-run',
  runner_scenes,
  runner_manoeuvres,
  files(
    'cars.c',
    'drive.c',
    'duel.c',
    'garage.c',
    'main.c',
    'modes.c',
    'netplay.c',
    'options.c',
    'picture.c',
    'portrait.c',
    'report.c',
    'run.c',
    'svg.c',
    'telemetry.c',
    'track.c',
    'trucks.c',
    'validate.c',
    'wire.c',
  ),
  dependencies: common_dep,
)
test('validation', runner, args: 'validate', suite: ['physics', 'long'], timeout: 600, priority: 1)
