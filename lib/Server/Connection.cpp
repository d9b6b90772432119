//===- Connection.cpp - JSON-RPC on standard streams ----------------------===//

#include "Server/Connection.h"
#include "llvm/Support/FileSystem.h"
#include <poll.h>

namespace hipshift {

namespace fs = llvm::sys::fs;

Error protocolError(lsp::ErrorCode Code, const Twine &Reason) {
  return llvm::make_error<lsp::LSPError>(json::fixUTF8(Reason.str()), Code);
}

const json::Value &member(const json::Value &Object,
                          std::initializer_list<StringRef> Keys) {
  static const json::Value Missing = nullptr;
  const json::Value *At = &Object;
  for (StringRef Key : Keys) {
    At = At->getAsObject() ? At->getAsObject()->get(Key) : nullptr;
    if (!At)
      return Missing;
  }
  return *At;
}

void Connection::notify(StringRef Method,
                        llvm::function_ref<void(json::OStream &)> WriteParams) {
  std::string Body;
  llvm::raw_string_ostream Stream(Body);
  json::OStream Out(Stream);
  Out.object([&] {
    Out.attribute("jsonrpc", "2.0");
    Out.attribute("method", Method);
    Out.attributeObject("params", [&] { WriteParams(Out); });
  });
  llvm::outs() << "Content-Length: " << Body.size() << "\r\n\r\n" << Body;
  llvm::outs().flush();
}

static bool hasInput() {
  pollfd Input = {.fd = fs::getStdinHandle(), .events = POLLIN};
  return poll(&Input, 1, 0) > 0;
}

bool Connection::hasMessage() {
  while (!IsAtEnd && hasInput())
    readSome();
  return !Waiting.empty();
}

std::optional<Message> Connection::receive() {
  while (!hasMessage()) {
    if (IsAtEnd)
      return std::nullopt;
    readSome();
  }
  Message Next = std::move(Waiting.front());
  Waiting.pop_front();
  return Next;
}

void Connection::readSome() {
  char Chunk[1 << 16];
  size_t Size =
      llvm::expectedToOptional(fs::readNativeFile(fs::getStdinHandle(), Chunk))
          .value_or(0);
  IsAtEnd = Size == 0;
  Unread.append(Chunk, Size);
  while (takeFrame())
    ;
}

/// Skips whatever precedes a header, so a wrong length does no lasting harm.
bool Connection::takeFrame() {
  constexpr StringLiteral Field = "Content-Length:", Gap = "\r\n\r\n";
  constexpr size_t LargestBody = 1 << 28;
  StringRef Text = Unread;
  size_t HeaderEnd = Text.find(Gap);
  if (HeaderEnd == StringRef::npos)
    return false;
  StringRef Header = Text.take_front(HeaderEnd);
  size_t BodyBegin = HeaderEnd + Gap.size(), Length = 0;
  size_t At = Header.rfind_insensitive(Field);
  if (At == StringRef::npos ||
      Header.substr(At + Field.size())
          .split('\r')
          .first.trim()
          .getAsInteger(10, Length) ||
      Length > LargestBody) {
    reply(nullptr, protocolError(lsp::ErrorCode::ParseError,
                                 "the header has no valid Content-Length"));
    Unread.erase(0, BodyBegin);
    return true;
  }
  if (Text.size() < BodyBegin + Length)
    return false;
  accept(Text.substr(BodyBegin, Length));
  Unread.erase(0, BodyBegin + Length);
  return true;
}

void Connection::accept(StringRef Body) {
  Expected<json::Value> Parsed = parseJson(Body);
  if (!Parsed)
    return reply(nullptr, protocolError(lsp::ErrorCode::ParseError,
                                        toString(Parsed.takeError())));
  json::Object *Fields = Parsed->getAsObject();
  std::optional<StringRef> Method = member(*Parsed, {"method"}).getAsString();
  if (!Method) {
    bool IsResponse = Fields && (Fields->get("result") || Fields->get("error"));
    if (!IsResponse)
      reply(member(*Parsed, {"id"}),
            protocolError(lsp::ErrorCode::InvalidRequest,
                          "a message must be an object with a method"));
    return;
  }
  if (Method == "$/cancelRequest")
    return cancel(member(*Parsed, {"params", "id"}));
  Message &New = Waiting.emplace_back(Message{Method->str()});
  if (json::Value *Params = Fields->get("params"))
    New.Params = std::move(*Params);
  if (json::Value *Id = Fields->get("id"))
    New.Id = std::move(*Id);
}

void Connection::cancel(const json::Value &Id) {
  if (std::erase_if(Waiting,
                    [&](const Message &M) { return M.Id && *M.Id == Id; }))
    reply(Id, protocolError(lsp::ErrorCode::RequestCancelled, "cancelled"));
}

} // namespace hipshift
