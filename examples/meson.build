# Programs of one file, by their names without ".c".
small_examples = [
  'hello_car',
  'preset_drive',
]

foreach name : small_examples
  program = executable(name, name + '.c', dependencies: kingpin_dep)
  test(name, program, suite: 'examples')
endforeach

subdir('runner')
