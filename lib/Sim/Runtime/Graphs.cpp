//===- Graphs.cpp - Building and running graphs ---------------------------===//

#include "Sim/Runtime/Runtime.h"

namespace hipshift::sim {

using enum Status;

using Preparer = function_ref<Prepared(Runtime &)>;

static bool contains(const Graph &G, const Node *N) {
  return any_of(G.Nodes, [&](const auto &Own) { return Own.get() == N; });
}

Node *Graph::add(Command Content, ArrayRef<Node *> Dependencies) {
  return Nodes
      .emplace_back(
          std::make_unique<Node>(std::move(Content), Dependencies.vec()))
      .get();
}

/// Nothing if the dependencies form a cycle.
static std::optional<Schedule> schedule(const Graph &G) {
  Schedule Result;
  DenseMap<const Node *, size_t> Positions;
  auto IsPlaced = [&](const Node *N) { return Positions.contains(N); };
  while (Positions.size() < G.Nodes.size()) {
    size_t Before = Positions.size();
    for (const Node &N : make_pointee_range(G.Nodes)) {
      if (IsPlaced(&N) || !all_of(N.Dependencies, IsPlaced))
        continue;
      Positions[&N] = Result.Steps.size();
      Schedule::Step &Step = Result.Steps.emplace_back(&N, N.Content);
      for (const Node *Earlier : N.Dependencies)
        Step.Dependencies.push_back(Positions[Earlier]);
    }
    if (Positions.size() == Before)
      return std::nullopt;
  }
  return Result;
}

static Prepared prepareGraph(const Schedule &S) {
  return Command{.Type = NodeType::Graph,
                 .Child = std::make_shared<Schedule>(S)};
}

static Prepared prepareEvent(Runtime &R, NodeType Type, Event *E) {
  if (!R.Events.contains(E))
    return InvalidValue;
  return Command{.Type = Type, .Subject = E};
}

static Status withGraph(Graph *G, function_ref<Status(Runtime &)> Body) {
  return enter([&](Runtime &R) {
    return R.Graphs.contains(G) ? Body(R) : InvalidValue;
  });
}

static Status withNode(Node *N, function_ref<Status(Runtime &, Graph &)> Body) {
  return enter([&](Runtime &R) {
    for (Graph &G : R.Graphs.all())
      if (contains(G, N))
        return Body(R, G);
    return InvalidValue;
  });
}

static Status withStep(Schedule *S, Node *N,
                       function_ref<Status(Runtime &, Schedule::Step &)> Body) {
  return enter([&](Runtime &R) {
    if (R.Schedules.contains(S))
      for (Schedule::Step &Step : S->Steps)
        if (Step.Origin == N)
          return Body(R, Step);
    return InvalidValue;
  });
}

static Status addNode(Node **Result, Graph *G, Node *const *After, size_t Count,
                      Preparer Prepare) {
  return withGraph(G, [&](Runtime &R) {
    if (!Result || (Count && !After) ||
        !all_of(ArrayRef(After, Count),
                [&](Node *N) { return contains(*G, N); }))
      return InvalidValue;
    Prepared P = Prepare(R);
    if (P.Result == Success)
      *Result = G->add(std::move(P.Accepted), {After, Count});
    return P.Result;
  });
}

static Status replaceCommand(Command &Old, Prepared New) {
  if (New.Result != Success)
    return New.Result;
  return New.Accepted.Type == Old.Type ? give(&Old, std::move(New.Accepted))
                                       : InvalidValue;
}

/// Adapts a function that prepares work from a structure of parameters.
template <typename Parameters>
static auto from(const Parameters *P,
                 Prepared (*Prepare)(Runtime &, const Parameters &)) {
  return [=](Runtime &R) { return P ? Prepare(R, *P) : InvalidValue; };
}

static Status setNode(Node *N, Preparer Prepare) {
  return withNode(N, [&](Runtime &R, Graph &) {
    return replaceCommand(N->Content, Prepare(R));
  });
}

static Status setStep(Schedule *S, Node *N, Preparer Prepare) {
  return withStep(S, N, [&](Runtime &R, Schedule::Step &Step) {
    return replaceCommand(Step.Content, Prepare(R));
  });
}

/// With a null array, only counts.
static Status giveNodes(Node **Array, size_t *Count, ArrayRef<Node *> Nodes) {
  if (!Count)
    return InvalidValue;
  if (Array) {
    Nodes = Nodes.take_front(*Count);
    std::fill(copy(Nodes, Array), Array + *Count, nullptr);
  }
  return give(Count, Nodes.size());
}

static Status giveNodes(Graph *G, Node **Array, size_t *Count,
                        function_ref<bool(Node &)> IsWanted) {
  return withGraph(G, [&](Runtime &) {
    std::vector<Node *> Nodes;
    for (auto &N : G->Nodes)
      if (IsWanted(*N))
        Nodes.push_back(N.get());
    return giveNodes(Array, Count, Nodes);
  });
}

extern "C" {

Status hipGraphCreate(Graph **Result, unsigned Flags) {
  return enter([&](Runtime &R) {
    return Result && !Flags ? give(Result, R.Graphs.add(Graph()))
                            : InvalidValue;
  });
}

Status hipGraphDestroy(Graph *G) {
  return enter([&](Runtime &R) {
    return require(R.Graphs.remove(G), G ? IllegalState : InvalidValue);
  });
}

Status hipGraphClone(Graph **Result, Graph *G) {
  return withGraph(G, [&](Runtime &R) {
    Graph Clone;
    DenseMap<Node *, Node *> Copies;
    for (auto &N : G->Nodes)
      Copies[N.get()] = Clone.add(N->Content, N->Dependencies);
    for (auto &N : Clone.Nodes)
      for (Node *&Dependency : N->Dependencies)
        Dependency = Copies[Dependency];
    return give(Result, R.Graphs.add(std::move(Clone)));
  });
}

Status hipGraphAddDependencies(Graph *G, Node *const *From, Node *const *To,
                               size_t Count) {
  return withGraph(G, [&](Runtime &) {
    for (size_t I = 0; I < Count; ++I) {
      if (!From || !To || !contains(*G, From[I]) || !contains(*G, To[I]) ||
          From[I] == To[I] || is_contained(To[I]->Dependencies, From[I]))
        return InvalidValue;
      To[I]->Dependencies.push_back(From[I]);
    }
    return Success;
  });
}

Status hipGraphGetNodes(Graph *G, Node **Nodes, size_t *Count) {
  return giveNodes(G, Nodes, Count, [](Node &) { return true; });
}

Status hipGraphGetRootNodes(Graph *G, Node **Nodes, size_t *Count) {
  return giveNodes(G, Nodes, Count,
                   [](Node &N) { return N.Dependencies.empty(); });
}

Status hipGraphNodeGetDependencies(Node *N, Node **Nodes, size_t *Count) {
  return withNode(N, [&](Runtime &, Graph &) {
    return giveNodes(Nodes, Count, N->Dependencies);
  });
}

Status hipGraphNodeGetType(Node *N, NodeType *Type) {
  return withNode(
      N, [&](Runtime &, Graph &) { return give(Type, N->Content.Type); });
}

Status hipGraphAddKernelNode(Node **N, Graph *G, Node *const *After,
                             size_t Count, const KernelParameters *P) {
  return addNode(N, G, After, Count, from(P, prepareLaunch));
}

Status hipGraphAddMemcpyNode(Node **N, Graph *G, Node *const *After,
                             size_t Count, const CopyParameters *P) {
  return addNode(N, G, After, Count, from(P, prepareCopy));
}

Status hipGraphAddMemcpyNode1D(Node **N, Graph *G, Node *const *After,
                               size_t Count, void *To, const void *From,
                               size_t Size, CopyKind Kind) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    return prepareCopy(R, To, From, Size, Kind);
  });
}

Status hipGraphAddMemcpyNodeToSymbol(Node **N, Graph *G, Node *const *After,
                                     size_t Count, const void *Symbol,
                                     const void *From, size_t Size,
                                     size_t Offset, CopyKind Kind) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    return prepareCopyToSymbol(R, Symbol, From, Size, Offset, Kind);
  });
}

Status hipGraphAddMemcpyNodeFromSymbol(Node **N, Graph *G, Node *const *After,
                                       size_t Count, void *To,
                                       const void *Symbol, size_t Size,
                                       size_t Offset, CopyKind Kind) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    return prepareCopyFromSymbol(R, To, Symbol, Size, Offset, Kind);
  });
}

Status hipGraphAddMemsetNode(Node **N, Graph *G, Node *const *After,
                             size_t Count, const FillParameters *P) {
  return addNode(N, G, After, Count, from(P, prepareFill));
}

Status hipGraphAddHostNode(Node **N, Graph *G, Node *const *After, size_t Count,
                           const HostParameters *P) {
  return addNode(N, G, After, Count, from(P, prepareHostCall));
}

Status hipGraphAddEmptyNode(Node **N, Graph *G, Node *const *After,
                            size_t Count) {
  return addNode(N, G, After, Count,
                 [](Runtime &) { return Prepared(Command()); });
}

Status hipGraphAddEventRecordNode(Node **N, Graph *G, Node *const *After,
                                  size_t Count, Event *E) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    return prepareEvent(R, NodeType::RecordEvent, E);
  });
}

Status hipGraphAddEventWaitNode(Node **N, Graph *G, Node *const *After,
                                size_t Count, Event *E) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    return prepareEvent(R, NodeType::WaitEvent, E);
  });
}

Status hipGraphAddChildGraphNode(Node **N, Graph *G, Node *const *After,
                                 size_t Count, Graph *Child) {
  return addNode(N, G, After, Count, [&](Runtime &R) {
    auto Steps = R.Graphs.contains(Child) ? schedule(*Child) : std::nullopt;
    return Steps ? prepareGraph(*Steps) : InvalidValue;
  });
}

Status hipGraphKernelNodeSetParams(Node *N, const KernelParameters *P) {
  return setNode(N, from(P, prepareLaunch));
}

Status hipGraphMemcpyNodeSetParams(Node *N, const CopyParameters *P) {
  return setNode(N, from(P, prepareCopy));
}

Status hipGraphMemsetNodeSetParams(Node *N, const FillParameters *P) {
  return setNode(N, from(P, prepareFill));
}

Status hipGraphInstantiateWithFlags(Schedule **Result, Graph *G, uint64_t) {
  return withGraph(G, [&](Runtime &R) {
    std::optional<Schedule> Steps = schedule(*G);
    return Steps ? give(Result, R.Schedules.add(std::move(*Steps)))
                 : InvalidValue;
  });
}

Status hipGraphInstantiate(Schedule **Result, Graph *G, Node **, char *,
                           size_t) {
  return hipGraphInstantiateWithFlags(Result, G, 0);
}

Status hipGraphExecDestroy(Schedule *S) {
  return enter([&](Runtime &R) { return require(R.Schedules.remove(S)); });
}

Status hipGraphUpload(Schedule *S, Stream *) {
  return enter([&](Runtime &R) { return require(R.Schedules.contains(S)); });
}

Status hipGraphLaunch(Schedule *S, Stream *Handle) {
  return withStream(Handle, [&](Runtime &R, Stream &Queue) {
    return R.Schedules.contains(S) ? R.submit(Queue, prepareGraph(*S))
                                   : InvalidValue;
  });
}

Status hipGraphExecKernelNodeSetParams(Schedule *S, Node *N,
                                       const KernelParameters *P) {
  return setStep(S, N, from(P, prepareLaunch));
}

Status hipGraphExecMemcpyNodeSetParams(Schedule *S, Node *N,
                                       const CopyParameters *P) {
  return setStep(S, N, from(P, prepareCopy));
}

Status hipGraphExecMemsetNodeSetParams(Schedule *S, Node *N,
                                       const FillParameters *P) {
  return setStep(S, N, from(P, prepareFill));
}

Status hipGraphNodeSetEnabled(Schedule *S, Node *N, unsigned IsEnabled) {
  return withStep(S, N, [&](Runtime &, Schedule::Step &Step) {
    return give(&Step.IsEnabled, IsEnabled);
  });
}

Status hipGraphExecUpdate(Schedule *S, Graph *G, Node **Culprit, int *Outcome) {
  constexpr int Updated = 0, TopologyChanged = 2, NodeTypeChanged = 3;
  return withGraph(G, [&](Runtime &R) {
    std::optional<Schedule> New = schedule(*G);
    if (!R.Schedules.contains(S) || !New || !Outcome)
      return InvalidValue;
    give(Culprit, nullptr);
    *Outcome = New->Steps.size() == S->Steps.size() ? Updated : TopologyChanged;
    for (auto [Old, Step] : zip(S->Steps, New->Steps))
      if (*Outcome == Updated && Old.Dependencies != Step.Dependencies)
        *Outcome = TopologyChanged;
      else if (*Outcome == Updated && Old.Content.Type != Step.Content.Type)
        *Outcome = NodeTypeChanged;
    if (*Outcome != Updated)
      return GraphExecUpdateFailure;
    for (auto [Old, Step] : zip(S->Steps, New->Steps))
      Old.Content = std::move(Step.Content);
    return Success;
  });
}

} // extern "C"

} // namespace hipshift::sim
