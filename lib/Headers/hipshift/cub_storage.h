// hipshift: off
// For a block collective whose storage has just been used. In hipCUB other
// threads may still be reading it.
#ifndef HIPSHIFT_CUB_STORAGE_H
#define HIPSHIFT_CUB_STORAGE_H

#if defined(__HIP__)
#define HIPSHIFT_AFTER_BARRIER(...) (__syncthreads(), __VA_ARGS__)
#else
#define HIPSHIFT_AFTER_BARRIER(...) __VA_ARGS__
#endif

#endif // HIPSHIFT_CUB_STORAGE_H
