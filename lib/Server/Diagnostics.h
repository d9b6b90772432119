//===- Diagnostics.h - Findings as an editor shows them ---------*- C++ -*-===//

#ifndef HIPSHIFT_SERVER_DIAGNOSTICS_H
#define HIPSHIFT_SERVER_DIAGNOSTICS_H

#include "Server/Connection.h"
#include "Server/Document.h"

namespace hipshift {

json::Value diagnosticOf(const GradedFinding &F, const Positions &Places);

/// Tells \p Editor the findings of \p Doc; none if it has not been checked.
void publishDiagnostics(Connection &Editor, const Document &Doc);

/// The findings of \p Doc that \p Part overlaps. A cursor counts at either end.
SmallVector<const GradedFinding *> findingsAt(const Document &Doc, Span Part);

} // namespace hipshift

#endif // HIPSHIFT_SERVER_DIAGNOSTICS_H
