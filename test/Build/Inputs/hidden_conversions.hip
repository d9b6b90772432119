// Instantiates the helpers for 16-bit floats.
template <class Half, class Pair> __global__ void use(Half *h, Pair *p, int *n) {
  using namespace hipshift;
  h[0] = hfma_relu(hadd_sat(h[1], h[2]), hmax_nan(h[3], hmul_rn(h[4], h[5])), htanh(h[6]));
  p[0] = hcmadd(hfma2_sat(p[1], hmin2(p[2], p[3]), hsub2_rn(p[4], p[5])), hisnan2(p[6]), h2tanh(p[7]));
  n[0] = hisinf(h[1]) + hltu(h[1], h[2]) + hge2_mask(p[1], p[2]) + hbeq2(p[1], p[2]);
  hipshift::atomicAdd(h, h[1]);
  hipshift::atomicAdd(p, p[1]);
}
template __global__ void use(__half *, __half2 *, int *);
template __global__ void use(__hip_bfloat16 *, __hip_bfloat162 *, int *);
