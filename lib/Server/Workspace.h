//===- Workspace.h - The engine, applied to open buffers --------*- C++ -*-===//
//
// A project's settings and sources are read once and kept, so that a keystroke
// costs only the buffer that it changed.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SERVER_WORKSPACE_H
#define HIPSHIFT_SERVER_WORKSPACE_H

#include "Engine/Translation.h"
#include "Server/Document.h"
#include "Settings/Settings.h"

namespace hipshift {

class Workspace {
public:
  /// Whose findings count.
  enum class View { Check, Translate };

  /// Applies the fixes that \p Filter leaves. It survives a crash in a rule.
  Revision rewrite(const Document &Doc, View As, FindingFilter Filter = {});
  /// The check's view, unless \p IsInterrupted comes true first.
  std::optional<Revision> check(const Document &Doc,
                                std::function<bool()> IsInterrupted);
  /// The check's view with no parse, from the facts of the last one.
  Revision draft(const Document &Doc);

  /// The buffer's tokens, with the files around it.
  std::optional<TranslationUnit> unitOf(const Document &Doc);
  /// Makes the next rewrite read everything from disk again.
  void forget() { Projects.clear(); }

private:
  struct Project {
    Settings Chosen;
    TranslationOptions Options;
    Translation Files;
  };

  struct Request {
    View As = View::Check;
    FindingFilter Filter;
    std::function<bool()> IsInterrupted;
    std::optional<FileFacts> Facts;
  };

  Expected<Project &> projectOf(const Document &Doc);
  Revision run(const Document &Doc, Request Asked);

  /// By root, or by the path of a file that is in no project.
  std::map<std::string, std::unique_ptr<Project>> Projects;
};

Error writeHeaders(const MissingHeaders &Headers);

} // namespace hipshift

#endif // HIPSHIFT_SERVER_WORKSPACE_H
