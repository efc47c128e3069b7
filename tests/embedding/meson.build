# The first day of each kind of user. Those that take long are in `slow`, which tests/run calls.
test('headers', find_program('headers'), suite: ['project', 'embedding'], timeout: 300)
test(
  'install',
  find_program('install'),
  args: meson.project_build_root(),
  depends: [kingpin.get_shared_lib(), kingpin.get_static_lib()],
  suite: ['project', 'embedding'],
  timeout: 300,
)
