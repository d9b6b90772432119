#include <cuda_runtime.h>

#include "lanes.h"

int main() { return launchSum(nullptr, nullptr, 32) != cudaSuccess; }
