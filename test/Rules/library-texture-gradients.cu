// RUN: check-rule %s %t
__global__ void k(float *out, cudaTextureObject_t t, float2 d, float4 e) {
  // DIAG: :[[@LINE+1]]:12: warning: gradients that lie close to a boundary between levels can pick another level
  out[0] = tex2DGrad<float>(t, 0, 0, d, d);
  // DIAG: :[[@LINE+1]]:12: warning: gradients that lie close
  out[1] = tex2DGrad<float>(t, 1, 1, d, d);
  // DIAG: :[[@LINE+1]]:12: warning: the level that NVIDIA takes from a cubemap's gradients
  out[2] = texCubemapGrad<float>(t, 1, 0, 0, e, e);
  out[3] = tex2DLod<float>(t, 0, 0, 1);
}
