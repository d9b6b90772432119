// hipshift: off
// CUB's CubDebugExit, which hipCUB lacks.

#ifndef HIPSHIFT_CUB_DEBUG_H
#define HIPSHIFT_CUB_DEBUG_H

#include <stdlib.h>

#define HIPSHIFT_CUB_DEBUG_EXIT(status)                                        \
  if (HipcubDebug(status)) {                                                   \
    exit(1);                                                                   \
  }

#endif // HIPSHIFT_CUB_DEBUG_H
