//===- Hover.h - What a CUDA name becomes -----------------------*- C++ -*-===//

#ifndef HIPSHIFT_SERVER_HOVER_H
#define HIPSHIFT_SERVER_HOVER_H

#include "Server/Connection.h"
#include "Server/Document.h"
#include "Syntax/TranslationUnit.h"

namespace hipshift {

/// Null where there is nothing to say. \p Doc has been checked, and is the file
/// of \p Unit.
json::Value hoverAt(const Document &Doc, const TranslationUnit &Unit,
                    unsigned Offset, bool IsMarkdown);

} // namespace hipshift

#endif // HIPSHIFT_SERVER_HOVER_H
