// The library unwedge_c, all but its conformance kit.
#define UNWEDGE_C_IMPLEMENTATION
#include <unwedge/c/unwedge.h>
