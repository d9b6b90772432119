//===- SharedText.h - The text in which a construct is written --*- C++ -*-===//

#ifndef HIPSHIFT_FACTS_DETAIL_SHAREDTEXT_H
#define HIPSHIFT_FACTS_DETAIL_SHAREDTEXT_H

#include "Facts/Detail/Parse.h"

namespace hipshift {

/// Where each of \p Parts is written, in the innermost text that holds all of
/// \p Whole: a file, a macro's argument or a macro's body. For `(int)x` in a
/// body, the operand is the parameter `x` and not the argument. Empty if a part
/// is only some of what a macro in that text expands to.
SmallVector<Place, 2> writtenWithin(clang::SourceRange Whole,
                                    ArrayRef<clang::SourceRange> Parts,
                                    const Parse &P);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_SHAREDTEXT_H
