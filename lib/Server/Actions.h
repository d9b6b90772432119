//===- Actions.h - Quick fixes and translations on offer --------*- C++ -*-===//
//
// Each action is a run of the engine with some fixes filtered out, so it brings
// its #includes, and gives what the command line would.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SERVER_ACTIONS_H
#define HIPSHIFT_SERVER_ACTIONS_H

#include "Server/Connection.h"
#include "Server/Workspace.h"

namespace hipshift {

/// Editors leave a file that an edit creates unsaved, if they create it at all,
/// so an action has the server write its support headers. The arguments are the
/// document's URI and an index into its HeadersOnOffer.
constexpr StringLiteral WriteHeadersCommand = "hipshift.writeHeaders";

constexpr StringLiteral QuickFixKind = "quickfix";
constexpr StringLiteral SelectionKind = "refactor.rewrite.hipshift";
constexpr StringLiteral FileKind = "source.translate.hipshift";
constexpr StringLiteral FixAllKind = "source.fixAll.hipshift";

struct ActionRequest {
  Span Part;
  /// The kinds that are wanted, each with those below it. Empty for any.
  std::vector<std::string> Only;
  /// Whether the cursor merely moved, and nobody asked.
  bool IsAutomatic = false;
  /// Whether the editor takes edits that name the version that they are for.
  bool TakesVersions = false;
  bool TakesPreferred = false;
};

/// \p Doc has been checked.
json::Array actionsFor(Document &Doc, const ActionRequest &Request,
                       Workspace &Files);

} // namespace hipshift

#endif // HIPSHIFT_SERVER_ACTIONS_H
