//===- LibrarySurface.cpp - Surface reads and writes ----------------------===//

#include "RuleKit/VendorCalls.h"

namespace hipshift::rules {

static bool mayClamp(TokenRange Mode) {
  return Mode.size() != 1 || !(Mode[0].Text.ends_with("BoundaryModeTrap") ||
                               Mode[0].Text.ends_with("BoundaryModeZero"));
}

static void checkPlain(RuleContext &Ctx, const Call &C, unsigned Dimensions) {
  const Token &Name = *C.Name;
  // `surf2Dread<T>(surface, x, y, mode)` has as many arguments as HIP's form.
  bool MayReturn = Name.Text.ends_with("read") && Name.next().is("<");
  if (C.IsCertain && !MayReturn && C.Arguments.size() == Dimensions + 2)
    return;
  Fix Remedy = callHelper(Name, "hipshift/surface.h");
  bool Returns = MayReturn && !C.Open->next().is("&");
  bool HasMode = C.Arguments.size() > Dimensions + (Returns ? 1 : 2);
  if (!C.IsCertain || (HasMode && mayClamp(C.Arguments.back())))
    Ctx.warn(Name.Range,
             "AMD does not clamp the place of a surface access; clamp it "
             "yourself if it can be outside",
             Remedy);
  else
    Ctx.rewrite(Name.Range, "HIP's '" + Name.Text + "' lacks this form",
                Remedy);
}

static void check(RuleContext &Ctx) {
  if (Ctx.mappings().hasSoftwareTextures())
    return;
  for (StringRef Action : {"read", "write"}) {
    for (unsigned Dimensions : {1, 2, 3})
      for (const Token *Use :
           Ctx.vendorUses(("surf" + Twine(Dimensions) + "D" + Action).str()))
        if (std::optional<Call> C = parseCall(*Use))
          checkPlain(Ctx, *C, Dimensions);
    for (StringRef Shape :
         {"1DLayered", "2DLayered", "Cubemap", "CubemapLayered"})
      for (const Token *Use : Ctx.vendorUses(("surf" + Shape + Action).str()))
        Ctx.warn(Use->Range,
                 "HIP's '" + Use->Text +
                     "' takes no boundary mode, returns no value, and in ROCm "
                     "6 takes a layer for a mipmap level; use a 3-D surface");
  }
}

extern const Rule LibrarySurface{
    .Id = "library-surface",
    .Summary =
        "Supplies the surface accesses that take a mode or return a value",
    .Documentation = R"(
This is for a project that uses AMD's image hardware. HIP's surface functions take
no boundary mode, and read only through a pointer. `hipshift/surface.h` has CUDA's other forms.

```cuda
surf2Dwrite(v, s, x, y, cudaBoundaryModeTrap);           // before
hipshift::surf2Dwrite(v, s, x, y, hipBoundaryModeTrap);  // after
```

AMD neither traps nor clamps outside a surface, so a mode that is or may be
`cudaBoundaryModeClamp` gets a warning. So do layered and cube-map surfaces. The
simulator has no images, so these helpers are only known to compile.
)",
    .Check = check,
};

} // namespace hipshift::rules
