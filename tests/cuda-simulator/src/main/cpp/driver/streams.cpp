// The driver's functions for streams, events and graphs.
#include "calls.h"

namespace {

struct Event {
  bool sleeps;
  Stream::Point recorded;
};

struct Graph {
  std::deque<Launch> launches;
};

struct ExecutableGraph : Graph {};

}  // namespace

EXPORT Result cuStreamCreate(Handle* handle, unsigned flags) {
  constexpr unsigned NON_BLOCKING = 1;
  return call(__func__, Needs::CONTEXT, [&] {
    require(flags == NON_BLOCKING, NOT_SUPPORTED, "the simulator has only non-blocking streams");
    auto stream = std::make_shared<Stream>(currentContext->processors);
    Machine::get().add(stream);
    *handle = keep(stream);
  });
}

EXPORT Result cuStreamDestroy_v2(Handle stream) {
  return release(__func__, Needs::CONTEXT, [&] { forget<Stream>(stream); });
}

EXPORT Result cuStreamSynchronize(Handle stream) {
  return call(__func__, Needs::NO_CAPTURE,
              [&] { Machine::get().await(findStream(stream)->end()); });
}

EXPORT Result cuStreamWaitEvent(Handle stream, Handle event, unsigned) {
  return call(__func__, Needs::NO_CAPTURE,
              [&] { findStream(stream)->waitFor(find<Event>(event)->recorded); });
}

EXPORT Result cuEventCreate(Handle* event, unsigned flags) {
  constexpr unsigned BLOCKING_SYNC = 1;
  return call(__func__, Needs::CONTEXT,
              [&] { *event = keep(std::make_shared<Event>((flags & BLOCKING_SYNC) != 0)); });
}

EXPORT Result cuEventDestroy_v2(Handle event) {
  return release(__func__, Needs::CONTEXT, [&] { forget<Event>(event); });
}

EXPORT Result cuEventRecord(Handle event, Handle stream) {
  return call(__func__, Needs::NO_CAPTURE,
              [&] { find<Event>(event)->recorded = findStream(stream)->end(); });
}

EXPORT Result cuEventQuery(Handle event) {
  bool isReached = false;
  Result result = call(__func__, Needs::NO_CAPTURE,
                       [&] { isReached = Machine::get().query(find<Event>(event)->recorded); });
  return result != SUCCESS || isReached ? result : NOT_READY;
}

EXPORT Result cuEventSynchronize(Handle handle) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    Event event = *find<Event>(handle);
    Driver::get().sleepingWaits += event.sleeps;
    Machine::get().await(event.recorded);
  });
}

EXPORT Result cuStreamBeginCapture_v2(Handle stream, int mode) {
  constexpr int THREAD_LOCAL = 1;
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(mode == THREAD_LOCAL, NOT_SUPPORTED, "the simulator captures only thread-locally");
    currentCapture = std::make_unique<Capture>(find<Stream>(stream).get());
    Driver::get().captures.push_back(currentCapture.get());
  });
}

EXPORT Result cuStreamEndCapture(Handle stream, Handle* graph) {
  std::unique_ptr<Capture> capture;
  Result result = release(__func__, Needs::CONTEXT, [&] {
    require(currentCapture && currentCapture->stream == find<Stream>(stream).get(), ILLEGAL_STATE,
            "this thread is not capturing that stream");
    capture = std::move(currentCapture);
    std::erase(Driver::get().captures, capture.get());
    if (capture->isSpoilt) throw Failure{CAPTURE_INVALIDATED};
  });
  auto held = Machine::get().enter();
  *graph = result == SUCCESS ? keep(std::make_shared<Graph>(std::move(capture->launches))) : 0;
  capture.reset();
  return result;
}

EXPORT Result cuGraphDestroy(Handle graph) {
  return release(__func__, Needs::CONTEXT, [&] { forget<Graph>(graph); });
}

EXPORT Result cuGraphInstantiateWithFlags(Handle* executable, Handle graph,
                                          unsigned long long flags) {
  return call(__func__, Needs::NO_CAPTURE, [&] {
    require(flags == 0, NOT_SUPPORTED, "the simulator's graphs take no flags");
    *executable = keep(std::make_shared<ExecutableGraph>(*find<Graph>(graph)));
  });
}

EXPORT Result cuGraphExecDestroy(Handle executable) {
  return release(__func__, Needs::CONTEXT, [&] { forget<ExecutableGraph>(executable); });
}

EXPORT Result cuGraphLaunch(Handle executable, Handle stream) {
  return call(__func__, Needs::NO_CAPTURE,
              [&] { findStream(stream)->enqueue(find<ExecutableGraph>(executable)->launches); });
}
