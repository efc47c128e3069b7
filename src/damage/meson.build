sources += files(
  'crowding.c',
  'debris.c',
  'field.c',
  'impacts.c',
  'masses.c',
  'record.c',
  'settings.c',
  'survey.c',
)
