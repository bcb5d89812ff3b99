// The library's version. The build reads it from here.
#pragma once

#define UNWEDGE_VERSION_MAJOR 1
#define UNWEDGE_VERSION_MINOR 3
#define UNWEDGE_VERSION_PATCH 0

/// For `#if`: 1.2.3 is 10203.
#define UNWEDGE_VERSION (UNWEDGE_VERSION_MAJOR * 10000 + UNWEDGE_VERSION_MINOR * 100 + UNWEDGE_VERSION_PATCH)
