// RUN: check-rule %s %t

static void upload(int *to, int value) { cudaMemcpy(to, &value, 4, cudaMemcpyHostToDevice); }

void during(cudaStream_t stream, cudaGraph_t *graph, int *p) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  // DIAG: :[[@LINE+1]]:3: warning: ROCm refuses 'cudaMemcpy' while any stream is captured
  upload(p, 1);
  cudaStreamEndCapture(stream, graph);
}

void around(cudaStream_t stream, cudaGraph_t *graph, int *p) {
  upload(p, 1);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  cudaMemsetAsync(p, 0, 4, stream);
  cudaStreamEndCapture(stream, graph);
  upload(p, 2);
}
