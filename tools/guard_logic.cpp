// The guard's logic, compiled once and optimised, for the tools and tests that link it.
#define UNWEDGE_IMPLEMENTATION
#include <unwedge/unwedge.hpp>
