//===- Selection.h - Translating a part of a file ---------------*- C++ -*-===//

#ifndef HIPSHIFT_ENGINE_SELECTION_H
#define HIPSHIFT_ENGINE_SELECTION_H

#include "Engine/Translation.h"

namespace hipshift {

/// Whether \p Place shares a byte with \p Part, or is a point within it.
bool overlaps(Span Place, Span Part);

/// Adds \p Filter to the one that \p Options has. A finding must pass both.
void addFilter(TranslationOptions &Options, FindingFilter Filter);

/// Keeps the findings that touch one of \p Ranges, each written "FIRST:LAST".
Expected<FindingFilter> filterByLines(ArrayRef<std::string> Ranges);

} // namespace hipshift

#endif // HIPSHIFT_ENGINE_SELECTION_H
