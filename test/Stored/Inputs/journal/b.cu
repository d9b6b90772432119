cudaError_t b;
