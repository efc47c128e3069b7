sources += files('joint.c', 'law.c', 'load.c', 'measure.c', 'mechanism.c', 'solve.c', 'substep.c')
