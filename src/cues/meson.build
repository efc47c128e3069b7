sources += files('camera.c', 'cues.c')
