// What nvcc and the system declare, as far as the facts depend on it. The build
// precompiles this, and each parse reads it in place of every system header.
//
// Every function counts as both host and device code, here and in the project,
// so that no call is lost to an error about the wrong side.
#pragma clang force_cuda_host_device begin
#include "Standard.inc"
#include "Language.inc"
#include "Types.inc"
#include "Device.inc"
#include "Scalar.inc"
#include "Translated.inc"
