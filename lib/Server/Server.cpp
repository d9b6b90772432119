//===- Server.cpp - The language server -----------------------------------===//

#include "Server/Server.h"
#include "Server/Actions.h"
#include "Server/Diagnostics.h"
#include "Server/Hover.h"
#include "Support/Paths.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

namespace {

class Server {
public:
  explicit Server(StringRef Version) : Version(Version) {}
  bool run();

private:
  Expected<json::Value> answer(const Message &Request);
  json::Value initialize(const json::Value &Capabilities);
  Expected<json::Value> codeAction(const json::Value &Params);
  Expected<json::Value> hover(const json::Value &Params);
  Expected<json::Value> executeCommand(const json::Value &Params);

  Error heed(const Message &Notification);
  Error open(const json::Value &Item);
  Error change(Document &Doc, const json::Value &Params);
  void reload();

  Expected<Document &> documentAt(const json::Value &Uri);
  bool check(
      Document &Doc,
      const std::function<bool()> &IsInterrupted = [] { return false; });
  void checkSoon(Document &Doc);
  void checkWhileIdle();

  enum class Phase { Starting, Serving, ShutDown };

  StringRef Version;
  Connection Editor;
  Workspace Files;
  std::map<std::string, Document, std::less<>> Documents; ///< By URI.
  Phase Now = Phase::Starting;
  Encoding Columns = Encoding::Utf16;
  bool TakesVersions = false, TakesActions = false, TakesPreferred = false,
       TakesMarkdown = false;
};

} // namespace

template <typename T>
static Expected<T> decode(const json::Value &Object, StringRef Key) {
  return lsp::MessageHandler::parse<T>(member(Object, {Key}), Key, "field");
}

static const json::Value &uriIn(const json::Value &Params) {
  return member(Params, {"textDocument", "uri"});
}

bool Server::run() {
  while (std::optional<Message> Next = Editor.receive()) {
    if (Next->Method == "exit")
      break;
    if (Next->Id)
      Editor.reply(*Next->Id, answer(*Next));
    else if (Error Failure = heed(*Next))
      llvm::errs() << "hipshift: ignored " << Next->Method << ": "
                   << toString(std::move(Failure)) << '\n';
    checkWhileIdle();
  }
  return Now == Phase::ShutDown;
}

Expected<json::Value> Server::answer(const Message &Request) {
  StringRef Method = Request.Method;
  if (Now == Phase::Starting && Method == "initialize")
    return initialize(member(Request.Params, {"capabilities"}));
  if (Now == Phase::Starting)
    return protocolError(lsp::ErrorCode::ServerNotInitialized,
                         "'initialize' must come first");
  if (Now == Phase::ShutDown || Method == "initialize")
    return protocolError(lsp::ErrorCode::InvalidRequest,
                         "it is too late for '" + Method + "'");
  if (Method == "textDocument/codeAction")
    return codeAction(Request.Params);
  if (Method == "textDocument/hover")
    return hover(Request.Params);
  if (Method == "workspace/executeCommand")
    return executeCommand(Request.Params);
  if (Method != "shutdown")
    return protocolError(lsp::ErrorCode::MethodNotFound,
                         "hipshift does not serve '" + Method + "'");
  // A script that sends everything at once still gets its diagnostics.
  for (Document &Doc : llvm::make_second_range(Documents))
    check(Doc);
  Now = Phase::ShutDown;
  return nullptr;
}

json::Value Server::initialize(const json::Value &Capabilities) {
  Now = Phase::Serving;
  const json::Array *Encodings =
      member(Capabilities, {"general", "positionEncodings"}).getAsArray();
  if (Encodings && llvm::is_contained(*Encodings, json::Value("utf-8")))
    Columns = Encoding::Utf8;
  TakesVersions =
      member(Capabilities, {"workspace", "workspaceEdit", "documentChanges"}) ==
      json::Value(true);

  const json::Value &OfActions =
      member(Capabilities, {"textDocument", "codeAction"});
  TakesActions = member(OfActions, {"codeActionLiteralSupport"}).getAsObject();
  TakesPreferred =
      member(OfActions, {"isPreferredSupport"}) == json::Value(true);
  const json::Array *Formats =
      member(Capabilities, {"textDocument", "hover", "contentFormat"})
          .getAsArray();
  TakesMarkdown =
      Formats && llvm::is_contained(*Formats, json::Value("markdown"));

  json::Object Sync{
      {"openClose", true},
      {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
      {"save", true}};
  json::Array Kinds{QuickFixKind, SelectionKind, FileKind, FixAllKind};
  json::Object Served{
      {"positionEncoding", Columns == Encoding::Utf8 ? "utf-8" : "utf-16"},
      {"textDocumentSync", std::move(Sync)},
      {"hoverProvider", true},
      {"codeActionProvider",
       TakesActions
           ? json::Value(json::Object{{"codeActionKinds", std::move(Kinds)}})
           : json::Value(false)},
      {"executeCommandProvider",
       json::Object{{"commands", json::Array{WriteHeadersCommand}}}}};
  return json::Object{
      {"capabilities", std::move(Served)},
      {"serverInfo", json::Object{{"name", "hipshift"}, {"version", Version}}}};
}

Expected<json::Value> Server::codeAction(const json::Value &Params) {
  Expected<Document &> Doc = documentAt(uriIn(Params));
  if (!Doc)
    return Doc.takeError();
  Expected<lsp::Range> Range = decode<lsp::Range>(Params, "range");
  if (!Range)
    return Range.takeError();
  constexpr int AutomaticTrigger = 2;
  ActionRequest Request{
      .Part = Doc->positions().span(*Range),
      .IsAutomatic =
          member(Params, {"context", "triggerKind"}).getAsInteger() ==
          AutomaticTrigger,
      .TakesVersions = TakesVersions,
      .TakesPreferred = TakesPreferred};
  json::Path::Root MayBeAbsent;
  fromJSON(member(Params, {"context", "only"}), Request.Only, MayBeAbsent);
  // The editor asks again as the cursor moves, and must not wait for a parse.
  if (!TakesActions ||
      (Request.IsAutomatic && Doc->Checked && Doc->Checked->IsDraft))
    return json::Array();
  check(*Doc);
  return actionsFor(*Doc, Request, Files);
}

Expected<json::Value> Server::hover(const json::Value &Params) {
  Expected<Document &> Doc = documentAt(uriIn(Params));
  if (!Doc)
    return Doc.takeError();
  Expected<lsp::Position> At = decode<lsp::Position>(Params, "position");
  if (!At)
    return At.takeError();
  checkSoon(*Doc);
  std::optional<TranslationUnit> Unit = Files.unitOf(*Doc);
  return Unit
             ? hoverAt(*Doc, *Unit, Doc->positions().offset(*At), TakesMarkdown)
             : nullptr;
}

Expected<json::Value> Server::executeCommand(const json::Value &Params) {
  const json::Array *Arguments = member(Params, {"arguments"}).getAsArray();

  if (member(Params, {"command"}).getAsString() != WriteHeadersCommand ||
      !Arguments || Arguments->size() != 2)
    return protocolError(lsp::ErrorCode::InvalidParams,
                         "the only command is " + WriteHeadersCommand +
                             ", as a code action gives it");
  Expected<Document &> Doc = documentAt(Arguments->front());
  if (!Doc)
    return Doc.takeError();
  size_t Index = Arguments->back().getAsInteger().value_or(-1);
  if (Index >= Doc->HeadersOnOffer.size())
    return protocolError(lsp::ErrorCode::InvalidParams,
                         "no code action offered these headers");
  reload();
  if (Error Failure = writeHeaders(Doc->HeadersOnOffer[Index]))
    return protocolError(lsp::ErrorCode::RequestFailed,
                         toString(std::move(Failure)));
  return nullptr;
}

Error Server::heed(const Message &Notification) {
  StringRef Method = Notification.Method;
  const json::Value &Params = Notification.Params;
  if (Now != Phase::Serving)
    return Error::success();
  if (Method == "textDocument/didOpen")
    return open(member(Params, {"textDocument"}));
  if (Method == "textDocument/didSave" ||
      Method == "workspace/didChangeWatchedFiles")
    reload();
  if (Method != "textDocument/didChange" && Method != "textDocument/didClose")
    return Error::success();

  Expected<Document &> Doc = documentAt(uriIn(Params));
  if (!Doc)
    return Doc.takeError();
  if (Method == "textDocument/didChange")
    return change(*Doc, Params);
  Doc->Checked.reset();
  publishDiagnostics(Editor, *Doc);
  Documents.erase(Documents.find(Doc->Uri));
  // The project may hold text of it that was never saved.
  Files.forget();
  return Error::success();
}

Error Server::open(const json::Value &Item) {
  Expected<lsp::URIForFile> Place = decode<lsp::URIForFile>(Item, "uri");
  if (!Place)
    return Place.takeError();
  Expected<std::string> Text = decode<std::string>(Item, "text");
  if (!Text)
    return Text.takeError();
  std::string Uri = member(Item, {"uri"}).getAsString()->str();
  Documents[Uri] = {Uri, absolutePath(Place->file()), std::move(*Text),
                    member(Item, {"version"}).getAsInteger().value_or(0),
                    Columns};
  Files.forget();
  return Error::success();
}

Error Server::change(Document &Doc, const json::Value &Params) {
  auto Changes = decode<std::vector<lsp::TextDocumentContentChangeEvent>>(
      Params, "contentChanges");
  if (!Changes)
    return Changes.takeError();
  for (lsp::TextDocumentContentChangeEvent &Change : *Changes)
    Doc.Text =
        Change.range
            ? applyEdits(Doc.Text,
                         {{Doc.positions().span(*Change.range), Change.text}})
            : std::move(Change.text);
  Doc.Version = member(Params, {"textDocument", "version"})
                    .getAsInteger()
                    .value_or(Doc.Version);
  Doc.Checked.reset();
  Doc.IsHalfTranslated |=
      Doc.HalfTranslations.contains(llvm::xxh3_64bits(Doc.Text));
  return Error::success();
}

/// A header or the settings may have changed.
void Server::reload() {
  Files.forget();
  for (Document &Doc : llvm::make_second_range(Documents))
    Doc.Checked.reset();
}

Expected<Document &> Server::documentAt(const json::Value &Uri) {
  StringRef Name = Uri.getAsString().value_or("");
  auto Found = Documents.find(Name);
  if (Found == Documents.end())
    return protocolError(lsp::ErrorCode::InvalidParams,
                         "'" + Name + "' is not an open file");
  return Found->second;
}

/// False if it was interrupted.
bool Server::check(Document &Doc, const std::function<bool()> &IsInterrupted) {
  if (Doc.Checked && !Doc.Checked->IsDraft)
    return true;
  std::optional<Revision> Result = Files.check(Doc, IsInterrupted);
  if (Result && Doc.IsHalfTranslated && Result->Edits.empty() &&
      Result->Problem.empty()) {
    Doc.IsHalfTranslated = false;
    return check(Doc, IsInterrupted);
  }
  if (!Result)
    return false;
  if (Result->Facts) {
    Doc.ParsedText = Doc.Text;
    Doc.ParsedFacts = std::exchange(Result->Facts, std::nullopt);
  }
  Doc.Checked = std::move(Result);
  publishDiagnostics(Editor, Doc);
  return true;
}

/// Publishes a draft if the parses take too long.
void Server::checkSoon(Document &Doc) {
  using namespace std::chrono;
  // With no earlier facts a draft has needless findings, so it comes later.
  const auto Deadline = steady_clock::now() + (Doc.ParsedFacts ? 150ms : 5s);
  const auto IsLate = [&] { return steady_clock::now() > Deadline; };
  if (Doc.Checked || (!Doc.IsSlow && check(Doc, IsLate)))
    return;
  Doc.IsSlow = true;
  Doc.Checked = Files.draft(Doc);
  publishDiagnostics(Editor, Doc);
}

void Server::checkWhileIdle() {
  for (Document &Doc : llvm::make_second_range(Documents))
    if (!Editor.hasMessage())
      checkSoon(Doc);
  std::mutex Lock;
  const auto HasMessage = [&] {
    std::scoped_lock Guard(Lock);
    return Editor.hasMessage();
  };
  for (Document &Doc : llvm::make_second_range(Documents))
    if (!HasMessage())
      check(Doc, HasMessage);
}

bool serveEditor(StringRef Version) { return Server(Version).run(); }

} // namespace hipshift
