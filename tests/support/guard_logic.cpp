// The guard's logic, compiled once for the tests that link it.
#define UNWEDGE_IMPLEMENTATION
#include <unwedge/unwedge.hpp>
