// RUN: env ARCHS=gfx1100 check-rule %s %t --arch gfx1100 --settings %S/Inputs/hardware-textures.yaml
// RUN: %hipnvcc -ptx %t/out/library-surface.cu -o /dev/null
// CHECK: #include "hipshift/surface.h"

__global__ void blur(cudaSurfaceObject_t image, int x, int y) {
  float a = surf2Dread<float>(image, x * 4, y);
  // CHECK: hipshift::surf2Dread<float>(image, x * 4, y);
  surf2Dwrite(a, image, x * 4, y, cudaBoundaryModeTrap);
  // CHECK: hipshift::surf2Dwrite(a, image, x * 4, y, hipBoundaryModeTrap);
  surf3Dread(&a, image, x * 4, y, 1, cudaBoundaryModeClamp);
  // DIAG: :[[@LINE-1]]:3: warning: AMD does not clamp {{.*}} [library-surface]
  // CHECK: hipshift::surf3Dread(&a,
  surf2DLayeredwrite(a, image, x * 4, y, 2);
  // DIAG: :[[@LINE-1]]:3: warning: HIP's 'surf2DLayeredwrite' {{.*}} [library-surface]
  // DIAG: :[[@LINE-2]]:3: warning: {{.*}} [library-texture]
  // CHECK: {{^}}  surf2DLayeredwrite(

  surf1Dread(&a, image, x * 4);
  surf2Dwrite(a, image, x * 4, y);
  // CHECK: {{^}}  surf1Dread(&a, image, x * 4);
  // CHECK-NEXT: {{^}}  surf2Dwrite(a, image, x * 4, y);
}

__device__ float edge(cudaSurfaceObject_t image, int x, cudaSurfaceBoundaryMode mode) {
  return surf1Dread<float>(image, x * 4, mode);
  // DIAG: :[[@LINE-1]]:10: warning: AMD does not clamp {{.*}} [library-surface]
}
