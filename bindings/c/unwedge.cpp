// The one source of the library unwedge_c.
#define UNWEDGE_C_IMPLEMENTATION
#include <unwedge/c/unwedge.h>
