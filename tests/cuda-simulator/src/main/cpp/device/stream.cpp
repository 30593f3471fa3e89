#include "stream.h"

#include <algorithm>
#include <utility>

bool Stream::Point::demand() const {
  if (!stream || stream->demanded >= commands) return false;
  stream->demanded = commands;
  return true;
}

void Stream::Point::noteSeen() const {
  if (!last) return;
  auto& unseen = stream->unseen;
  while (!unseen.empty() && unseen.front().first->enqueuedAt <= last->enqueuedAt) {
    auto [ticket, awaited] = std::move(unseen.front());
    unseen.pop_front();
    ticket->seenFinishedAt = enqueuedAnywhere;
    awaited.noteSeen();
  }
}

void Stream::enqueue(const char* name, Transfer transfer) {
  push(name, {.transfer = std::move(transfer)});
}

void Stream::enqueue(std::deque<Launch> launches) {
  std::string name = launches.size() == 1 ? "kernel " + launches[0].kernel->name : "a graph";
  push(name, {.launches = std::move(launches)});
}

void Stream::waitFor(const Point& point) {
  if (!point.last) return;
  auto follow = [&](const void* stream, uint64_t at) {
    awaited[stream] = std::max(awaited[stream], at);
  };
  follow(point.last->stream, point.last->enqueuedAt);
  for (auto [stream, at] : point.last->awaited) follow(stream, at);
  push("a wait", {.awaited = point});
}

void Stream::push(std::string name, Command command) {
  last = command.ticket = std::make_shared<Ticket>(Ticket{.stream = this,
                                                          .name = std::move(name),
                                                          .enqueuedAt = ++enqueuedAnywhere,
                                                          .awaited = awaited});
  unseen.emplace_back(last, command.awaited);
  queue.push_back(std::move(command));
}

bool Stream::advance(Random& random) {
  if (finished >= demanded) return false;
  Command& command = queue.front();
  if (!command.awaited.isReached()) {
    command.awaited.demand();
    return command.awaited.stream->advance(random);
  }
  if (command.transfer) command.transfer(command.ticket);
  if (grid || !command.launches.empty()) advanceLaunches(command, random);
  if (!grid && command.launches.empty()) finishCommand();
  return true;
}

// A grid's tail launches run in order once it has ended, before anything else of the stream's.
void Stream::advanceLaunches(Command& command, Random& random) {
  if (!grid) {
    grid = std::make_unique<Grid>(std::move(command.launches.front()), command.ticket, processors,
                                  random.next());
    command.launches.pop_front();
  }
  if (grid->advance()) return;
  command.launches.insert(command.launches.begin(), grid->tail.begin(), grid->tail.end());
  launchesFromDevice += grid->tail.size();
  processors.pendingLaunches += grid->tail.size();
  grid.reset();
}

void Stream::finishCommand() {
  processors.pendingLaunches -= std::exchange(launchesFromDevice, 0);
  queue.pop_front();
  finished++;
}

void Stream::abandon() {
  grid.reset();
  while (!queue.empty()) finishCommand();
  processors.fruitlessPolls = 0;
}
