// Checks of the library's own invariants. Bad input never trips one: it is refused with an outcome.
#pragma once

/// Define it before including unwedge to use the game's own assertion, or as nothing to turn the checks off.
#ifndef UNWEDGE_ASSERT
#include <cassert>
#define UNWEDGE_ASSERT(condition) assert(condition)
#endif
