// RUN: check-rule %s %t
// RUN: not hipshift translate %s --rocm 7.0 2>%t.log | FileCheck %s --check-prefix=NEWER
// RUN: FileCheck %s --check-prefix=NEWER-DIAG --input-file %t.log --implicit-check-not="only from"

// DIAG: :[[@LINE+2]]:8: error: 'CUtensorMap' has no counterpart; AMD GPUs have no tensor memory accelerator; copy tiles
// NEWER-DIAG: error: 'CUtensorMap' has no counterpart
void f(CUtensorMap *map);

// DIAG: error: 'cudaRoundMode' has a counterpart, 'hipRoundMode', only from ROCm 7.0 on; pass --rocm 7.0
// CHECK: {{^}}cudaRoundMode mode;
// NEWER: {{^}}hipRoundMode mode;
cudaRoundMode mode;

// DIAG: :[[@LINE+3]]:{{.*}} warning: 'cudaInitDevice' has no counterpart
// DIAG: :[[@LINE+4]]:{{.*}} error: 'cudaInitDevice' has no counterpart
#ifdef _WIN32
void start() { cudaInitDevice(0, 0, 0); }
#else
void start() { cudaInitDevice(0, 0, 0); }
#endif

// DIAG: :[[@LINE+1]]:{{.*}} warning: 'cudaFuncGetName' has no counterpart
#define NEVER_USED(f) cudaFuncGetName(0, f)

#ifdef cudaArraySparse
unsigned tested_first = cudaArraySparse;
#endif

namespace mine {
int cudaGetKernel();
int kernel = cudaGetKernel();
} // namespace mine
