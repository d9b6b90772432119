// hipshift: off
// For the default arguments of functions that C reads too.

#ifndef HIPSHIFT_DEFAULT_ARGUMENT_H
#define HIPSHIFT_DEFAULT_ARGUMENT_H

#ifdef __cplusplus
#define HIPSHIFT_DEFAULT(value) = value
#else
#define HIPSHIFT_DEFAULT(value)
#endif

#endif // HIPSHIFT_DEFAULT_ARGUMENT_H
