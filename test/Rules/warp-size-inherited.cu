// RUN: check-rule %s %t
// RUN: sim-build gfx942 %t/app %t/out/warp-size-inherited.cu -- -w
// RUN: %t/app | FileCheck %s --check-prefix=RAN
// RAN: 32 32 32 32, own 7 7 9

#include <cstdio>

template <class Base> struct View : Base {
  int byThis() const { return this->warpSize; }
  // CHECK: return hipshift::inherited_warp_size(this, this->warpSize);
  int byBase() const { return Base::warpSize; }
};

template <class Base> struct Imported : Base {
  using Base::warpSize;
  // CHECK: using Base::warpSize;
  int get() const { return warpSize; }
};

struct Device : cudaDeviceProp {
  int get() const { return warpSize; }
};

class Settings {
protected:
  int warpSize = 7;
};

template <class Base> struct Hiding : Base {
  int warpSize = 9;
  int get() const { return this->warpSize; }
  // CHECK: int get() const { return this->warpSize; }
};

int main() {
  View<cudaDeviceProp> view;
  Imported<cudaDeviceProp> imported;
  Device device;
  cudaGetDeviceProperties(&view, 0);
  cudaGetDeviceProperties(&imported, 0);
  cudaGetDeviceProperties(&device, 0);
  std::printf("%d %d %d %d, own %d %d %d\n", view.byThis(), view.byBase(),
              imported.get(), device.get(), View<Settings>().byThis(),
              Imported<Settings>().get(), Hiding<cudaDeviceProp>().get());
}
