// hipshift: off
// Clang makes errors of these, where nvcc warns at most.

#ifndef HIPSHIFT_LENIENT_H
#define HIPSHIFT_LENIENT_H

#ifdef __clang__
#pragma clang diagnostic ignored "-Waddress-of-temporary"
#pragma clang diagnostic ignored "-Wincrement-bool"
#pragma clang diagnostic ignored "-Winvalid-constexpr"
#if __has_warning("-Wreturn-mismatch")
#pragma clang diagnostic ignored "-Wreturn-mismatch"
#else
#pragma clang diagnostic ignored "-Wreturn-type"
#endif
#endif

#endif // HIPSHIFT_LENIENT_H
