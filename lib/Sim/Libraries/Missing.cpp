//===- Missing.cpp - Library functions that are not simulated -------------===//
//
// Each is defined, so that any program links, and stops the run by its name.
//
//===----------------------------------------------------------------------===//

#include "Sim/Device/Stop.h"

namespace hipshift::sim {

#define MISSING(Name)                                                          \
  extern "C" void Name() { stop("not simulated: " #Name); }
#define MISSING_REAL(Library, Stem)                                            \
  MISSING(Library##S##Stem) MISSING(Library##D##Stem)
#define MISSING_COMPLEX(Library, Stem)                                         \
  MISSING(Library##C##Stem) MISSING(Library##Z##Stem)
#define MISSING_ALL(Library, Stem)                                             \
  MISSING_REAL(Library, Stem) MISSING_COMPLEX(Library, Stem)
#include "Sim/Libraries/Missing.def"

} // namespace hipshift::sim
