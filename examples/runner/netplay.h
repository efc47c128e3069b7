// Two processes play one scene by rollback, over a bad connection.
#ifndef RUNNER_NETPLAY_H
#define RUNNER_NETPLAY_H

#include "runner/run.h"

void netplay(struct run *run);

#endif
