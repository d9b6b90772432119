// hipshift: off
// For a program's own overload of a function that HIP has and CUDA lacks, such
// as atomicMax on floats.

#ifndef HIPSHIFT_PREFERRED_H
#define HIPSHIFT_PREFERRED_H

// To Clang, a function with this attribute is another overload than one without
// it, and the better of the two.
#if defined(__HIP__)
#define HIPSHIFT_PREFERRED __attribute__((enable_if(true, "")))
#else
#define HIPSHIFT_PREFERRED
#endif

#endif // HIPSHIFT_PREFERRED_H
