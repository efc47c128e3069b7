sources += files(
  'blueprint.c',
  'file_read.c',
  'file_sections.c',
  'file_values.c',
  'file_write.c',
  'presets.c',
)
