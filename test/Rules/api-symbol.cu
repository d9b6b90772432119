// RUN: check-rule %s %t
// RUN: %hipnvcc -c %t/out/api-symbol.cu -o /dev/null

namespace tuning {
__constant__ int limit;
}
__device__ float *buffer, table[4];

void upload(int n, float *memory, const void *chosen) {
  cudaMemcpyToSymbol(tuning::limit, &n, sizeof n);
  // CHECK: hipMemcpyToSymbol(HIP_SYMBOL(tuning::limit), &n, sizeof n);
  cudaMemcpyToSymbolAsync(buffer, &memory, sizeof memory);
  // CHECK: hipMemcpyToSymbolAsync(HIP_SYMBOL(buffer), &memory, sizeof memory, 0, hipMemcpyHostToDevice);
  cudaMemcpyFromSymbol(&memory, buffer, sizeof memory);
  // CHECK: hipMemcpyFromSymbol(&memory, HIP_SYMBOL(buffer), sizeof memory);

  cudaMemcpyToSymbol(table, memory, 16);
  // CHECK: hipMemcpyToSymbol(table, memory, 16);
  cudaMemcpyToSymbol(chosen, &n, sizeof n);
  // CHECK: hipMemcpyToSymbol(chosen, &n, sizeof n);
}

void hidden(const void *buffer, int n) { cudaMemcpyToSymbol(buffer, &n, sizeof n); }
// CHECK: { hipMemcpyToSymbol(buffer, &n, sizeof n); }
