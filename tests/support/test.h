// All that a test program needs.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "support/allocator.h"
#include "support/check.h"
#include "support/data.h"
#include "support/random.h"

#include "kingpin/kingpin.h"

#endif
