// hipshift: off
// For portable style: lets AMD find hipCUB under CUB's name.
#ifndef HIPSHIFT_CUB_NAMES_H
#define HIPSHIFT_CUB_NAMES_H

#if defined(__HIP__)
#include <hipcub/hipcub.hpp>

namespace cub = hipcub;
#endif

#endif // HIPSHIFT_CUB_NAMES_H
