// hipshift: off
// Gives the program back the names of macros that HIP's headers leave behind.

#ifndef HIPSHIFT_UNDEFINE_H
#define HIPSHIFT_UNDEFINE_H

#if defined(__HIP__)
#include <hip/hip_runtime.h>

#undef HW_ID
#undef MASK1
#undef MASK2
#endif

#endif // HIPSHIFT_UNDEFINE_H
