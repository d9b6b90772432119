// hipshift: off
// nvcc only warns when braces narrow a value. This makes Clang as lenient, for
// the macros and templates in which no one cast is right.

#ifndef HIPSHIFT_NARROWING_H
#define HIPSHIFT_NARROWING_H

#if defined(__clang__)
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif

#endif // HIPSHIFT_NARROWING_H
