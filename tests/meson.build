cmocka = dependency('cmocka')
subdir('support')

# Each folder adds its test programs, one C file each, by their names without ".c".
test_programs = {}
subdir('unit')
subdir('physics')
subdir('abi')
subdir('fuzz')

foreach folder, names : test_programs
  foreach name : names
    test(
      folder / name,
      executable(
        (folder / name).underscorify(),
        folder / name + '.c',
        dependencies: [support_dep, dependency('threads')],
      ),
      suite: folder,
      timeout: 300,
    )
  endforeach
endforeach

executable('write_save', 'saves/write_save.c', dependencies: support_dep)

subdir('checks')
subdir('embedding')
