// RUN: check-rule %s %t --arch gfx90a --settings %S/Inputs/hardware-textures.yaml

void same_modes(cudaTextureDesc &texture) {
  texture.addressMode[0] = texture.addressMode[1] = cudaAddressModeWrap;
  texture.addressMode[2] = cudaAddressModeWrap;
  texture.maxAnisotropy = 0;
}

void refused(cudaTextureDesc &texture, cudaResourceDesc &resource, cudaChannelFormatDesc *format) {
  texture.addressMode[0] = cudaAddressModeWrap;
  // DIAG: :[[@LINE+1]]:11: warning: ROCm 6 uses 'addressMode[0]' for every axis
  texture.addressMode[1] = cudaAddressModeClamp;
  // DIAG: :[[@LINE+1]]:11: warning: ROCm refuses a texture whose 'maxAnisotropy' is not 0
  texture.maxAnisotropy = 16;
  // DIAG: :[[@LINE+2]]:24: warning: gfx90a refuses linear filtering of an array that has a depth
  // DIAG: :[[@LINE+1]]:24: warning: AMD's filter need not round as NVIDIA's does
  texture.filterMode = cudaFilterModeLinear;
  // DIAG: :[[@LINE+1]]:22: warning: ROCm refuses a pitch that is no multiple of 256 bytes
  resource.resType = cudaResourceTypePitch2D;
  // DIAG: :[[@LINE+1]]:11: warning: ROCm's border is always 0
  texture.borderColor[0] = 1;
  texture.borderColor[1] = 0.f;
  cudaArray_t cube;
  // DIAG: :[[@LINE+1]]:47: warning: ROCm refuses cubemaps
  cudaMalloc3DArray(&cube, format, {8, 8, 6}, cudaArrayCubemap);
  cudaMipmappedArray_t levels;
  // DIAG: :[[@LINE+1]]:3: warning: ROCm has no mipmaps on Linux
  cudaMallocMipmappedArray(&levels, format, {8, 8, 0}, 4, 0);
}
